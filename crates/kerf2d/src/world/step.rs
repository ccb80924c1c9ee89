//! One step, as the list of its stages.

use super::sensors::sense;
use super::{Stage, StepHooks, World};
use crate::dynamics::{FluidForces, check_dt, edit_contacts, report_fixture_contacts};
use crate::edit::{BladeTracker, BlowDetector};
use crate::error::Result;
use crate::store::Threads;

/// How much work a step took, as [`World::step_profile`] gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepProfile {
    /// The most substeps that any island took. An island is a group of bodies that touch or are joined. One
    /// that bears a heavy load takes more than [`Settings::substeps`](crate::Settings::substeps).
    /// It is zero if nothing dynamic was awake.
    pub most_substeps: u32,
    /// How many bodies were in islands that took more substeps than the world's own.
    pub refined_bodies: usize,
}

/// The working memory of the stages around the solver.
#[derive(Default)]
pub(super) struct Workspace {
    fluids: FluidForces,
    blows: BlowDetector,
    pub blades: BladeTracker,
}

impl World {
    /// Advances the world by `dt` seconds. Keep `dt` the same from step to step: 1/60 suits most games.
    ///
    /// With the `parallel` feature, a large world uses the rayon pool that this is called from.
    ///
    /// # Errors
    /// If `dt` is not from a microsecond to a second.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        self.step_with_hooks(dt, StepHooks::default())
    }

    /// [`step`](Self::step), with a call to `after` as each stage ends. The engine reads no clock, so read
    /// your own there to profile it.
    ///
    /// ```
    /// let (mut world, start) = (kerf2d::World::default(), std::time::Instant::now());
    /// world.step_with(1.0 / 60.0, |stage| println!("{stage:?} ended at {:?}", start.elapsed()))?;
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_with(&mut self, dt: f32, mut after: impl FnMut(Stage) + Send) -> Result<()> {
        self.step_with_hooks(dt, StepHooks::default().after_stage(&mut after))
    }

    /// The work of the latest step. It is all zero in a world that is new or has just been loaded.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// world.add_body(Body::dynamic().with(Shape::circle(0.5)))?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.step_profile().most_substeps, 4);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    pub fn step_profile(&self) -> StepProfile {
        self.profile
    }

    /// [`step`](Self::step), with calls to your `hooks` on the way.
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_with_hooks(&mut self, dt: f32, hooks: StepHooks<'_>) -> Result<()> {
        let StepHooks { mut after_stage, edit_contacts: mut editor } = hooks;
        let mut after = |stage| after_stage.iter_mut().for_each(|hook| hook(stage));
        check_dt(dt)?;
        let Self { dynamics, solver, workspace, profile } = self;
        let Workspace { fluids, blows, blades } = &mut **workspace;
        Threads::run(dynamics.bodies.awake.len() + dynamics.pairs.active.len(), |threads| {
            dynamics.begin_step(dt);
            fluids.wake_bodies(dynamics);
            dynamics.contact_edits.begin_step(editor.is_some());
            dynamics.prepare_soft_bodies();
            dynamics.find_pairs(threads);
            after(Stage::Pairs);
            dynamics.collide(threads);
            dynamics.collide_skins(threads);
            editor.iter_mut().for_each(|hook| edit_contacts(dynamics, hook));
            after(Stage::Collide);
            blows.note_loads(dynamics);
            fluids.apply(dynamics);
            solver.plan(dynamics, threads);
            after(Stage::Plan);
            solver.solve(dynamics, threads);
            fluids.restore_masses(&mut dynamics.bodies.motions);
            after(Stage::Solve);
            dynamics.report_contacts(solver.sightings());
            dynamics.report_skins();
            blows.find_blows(dynamics);
            dynamics.advance(solver.outcomes(), |body| solver.mechanism_of(body), threads);
            report_fixture_contacts(dynamics);
            solver.ask_for_substeps(dynamics);
            dynamics.dissipate();
            dynamics.heal();
            dynamics.yield_soft_bodies();
            after(Stage::Advance);
            blades.follow_all(dynamics);
            blows.break_bodies(dynamics);
            dynamics.break_joints();
            solver.sleep_islands(dynamics);
            dynamics.fit_shells(threads);
            dynamics.undo_inversions();
            blades.cut_all(dynamics);
            dynamics.tear_soft_bodies();
            sense(dynamics);
            dynamics.characters.end_step();
            dynamics.events.publish();
            after(Stage::Finish);
        });
        *profile = StepProfile::default();
        for (substeps, bodies) in solver.substep_counts() {
            profile.most_substeps = profile.most_substeps.max(substeps);
            profile.refined_bodies += if substeps > dynamics.settings.substeps { bodies } else { 0 };
        }
        Ok(())
    }
}
