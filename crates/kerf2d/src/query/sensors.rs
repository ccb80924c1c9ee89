//! The stage that finds what the sensors overlap at the end of a step, and what crossed the swept ones during
//! it.

use glam::Vec2;

use super::builder::Query;
use super::obstacle::Obstacle;
use crate::collision::{Sweep, overlap_on_paths};
use crate::math::{Aabb, Pose, max, min};
use crate::matter::FixtureData;
use crate::state::{BodyKind, Party, Sensors, WorldState};

pub(crate) fn sense(state: &mut WorldState) {
    let mut sensors = std::mem::take(&mut state.sensors);
    for body in sensors.bearers.iter() {
        if find_visitors(state, body, &mut sensors.overlaps.found) {
            sensors.paths.insert(body, SweptBounds::of(state, body).bounds());
        }
    }
    if !sensors.paths.bounds().is_empty() {
        find_crossings(state, &mut sensors);
    }
    sensors.report(&mut state.events);
    state.sensors = sensors;
}

/// Returns whether any of the body's sensors is swept.
fn find_visitors(state: &WorldState, body: u32, found: &mut Vec<[Party; 2]>) -> bool {
    let bodies = &state.bodies;
    let (solid, pose) = (&bodies.solids[body as usize], bodies.motions[body as usize].pose());
    let mut is_swept = false;
    for index in solid.fixtures().sensors() {
        let fixture = &solid.fixtures()[index];
        let sensor = bodies.party(body, fixture.id);
        is_swept |= fixture.is_swept;
        for (_, part) in solid.parts_of(index) {
            query_of(state, sensor, fixture).each_near(part.convex.bounds_at(pose), |visitor| {
                if can_sense(state, [body, visitor.body]) && visitor.gap(&part.convex, pose).width <= 0.0 {
                    found.push([sensor, visitor.party]);
                }
            });
        }
    }
    is_swept
}

fn query_of<'a>(state: &'a WorldState, sensor: Party, fixture: &FixtureData) -> Query<'a> {
    Query::new(state).filter(fixture.filter).ignoring(sensor.entity)
}

fn can_sense(state: &WorldState, pair: [u32; 2]) -> bool {
    pair.iter().any(|&body| state.bodies.motions[body as usize].kind != BodyKind::Static)
        && !state.pair_filter.forbids(&state.bodies, pair)
}

/// The broad phase holds where bodies are going, and not where they were. So those that moved look for the
/// sensors.
fn find_crossings(state: &WorldState, Sensors { bearers, crossings, paths, .. }: &mut Sensors) {
    let bodies = &state.bodies;
    for visitor in bodies.stepped.iter() {
        let config = &bodies.configs[visitor as usize];
        if config.is_listed && config.is_enabled {
            let path = SweptBounds::of(state, visitor);
            paths.query(path.bounds(), |body| {
                find_pair_crossings(state, [SweptBounds::of(state, body), path], crossings)
            });
        }
    }
    for body in bearers.iter() {
        if !paths.contains(body) {
            continue;
        }
        paths.remove(body);
        if bodies.stepped.contains(body) {
            let path = SweptBounds::of(state, body);
            state.broad_phase.query(path.bounds(), |visitor| {
                if !bodies.stepped.contains(visitor) {
                    find_pair_crossings(state, [path, SweptBounds::of(state, visitor)], crossings);
                }
            });
        }
    }
}

/// Notes each swept sensor of one body that the other overlapped on its way.
fn find_pair_crossings(state: &WorldState, [own, other]: [SweptBounds; 2], crossings: &mut Vec<[Party; 2]>) {
    let (travel, deviation) = (other.travel - own.travel, own.deviation + other.deviation);
    if travel == Vec2::ZERO && deviation == 0.0 || !can_sense(state, [own.body, other.body]) {
        return;
    }
    let (solid, sweep) = (&state.bodies.solids[own.body as usize], sweep_of(state, own.body));
    let pose = state.bodies.motions[own.body as usize].pose();
    solid.query(other.end.swept(-travel).grown(deviation).placed(pose.inverse()), |_, part| {
        let fixture = solid.fixture_of(part);
        if !(fixture.is_sensor && fixture.is_swept) {
            return;
        }
        let sensor = state.bodies.party(own.body, fixture.id);
        let area = part.convex.bounds_at(pose).swept(travel).grown(deviation);
        query_of(state, sensor, fixture).each_of_body(other.body, area, |visitor| {
            let (shapes, sweeps) = ([&part.convex, visitor.convex], [sweep, sweep_of_part(state, &visitor)]);
            if crossings.last() != Some(&[sensor, visitor.party])
                && overlap_on_paths(shapes, &sweeps, state.tolerances.min_size)
            {
                crossings.push([sensor, visitor.party]);
            }
        });
    });
}

/// Bounds on where a rigid or a soft body has been in the latest step.
#[derive(Clone, Copy)]
struct SweptBounds {
    body: u32,
    /// Holds it now.
    end: Aabb,
    travel: Vec2,
    /// How far the travel of any of its points can differ from that.
    deviation: f32,
}

impl SweptBounds {
    fn of(state: &WorldState, body: u32) -> Self {
        let Sweep { travel, turn, .. } = sweep_of(state, body);
        let deviation = match state.soft_bodies.of_proxy_body(body, &state.bodies) {
            Some(soft) => {
                soft.nodes.iter().map(|&node| sweep_of(state, node).travel.distance(travel)).fold(0.0, max)
            }
            None => min(turn.abs(), 2.0) * state.bodies.motions[body as usize].reach,
        };
        Self { body, end: state.broad_phase.proxies[body as usize].near, travel, deviation }
    }

    fn bounds(self) -> Aabb {
        self.end.swept(-self.travel).grown(self.deviation)
    }
}

fn sweep_of(state: &WorldState, body: u32) -> Sweep {
    let motion = &state.bodies.motions[body as usize];
    match state.bodies.stepped.contains(body) {
        true => state.broad_phase.proxies[body as usize].last_sweep(motion),
        false => motion.forecast(Vec2::ZERO, 0.0),
    }
}

/// An edge of a skin is taken to translate with its midpoint.
fn sweep_of_part(state: &WorldState, part: &Obstacle) -> Sweep {
    let sweep = sweep_of(state, part.body);
    let Some(second) = part.second_node else { return sweep };
    let (Pose { position, rotation }, travel) =
        (part.pose, sweep.travel.midpoint(sweep_of(state, second).travel));
    Sweep { center: position - travel, rotation, local_center: Vec2::ZERO, travel, turn: 0.0 }
}
