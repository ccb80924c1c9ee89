//! Stepping a world.

use super::World;
use super::hooks::{Stage, StepHooks};
use super::profile::StepProfile;
use crate::error::Result;
use crate::state::check_dt;
use crate::store::Threads;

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
        let StepHooks { mut after_stage, edit_contacts: editor } = hooks;
        let mut after = |stage| after_stage.iter_mut().for_each(|hook| hook(stage));
        check_dt(dt)?;
        let Self { state, stages, profile, .. } = self;
        Threads::run(state.bodies.awake.len() + state.pairs.active.len(), |threads| {
            stages.find_pairs(state, dt, threads);
            after(Stage::Pairs);
            stages.collide(state, editor, threads);
            after(Stage::Collide);
            stages.plan(state, threads);
            after(Stage::Plan);
            stages.solve(state, threads);
            after(Stage::Solve);
            stages.advance(state, threads);
            after(Stage::Advance);
            stages.finish(state, threads);
            after(Stage::Finish);
        });
        *profile = StepProfile::default();
        for (substeps, bodies) in stages.solver.substep_counts() {
            profile.most_substeps = profile.most_substeps.max(substeps);
            profile.refined_bodies += if substeps > state.settings.substeps { bodies } else { 0 };
        }
        self.give_memory_back();
        Ok(())
    }
}
