//! Fracture on impact.
//!
//! The solver treats a brittle body as any other, so a blow is measured with all that backs it: a floor, a
//! joint or a hammer behind a chisel. If that was more than the body can take, the excess is given back.
//! Every velocity in the island goes the same share of the way back to what it was, which keeps momentum,
//! joints and the bound on energy.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::split::{report_pieces, split_rigid};
use crate::edit::{edit_velocity, island_neighbours, set_kind};
use crate::math::{max, min};
use crate::matter::CutPlan;
use crate::state::{BodyKind, Brittleness, ContactLayout, Event, WorldState};
use crate::store::SharedSort;

/// The working memory of fracture on impact.
#[derive(Default)]
pub(crate) struct BlowDetector {
    blows: Vec<Blow>,
    /// Of every body before the solve: x, y and angular.
    velocities: Vec<Vec3>,
    /// For each body, its place in `islands` if it is in one that was struck.
    island_of: Vec<Option<usize>>,
    islands: Vec<StruckIsland>,
    members: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Blow {
    body: u32,
    other: u32,
    pair: u32,
    /// What the pair's impulse over the step has beyond its steady load.
    impulse: f32,
    /// In the model frame.
    point: Vec2,
}

struct StruckIsland {
    members: Range<usize>,
    /// The momentum that its bodies have gained or lost abruptly. A load that takes none is no blow.
    jolt: f32,
    /// The share of the step's impulses that stands.
    kept_share: f32,
}

fn brittleness(world: &WorldState, body: u32) -> Brittleness {
    world.bodies.configs[body as usize].brittleness.expect("it is listed as brittle")
}

impl BlowDetector {
    /// Notes what each brittle body bears already. It comes before the solve.
    pub(crate) fn note_loads(&mut self, world: &WorldState) {
        self.blows.clear();
        for body in world.bodies.brittle.iter() {
            for near in world.pairs.neighbours.of(body) {
                if world.pairs.active.contains(near.edge)
                    && world.pairs.pairs[near.edge as usize].has_contacts()
                {
                    let impulse = -steady_force(world, near.edge) * world.dt;
                    self.blows.push(Blow {
                        body,
                        other: near.body,
                        pair: near.edge,
                        impulse,
                        point: Vec2::ZERO,
                    });
                }
            }
        }
    }

    /// Runs after the solve, and before the bodies move.
    pub(crate) fn find_blows(&mut self, world: &WorldState) {
        self.blows.retain_mut(|blow| {
            let (impulse, point) = solved_impulse(world, blow.pair, blow.body);
            blow.impulse += impulse;
            blow.point = world.bodies.motions[blow.body as usize].pose().to_model(point);
            blow.impulse > brittleness(world, blow.body).breaking_impulse
        });
        if !self.blows.is_empty() {
            self.blows.shared_sort_by(|a, b| {
                a.body.cmp(&b.body).then(b.impulse.total_cmp(&a.impulse)).then(a.other.cmp(&b.other))
            });
            self.velocities.clear();
            self.velocities
                .extend(world.bodies.motions.iter().map(|motion| motion.velocity.extend(motion.spin)));
        }
    }

    /// Runs after the bodies have moved.
    pub(crate) fn break_bodies(&mut self, world: &mut WorldState) {
        if self.blows.is_empty() {
            return;
        }
        self.islands.clear();
        self.members.clear();
        self.island_of.clear();
        self.island_of.resize(self.velocities.len(), None);
        let mut broken: Vec<(Blow, CutPlan)> = Vec::new();
        for index in 0..self.blows.len() {
            let mut blow = self.blows[index];
            let Some(island) = self.island_struck_by(blow, world) else { continue };
            let (island, strength) =
                (&mut self.islands[island], brittleness(world, blow.body).breaking_impulse);
            blow.impulse = min(blow.impulse, island.jolt);
            if blow.impulse <= strength {
                continue;
            }
            let is_broken =
                |broken: &[(Blow, CutPlan)]| broken.last().is_some_and(|(last, _)| last.body == blow.body);
            if !is_broken(&broken) {
                broken.extend(plan(world, blow).map(|plan| (blow, plan)));
            }
            if is_broken(&broken) {
                island.kept_share = min(island.kept_share, strength / blow.impulse);
            }
        }
        self.islands
            .iter()
            .filter(|island| island.kept_share < 1.0)
            .for_each(|island| self.undo_excess(island, world));
        broken.into_iter().for_each(|(blow, plan)| shatter(world, blow, plan));
    }

    /// Nothing if one of the two bodies has run away.
    fn island_struck_by(&mut self, Blow { body, other, .. }: Blow, world: &WorldState) -> Option<usize> {
        let bodies = &world.bodies;
        let is_movable =
            |body: u32| bodies.motions[body as usize].is_dynamic() && bodies.stepped.contains(body);
        let first = [body, other].into_iter().find(|&body| is_movable(body))?;
        if [body, other].iter().any(|&body| !bodies.configs[body as usize].is_enabled) {
            return None;
        } else if let Some(island) = self.island_of[first as usize] {
            return Some(island);
        }
        let (island, start) = (self.islands.len(), self.members.len());
        self.island_of[first as usize] = Some(island);
        self.members.push(first);
        let mut next = start;
        while let Some(&member) = self.members.get(next) {
            let held = island_neighbours(world, member)
                .filter(|&held| is_movable(held) && bodies.awake.contains(held));
            self.members.extend(held.filter(|&held| self.island_of[held as usize].replace(island).is_none()));
            next += 1;
        }
        self.members[start..].sort_unstable();
        let members = self.members[start..].iter().filter(|&&member| !bodies.is_proxy_body(member));
        let jolt = members
            .map(|&member| self.jolt(member, world) / bodies.motions[member as usize].inverse_mass)
            .sum();
        self.islands.push(StruckIsland { members: start..self.members.len(), jolt, kept_share: 1.0 });
        Some(island)
    }

    /// How far a body's change of velocity lies from any between being held up and falling freely. It is zero
    /// for a load that settles, which slows as fast as it fell, since a load that is let go at once peaks at
    /// twice its weight.
    fn jolt(&self, body: u32, world: &WorldState) -> f32 {
        let (motion, before) = (&world.bodies.motions[body as usize], self.velocities[body as usize]);
        let (change, fall) = (motion.velocity - before.truncate(), gravity(world, body) * world.dt);
        let gyration = if motion.inverse_inertia > 0.0 {
            (motion.inverse_mass / motion.inverse_inertia).sqrt()
        } else {
            0.0
        };
        let beyond = |least_share: f32| {
            change.distance(fall * share_along(change, fall).clamp(least_share, 1.0))
                + gyration * (motion.spin - before.z).abs()
        };
        if beyond(-1.0) > world.tolerances.sleep_speed { beyond(0.0) } else { 0.0 }
    }

    fn undo_excess(&self, island: &StruckIsland, world: &mut WorldState) {
        for &body in &self.members[island.members.clone()] {
            let (row, mut before) = (body as usize, self.velocities[body as usize]);
            if world.bodies.is_proxy_body(body) {
                continue;
            }
            // The velocity that gravity gave before the impact is kept in full.
            let (motion, fall) = (&world.bodies.motions[row], gravity(world, body) * world.dt);
            let travel = motion.center - world.broad_phase.proxies[row].start.position;
            let flight = match self.jolt(body, world) > 0.0 {
                true => share_along(travel, before.truncate() * world.dt),
                false => share_along(motion.velocity - before.truncate(), fall),
            };
            before += (fall * flight.clamp(0.0, 1.0)).extend(0.0);
            edit_velocity(world, body, |motion| {
                let velocity = before + (motion.velocity.extend(motion.spin) - before) * island.kept_share;
                (motion.velocity, motion.spin) = (velocity.truncate(), velocity.z);
            });
            // Joint forces are scaled alike, so that no joint breaks under the impulse that was undone.
            for near in world.joints.neighbours.of(body) {
                if near.body > body || self.island_of[near.body as usize].is_none() {
                    let forces = world.joints.rows[near.edge as usize]
                        .list
                        .iter()
                        .flat_map(|joint_row| &joint_row.force);
                    forces.for_each(|force| force.set(force.get() * island.kept_share));
                }
            }
        }
    }
}

/// The multiple of `whole` that is nearest to `part`.
fn share_along(part: Vec2, whole: Vec2) -> f32 {
    part.dot(whole) / max(whole.length_squared(), f32::MIN_POSITIVE)
}

fn gravity(world: &WorldState, body: u32) -> Vec2 {
    world.settings.gravity_vector() * world.bodies.external_forces[body as usize].gravity_scale
}

/// The normal force with which a pair ended the step before.
fn steady_force(world: &WorldState, pair: u32) -> f32 {
    match world.pairs.pairs[pair as usize].layout {
        ContactLayout::Skin => {
            world.pairs.skin_contacts[pair as usize].iter().map(|contact| contact.last_forces[0].get()).sum()
        }
        _ => world
            .pairs
            .contacts
            .of(pair)
            .iter()
            .flat_map(|contact| &contact.loads.normal)
            .map(|load| load.get())
            .sum(),
    }
}

/// A pair's normal impulse over the step, and where `body`, as it stood before, took the most of it.
fn solved_impulse(world: &WorldState, index: u32, body: u32) -> (f32, Vec2) {
    let (pair, mut total, mut hardest) = (&world.pairs.pairs[index as usize], 0.0, (0.0, Vec2::ZERO));
    let mut add = |impulse: f32, point: Vec2| {
        total += impulse;
        hardest = if impulse > hardest.0 { (impulse, point) } else { hardest };
    };
    if pair.layout == ContactLayout::Skin {
        world.pairs.skin_contacts[index as usize]
            .iter()
            .for_each(|contact| add(contact.totals[0].get(), contact.point));
        return (total, hardest.1);
    }
    let motions = pair.bodies.map(|body| &world.bodies.motions[body as usize]);
    for contact in world.pairs.contacts.of(index) {
        let points = contact.points().iter().map(|point| contact.world_point(point, motions));
        // The points are on the incident body, which may have had some way to come.
        let lead = if contact.reference.first(pair.bodies)[0] == body { contact.lead } else { Vec2::ZERO };
        add(contact.loads.total_normal.get(), points.sum::<Vec2>() / f32::from(contact.len) + lead);
    }
    (total, hardest.1)
}

/// Nothing if the body is too small to break, or too intricate.
fn plan(world: &WorldState, Blow { body, point, .. }: Blow) -> Option<CutPlan> {
    let (solid, tolerances) = (&world.bodies.solids[body as usize], &world.tolerances);
    let count = brittleness(world, body).shard_count(solid.matter_area(), tolerances);
    let seed = u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
    (count > 1).then(|| solid.plan_shatter(point.as_dvec2(), count, seed, tolerances).ok()?)?
}

fn shatter(world: &mut WorldState, Blow { body, point, impulse, .. }: Blow, plan: CutPlan) {
    let (parent, user_data) = (world.bodies.entity(body), world.bodies.configs[body as usize].user_data);
    let point = world.bodies.motions[body as usize].pose().to_world(point);
    world.events.push(Event::Shattered { parent, point, impulse, user_data });
    world.bodies.set_brittleness(body, brittleness(world, body).of_shards());
    set_kind(world, body, BodyKind::Dynamic);
    let pieces = split_rigid(world, body, plan);
    report_pieces(world, parent, &pieces);
}
