//! Where a skin touches something, in the form that the solver loads.

use glam::Vec2;

use crate::matter::FixtureId;
use crate::store::AtomicF32;

/// A point of one body against a point between two nodes. It is found afresh in each step.
#[derive(Clone, Debug)]
#[repr(C)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SkinContact {
    /// In the world, from the skin to the other body.
    pub normal: Vec2,
    /// How far the place lies from the first node to the second.
    pub share: f32,
    pub separation: f32,

    /// The other body's angular Jacobian for the normal and the tangent. It is zero for a node.
    pub levers: [f32; 2],
    pub friction: f32,
    pub belt_speed: f32,

    /// Along the normal and the tangent, in the last substep.
    pub last_forces: [AtomicF32; 2],
    /// The speed of a new impact, if it is hard enough to report.
    pub impact: f32,
    pub restitution: f32,

    /// Over the whole of the latest step.
    pub totals: [AtomicF32; 2],
    /// How far it may give under its load before its island needs more substeps.
    pub allowed_sag: f32,
    /// The other body, and the two nodes. Where one node touches, the second is the ground.
    pub bodies: [u32; 3],
    /// Whether the skin is that of the pair's second body.
    pub is_flipped: bool,
    pub point: Vec2,
    /// Of the other body.
    pub fixture: FixtureId,
    /// The same from step to step for one node or corner, as it slides along the other surface.
    pub key: u64,
}

impl SkinContact {
    /// The normal from the pair's first body to its second.
    pub(crate) fn pair_normal(&self) -> Vec2 {
        if self.is_flipped { -self.normal } else { self.normal }
    }
}
