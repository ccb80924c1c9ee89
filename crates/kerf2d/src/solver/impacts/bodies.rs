//! The bodies of a group within a substep, whichever of its partitions holds them.

use glam::Vec3;

use crate::solver::body_slot::{BodySlot, NO_INDEX};
use crate::solver::partition_solver::{PartitionSolver, SolveContext};
use crate::solver::plan::PartitionPlan;
use crate::solver::step::StepContext;
use crate::state::WorldState;

/// Vectors are x, y and angular.
#[derive(Clone, Copy)]
pub(super) struct ImpactBodyState {
    pub index: u32,
    /// The mean over the substep, if no constraint acts.
    pub velocity: Vec3,
    /// What gravity and forces add to that in a substep.
    pub external_dv: Vec3,
    /// The motion from the start of the step to that of the substep.
    pub displacement: Vec3,
    pub inverse_mass: Vec3,
}

pub(super) struct GroupBodies<'a> {
    /// The last is the border, if there are several.
    solvers: &'a mut [PartitionSolver],
    first_partition: usize,
    body_slots: &'a [BodySlot],
    border_indices: &'a [u32],
    pub step: &'a StepContext<'a>,
    elapsed: f32,
}

impl<'a> GroupBodies<'a> {
    pub(super) fn new(
        solvers: &'a mut [PartitionSolver],
        first_partition: usize,
        context: &'a SolveContext,
        substep: u32,
    ) -> Self {
        let (PartitionPlan { body_slots, border_indices, .. }, step) = (context.plan, &context.step);
        Self { solvers, first_partition, body_slots, border_indices, step, elapsed: substep as f32 * step.h }
    }

    pub(super) fn world(&self) -> &'a WorldState {
        self.step.world
    }

    /// The partition and row of each copy of a body. The border's comes first, since it has the latest
    /// velocity.
    #[inline(always)]
    fn copies(&self, body: u32) -> impl Iterator<Item = (usize, usize)> + use<> {
        let BodySlot { partition, index } = self.body_slots[body as usize];
        let copies = [
            (self.solvers.len() - 1, self.border_indices[body as usize]),
            ((partition as usize).wrapping_sub(self.first_partition), index),
        ];
        copies.into_iter().filter(|copy| copy.1 != NO_INDEX).map(|(solver, row)| (solver, row as usize))
    }

    /// `body` is of this group, or is one that the solver does not move.
    #[inline(always)]
    pub(super) fn state(&self, body: u32) -> ImpactBodyState {
        let motion = &self.world().bodies.motions[body as usize];
        let Some((solver, row)) = self.copies(body).next() else {
            let (velocity, zero) = (motion.velocity.extend(motion.spin), Vec3::ZERO);
            return ImpactBodyState {
                index: body,
                velocity,
                external_dv: zero,
                displacement: velocity * self.elapsed,
                inverse_mass: zero,
            };
        };
        let [velocity, external_dv, displacement] = self.solvers[solver].bodies.free_motion(row);
        let (velocity, external_dv, displacement) =
            (Vec3::from_slice(velocity), Vec3::from_slice(external_dv), Vec3::from_slice(displacement));
        let inverse_mass = Vec3::new(motion.inverse_mass, motion.inverse_mass, motion.inverse_inertia);
        ImpactBodyState { index: body, velocity, external_dv, displacement, inverse_mass }
    }

    /// Changes a body's velocity from `time` on, which is a share of the substep.
    pub(super) fn kick(&mut self, body: u32, change: Vec3, time: f32) {
        for (solver, row) in self.copies(body) {
            self.solvers[solver].bodies.kick(row, [change.x, change.y, change.z, 0.0], time * self.step.h);
        }
    }

    /// Returns whether the body has had fewer than `most` impacts before this one.
    pub(super) fn count_impact(&mut self, body: u32, most: u8) -> bool {
        self.copies(body).next().is_some_and(|(solver, row)| {
            let count = &mut self.solvers[solver].bodies.impacts[row];
            std::mem::replace(count, count.saturating_add(1)) < most
        })
    }
}
