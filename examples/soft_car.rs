//! Drives a car on two motorised soft wheels over bumps.
//!
//! `cargo run --example soft_car [FOLDER]` writes a picture.

mod picture;

use kerf2d::{Body, Joint, Motor, Shape, SoftBody, Spring, World, vec2};
use kerf2d_render::{Layer, Painter, View};

fn main() -> picture::Result {
    let mut world = World::default();
    let bump = |(x, radius): (f32, f32)| Shape::circle(radius).at(vec2(x, -0.3 * radius));
    let road = Body::fixed().with(Shape::rect(100.0, 2.0).at(vec2(0.0, -1.0)));
    world.add_body(
        [(6.0, 0.4), (9.0, 0.7), (13.0, 0.5), (14.5, 0.3)].map(bump).into_iter().fold(road, Body::with),
    )?;

    let outline = [[-2.2, 1.1], [2.3, 1.1], [2.3, 1.7], [1.0, 1.9], [0.4, 2.6], [-1.6, 2.6], [-2.2, 1.9]];
    let chassis = world.add_body(Body::dynamic().mass(4.0).with(Shape::polygon(&outline.map(Into::into))))?;
    for hub in [vec2(-1.5, 0.9), vec2(1.5, 0.9)] {
        let tyre = SoftBody::ring(hub, 0.8).segments(16).spring(Spring::new(8.0, 0.5)).friction(1.5);
        let tyre = world.add_soft_body(tyre.user_data(2))?;
        // The joint takes hold of the node nearest to its anchor, which is the hub.
        world.add_joint(chassis, tyre, Joint::revolute(hub).motor(Motor::new(-4.0, 25.0)))?;
    }

    let mut steps = 0;
    while steps < 600 && world.body(chassis)?.center().x < 10.3 {
        world.step(1.0 / 60.0)?;
        steps += 1;
    }
    println!("After {steps} steps the car is at {:.2}", world.body(chassis)?.center());
    let mut painter = Painter::default();
    painter.show(Layer::Springs, true);
    picture::save(&picture::take(&world, View::new(4.0, 16.0, -0.7, 3.8), painter)?, "soft-car")
}
