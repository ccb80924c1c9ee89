//! Unloads an island's contacts by an exact line search, so that a heavy body does not rebound from light
//! ones.
//!
//! The impulses that stop a heavy body build up over many substeps. The warm start would give them all back
//! as slowly, like a spring. But they balance on each light body, so they can be scaled down together at
//! once. After each substep, they are scaled to where the island's kinetic energy is least:
//! `1 - Σ m·v·Δv / Σ m·Δv·PΔv`, where `Δv` is what they have done to each body, and `PΔv` is what its joints
//! leave of that.
//!
//! It is done wherever light bodies have much mass behind them: in islands that take over twice the world's
//! substeps, that are refused most of those they need, or that have a direct mechanism. It is not done if a
//! lift or a conveyor does work through the contacts.

use std::ops::Range;

use super::bodies::{BodyColumns, SolverBodies};
use super::constraint::{ConstraintRef, SolveMethod};
use super::direct::Mechanisms;
use super::step::StepContext;
use crate::math::lanes::Quad;
use crate::math::max;
use crate::state::SubstepNeed;

#[derive(Default)]
pub(super) struct Unloading {
    /// One for each movable body of the partition, or none if it is not to be done.
    bodies: Vec<UnloadedBody>,
    /// The ranges of rows that are of one island.
    runs: Vec<Range<usize>>,
    islands: Vec<IslandEnergy>,
    /// For each row of the partition, the share of its island's impulses that is kept.
    shares: Vec<Quad>,
    /// Whether any island has more than contacts.
    has_joints: bool,
    /// `Δv` and `PΔv`, for each row.
    changes: Vec<Quad>,
    projected_changes: Vec<Quad>,
}

struct UnloadedBody {
    island: usize,
    mass: f32,
    inertia: f32,
}

#[derive(Clone, Copy, Default)]
struct IslandEnergy {
    need: SubstepNeed,
    is_driven: bool,
    is_needed: bool,
    /// Without joints, `Δv` is the whole change of its velocities.
    has_joints: bool,
    /// The derivatives of the kinetic energy with respect to the scale of the impulses.
    slope: f32,
    curvature: f32,
}

impl Unloading {
    /// Whether to unload an island, or a partition of them, that asked for `need`. An island that is split
    /// across partitions cannot be searched whole.
    pub(super) fn is_needed(step: &StepContext, need: SubstepNeed, has_mechanism: bool) -> bool {
        let least = step.world.settings.substeps;
        let is_starved = step.substeps > least && need.count() > 6 * step.substeps;
        step.may_adapt && (has_mechanism || is_starved || step.substeps > 2 * least)
    }

    pub(super) fn clear(&mut self) {
        self.bodies.clear();
    }

    /// `islands` gives the row of each movable body's root and its island's need, and `constraints` are all
    /// of the partition.
    pub(super) fn load<'a>(
        &mut self,
        islands: impl Iterator<Item = (u32, SubstepNeed)>,
        constraints: impl Iterator<Item = &'a ConstraintRef>,
        bodies: &SolverBodies,
        step: &StepContext,
    ) {
        let inverse = |value: f32| if value > 0.0 { 1.0 / value } else { 0.0 };
        self.islands.clear();
        self.runs.clear();
        for (row, ((root, need), mass)) in islands.zip(&bodies.masses).enumerate() {
            // A root is the first body of its island.
            let island = self.bodies.get(root as usize).map_or(self.islands.len(), |root| root.island);
            if island == self.islands.len() {
                self.islands.push(IslandEnergy { need, ..IslandEnergy::default() });
            }
            match self.runs.last_mut() {
                Some(run) if self.bodies[run.start].island == island => run.end += 1,
                _ => self.runs.push(row..row + 1),
            }
            self.bodies.push(UnloadedBody { island, mass: inverse(mass[0]), inertia: inverse(mass[1]) });
        }
        self.shares.clear();
        self.shares.resize(bodies.masses.len(), [1.0; 4]);
        self.has_joints = false;
        for constraint in constraints.filter(|constraint| !constraint.is_padding) {
            let mut rows = constraint.bodies().iter().map(|&row| row as usize);
            let Some(body) = rows.clone().find_map(|row| self.bodies.get(row)) else { continue };
            let moves = |row: usize| row >= self.bodies.len() && bodies.initial_velocities[row] != [0.0; 4];
            let island = &mut self.islands[body.island];
            // A skin counts as a joint, because of its pressure.
            island.has_joints |= !constraint.kind.is_contact();
            island.is_driven |= constraint.kind.is_any_contact()
                && (rows.any(moves) || step.belt_speed_of(constraint) != 0.0);
            island.is_needed |= Self::is_needed(step, island.need, constraint.method == SolveMethod::Direct);
            self.has_joints |= island.has_joints;
        }
    }

    /// Changes the velocities. If any changed, returns the shares by which the contacts must be scaled.
    ///
    /// `repeat_contacts` applies their impulses once more, to other velocities.
    pub(super) fn run(
        &mut self,
        bodies: &mut SolverBodies,
        mechanisms: &mut Mechanisms,
        repeat_contacts: impl FnOnce(&mut BodyColumns),
        step: &StepContext,
    ) -> Option<&[Quad]> {
        if self.bodies.is_empty() {
            return None;
        }
        let (velocities, free) = bodies.solved_and_free();
        self.changes.resize(self.shares.len(), [0.0; 4]);
        if self.has_joints {
            self.changes.fill([0.0; 4]);
            repeat_contacts(&mut BodyColumns { velocities: &mut self.changes, displacements: &[] });
        }
        if !self.find_slopes(velocities, free, step.world.tolerances.unloaded_push_speed) {
            return None;
        }
        let projected_changes = mechanisms.project_changes(&self.changes, &mut self.projected_changes);
        for (body, (change, projected)) in self.bodies.iter().zip(self.changes.iter().zip(projected_changes))
        {
            let island = &mut self.islands[body.island];
            if island.rebounds() {
                island.curvature += body.product(change, projected);
            }
        }
        for (row, (body, (velocity, change))) in
            self.bodies.iter().zip(velocities.iter_mut().zip(&self.changes)).enumerate()
        {
            let share = self.islands[body.island].share();
            self.shares[row][0] = share;
            if share < 1.0 {
                *velocity = [0, 1, 2, 3].map(|axis| velocity[axis] - change[axis] * (1.0 - share));
            }
        }
        mechanisms.follow_unloading(&self.shares, bodies);
        Some(&self.shares)
    }

    /// Fills in `Δv` where there are no joints. Returns whether the contacts of any island push its bodies
    /// apart faster than `allowed_speed`.
    fn find_slopes(&mut self, velocities: &[Quad], free: &[Quad], allowed_speed: f32) -> bool {
        self.islands.iter_mut().for_each(|island| (island.slope, island.curvature) = (0.0, 0.0));
        for run in &self.runs {
            let (bodies, velocities) = (&self.bodies[run.clone()], &velocities[run.clone()]);
            let (island, changes) = (&mut self.islands[bodies[0].island], &mut self.changes[run.clone()]);
            if !island.has_joints {
                let solved = velocities.as_flattened().iter().zip(free[run.clone()].as_flattened());
                let changes = changes.as_flattened_mut().iter_mut().zip(solved);
                changes.for_each(|(change, (solved, free))| *change = solved - free);
            }
            let rows = bodies.iter().zip(velocities.iter().zip(&*changes));
            island.slope = rows.fold(island.slope, |slope, (body, (velocity, change))| {
                let impulse = body.mass * (change[0] * change[0] + change[1] * change[1]).sqrt();
                slope + (body.product(velocity, change) - allowed_speed * impulse)
            });
        }
        self.islands.iter().any(IslandEnergy::rebounds)
    }
}

impl UnloadedBody {
    /// `a·M·b`.
    fn product(&self, a: &Quad, b: &Quad) -> f32 {
        self.mass * (a[0] * b[0] + a[1] * b[1]) + self.inertia * a[2] * b[2]
    }
}

impl IslandEnergy {
    fn rebounds(&self) -> bool {
        self.slope > 0.0 && self.is_needed && !self.is_driven
    }

    fn share(&self) -> f32 {
        if self.rebounds() && self.curvature > 0.0 {
            max(1.0 - self.slope / self.curvature, 0.0)
        } else {
            1.0
        }
    }
}
