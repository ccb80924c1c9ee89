//! A body's broad-phase proxy: its fat box and swept bounds, and what continuous collision keeps of its last
//! move.

use glam::{Vec2, Vec3};

use super::bodies::{BodyKind, MotionState};
use crate::collision::Sweep;
use crate::math::{Aabb, Pose};
use crate::matter::{Filter, Solid};

/// What a body's latest step asks of continuous collision. Each asks for all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum CcdLevel {
    None,
    /// It has used up its clearance.
    NearStatic,
    /// It turned or left its forecast by more than its contacts allow for.
    Swerved,
    /// It strayed from its forecast, or as a bullet moved, far enough to pass through anything.
    OffCourse,
    RanAway,
}

/// What the search for pairs reads is all in the first cache line.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(64))]
pub(crate) struct Proxy {
    /// The fat AABB in the tree: swept over one step for a fast body, or over two and a margin for a slow one.
    pub fat: Aabb,
    /// Holds the body now, however it turns in the coming step.
    pub near: Aabb,
    /// How far it is forecast to move in the coming step.
    pub travel: Vec2,
    /// Passes every pair that any of the fixtures would.
    pub filter: Filter,
    /// A fast body looks for pairs in every step, so it need only pair with what it will really hit.
    pub is_fast: bool,
    pub kind: BodyKind,
    /// If not, it is in no tree, and its boxes mean nothing.
    pub is_listed: bool,
    /// What the latest step left to be done on one thread.
    pub ccd_level: CcdLevel,
    pub has_moved: bool,
    /// Whether it may have passed half a turn.
    pub may_wind: bool,
    /// The bounds of the parts in the model frame, measured from the centre of mass.
    pub local_bounds: Aabb,
    /// The centre and rotation before the latest step, and the angle turned in it.
    pub start: Pose,
    pub turn: f32,
    /// How far it has moved and turned since it came to rest.
    pub drift: Vec3,
    /// Its kinetic energy for each unit of mass before the latest step, if it is at rest.
    pub start_energy: f32,
    /// How far its parts can still move before the core of one could touch anything static.
    pub clearance: f32,
}

impl Proxy {
    pub(crate) fn new(motion: &MotionState, solid: &Solid) -> Self {
        let filter = match motion.kind {
            // Static parts are filtered one by one, which keeps an edit to large terrain local.
            BodyKind::Static => Filter::new(u32::MAX, u32::MAX),
            _ => solid.fixtures().summary().filter,
        };
        let bounds = if solid.part_count() == 0 { Aabb::new(Vec2::ZERO, Vec2::ZERO) } else { solid.bounds() };
        Self {
            fat: Aabb::EMPTY,
            near: Aabb::EMPTY,
            travel: Vec2::ZERO,
            filter,
            is_fast: false,
            kind: motion.kind,
            is_listed: true,
            ccd_level: CcdLevel::None,
            has_moved: false,
            may_wind: false,
            local_bounds: Aabb {
                min: bounds.min - motion.local_center,
                max: bounds.max - motion.local_center,
            },
            start: Pose { position: motion.center, rotation: motion.rotation },
            turn: 0.0,
            drift: Vec3::ZERO,
            start_energy: 0.0,
            clearance: 0.0,
        }
    }

    /// Whether the two may come within `margin` before either looks for pairs again.
    #[inline]
    pub(crate) fn may_overlap(&self, other: &Self, margin: f32) -> bool {
        match self.is_fast | other.is_fast {
            true => self.near.grown(margin).swept(self.travel - other.travel).overlaps(other.near),
            false => self.fat.overlaps(other.fat),
        }
    }

    /// The path that the body took in the latest step.
    pub(crate) fn last_sweep(&self, motion: &MotionState) -> Sweep {
        let Pose { position: center, rotation } = self.start;
        Sweep {
            center,
            rotation,
            local_center: motion.local_center,
            travel: motion.center - center,
            turn: self.turn,
        }
    }
}
