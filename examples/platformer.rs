//! Walks a character over drawn hills and stairs, pushes a crate off a ledge, and jumps by a lift to a coin.
//!
//! `cargo run --example platformer [FOLDER]` writes a picture of the way that it took.

mod picture;

use kerf2d::{Body, BodyId, Character, Event, Shape, Vec2, World, vec2};
use kerf2d_render::{Painter, View};
use kerf2d_scene::{Playback, scenes};

const RUN_SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 5.5;

/// Stands in for the jump button. The `load` that it pushes is no ground.
fn is_at_an_edge(world: &World, feet: Vec2, load: BodyId) -> kerf2d::Result<bool> {
    Ok(world.query().ignoring(load).ray(feet + vec2(0.5, 0.5), feet + vec2(0.5, -1.0))?.is_none())
}

fn has_coin(world: &World) -> bool {
    world.events().iter().any(|event| matches!(event, Event::SensorEntered(_)))
}

fn main() -> picture::Result {
    let mut level = Playback::new(&scenes::platformer())?;
    let named = |name| {
        let body = level.bodies_named(name).next();
        body.map(|body| body.id()).ok_or(format!("the level has no {name}"))
    };
    let (hero, load, dt) = (named("hero")?, named("crate")?, level.dt());
    let character = Character::default().push_force(40.0);

    let (mut rise, mut trail) = (0.0, Vec::new());
    while !has_coin(level.world()) && trail.len() < 1200 {
        let world = level.world_mut();
        let feet = world.body(hero)?.pose().position;
        trail.push(feet);

        let stride =
            world.move_character(hero, character, vec2(RUN_SPEED, rise) + world.gravity() * dt, dt)?;
        let jumps = stride.ground.is_some() && is_at_an_edge(world, feet, load)?;
        rise = if jumps { JUMP_SPEED } else { stride.velocity.y };
        if stride.ground.is_none() {
            rise += stride.ground_velocity.y;
        }
        level.step()?;
    }
    let outcome = if has_coin(level.world()) { "reached the coin" } else { "gave up" };
    println!("The hero {outcome} after {:.1} s", trail.len() as f32 * dt);

    for &feet in trail.iter().step_by(6) {
        level.world_mut().add_body(Body::fixed().at(feet + vec2(0.0, 0.8)).with(Shape::circle(0.06)))?;
    }
    let view = View::new(-18.0, 18.0, -5.0, 7.0);
    picture::save(&picture::take(level.world(), view, Painter::default())?, "platformer")
}
