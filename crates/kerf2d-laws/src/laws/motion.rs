//! Measures how bodies move over some seconds, to tell real motion from jitter and creep.

use kerf2d::{BodyId, BodyRef, Pose, Vec2, World};
use kerf2d_scene::Result;

use super::dynamic_bodies;
use super::energy::{kinetic, potential};
use crate::part::reach;

/// A body really moves only if it passes this many m/s, at which the engine would keep it awake.
const LEAST_SPEED: f32 = 0.05;
/// It must also get this many metres, or half its reach, from where it was.
const LEAST_EXCURSION: f32 = 0.01;
/// Energy is falling if it drops by this share of the mean kinetic energy.
const LEAST_LOSS: f64 = 0.01;

/// The motion of one body. Lengths are in metres, whatever the scene's unit.
pub(super) struct Track {
    pub id: BodyId,
    pub user_data: u64,
    /// From its first centre to its latest.
    pub travel: f32,
    /// How far its rim has turned in all, with a sign.
    pub turn: f32,
    /// The highest speed of its centre plus that of its rim about the centre.
    pub peak_speed: f32,
    /// The greatest [`Self::displacement`] so far.
    excursion: f32,
    reach: f32,
    first_center: Vec2,
    pose: Pose,
}

impl Track {
    fn new(body: BodyRef<'_>, length_unit: f32) -> Self {
        Self {
            id: body.id(),
            user_data: body.user_data(),
            travel: 0.0,
            turn: 0.0,
            peak_speed: 0.0,
            excursion: 0.0,
            reach: reach(body) / length_unit,
            first_center: body.center(),
            pose: body.pose(),
        }
    }

    fn update(&mut self, body: BodyRef<'_>, length_unit: f32) {
        self.travel = body.center().distance(self.first_center) / length_unit;
        self.turn += (self.pose.rotation.inverse() * body.pose().rotation).angle() * self.reach;
        self.pose = body.pose();
        self.excursion = self.excursion.max(self.displacement());
        let speed = body.velocity().length() / length_unit + body.spin().abs() * self.reach;
        self.peak_speed = self.peak_speed.max(speed);
    }

    pub(super) fn displacement(&self) -> f32 {
        self.travel.max(self.turn.abs())
    }

    pub(super) fn really_moves(&self) -> bool {
        self.peak_speed > LEAST_SPEED && self.excursion > LEAST_EXCURSION.min(0.5 * self.reach)
    }
}

/// The motion of the bodies that were awake when it began.
pub(super) struct Motion {
    pub tracks: Vec<Track>,
    pub loses_energy: bool,
}

impl Motion {
    /// Calls `step` so many times, and follows the bodies.
    pub(super) fn record(
        world: &mut World,
        length_unit: f32,
        steps: u32,
        mut step: impl FnMut(&mut World) -> Result<()>,
    ) -> Result<Self> {
        let awake = dynamic_bodies(world).filter(|body| !body.is_asleep());
        let mut tracks: Vec<_> = awake.map(|body| Track::new(body, length_unit)).collect();
        // Sums over each half of the time, so that noise in single steps does not decide.
        let (mut totals, mut kinetic_sum, half) = ([0.0; 2], 0.0, steps.div_ceil(2));
        for index in 0..2 * half {
            step(world)?;
            for track in &mut tracks {
                let body = world.body(track.id)?;
                track.update(body, length_unit);
                let moving = kinetic(body);
                totals[(index / half) as usize] +=
                    moving + potential(body, world.gravity(), track.first_center);
                kinetic_sum += moving;
            }
        }
        Ok(Self { tracks, loses_energy: totals[0] - totals[1] > LEAST_LOSS * kinetic_sum / 2.0 })
    }
}

pub(super) fn steps_in(seconds: f32, dt: f32) -> u32 {
    (seconds / dt).round() as u32
}
