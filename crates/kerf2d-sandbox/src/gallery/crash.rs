//! A crash test: a car whose body is a plastic lattice runs into a wall.

use kerf2d::{Body, Fixture, Joint, Shape, SoftBody, Spring, Vec2, vec2};

use super::car::{self, CAR};
use super::kit::{Kit, slab};
use crate::Result;

const START: Vec2 = vec2(-12.0, 0.9);
const SPEED: f32 = 17.0;

pub(super) fn furnish(kit: &mut Kit) -> Result {
    kit.ground([slab(vec2(7.0, 0.0), vec2(10.0, 5.0))])?;
    let velocity = SPEED * Vec2::X;
    let shell = SoftBody::lattice(car::shell(), 0.35).at(START).velocity(velocity).filter(CAR);
    let metal = shell.density(5.0).node_radius(0.04).spring(Spring::new(12.0, 0.3)).yield_strain(0.03);
    let chassis = kit.soft("car", metal)?;
    for x in [-2.0, 1.7] {
        let axle = kit.playback.world().soft_body(chassis)?.nearest_node(vec2(START.x + x, 0.0)).position();
        let tyre = Fixture::new(Shape::circle(axle.y)).density(2.0).rolling_resistance(0.05).filter(CAR);
        let wheel =
            kit.add("tyre", Body::dynamic().at(axle).velocity(velocity).spin(-SPEED / axle.y).with(tyre))?;
        kit.join(chassis, wheel, Joint::revolute(axle))?;
    }
    Ok(())
}
