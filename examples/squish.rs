//! Drops a wheel, a jelly, a drawn line and a ball, loads them, and cuts them.
//!
//! `cargo run --example squish [FOLDER]` writes two pictures.

mod picture;

use kerf2d::{Body, Nib, Shape, SoftBody, Spring, Stroke, World, vec2};
use kerf2d_render::{Layer, Painter, View};

fn main() -> picture::Result {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(40.0, 2.0)))?;

    world.add_soft_body(SoftBody::ring(vec2(-7.0, 1.8), 1.6).segments(16).user_data(0))?;
    world.add_body(Body::dynamic().at(vec2(-7.0, 3.9)).mass(3.0).user_data(5).with(Shape::rect(2.6, 0.5)))?;

    let square = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    let frame = Shape::polygon_with_holes(&square.map(|corner| 1.6 * corner), &[square.map(|c| 0.7 * c)]);
    world.add_soft_body(SoftBody::lattice(frame, 0.45).at(vec2(-2.6, 1.8)).user_data(1))?;

    let arch: Vec<_> =
        (0..=20).map(|i| 0.05 * i as f32).map(|t| vec2(3.0 * t, 9.0 * t * (1.0 - t))).collect();
    let drawn =
        SoftBody::lattice(Stroke::new(&arch, 0.6).nib(Nib::Round), 0.35).spring(Spring::new(9.0, 0.5));
    world.add_soft_body(drawn.at(vec2(0.3, 0.5)).friction(1.0).user_data(2))?;

    let rope = world.add_soft_body(SoftBody::rope(&[vec2(4.6, 3.0), vec2(9.0, 3.0)], 0.4).user_data(3))?;
    for x in [4.6, 9.0] {
        let end = world.soft_body(rope)?.nearest_node(vec2(x, 3.0)).id();
        world.node_mut(end)?.set_pinned(true);
    }
    world.add_soft_body(SoftBody::ring(vec2(6.8, 4.0), 0.8).spring(Spring::new(6.0, 0.5)).user_data(4))?;
    run_and_save(&mut world, 150, "soft-bodies")?;

    for cut in world.slice(&[vec2(-9.5, 0.6), vec2(-2.0, 2.0), vec2(4.0, 1.5), vec2(6.0, 4.5)])? {
        println!("{:?} is now {} piece(s)", cut.parent, cut.pieces.len());
    }
    run_and_save(&mut world, 70, "soft-bodies-cut")
}

fn run_and_save(world: &mut World, steps: usize, name: &str) -> picture::Result {
    for _ in 0..steps {
        world.step(1.0 / 60.0)?;
    }
    let mut painter = Painter::default();
    painter.show(Layer::Springs, true);
    picture::save(&picture::take(world, View::new(-9.6, 9.6, -1.2, 6.0), painter)?, name)
}
