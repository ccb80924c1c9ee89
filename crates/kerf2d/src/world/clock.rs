//! A fixed-timestep accumulator, which turns frames of any length into steps of one length.

use std::time::Duration;

use crate::error::Result;
use crate::state::check_dt;

/// Says how many fixed steps each frame owes, so that the simulation is the same at any frame rate.
///
/// ```
/// # use kerf2d::{Clock, World};
/// # let (mut world, frame_time) = (World::default(), std::time::Duration::from_millis(7));
/// let mut clock = Clock::new(1.0 / 60.0)?;
/// // In each frame:
/// for _ in 0..clock.advance(frame_time) {
///     world.step(clock.dt())?;
/// }
/// for body in world.bodies() {
///     let pose_to_draw = body.interpolated_pose(clock.share());
/// }
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "fixed timestep", alias = "accumulator")]
pub struct Clock {
    dt: f32,
    catch_up_limit: u32,
    /// The time that has passed and not been stepped, in steps.
    accumulator: f64,
    dropped: u64,
}

impl Clock {
    /// A clock for steps of `dt` seconds.
    ///
    /// # Errors
    /// If [`World::step`](crate::World::step) would refuse `dt`.
    pub fn new(dt: f32) -> Result<Self> {
        check_dt(dt).map(|()| Self { dt, catch_up_limit: 8, accumulator: 0.0, dropped: 0 })
    }

    /// The most steps that one frame may take. Past that the game slows down, rather than falling ever
    /// farther behind. The default is 8.
    pub fn catch_up_limit(self, steps: u32) -> Self {
        Self { catch_up_limit: steps, ..self }
    }

    /// Lets `elapsed` pass, and returns how many steps to take now.
    #[must_use = "these steps are no longer owed"]
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        /// A frame that falls short of a step by rounding alone still gets it.
        const EARLY: f64 = 1e-3;
        self.accumulator += elapsed.as_secs_f64() / f64::from(self.dt);
        let due = (self.accumulator + EARLY).floor();
        self.accumulator -= due;
        let steps = (due as u32).min(self.catch_up_limit);
        self.dropped = self.dropped.saturating_add(due as u64 - u64::from(steps));
        steps
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// How much of a step is left over, from 0 to 1: the share for
    /// [`interpolated_pose`](crate::BodyRef::interpolated_pose).
    #[doc(alias = "alpha")]
    pub fn share(&self) -> f32 {
        self.accumulator.max(0.0) as f32
    }

    /// How many steps the catch-up limit has skipped so far.
    pub fn dropped_steps(&self) -> u64 {
        self.dropped
    }
}
