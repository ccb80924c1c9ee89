//! Drops things of several densities into a pond, and lets them settle.
//!
//! `cargo run --example float [FOLDER]` writes a picture.

mod picture;

use kerf2d::{Body, Fixture, Fluid, Shape, SoftBody, World, vec2};
use kerf2d_render::{Painter, View};

fn main() -> picture::Result {
    let mut world = World::default();
    let water = Fixture::new(Shape::rect(40.0, 4.0)).fluid(Fluid::new(1.0));
    world.add_body(Body::fixed().at(vec2(0.0, -2.0)).with(water))?;
    world.add_body(Body::fixed().at(vec2(0.0, -5.0)).with(Shape::rect(40.0, 2.0)))?;
    let things = [
        (-7.5, 0.1, Shape::circle(1.0)),
        (-4.0, 0.5, Shape::rect(0.6, 3.0)),
        (0.0, 0.9, Shape::rect(2.4, 1.6)),
        (3.2, 3.0, Shape::rect(1.2, 1.2)),
    ];
    for (color, (x, density, shape)) in (0..).zip(things) {
        let body = Body::dynamic().at(vec2(x, 1.0)).angle(0.1).user_data(color);
        world.add_body(body.with(Fixture::new(shape).density(density)))?;
    }
    let jelly = SoftBody::lattice(Shape::rect(3.0, 1.2), 0.4).at(vec2(6.8, 1.0));
    world.add_soft_body(jelly.density(0.5).node_radius(0.04).user_data(4))?;
    for _ in 0..1200 {
        world.step(1.0 / 60.0)?;
    }
    picture::save(&picture::take(&world, View::new(-9.6, 9.6, -4.6, 2.4), Painter::default())?, "fluids")
}
