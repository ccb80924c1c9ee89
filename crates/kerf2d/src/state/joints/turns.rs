//! Joint angles that count whole turns, from the winding numbers of the bodies.

use std::f32::consts::PI;
use std::f64::consts::TAU;

use super::Joints;
use super::builder::{Joint, JointKind};
use crate::state::bodies::{Bodies, whole_turns};

/// A hinge that is no farther than this past a limit is pressed against it, and not a turn away from the
/// other.
const PRESSED: f64 = 0.1;

fn is_wrapped(angle: f32) -> bool {
    angle.abs() <= PI
}

impl Joint {
    /// Whether its rows need the whole turns. A narrow hinge is always within half a turn of the middle of
    /// its limits, so the rotations of its bodies are enough, and are quicker to read.
    pub(crate) fn counts_turns(&self) -> bool {
        let is_wide =
            |[lower, upper]: [f32; 2]| upper - lower > PI || !is_wrapped(lower) || !is_wrapped(upper);
        match self.kind {
            JointKind::Gear => true,
            JointKind::Revolute => self.limits.is_some_and(is_wide) || !self.rest.is_none_or(is_wrapped),
            _ => false,
        }
    }
}

impl Joints {
    /// How far each body has turned since the joint was added.
    fn turned(&self, index: u32, bodies: &Bodies) -> [f64; 2] {
        let (joined, starts) = (self.rows[index as usize].bodies, self.records[index as usize].start_angles);
        [0, 1].map(|side| bodies.unwrapped_angle(joined[side]) - starts[side])
    }

    pub(crate) fn unwrapped_angle(&self, index: u32, bodies: &Bodies) -> f64 {
        let [a, b] = self.turned(index, bodies);
        b - a
    }

    /// Likewise, but a joint that keeps within a turn is at the equivalent angle nearest to where it belongs.
    /// A blow can force it right round, and it then holds that angle.
    pub(crate) fn held_angle(&self, index: u32, bodies: &Bodies) -> f64 {
        let (joint, angle) = (&self.records[index as usize].joint, self.unwrapped_angle(index, bodies));
        let middle = match (joint.kind, joint.limits) {
            (JointKind::Revolute, Some([lower, upper])) if !joint.counts_turns() => 0.5 * (lower + upper),
            (JointKind::Weld, _) => joint.rest.unwrap_or(0.0),
            (JointKind::Prismatic, _) => 0.0,
            _ => return angle,
        };
        angle - TAU * whole_turns(angle - f64::from(middle))
    }

    /// The coordinate of a joint that [counts turns](Joint::counts_turns).
    pub(crate) fn counted_angle(&self, index: u32, bodies: &Bodies) -> f64 {
        let (joint, [a, b]) = (&self.records[index as usize].joint, self.turned(index, bodies));
        if joint.kind == JointKind::Gear { b + f64::from(joint.ratio) * a } else { b - a }
    }

    /// The whole turns in that coordinate, for each joint that has any. No pose shows them.
    pub(crate) fn hidden_turns(&self, bodies: &Bodies) -> impl Iterator<Item = (u32, i64)> {
        let counting =
            self.slots.live().iter().filter(|&index| self.records[index as usize].joint.counts_turns());
        counting
            .map(|index| (index, whole_turns(self.counted_angle(index, bodies)) as i64))
            .filter(|&(_, turns)| turns != 0)
    }

    /// Limits from -π to π take a hinge at its nearest equivalent angle, so that one which has spun freely,
    /// or whose bodies are teleported one by one, does not unwind.
    pub(crate) fn drop_turns_outside_limits(&mut self, index: u32, bodies: &Bodies) {
        let joint = &self.records[index as usize].joint;
        let limits = joint.limits.filter(|limits| limits.iter().copied().all(is_wrapped));
        if let (JointKind::Revolute, Some([lower, upper])) =
            (joint.kind, limits.map(|pair| pair.map(f64::from)))
        {
            let angle = self.unwrapped_angle(index, bodies);
            if !(lower - PRESSED..=upper + PRESSED).contains(&angle) {
                self.records[index as usize].start_angles[1] +=
                    TAU * whole_turns(angle - 0.5 * (lower + upper));
            }
        }
    }
}
