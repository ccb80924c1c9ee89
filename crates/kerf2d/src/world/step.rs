//! One step, as the list of its stages.

use super::World;
use crate::error::{Result, check_range};
use crate::store::Threads;

impl World {
    /// Advances the world by `dt` seconds. Keep `dt` the same from step to step: 1/60 suits most games.
    ///
    /// With the `parallel` feature, a large world uses the rayon pool that this is called from.
    ///
    /// # Errors
    /// If `dt` is not from a microsecond to a second.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        check_range("dt", dt, 1e-6..=1.0)?;
        let Self { dynamics, solver } = self;
        Threads::run(dynamics.bodies.awake.len() + dynamics.pairs.active.len(), |threads| {
            dynamics.begin_step(dt);
            dynamics.find_pairs(threads);
            dynamics.collide(threads);
            solver.plan(dynamics);
            solver.solve(dynamics, threads);
            dynamics.report_contacts(solver.sightings());
            dynamics.advance(solver.outcomes(), threads);
            dynamics.break_joints();
            solver.sleep_islands(dynamics);
            dynamics.events.publish();
        });
        Ok(())
    }
}
