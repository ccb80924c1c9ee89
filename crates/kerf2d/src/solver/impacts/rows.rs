//! Which contacts and joints take part in an impact, and their rows.
//!
//! Contacts that are struck at the same time are solved together, so a symmetric body bounces straight.
//! Contacts without restitution and rigid joints take part as supports: a ball rebounds from a plate as
//! it would from the floor under the plate. Other contacts with restitution wait for an impact of their own.

use super::bodies::{BodyState, GroupBodies};
use super::system::{ImpactFriction, ImpactRow, ImpactSystem, Limit};
use crate::math::{max, min};
use crate::solver::coordinate::{Coordinate, Placement};
use crate::state::{Contact, Jacobian, MotionState, WorldState};
use crate::store::{AtomicF32, prefetch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ContactId {
    pub pair: u32,
    /// In the table of contacts.
    pub place: u32,
}

/// What a row stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum RowSource {
    /// `speed` is zero for a support.
    Contact {
        id: ContactId,
        point: u8,
        speed: f32,
    },
    Link {
        joint: u32,
        link: u8,
        row: u8,
    },
}

impl RowSource {
    /// Adds the impulses along the normal and the tangent to what the user can read.
    pub(super) fn add_load(self, [normal, tangent]: [f32; 2], world: &WorldState) {
        let add = |slot: &AtomicF32, amount: f32| slot.set(slot.get() + amount);
        match self {
            Self::Contact { id, .. } => {
                add(&id.contact(world).loads.total_normal, normal);
                add(&id.contact(world).loads.total_friction, tangent);
            }
            Self::Link { joint, link, row } => {
                let link = &world.joints.rows[joint as usize].links[usize::from(link)];
                add(&link.force[usize::from(row)], normal / world.dt);
            }
        }
    }
}

/// One point of a contact within the substep.
struct ClosingPoint {
    bodies: [BodyState; 2],
    jacobian: Jacobian,
    /// At the start of the substep.
    gap: f32,
    /// How far that closes within the substep.
    travel: f32,
    speed: f32,
    is_bouncing: bool,
}

impl ClosingPoint {
    /// Points that are this near at the time of an impact take part in it.
    fn touches(&self, time: f32, contact: &Contact) -> bool {
        self.gap - self.travel * time <= contact.allowed_sag
    }
}

fn motions_of(bodies: [u32; 2], world: &WorldState) -> [&MotionState; 2] {
    bodies.map(|body| &world.bodies.motions[body as usize])
}

impl ContactId {
    pub(super) fn all_of(pair: u32, world: &WorldState) -> impl Iterator<Item = Self> + use<> {
        world.pairs.contacts.places(pair).map(move |place| Self { pair, place: place as u32 })
    }

    fn contact(self, world: &WorldState) -> &Contact {
        world.pairs.contacts.at(self.pair, self.place)
    }

    pub(super) fn prefetch(self, bodies: &GroupBodies) {
        prefetch(self.contact(bodies.world()));
        prefetch(&bodies.world().pairs.pairs[self.pair as usize]);
    }

    pub(super) fn prefetch_neighbours(self, world: &WorldState) {
        for body in world.pairs.pairs[self.pair as usize].bodies {
            world.pairs.neighbours.prefetch(body);
            world.joints.neighbours.prefetch(body);
        }
    }

    pub(super) fn lighter_body(self, bodies: &GroupBodies) -> u32 {
        let pair = bodies.world().pairs.pairs[self.pair as usize].bodies;
        let [a, b] = motions_of(pair, bodies.world());
        pair[usize::from(b.inverse_mass >= a.inverse_mass)]
    }

    /// When it will bounce, in substeps from the start of this one, and no sooner than `now`.
    pub(super) fn time_of_impact(self, now: f32, bodies: &GroupBodies) -> Option<f32> {
        if self.contact(bodies.world()).restitution == 0.0 {
            return None;
        }
        let bouncing = self.approaches(bodies).filter(|point| point.is_bouncing);
        bouncing.map(|point| max(point.gap / point.travel, now)).reduce(min)
    }

    pub(super) fn is_struck(self, time: f32, bodies: &GroupBodies) -> bool {
        self.time_of_impact(time, bodies).is_some_and(|own| own <= time + 1e-4)
    }

    #[inline(always)]
    fn approaches<'a>(self, bodies: &'a GroupBodies) -> impl Iterator<Item = ClosingPoint> + 'a {
        let (world, step) = (bodies.world(), bodies.step);
        let (contact, pair) = (self.contact(world), world.pairs.pairs[self.pair as usize].bodies);
        let (motions, [reference, incident]) = (motions_of(pair, world), contact.reference.first(pair));
        let states @ [a, b] = [bodies.state(reference), bodies.state(incident)];
        contact.points().iter().map(
            #[inline(always)]
            move |point| {
                let jacobian = contact.normal_jacobian(point, motions);
                let speed = -jacobian.dot([a.velocity, b.velocity]);
                let pull = |body: BodyState| body.push.truncate().dot(jacobian.axes[1]).abs();
                // A flight of under four steps would not be seen, and would keep piles from resting.
                let pull = max(pull(a), pull(b)) * step.substeps as f32;
                ClosingPoint {
                    bodies: states,
                    jacobian,
                    gap: contact.separation(point, motions) + jacobian.dot([a.shift, b.shift]),
                    travel: speed * step.h,
                    speed,
                    is_bouncing: speed * contact.restitution > 2.0 * pull
                        && speed > world.tolerances.bounce_speed,
                }
            },
        )
    }
}

/// The velocity at `time`, where that of the state is the one at the middle of the substep.
fn at_time(body: BodyState, time: f32) -> BodyState {
    BodyState { velocity: body.velocity + body.push * (time - 0.5), ..body }
}

pub(super) fn add_pair(system: &mut ImpactSystem, pair: u32, time: f32, bodies: &GroupBodies) {
    let world = bodies.world();
    let motions = motions_of(world.pairs.pairs[pair as usize].bodies, world);
    for id in ContactId::all_of(pair, world) {
        let contact = id.contact(world);
        for (point, approach) in id.approaches(bodies).enumerate() {
            let is_support = contact.restitution == 0.0;
            if !(approach.touches(time, contact) && (approach.is_bouncing || is_support)) {
                continue;
            }
            let friction = ImpactFriction {
                jacobian: contact.tangent_jacobian(&contact.points[point], motions),
                coefficient: contact.friction,
                belt_speed: contact.belt_speed,
            };
            // A support that only leans on its neighbour takes nothing from the bounce.
            let gravity = (approach.bodies[1].push - approach.bodies[0].push).truncate().length();
            let speed =
                if approach.speed > 2.0 * gravity || approach.is_bouncing { approach.speed } else { 0.0 };
            let row = ImpactRow {
                source: RowSource::Contact { id, point: point as u8, speed },
                jacobian: approach.jacobian,
                limit: Limit::Push,
                impact_speed: speed,
                restitution: contact.restitution,
                friction: (contact.friction > 0.0).then_some(friction),
            };
            system.add(row, [at_time(approach.bodies[0], time), at_time(approach.bodies[1], time)]);
        }
    }
}

pub(super) fn add_joint(system: &mut ImpactSystem, joint: u32, time: f32, bodies: &GroupBodies) {
    let world = bodies.world();
    let joint_rows = &world.joints.rows[joint as usize];
    for (index, link) in joint_rows.links.iter().enumerate() {
        let limit = match link.last_force[1].get() {
            _ if link.is_lock() => Limit::None,
            force if force > 0.0 && link.has_limits() => Limit::Push,
            force if force < 0.0 && link.has_limits() => Limit::Pull,
            _ => continue,
        };
        let placements = motions_of(joint_rows.bodies, world).map(Placement::of);
        for (row, coordinate) in Coordinate::all_of(link, joint, world).enumerate() {
            let jacobian = coordinate.read(placements.each_ref()).jacobian();
            let source = RowSource::Link { joint, link: index as u8, row: row as u8 };
            let row =
                ImpactRow { source, jacobian, limit, impact_speed: 0.0, restitution: 0.0, friction: None };
            system.add(row, joint_rows.bodies.map(|body| at_time(bodies.state(body), time)));
        }
    }
}
