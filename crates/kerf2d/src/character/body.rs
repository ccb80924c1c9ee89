//! The kinematic body that a character moves.

use crate::math::Pose;
use crate::matter::Solid;
use crate::state::{BodyId, MotionState, WorldState};

#[derive(Clone, Copy)]
pub(crate) struct CharacterBody<'a> {
    pub state: &'a WorldState,
    pub index: u32,
}

impl<'a> CharacterBody<'a> {
    pub(super) fn id(self) -> BodyId {
        self.state.bodies.id(self.index)
    }

    pub(super) fn pose(self) -> Pose {
        self.motion().pose()
    }

    pub(super) fn motion(self) -> &'a MotionState {
        &self.state.bodies.motions[self.index as usize]
    }

    pub(super) fn solid(self) -> &'a Solid {
        &self.state.bodies.solids[self.index as usize]
    }
}
