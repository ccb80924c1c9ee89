//! Finds the time of each impact, the contacts and joints that take part in it, and their rows.
//!
//! Contacts that are struck at the same time are solved together, so a symmetric body bounces straight.
//! Contacts without restitution and rigid joints take part as supports: a ball rebounds from a plate as
//! it would from the floor under the plate. Other contacts with restitution wait for an impact of their own.

use super::bodies::{GroupBodies, ImpactBodyState};
use super::row::{ContactId, ImpactFriction, ImpactRow, ImpulseSign, RowSource};
use super::system::ImpactSystem;
use crate::math::{max, min};
use crate::solver::coordinate::{Coordinate, Placement};
use crate::state::{Contact, Jacobian, MotionState, WorldState};
use crate::store::prefetch;

/// One point of a contact within the substep.
struct ClosingPoint {
    bodies: [ImpactBodyState; 2],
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
        let bouncing = self.closing_points(bodies).filter(|point| point.is_bouncing);
        bouncing.map(|point| max(point.gap / point.travel, now)).reduce(min)
    }

    pub(super) fn is_struck(self, time: f32, bodies: &GroupBodies) -> bool {
        self.time_of_impact(time, bodies).is_some_and(|own| own <= time + 1e-4)
    }

    #[inline(always)]
    fn closing_points<'a>(self, bodies: &'a GroupBodies) -> impl Iterator<Item = ClosingPoint> + 'a {
        let (world, step) = (bodies.world(), bodies.step);
        let (contact, pair) = (self.contact(world), world.pairs.pairs[self.pair as usize].bodies);
        let (motions, [reference, incident]) = (motions_of(pair, world), contact.reference.first(pair));
        let states @ [a, b] = [bodies.state(reference), bodies.state(incident)];
        contact.points().iter().map(
            #[inline(always)]
            move |point| {
                let jacobian = contact.normal_jacobian(point, motions);
                let speed = -jacobian.dot([a.velocity, b.velocity]);
                let pull = |body: ImpactBodyState| body.external_dv.truncate().dot(jacobian.axes[1]).abs();
                // The restitution threshold: a flight of under four steps would not be seen, and would keep piles
                // from resting.
                let pull = max(pull(a), pull(b)) * step.substeps as f32;
                ClosingPoint {
                    bodies: states,
                    jacobian,
                    gap: contact.separation(point, motions) + jacobian.dot([a.displacement, b.displacement]),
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
fn at_time(body: ImpactBodyState, time: f32) -> ImpactBodyState {
    ImpactBodyState { velocity: body.velocity + body.external_dv * (time - 0.5), ..body }
}

pub(super) fn add_pair(system: &mut ImpactSystem, pair: u32, time: f32, bodies: &GroupBodies) {
    let world = bodies.world();
    let motions = motions_of(world.pairs.pairs[pair as usize].bodies, world);
    for id in ContactId::all_of(pair, world) {
        let contact = id.contact(world);
        for (point, closing) in id.closing_points(bodies).enumerate() {
            let is_support = contact.restitution == 0.0;
            if !(closing.touches(time, contact) && (closing.is_bouncing || is_support)) {
                continue;
            }
            let friction = ImpactFriction {
                jacobian: contact.tangent_jacobian(&contact.points[point], motions),
                coefficient: contact.friction,
                belt_speed: contact.belt_speed,
            };
            // A support that only leans on its neighbour takes nothing from the bounce.
            let gravity = (closing.bodies[1].external_dv - closing.bodies[0].external_dv).truncate().length();
            let speed =
                if closing.speed > 2.0 * gravity || closing.is_bouncing { closing.speed } else { 0.0 };
            let row = ImpactRow {
                source: RowSource::Contact { id, point: point as u8, speed },
                jacobian: closing.jacobian,
                limit: ImpulseSign::Push,
                impact_speed: speed,
                restitution: contact.restitution,
                friction: (contact.friction > 0.0).then_some(friction),
            };
            system.add(row, [at_time(closing.bodies[0], time), at_time(closing.bodies[1], time)]);
        }
    }
}

pub(super) fn add_joint(system: &mut ImpactSystem, joint: u32, time: f32, bodies: &GroupBodies) {
    let world = bodies.world();
    let joint_rows = &world.joints.rows[joint as usize];
    for (index, joint_row) in joint_rows.list.iter().enumerate() {
        let limit = match joint_row.last_force[1].get() {
            _ if joint_row.is_lock() => ImpulseSign::None,
            force if force > 0.0 && joint_row.has_limits() => ImpulseSign::Push,
            force if force < 0.0 && joint_row.has_limits() => ImpulseSign::Pull,
            _ => continue,
        };
        let placements = motions_of(joint_rows.bodies, world).map(Placement::of);
        for (row, coordinate) in Coordinate::all_of(joint_row, joint, world).enumerate() {
            let jacobian = coordinate.evaluate(placements.each_ref()).jacobian();
            let source = RowSource::Joint { joint, joint_row: index as u8, row: row as u8 };
            let row =
                ImpactRow { source, jacobian, limit, impact_speed: 0.0, restitution: 0.0, friction: None };
            system.add(row, joint_rows.bodies.map(|body| at_time(bodies.state(body), time)));
        }
    }
}
