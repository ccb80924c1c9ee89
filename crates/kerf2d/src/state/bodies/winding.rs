//! Winding numbers: the whole turns that a rotation leaves out.
//!
//! An unwrapped angle is a body's winding number and the angle of its rotation. Nothing is summed in
//! floating point, so it never drifts.

use std::f64::consts::TAU;

use crate::math::Rotation;

/// How many times a body has passed half a turn counter-clockwise, less the times it has passed it clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Winding(i64);

impl Winding {
    /// A quick test of whether [`Self::follow`] may have anything to count.
    #[inline]
    pub(crate) fn may_change(from: Rotation, turn: f32, to: Rotation) -> bool {
        let has_changed_sides = from.sin().is_sign_negative() != to.sin().is_sign_negative();
        (turn.abs() > 1.0) | (has_changed_sides & (to.cos() < 0.0))
    }

    /// Follows a body that has turned by `turn`, which need only be right to within half a turn.
    pub(crate) fn follow(&mut self, from: Rotation, turn: f32, to: Rotation) {
        if Self::may_change(from, turn, to) {
            self.count(from, turn, to);
        }
    }

    /// Follows a teleport, which is taken to have gone the short way round.
    pub(crate) fn jump(&mut self, from: Rotation, to: Rotation) {
        self.count(from, 0.0, to);
    }

    /// The angle of `rotation`, with the whole turns.
    pub(super) fn unwrap_angle(self, rotation: Rotation) -> f64 {
        self.0 as f64 * TAU + f64::from(rotation.angle())
    }

    fn count(&mut self, from: Rotation, turn: f32, to: Rotation) {
        let missing = f64::from(from.angle()) + f64::from(turn) - f64::from(to.angle());
        self.0 = self.0.saturating_add(whole_turns(missing) as i64);
    }
}

/// The whole number of turns that is nearest to `angle`.
pub(crate) fn whole_turns(angle: f64) -> f64 {
    libm::round(angle / TAU)
}
