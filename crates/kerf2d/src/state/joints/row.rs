//! Every joint is a few constraint rows. A row measures one coordinate, on which its spring, motor and limits
//! act.
//!
//! The solver knows only rows, so a new kind of joint is one more arm of [`rows_of`].

use glam::{Vec2, vec2};
use smallvec::SmallVec;

use super::builder::{Joint, JointKind, Motor, Spring};
use crate::math::Rotation;
use crate::store::AtomicF32;

/// Farther than any coordinate goes. It is finite, so that a lane without mass makes no NaN of it.
const NO_LIMIT: f32 = 1e20;

/// What a row measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKind {
    /// The angle of B against A, less the rotation in `axis`.
    Turn,
    /// The offset between the anchors along `axis`, which turns with A.
    Slide,
    /// The distance between the anchors.
    Distance,
    /// The whole offset between the anchors.
    Pin,
    /// The angle of B plus `axis.y` times that of A.
    Gear,
    /// The distance from A's anchor to its ground point, plus `axis.y` times that on B's side.
    Pulley,
}

/// One constraint row. Its first twelve numbers are loaded into SIMD lanes four at a time, so their order
/// matters.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct JointRow {
    /// Each in its body's model frame.
    pub anchors: [Vec2; 2],

    /// Of the spring. It is infinite for a lock, and zero if there is none.
    pub hertz: f32,
    pub damping: f32,
    pub rest: f32,
    /// The bound of a drive.
    pub max_force: f32,

    /// For a pin, the velocity that it holds, in A's frame. For a distance, its direction when it was added.
    pub axis: Vec2,
    /// Of the motor, or if that has no force, of the spring's damper.
    pub speed: f32,
    pub motor_force: f32,

    pub limits: [f32; 2],
    /// Of the last substep, for the warm start. A pin has x and y. Any other row has its whole force, and
    /// then what a limit added to that of the spring and the motor.
    pub last_force: [AtomicF32; 2],
    /// The mean over the latest step, on B.
    pub force: [AtomicF32; 2],
    /// How long the row has been violated, in seconds. The solver picks rows for the direct solve by this.
    pub strained_time: AtomicF32,
    pub kind: RowKind,
    /// Whether its value is the joint's [counted angle](super::Joints::counted_angle), and is not wrapped.
    pub counts_turns: bool,
    /// Whether it is part of a soft body.
    pub is_inner: bool,
}

pub(super) type RowList = SmallVec<[JointRow; 1]>;

impl JointRow {
    /// The energy in a stiff spring of a soft body at the end of the latest step. Such a spring has no
    /// limits, so this is kept in the slot of their force.
    #[inline(always)]
    pub(crate) fn elastic_energy(&self) -> &AtomicF32 {
        &self.last_force[1]
    }

    /// One that does nothing yet.
    fn free(kind: RowKind, axis: Vec2, joint: &Joint) -> Self {
        let (last_force, force, strained_time) = Default::default();
        Self {
            anchors: joint.anchors,
            hertz: 0.0,
            damping: 0.0,
            rest: 0.0,
            max_force: f32::INFINITY,
            axis,
            speed: 0.0,
            motor_force: 0.0,
            limits: [-NO_LIMIT, NO_LIMIT],
            last_force,
            force,
            strained_time,
            kind,
            counts_turns: matches!(kind, RowKind::Turn | RowKind::Gear) && joint.counts_turns(),
            is_inner: joint.is_inner,
        }
    }

    fn locked(self) -> Self {
        Self { hertz: f32::INFINITY, ..self }
    }

    fn sprung(self, spring: Option<Spring>) -> Self {
        let Some(Spring { hertz, damping }) = spring else { return self };
        Self { hertz, damping, ..self }
    }

    fn driven(self, motor: Option<Motor>) -> Self {
        let Some(Motor { speed, max }) = motor.filter(|motor| motor.max > 0.0) else { return self };
        Self { speed, motor_force: max, ..self }
    }

    /// A wrapped angle is only known to within a whole turn, so it is measured from the middle of its range.
    fn with_rest_and_limits(self, rest: f32, limits: Option<[f32; 2]>) -> Self {
        let middle = limits.map_or(rest, |[lower, upper]| 0.5 * (lower + upper));
        let (origin, axis) = match self.kind {
            RowKind::Turn if !self.counts_turns => (middle, Rotation::from_angle(middle) * self.axis),
            _ => (0.0, self.axis),
        };
        let limits = limits.map_or(self.limits, |limits| limits.map(|limit| limit - origin));
        Self { axis, rest: rest - origin, limits, ..self }
    }

    #[inline]
    pub(crate) fn has_limits(&self) -> bool {
        self.limits[1] < NO_LIMIT
    }

    /// Whether it has nothing but a spring, or a lock.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.motor_force == 0.0 && self.max_force == f32::INFINITY && !self.has_limits()
    }

    pub(crate) fn is_lock(&self) -> bool {
        self.hertz == f32::INFINITY
    }

    /// Whether it measures an angle, and so bears a torque.
    #[inline]
    pub(crate) fn is_angular(&self) -> bool {
        matches!(self.kind, RowKind::Turn | RowKind::Gear)
    }

    fn is_idle(&self) -> bool {
        self.hertz == 0.0 && self.is_plain() || self.max_force == 0.0
    }

    /// The force and the torque on B, given A's rotation and the anchors in the world.
    pub(super) fn reaction(&self, joint: &Joint, rotation_a: Rotation, [a, b]: [Vec2; 2]) -> (Vec2, f32) {
        let force = self.force[0].get();
        match self.kind {
            RowKind::Turn | RowKind::Gear => (Vec2::ZERO, force),
            RowKind::Slide => (rotation_a * self.axis * force, 0.0),
            RowKind::Distance => ((b - a).normalize_or_zero() * force, 0.0),
            RowKind::Pulley => ((b - joint.grounds[1]).normalize_or_zero() * (joint.ratio * force), 0.0),
            RowKind::Pin => (vec2(force, self.force[1].get()), 0.0),
        }
    }
}

/// The rows of a joint whose anchors are in model frames. B stood at `reference` against A when it was added.
pub(super) fn rows_of(joint: &Joint, reference: Rotation) -> RowList {
    let (row, rest) = (|kind, axis| JointRow::free(kind, axis, joint), joint.rest.unwrap_or(0.0));
    let (turn, pin) = (row(RowKind::Turn, reference.0), row(RowKind::Pin, Vec2::ZERO));
    let (slide, rail) = (row(RowKind::Slide, joint.axis), row(RowKind::Slide, joint.axis.perp()).locked());
    let coordinate = |row: JointRow| row.with_rest_and_limits(rest, joint.limits).sprung(joint.spring);
    // In Gauss-Seidel the last row of a pass wins, so the softest come first.
    let list = |rows: &[JointRow]| rows.iter().filter(|row| !row.is_idle()).cloned().collect();
    match joint.kind {
        JointKind::Distance => {
            let distance = coordinate(row(RowKind::Distance, joint.axis));
            let is_rod = distance.is_idle() && joint.motor.is_none();
            list(&[if is_rod { distance.locked() } else { distance.driven(joint.motor) }])
        }
        JointKind::Revolute => list(&[coordinate(turn).driven(joint.motor), pin.locked()]),
        JointKind::Prismatic => list(&[coordinate(slide).driven(joint.motor), turn.locked(), rail]),
        JointKind::Wheel => list(&[turn.driven(joint.motor), coordinate(slide), rail]),
        JointKind::Weld => list(&[coordinate(turn.locked()), pin.locked().sprung(joint.spring)]),
        JointKind::Gear => list(&[coordinate(row(RowKind::Gear, vec2(0.0, joint.ratio)).locked())]),
        JointKind::Pulley => {
            list(&[row(RowKind::Pulley, vec2(0.0, joint.ratio))
                .with_rest_and_limits(0.0, Some([-NO_LIMIT, rest]))])
        }
        JointKind::Drive => {
            let drive = |row: JointRow, Motor { speed, max }| {
                let motor_force = if joint.spring.is_some() { 0.0 } else { max };
                JointRow { speed, motor_force, max_force: max, ..row }
            };
            let [max_force, max_torque] = joint.strength;
            list(&[
                drive(coordinate(turn), joint.motor.unwrap_or(Motor::new(0.0, max_torque))),
                drive(JointRow { axis: joint.axis, ..pin }.sprung(joint.spring), Motor::new(0.0, max_force)),
            ])
        }
    }
}
