//! A car on soft tyres.

use kerf2d::{Body, Filter, Fixture, Joint, Motor, Shape, SoftBody, Spring, Vec2, vec2};
use kerf2d_scene::Playback;

use super::kit::{Kit, curve, star};
use crate::Result;
use crate::input::Steering;

/// The parts of the car do not collide with each other.
pub(super) const CAR: Filter = Filter::new(2, !2);
const WHEEL_SPIN: f32 = 11.0;
const TORQUE: f32 = 90.0;

/// The body of the car, facing right.
pub(super) fn shell() -> Shape {
    let outline = [
        (-3.1, -0.2),
        (3.2, -0.2),
        (3.3, 0.6),
        (2.9, 1.0),
        (1.4, 1.2),
        (0.6, 2.3),
        (-1.7, 2.3),
        (-2.3, 1.2),
        (-3.1, 1.1),
    ];
    let window = [(1.0, 1.2), (0.4, 2.0), (-1.5, 2.0), (-1.9, 1.2)].map(Vec2::from);
    Shape::polygon_with_holes(&outline.map(Vec2::from), &[window])
}

pub(super) fn furnish(kit: &mut Kit) -> Result {
    let hills = |x: f32| {
        ((x - 4.0) / 24.0).clamp(0.0, 1.0) * (1.5 + 1.2 * (0.23 * x).sin() + 0.45 * (0.61 * x).cos())
    };
    let road = curve(360, |t| vec2(-20.0 + 180.0 * t, hills(-20.0 + 180.0 * t)));
    let walls = [(160.0, 20.0), (200.0, 20.0), (200.0, -40.0), (-60.0, -40.0), (-60.0, 20.0), (-20.0, 20.0)]
        .map(Vec2::from);
    let land = Body::fixed().with(Shape::polygon(&[&road[..], &walls].concat()));
    let bumps = [6.0, 8.5, 11.0, 37.0, 39.0, 66.0].map(|x| Shape::circle(0.45).at(vec2(x, hills(x) - 0.1)));
    kit.add("scenery", bumps.into_iter().fold(land, Body::with))?;
    kit.heap("wood", vec2(-9.0, 0.0), 3, 0.9)?;
    kit.heap("wood", vec2(48.0, hills(48.0) + 0.3), 4, 0.8)?;

    let shell = Fixture::new(shell()).density(0.5).filter(CAR);
    let chassis = kit.loose("car", vec2(0.0, 2.2), shell)?;
    for center in [vec2(-2.0, 1.4), vec2(2.1, 1.4)] {
        let hub = kit.loose("hub", center, Fixture::new(Shape::circle(0.55)).filter(CAR))?;
        let axle = Joint::wheel(center, Vec2::Y).limits(-0.3, 0.3).spring(Spring::new(5.0, 0.7));
        let user_data = kit.playback.add_name("axle");
        kit.join(chassis, hub, axle.user_data(user_data))?;

        let rubber =
            SoftBody::lattice(Shape::polygon_with_holes(&star(18, &[1.15]), &[star(8, &[0.55])]), 0.42);
        let tyre = rubber.at(center).mass(2.0).spring(Spring::new(9.0, 0.6)).friction(1.5).filter(CAR);
        let tyre = kit.soft("tyre", tyre)?;
        let nodes =
            kit.playback.world().soft_body(tyre)?.nodes().filter(|node| node.rest_position().length() < 0.6);
        for (node, bolt) in Vec::from_iter(nodes.map(|node| (node.id(), node.position()))) {
            kit.join(hub, node, Joint::revolute(bolt))?;
        }
    }
    Ok(())
}

/// With no key held, the motors are weak brakes.
pub(super) fn drive(playback: &mut Playback, steering: Steering) -> Result {
    let throttle = steering.sideways();
    let motor = Some(Motor::new(-WHEEL_SPIN * throttle, TORQUE * throttle.abs().max(0.1)));
    let axles = playback.world().joints().filter(|joint| playback.name(joint.user_data()) == "axle");
    for axle in Vec::from_iter(axles.filter(|axle| axle.motor() != motor).map(|axle| axle.id())) {
        playback.world_mut().joint_mut(axle)?.set_motor(motor)?;
    }
    Ok(())
}
