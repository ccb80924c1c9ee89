//! What a step reads and writes of each body, in one cache line.

use fearless_simd::Simd;
use glam::Vec2;

use super::config::{BodyConfig, BodyKind};
use crate::collision::Sweep;
use crate::math::lanes::{LANES, Wide, WideVec, lanes_of, wide_vec};
use crate::math::{Pose, Rotation};
use crate::matter::Solid;
use crate::state::substeps::SubstepNeed;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct MotionState {
    /// The centre of mass in the world. A static body uses its origin, which edits do not move.
    pub center: Vec2,
    pub rotation: Rotation,
    pub velocity: Vec2,
    pub spin: f32,
    /// How far from the centre a turn moves the surface: zero for a centred disc.
    pub reach: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub local_center: Vec2,
    /// Half the thickness of the thinnest part.
    pub inner_radius: f32,
    /// The distance from the centre to the farthest point.
    pub outer_radius: f32,
    /// How long the body has been at rest, in seconds.
    pub rest_time: f32,
    pub kind: BodyKind,
    pub need: SubstepNeed,
}

impl MotionState {
    /// At rest and without substance, until [`Self::measure`].
    pub(super) fn new(kind: BodyKind, pose: Pose) -> Self {
        Self {
            center: pose.position,
            rotation: pose.rotation,
            velocity: Vec2::ZERO,
            spin: 0.0,
            reach: 0.0,
            inverse_mass: 0.0,
            inverse_inertia: 0.0,
            local_center: Vec2::ZERO,
            inner_radius: 0.0,
            outer_radius: 0.0,
            rest_time: 0.0,
            kind,
            need: SubstepNeed::default(),
        }
    }

    #[inline]
    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        Pose { position: self.center - self.rotation * self.local_center, rotation: self.rotation }
    }

    /// The velocity of the body's material at a point in the world.
    #[inline]
    pub(crate) fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.center).perp() * self.spin
    }

    /// The kinetic energy for each unit of mass.
    #[inline]
    pub(crate) fn specific_energy(&self) -> f32 {
        let gyration =
            if self.inverse_inertia > 0.0 { self.inverse_mass / self.inverse_inertia } else { 0.0 };
        0.5 * (self.velocity.length_squared() + gyration * self.spin * self.spin)
    }

    /// The path that the body would take in `dt`, measured from `origin` to keep its precision.
    #[inline]
    pub(crate) fn forecast(&self, origin: Vec2, dt: f32) -> Sweep {
        let (travel, turn) = (self.velocity * dt, self.spin * dt);
        Sweep {
            center: self.center - origin,
            rotation: self.rotation,
            local_center: self.local_center,
            travel,
            turn,
        }
    }

    /// Takes mass and size from `solid`. The model frame and the velocity field stay as they are.
    pub(crate) fn measure(&mut self, solid: &Solid, config: &BodyConfig) {
        let matter = solid.mass();
        let local_center = if self.kind == BodyKind::Static { Vec2::ZERO } else { matter.center };
        if local_center != self.local_center {
            let center = self.pose().to_world(local_center);
            (self.velocity, self.center, self.local_center) =
                (self.velocity_at(center), center, local_center);
        }

        let (mass, inertia) = config.mass_and_inertia(solid, self.kind);
        let inverse = |value: f32| if value > 0.0 && (1.0 / value).is_finite() { 1.0 / value } else { 0.0 };
        self.inverse_mass = inverse(mass);
        self.inverse_inertia = if config.is_rotation_locked { 0.0 } else { inverse(inertia) };
        if config.is_rotation_locked || self.kind == BodyKind::Static {
            self.spin = 0.0;
        }

        (self.reach, self.outer_radius, self.inner_radius) = (0.0, 0.0, f32::MAX);
        if self.kind == BodyKind::Static {
            // Size only bounds motion, and terrain is too large to measure at each edit.
            self.velocity = Vec2::ZERO;
            return;
        }
        [self.reach, self.outer_radius] = solid.reach_from(local_center);
        self.inner_radius = solid.inner_radius();
    }
}

/// The first fields of eight [`MotionState`]s, in SIMD lanes.
pub(crate) struct WideMotion<S: Simd> {
    pub center: WideVec<S>,
    pub rotation: WideVec<S>,
    pub velocity: WideVec<S>,
    pub spin: Wide<S>,
    pub reach: Wide<S>,
}

impl<S: Simd> WideMotion<S> {
    #[inline(always)]
    pub(crate) fn load(simd: S, motions: [&MotionState; LANES]) -> Self {
        let [x, y, cos, sin] =
            lanes_of!(simd, motions, |m| [m.center.x, m.center.y, m.rotation.0.x, m.rotation.0.y]);
        let [along_x, along_y, spin, reach] =
            lanes_of!(simd, motions, |m| [m.velocity.x, m.velocity.y, m.spin, m.reach]);
        Self {
            center: wide_vec(x, y),
            rotation: wide_vec(cos, sin),
            velocity: wide_vec(along_x, along_y),
            spin,
            reach,
        }
    }
}
