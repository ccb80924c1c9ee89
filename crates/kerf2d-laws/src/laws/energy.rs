//! The energy law: kinetic plus gravitational potential energy never rises above its initial value.
//!
//! Springs must start at rest. They then hold no energy at first and never less later, so it need not be counted.
//! That goes for the springs and the pressure of a soft body too.

use kerf2d::{BodyRef, SoftBodyRef, Vec2, World};
use kerf2d_scene::{Playback, Result, Scene};

use super::{Fault, Figure, Monitor, Verdict, Violation, dynamic_bodies};
use crate::part::Part;
use crate::room::Room;

/// The gain that is allowed, as a share of the energy scale.
const LIMIT: f64 = 0.02;
/// The energy scale is at least that of everything moving at this many m/s, so that it is never zero.
const LEAST_SPEED: f64 = 0.01;

pub(super) struct Energy {
    /// Where potential energy is zero.
    datum: Vec2,
    initial: f64,
    scale: f64,
    worst_gain: f64,
    first_violation: Option<Violation>,
}

impl Energy {
    /// `None` if a soft body starts with energy in its pressure, or has a weight that cannot be read.
    pub(super) fn new(scene: &Scene, start: &Playback) -> Option<Self> {
        if scene.soft_bodies.iter().any(|soft| soft.pressure != 1.0 || soft.gravity_scale != 1.0) {
            return None;
        }
        let (world, datum) = (start.world(), lowest_point(scene, start));
        let initial = total(world, datum);
        let masses =
            dynamic_bodies(world).map(BodyRef::mass).chain(world.soft_bodies().map(SoftBodyRef::mass));
        let mass: f64 = masses.map(f64::from).sum();
        let least_speed = LEAST_SPEED * f64::from(scene.length_unit);
        let scale = initial.max(0.5 * mass * least_speed * least_speed).max(f64::MIN_POSITIVE);
        Some(Self { datum, initial, scale, worst_gain: 0.0, first_violation: None })
    }
}

impl Monitor for Energy {
    fn after_step(&mut self, playback: &Playback) {
        let gain = (total(playback.world(), self.datum) - self.initial) / self.scale;
        let gain = if gain.is_nan() { f64::INFINITY } else { gain };
        self.worst_gain = self.worst_gain.max(gain);
        if gain > LIMIT && self.first_violation.is_none() {
            let rigid = dynamic_bodies(playback.world()).map(|body| (kinetic(body), body.user_data()));
            let soft = playback.world().soft_bodies().map(|soft| (soft_kinetic(soft), soft.user_data()));
            let user_data = rigid.chain(soft).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |most| most.1);
            self.first_violation =
                Some(Violation::now(playback, Fault::EnergyGain, user_data, Figure::Share(gain)));
        }
    }

    fn verdict(&self, _: &Playback) -> Result<Verdict> {
        let figure = Figure::Share(self.worst_gain);
        Ok(match self.first_violation.clone() {
            Some(first) => Verdict::Broken(Violation { figure, ..first }),
            None => Verdict::Held(figure),
        })
    }
}

pub(super) fn kinetic(body: BodyRef<'_>) -> f64 {
    let spin = f64::from(body.spin());
    let linear = f64::from(body.mass()) * body.velocity().as_dvec2().length_squared();
    0.5 * (linear + f64::from(body.inertia()) * spin * spin)
}

pub(super) fn potential(body: BodyRef<'_>, gravity: Vec2, datum: Vec2) -> f64 {
    let weight = gravity.as_dvec2() * f64::from(body.mass()) * f64::from(body.gravity_scale());
    weight.dot(datum.as_dvec2() - body.center().as_dvec2())
}

fn soft_kinetic(soft: SoftBodyRef<'_>) -> f64 {
    soft.nodes().map(|node| 0.5 * f64::from(node.mass()) * node.velocity().as_dvec2().length_squared()).sum()
}

fn soft_potential(soft: SoftBodyRef<'_>, gravity: Vec2, datum: Vec2) -> f64 {
    f64::from(soft.mass()) * gravity.as_dvec2().dot(datum.as_dvec2() - soft.center().as_dvec2())
}

fn total(world: &World, datum: Vec2) -> f64 {
    let rigid = dynamic_bodies(world).map(|body| kinetic(body) + potential(body, world.gravity(), datum));
    let soft =
        world.soft_bodies().map(|soft| soft_kinetic(soft) + soft_potential(soft, world.gravity(), datum));
    rigid.chain(soft).sum()
}

/// The lowest point inside the room, or without a room, the lowest of any body.
fn lowest_point(scene: &Scene, start: &Playback) -> Vec2 {
    let down = start.world().gravity().normalize_or_zero();
    let points: Vec<_> = match Room::of(start, scene.length_unit) {
        Some(room) => room.compartments.iter().flat_map(|compartment| compartment.corners()).collect(),
        None => (start.world().bodies().flat_map(Part::all_of))
            .chain(start.world().soft_bodies().flat_map(Part::all_of_soft))
            .flat_map(|part| part.vertices.into_iter().map(move |vertex| vertex + down * part.radius))
            .collect(),
    };
    points.into_iter().max_by(|a, b| a.dot(down).total_cmp(&b.dot(down))).unwrap_or_default()
}
