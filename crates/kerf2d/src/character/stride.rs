//! The result of a character's move.

use glam::Vec2;

use crate::query::Hit;

/// What a character met on its way. Moving platforms are given where the coming step will leave them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "CharacterCollisionResult")]
pub struct Stride {
    /// The velocity that it was given, less what ran into something. Carry it on to the next step.
    pub velocity: Vec2,
    /// What it stands on at the end.
    pub ground: Option<Hit>,
    /// The last wall, steep slope or ceiling that stopped or turned it.
    pub wall: Option<Hit>,
    /// The velocity of the ground that it stands on, with that of a conveyor. The move in which it jumps,
    /// drops or walks off gives that of the ground which it left: add this to `velocity` then. In mid-air it
    /// is zero.
    #[doc(alias = "platform_velocity")]
    pub ground_velocity: Vec2,
    /// What presses into it, if it has no room to give way. It stays on its side of what it is pressed
    /// against.
    pub crushed_by: Option<Hit>,
}
