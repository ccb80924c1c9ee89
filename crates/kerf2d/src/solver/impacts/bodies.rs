//! The bodies of a group within a substep, whichever of its regions holds them.

use glam::Vec3;

use crate::solver::plan::{BodySlot, NOWHERE};
use crate::solver::region::{PartitionSolver, Task};
use crate::solver::step::Step;
use crate::state::WorldState;

/// Vectors are x, y and angular.
#[derive(Clone, Copy)]
pub(super) struct BodyState {
    pub index: u32,
    /// The mean over the substep, if no constraint acts.
    pub velocity: Vec3,
    /// What gravity and forces add to that in a substep.
    pub push: Vec3,
    /// The motion from the start of the step to that of the substep.
    pub shift: Vec3,
    pub inverse_mass: Vec3,
}

pub(super) struct GroupBodies<'a> {
    /// The last is the border, if there are several.
    regions: &'a mut [PartitionSolver],
    first_cell: usize,
    body_slots: &'a [BodySlot],
    pub step: &'a Step<'a>,
    elapsed: f32,
}

impl<'a> GroupBodies<'a> {
    pub(super) fn new(
        regions: &'a mut [PartitionSolver],
        first_cell: usize,
        task: &'a Task,
        substep: u32,
    ) -> Self {
        let (body_slots, step) = (&task.plan.body_slots, &task.step);
        Self { regions, first_cell, body_slots, step, elapsed: substep as f32 * step.h }
    }

    pub(super) fn world(&self) -> &'a WorldState {
        self.step.world
    }

    /// The region and row of each copy of a body. The border's comes first, since it has the latest velocity.
    #[inline(always)]
    fn copies(&self, body: u32) -> impl Iterator<Item = (usize, usize)> + use<> {
        let BodySlot { partition, index, border_index } = self.body_slots[body as usize];
        let copies = [
            (self.regions.len() - 1, border_index),
            ((partition as usize).wrapping_sub(self.first_cell), index),
        ];
        copies.into_iter().filter(|copy| copy.1 != NOWHERE).map(|(region, row)| (region, row as usize))
    }

    /// `body` is of this group, or is one that the solver does not move.
    #[inline(always)]
    pub(super) fn state(&self, body: u32) -> BodyState {
        let motion = &self.world().bodies.motions[body as usize];
        let Some((region, row)) = self.copies(body).next() else {
            let (velocity, zero) = (motion.velocity.extend(motion.spin), Vec3::ZERO);
            return BodyState {
                index: body,
                velocity,
                push: zero,
                shift: velocity * self.elapsed,
                inverse_mass: zero,
            };
        };
        let [velocity, push, shift] = self.regions[region].bodies.free_motion(row);
        let (velocity, push, shift) =
            (Vec3::from_slice(velocity), Vec3::from_slice(push), Vec3::from_slice(shift));
        let inverse_mass = Vec3::new(motion.inverse_mass, motion.inverse_mass, motion.inverse_inertia);
        BodyState { index: body, velocity, push, shift, inverse_mass }
    }

    /// Changes a body's velocity from `time` on, which is a share of the substep.
    pub(super) fn kick(&mut self, body: u32, change: Vec3, time: f32) {
        for (region, row) in self.copies(body) {
            self.regions[region].bodies.kick(row, [change.x, change.y, change.z, 0.0], time * self.step.h);
        }
    }

    /// Returns whether the body has had fewer than `most` impacts before this one.
    pub(super) fn count_impact(&mut self, body: u32, most: u8) -> bool {
        self.copies(body).next().is_some_and(|(region, row)| {
            let count = &mut self.regions[region].bodies.impacts[row];
            std::mem::replace(count, count.saturating_add(1)) < most
        })
    }
}
