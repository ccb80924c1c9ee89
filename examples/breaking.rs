//! Swings a live blade through flying fruit and a rope, and throws a rock through three windows.
//!
//! `cargo run --example breaking [FOLDER]` writes two pictures.

mod picture;

use kerf2d::{Body, Brittleness, Entity, Joint, LiveBlade, Shape, SoftBody, World, vec2};
use kerf2d_render::{Painter, Pen, View, WorldPoint, palette};

const DT: f32 = 1.0 / 60.0;

fn main() -> picture::Result {
    blade()?;
    windows()
}

fn blade() -> picture::Result {
    let mut world = World::default();
    let thrown = |color, x, y| Body::dynamic().user_data(color).at(vec2(x, y)).velocity(vec2(0.0, 6.0));
    world.add_body(thrown(0, -6.5, 1.6).spin(3.0).with(Shape::circle(1.1)))?;
    world.add_body(thrown(1, -2.5, 1.4).spin(-4.0).with(Shape::rect(2.4, 1.6)))?;
    let jelly = SoftBody::lattice(Shape::circle(1.1), 0.4).at(vec2(1.5, 1.3)).velocity(vec2(0.0, 6.0));
    world.add_soft_body(jelly.node_radius(0.04).user_data(2))?;
    for (x, is_cuttable) in [(5.0, true), (7.5, false)] {
        let load = world.add_body(Body::dynamic().at(vec2(x, 1.6)).user_data(3).with(Shape::circle(0.5)))?;
        let rope = Joint::distance(vec2(x, 5.5), vec2(x, 2.1)).cuttable(is_cuttable);
        world.add_joint(Entity::Ground, load, rope)?;
    }

    let tip = |step: u8| vec2(0.75 * f32::from(step) - 9.0, 3.0 - 0.006 * (f32::from(step) - 14.0).powi(2));
    let blade = world.add_blade(LiveBlade::new(tip(0)).parting_speed(1.5))?;
    for step in 1..=38 {
        world.blade_mut(blade)?.move_to(tip(step.min(24)))?;
        world.step(DT)?;
    }
    let mut list = picture::take(&world, View::new(-9.6, 9.6, -0.8, 6.0), Painter::default())?;
    list.line((0..=24).map(tip).map(WorldPoint), Pen::new(palette::MIST, 1.5));
    picture::save(&list, "breaking-blade")
}

fn windows() -> picture::Result {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(40.0, 2.0)))?;
    for x in [-5.0, -2.0, 1.0, 7.5] {
        let pane = Body::fixed().at(vec2(x, 2.5)).user_data(3).with(Shape::rect(0.3, 5.0));
        world.add_body(pane.brittle(Brittleness::new(5.0).shards(20).shard_size(0.2)))?;
    }
    let rock = Body::dynamic().at(vec2(-8.0, 2.5)).velocity(vec2(20.0, 3.0)).mass(40.0);
    let rock = world.add_body(rock.with(Shape::circle(0.6)))?;
    for _ in 0..38 {
        world.step(DT)?;
    }
    println!("The rock goes on at {:.1} m/s", world.body(rock)?.velocity().x);
    picture::save(
        &picture::take(&world, View::new(-9.6, 9.6, -0.8, 6.0), Painter::default())?,
        "breaking-windows",
    )
}
