//! What each kind of joint may be given.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use super::builder::{Joint, JointKind, Spring};
use crate::error::{Error, Result, check_range};
use crate::tolerances::Tolerances;

/// The largest force or torque that can be asked for.
const MAX_LOAD: f32 = 1e30;
/// The largest rest or limit that counts turns, in radians.
const MAX_ANGLE: f32 = 1e6;
/// The sizes of a gear's or a pulley's ratio.
const RATIOS: RangeInclusive<f32> = 1e-6..=1e6;

impl Spring {
    pub(crate) fn check(self) -> Result<()> {
        check_range("spring hertz", self.hertz, 1e-6..=1e12)?;
        check_range("spring damping", self.damping, 0.0..=1e6)
    }
}

impl Joint {
    /// Checks all but the anchors and the ground points.
    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        self.check_axis(tolerances)?;
        self.check_ratio()?;
        self.check_options()?;
        let range = self.coordinates(tolerances);
        self.rest.map_or(Ok(()), |rest| check_range("joint rest", rest, range.clone()))?;
        self.spring.map_or(Ok(()), Spring::check)?;
        if let Some([lower, upper]) = self.limits {
            check_range("lower limit", lower, range.clone())?;
            check_range("upper limit", upper, lower..=*range.end())?;
        }
        if let Some(motor) = self.motor {
            check_range("motor speed", motor.speed, -tolerances.max_speed..=tolerances.max_speed)?;
            check_range("motor max", motor.max, 0.0..=MAX_LOAD)?;
        }
        let loads = [
            ("max force", Some(self.strength[0])),
            ("max torque", Some(self.strength[1])),
            ("breaking force", self.breaking_force),
            ("breaking torque", self.breaking_torque),
        ];
        loads
            .into_iter()
            .try_for_each(|(what, load)| load.map_or(Ok(()), |load| check_range(what, load, 0.0..=MAX_LOAD)))
    }

    /// Where its rest and limits may lie.
    fn coordinates(&self, tolerances: &Tolerances) -> RangeInclusive<f32> {
        let far = tolerances.max_coordinate;
        match self.kind {
            JointKind::Distance => 0.0..=4.0 * far,
            JointKind::Pulley => 0.0..=4.0 * far * (1.0 + self.ratio),
            JointKind::Prismatic | JointKind::Wheel => -far..=far,
            JointKind::Revolute | JointKind::Gear => -MAX_ANGLE..=MAX_ANGLE,
            JointKind::Weld | JointKind::Drive => -PI..=PI,
        }
    }

    /// Refuses the options that its kind cannot have.
    fn check_options(&self) -> Result<()> {
        use JointKind::{Drive, Gear, Pulley, Weld};
        let (what, why) = match self.kind {
            Weld | Drive if self.limits.is_some() => {
                ("joint limits", "a weld or a drive has no coordinate to limit")
            }
            Weld if self.motor.is_some() => ("joint motor", "a weld has no coordinate to drive"),
            Gear | Pulley if self.limits.is_some() => (
                "joint limits",
                "a gear or a pulley has none: limit a hinge or a slider of one of its bodies",
            ),
            Gear | Pulley if self.motor.is_some() => {
                ("joint motor", "a gear or a pulley has none: drive a hinge or a slider of one of its bodies")
            }
            Gear | Pulley if self.spring.is_some() => ("joint spring", "a gear or a pulley is always rigid"),
            _ => return Ok(()),
        };
        Err(Error::Invalid { what, why })
    }

    fn check_ratio(&self) -> Result<()> {
        let what = match self.kind {
            JointKind::Gear => "gear ratio",
            JointKind::Pulley => "pulley ratio",
            _ => return Ok(()),
        };
        if self.ratio == 0.0 {
            Err(Error::Invalid { what, why: "it is zero, which would leave one of the bodies out" })
        } else if self.ratio < 0.0 && self.kind == JointKind::Gear {
            check_range(what, self.ratio, -*RATIOS.end()..=-*RATIOS.start())
        } else {
            check_range(what, self.ratio, RATIOS)
        }
    }

    fn check_axis(&self, tolerances: &Tolerances) -> Result<()> {
        match self.kind {
            JointKind::Prismatic | JointKind::Wheel => {
                tolerances.check_point("joint axis", self.axis)?;
                let no_direction =
                    Error::Invalid { what: "joint axis", why: "it has no length, and so no direction" };
                if self.axis.length() > 1e-12 { Ok(()) } else { Err(no_direction) }
            }
            _ => tolerances.check_velocity("drive velocity", self.axis),
        }
    }
}
