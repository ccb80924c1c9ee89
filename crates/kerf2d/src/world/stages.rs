//! The stages of a step, in their order. Each is a list of calls into the layers below.

use crate::cutting::{BladeTracker, BlowDetector};
use crate::edit::{disable_runaway, fit_proxy_bodies};
use crate::pipeline::{
    CcdScratch, ChangedPairs, ContactEdit, ContinuousCollision, FluidForces, MovedBodies, NarrowPhase,
    NarrowPhaseContext, PairFinder, SleepScratch, add_pairs, break_joints, edit_contacts, finish_moves,
    integrate, refit_for_step, report_contacts, report_fixture_contacts, settle_pairs,
};
use crate::query::sense;
use crate::soft::{
    apply_hysteresis, collide_skins, grow_skins, prepare_soft_bodies, report_skins, tear_soft_bodies,
    undo_inversions, yield_soft_bodies,
};
use crate::solver::Solver;
use crate::state::WorldState;
use crate::store::Threads;

/// The working memory of a step. It holds nothing that the next one needs.
#[derive(Default)]
pub(super) struct Stages {
    pair_finder: PairFinder,
    narrow_phase: NarrowPhase,
    changed_pairs: ChangedPairs,
    fluids: FluidForces,
    blows: BlowDetector,
    pub solver: Solver,
    moved: MovedBodies,
    ccd: CcdScratch,
    pub blades: BladeTracker,
    sleep: SleepScratch,
}

impl Stages {
    /// The broad phase: catches up with edits, and adds the pairs whose boxes have come to overlap.
    pub(super) fn find_pairs(&mut self, world: &mut WorldState, dt: f32, threads: Threads) {
        let forecast = std::mem::replace(&mut world.dt, dt);
        refit_for_step(&world.bodies, &mut world.broad_phase, &world.tolerances, dt, forecast);
        self.fluids.wake_bodies(world);
        prepare_soft_bodies(world);
        let candidates = self.pair_finder.find(world, threads);
        add_pairs(&world.bodies, &mut world.pairs, candidates);
    }

    /// The narrow phase: updates the contacts of rigid pairs and skins, and shows them to the pre-solve hook.
    pub(super) fn collide(
        &mut self,
        world: &mut WorldState,
        hook: Option<&mut (impl FnMut(&mut ContactEdit) + ?Sized)>,
        threads: Threads,
    ) {
        let WorldState { bodies, broad_phase, joints, pair_filter, pairs, tolerances, settings, dt, .. } =
            world;
        let context = NarrowPhaseContext {
            bodies,
            broad_phase,
            joints,
            pair_filter,
            tolerances,
            dt: *dt,
            substeps: settings.substeps,
        };
        self.narrow_phase.collide(&context, pairs, &mut self.changed_pairs, settings.simd.level(), threads);
        world.contact_edits.begin_step(hook.is_some());
        settle_pairs(world, &self.changed_pairs);
        collide_skins(world, &mut self.changed_pairs, threads);
        if let Some(mut hook) = hook {
            edit_contacts(world, &mut hook);
        }
    }

    /// Adds the forces of fluids, builds the islands and partitions their constraints.
    pub(super) fn plan(&mut self, world: &mut WorldState, threads: Threads) {
        self.blows.note_loads(world);
        self.fluids.apply(world);
        self.solver.plan(world, threads);
    }

    /// Solves the constraints over all substeps. No body is moved yet.
    pub(super) fn solve(&mut self, world: &mut WorldState, threads: Threads) {
        self.solver.solve(world, threads);
        self.fluids.restore_masses(&mut world.bodies.motions);
    }

    /// Reports contacts, integrates positions, runs continuous collision, and lets soft bodies yield.
    pub(super) fn advance(&mut self, world: &mut WorldState, threads: Threads) {
        let Self { solver, moved, ccd, .. } = self;
        let WorldState { bodies, pairs, soft_bodies, events, tolerances, .. } = world;
        report_contacts(bodies, pairs, events, solver.reports());
        report_skins(bodies, pairs, soft_bodies, events, tolerances);
        self.blows.find_blows(world);

        integrate(world, solver.outcomes(), moved, threads);
        let mechanism_of = |body| solver.mechanism_of(body);
        let mut continuous = ContinuousCollision::new(world);
        let runaways = continuous.clamp_motions(moved, ccd, mechanism_of, threads);
        runaways.into_iter().for_each(|body| disable_runaway(world, body));
        finish_moves(world, moved, threads);

        let WorldState { bodies, pairs, soft_bodies, sensors, tolerances, fixture_contacts, events, .. } =
            world;
        report_fixture_contacts(bodies, pairs, soft_bodies, sensors, tolerances, fixture_contacts, events);
        solver.ask_for_substeps(world);

        let WorldState { bodies, pairs, joints, soft_bodies, settings, tolerances, dt, .. } = world;
        apply_hysteresis(bodies, pairs, soft_bodies);
        grow_skins(bodies, pairs, soft_bodies, tolerances, settings.gravity_vector(), *dt);
        yield_soft_bodies(bodies, joints, soft_bodies);
    }

    /// Breaks, cuts and tears what has to be, puts islands to sleep, tests sensors and publishes the events.
    pub(super) fn finish(&mut self, world: &mut WorldState, threads: Threads) {
        self.blades.follow_all(world);
        self.blows.break_bodies(world);
        break_joints(world);
        self.solver.sleep_islands(world, &mut self.sleep);
        fit_proxy_bodies(world, threads);
        undo_inversions(world);
        self.blades.cut_all(world);
        tear_soft_bodies(world);
        sense(world);
        world.characters.end_step();
        world.events.publish();
        world.compact();
    }
}
