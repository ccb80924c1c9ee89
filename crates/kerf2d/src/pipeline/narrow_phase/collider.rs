//! What the narrow phase reads: of the world, and of one pair of bodies.

use glam::Vec2;

use super::relative_motion::RelativeMotion;
use crate::collision::Sweep;
use crate::math::{Pose, min};
use crate::matter::Solid;
use crate::state::{Bodies, BroadPhase, Joints, MotionState, PairFilter};
use crate::tolerances::Tolerances;

/// What the narrow phase reads of the world.
pub(crate) struct NarrowPhaseContext<'a> {
    pub bodies: &'a Bodies,
    pub broad_phase: &'a BroadPhase,
    pub joints: &'a Joints,
    pub pair_filter: &'a PairFilter,
    pub tolerances: &'a Tolerances,
    pub dt: f32,
    pub substeps: u32,
}

/// Two bodies, posed against each other.
pub(super) struct PairCollider<'a> {
    pub context: &'a NarrowPhaseContext<'a>,
    pub bodies: [u32; 2],
    pub solids: [&'a Solid; 2],
    pub motions: [&'a MotionState; 2],
    /// B's model frame in A's.
    pub pose: Pose,
    /// The most that a gap between the two can close in the coming step.
    pub motion: f32,
    /// The inner radius of the thinner body.
    pub thickness: f32,
    /// The world's, or less for a body that is so thin that it would show.
    pub slop: f32,
}

impl<'a> PairCollider<'a> {
    #[inline]
    pub(super) fn new(
        context: &'a NarrowPhaseContext<'a>,
        bodies: [u32; 2],
        motions: [&'a MotionState; 2],
        relative: RelativeMotion,
    ) -> Self {
        let Pose { mut position, rotation } = relative.pose;
        if position == Vec2::ZERO {
            // Bodies spawned at one point would otherwise all part along one line.
            position = (scatter(bodies[1]) - scatter(bodies[0])) * context.tolerances.min_size;
        }
        let pose = Pose {
            position: position + motions[0].local_center - rotation * motions[1].local_center,
            rotation,
        };
        let solids =
            [&*context.bodies.solids[bodies[0] as usize], &*context.bodies.solids[bodies[1] as usize]];
        let thickness = min(motions[0].inner_radius, motions[1].inner_radius);
        let slop = min(context.tolerances.slop, 0.5 * thickness + context.tolerances.min_size);
        Self { context, bodies, solids, motions, pose, motion: relative.motion, thickness, slop }
    }

    /// The separation within which two parts may need a speculative contact.
    pub(super) fn margin(&self) -> f32 {
        self.context.tolerances.speculative + self.motion
    }

    pub(super) fn sweeps(&self) -> [Sweep; 2] {
        let [a, b] = self.motions;
        [a.forecast(a.center, self.context.dt), b.forecast(a.center, self.context.dt)]
    }
}

/// A point of the unit square for each body, spread evenly by two irrational steps.
fn scatter(body: u32) -> Vec2 {
    Vec2::from([0xc13f_a9a9, 0x91e1_0da5_u32].map(|step| body.wrapping_mul(step) as f32 / u32::MAX as f32))
}
