//! The creep law: a scene that has fallen asleep stays where it is when it is kept awake.

use kerf2d::{Entity, World};
use kerf2d_scene::{Playback, Result, Scene};

use super::motion::{Motion, Track, steps_in};
use super::rest::can_rest;
use super::{Fault, Figure, Monitor, Verdict, Violation, dynamic_bodies, is_at_rest};
use crate::part::solid_parts;

/// How many metres a body may move, or turn at its rim.
const LIMIT: f32 = 0.001;
/// Bodies fall asleep while they still move a little, so they get this long to stop.
const SETTLE_SECONDS: f32 = 3.0;
const WATCH_SECONDS: f32 = 10.0;
/// A round body that travels fewer metres than this is creeping, not rolling.
const LEAST_ROLL: f32 = 0.01;

pub(super) struct Creep {
    length_unit: f32,
}

impl Creep {
    pub(super) fn new(scene: &Scene, start: &Playback) -> Option<Self> {
        can_rest(start.world()).then_some(Self { length_unit: scene.length_unit })
    }
}

impl Monitor for Creep {
    fn verdict(&self, end: &Playback) -> Result<Verdict> {
        if !is_at_rest(end.world()) {
            return Ok(Verdict::NotApplicable);
        }
        let (mut world, dt) = (end.world().clone(), end.dt());
        let ids: Vec<_> = dynamic_bodies(&world).map(|body| body.id()).collect();
        // The sleep setting of a world is fixed, but waking restarts a body's timer.
        let step_awake = |world: &mut World| -> Result<()> {
            ids.iter().try_for_each(|&id| world.body_mut(id).map(|mut body| body.wake()))?;
            Ok(world.step(dt)?)
        };
        (0..steps_in(SETTLE_SECONDS, dt)).try_for_each(|_| step_awake(&mut world))?;
        let motion = Motion::record(&mut world, self.length_unit, steps_in(WATCH_SECONDS, dt), step_awake)?;
        // A body that topples or rolls off may strike any other.
        if motion.loses_energy && motion.tracks.iter().any(Track::really_moves) {
            return Ok(Verdict::StillMoving);
        }
        let exempt = moved_by_rolling(&world, &motion.tracks);
        let judged = motion.tracks.iter().filter(|track| !exempt.contains(&track.id.into()));
        let Some(worst) = judged.max_by(|a, b| a.displacement().total_cmp(&b.displacement())) else {
            return Ok(Verdict::StillMoving);
        };
        let figure = Figure::Length(worst.displacement());
        Ok(if worst.displacement() > LIMIT {
            Verdict::Broken(Violation::now(end, Fault::Creep, worst.user_data, figure))
        } else {
            Verdict::Held(figure)
        })
    }
}

/// The round bodies that roll, and all that they touch.
fn moved_by_rolling(world: &World, tracks: &[Track]) -> Vec<Entity> {
    let rolls = |track: &&Track| track.travel > LEAST_ROLL && track.turn.abs() > 0.5 * track.travel;
    let turning = tracks.iter().filter(rolls).filter_map(|track| world.body(track.id).ok());
    let rolling = turning.filter(|&body| solid_parts(body).any(|part| part.radius() > 0.0));
    rolling
        .flat_map(|body| body.contacts())
        .flat_map(|contact| contact.parties())
        .map(|party| party.entity)
        .collect()
}
