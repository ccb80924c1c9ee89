//! What the world remembers of each character from one move to the next.

use super::bodies::{Bodies, BodyKind};
use super::handles::{BodyId, Entity};

#[derive(Clone, Copy, Debug)]
pub(crate) struct CharacterState {
    pub body: BodyId,
    /// Whether it has been moved for the coming step. Until then, its velocity is that of the last.
    pub is_moved: bool,
    /// Whether it ended on no ground. Its next velocity is then against the world, whatever it lands on.
    pub is_airborne: bool,
    /// What it ended on, unless that is static.
    pub support: Option<Support>,
}

/// Ground that can move, and the character's load on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    pub entity: Entity,
    pub load: f32,
    /// The downward speed of the ground under the load.
    pub sinking: f32,
    /// That of the character's own mass, which follows it through the legs.
    pub own_sinking: f32,
}

/// The bodies that were moved as characters for the latest step or the coming one, by ascending handle.
#[derive(Debug, Default)]
pub(crate) struct Characters {
    pub states: Vec<CharacterState>,
}

crate::store::clone_in_place!(Characters { states });

impl Characters {
    pub(crate) fn get(&self, body: BodyId) -> Option<&CharacterState> {
        self.find(body).ok().map(|at| &self.states[at])
    }

    pub(crate) fn note_move(&mut self, body: BodyId, is_airborne: bool, support: Option<Support>) {
        let state = CharacterState { body, is_moved: true, is_airborne, support };
        match self.find(body) {
            Ok(at) => self.states[at] = state,
            Err(at) => self.states.insert(at, state),
        }
    }

    /// Whether it is known where a body will go in the coming step, whatever it meets.
    pub(crate) fn is_platform(&self, body: u32, bodies: &Bodies) -> bool {
        let motion = &bodies.motions[body as usize];
        motion.kind == BodyKind::Kinematic
            && (motion.velocity != glam::Vec2::ZERO || motion.spin != 0.0)
            && bodies.is_rigid(body)
            && self.get(bodies.id(body)).is_none_or(|state| state.is_moved)
    }

    pub(crate) fn end_step(&mut self) {
        self.states.retain_mut(|state| std::mem::take(&mut state.is_moved));
    }

    fn find(&self, body: BodyId) -> Result<usize, usize> {
        self.states.binary_search_by_key(&body, |state| state.body)
    }
}
