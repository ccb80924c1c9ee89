//! The rest law: where friction and inelastic impacts take energy away, everything falls asleep.

use kerf2d::{BodyKind, FixtureRef, JointKind, JointRef, Vec2, World};
use kerf2d_scene::{Playback, Result, Scene};

use super::motion::{Motion, Track, steps_in};
use super::{Fault, Figure, Monitor, Verdict, Violation, is_at_rest};

const LEAST_FRICTION: f32 = 0.2;
const MOST_RESTITUTION: f32 = 0.6;
/// What is awake at the end is watched for this much longer.
const WATCH_SECONDS: f32 = 4.0;

pub(super) struct Rest {
    length_unit: f32,
}

impl Rest {
    pub(super) fn new(scene: &Scene, start: &Playback) -> Option<Self> {
        (scene.sleep && can_rest(start.world())).then_some(Self { length_unit: scene.length_unit })
    }
}

impl Monitor for Rest {
    fn verdict(&self, end: &Playback) -> Result<Verdict> {
        if is_at_rest(end.world()) {
            return Ok(Verdict::Held(Figure::Speed(0.0)));
        }
        let (mut world, steps) = (end.world().clone(), steps_in(WATCH_SECONDS, end.dt()));
        let motion = Motion::record(&mut world, self.length_unit, steps, |world| Ok(world.step(end.dt())?))?;
        let really_moves = motion.tracks.iter().any(Track::really_moves);
        // A body that has left the room falls for ever, which is another law's concern.
        let falls = |track: &Track| {
            track.travel > 0.25 * world.gravity().length() / self.length_unit * WATCH_SECONDS.powi(2)
        };
        if is_at_rest(&world) || (really_moves && motion.loses_energy) || motion.tracks.iter().any(falls) {
            return Ok(Verdict::StillMoving);
        }
        let fault = if really_moves { Fault::PerpetualMotion } else { Fault::Jitter };
        let fastest = motion.tracks.iter().max_by(|a, b| a.peak_speed.total_cmp(&b.peak_speed));
        Ok(fastest.map_or(Verdict::StillMoving, |track| {
            Verdict::Broken(Violation::now(end, fault, track.user_data, Figure::Speed(track.peak_speed)))
        }))
    }
}

/// Whether every way of moving loses energy, and nothing supplies it. Soft bodies are not judged.
pub(super) fn can_rest(world: &World) -> bool {
    let dissipates = |fixture: FixtureRef<'_>| {
        fixture.friction() >= LEAST_FRICTION
            && fixture.restitution() <= MOST_RESTITUTION
            && fixture.conveyor_speed() == 0.0
    };
    let rolls_freely = |fixture: FixtureRef<'_>| {
        fixture.rolling_resistance() == 0.0 && fixture.parts().any(|part| part.radius() > 0.0)
    };
    let has_friction = |joint: JointRef<'_>| match joint.kind() {
        JointKind::Weld => joint.spring().is_none_or(|spring| spring.damping > 0.0),
        JointKind::Wheel => false,
        _ => joint.motor().is_some_and(|motor| motor.max > 0.0),
    };
    world.gravity() != Vec2::ZERO
        && world.soft_bodies().next().is_none()
        && world.joints().all(has_friction)
        && world.bodies().flat_map(|body| body.fixtures()).all(dissipates)
        && world.bodies().all(|body| match body.kind() {
            BodyKind::Static => true,
            BodyKind::Dynamic => !body.fixtures().any(rolls_freely),
            BodyKind::Kinematic => false,
        })
}
