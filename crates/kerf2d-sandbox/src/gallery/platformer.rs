//! Plays the hero of [`platformer`](kerf2d_scene::scenes::platformer).

use kerf2d::{BodyId, Character, Entity, Event, Pose, Stride, Vec2, World, vec2};

use crate::Result;
use crate::input::Steering;

const WALK_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 11.5;
/// Jumps under true gravity feel like the moon.
const GRAVITY_SCALE: f32 = 2.5;
/// A hero who falls below this height, or is crushed, comes back above the first hill.
const ABYSS: f32 = -12.0;
const RETURN: Vec2 = vec2(-16.5, 4.0);

/// Gives the stride to pass in next time.
pub(super) fn walk(
    world: &mut World,
    hero: BodyId,
    last: Option<Stride>,
    steering: Steering,
    dt: f32,
) -> Result<Option<Stride>> {
    collect_coins(world, hero)?;
    if world.body(hero)?.pose().position.y < ABYSS || last.is_some_and(|last| last.crushed_by.is_some()) {
        world.body_mut(hero)?.set_pose(Pose::new(RETURN, 0.0))?;
        return Ok(None);
    }
    let rise = match last {
        Some(last) if last.ground.is_none() => last.velocity.y + last.ground_velocity.y,
        Some(_) if steering.up => JUMP_SPEED,
        _ => 0.0,
    };
    let velocity = vec2(WALK_SPEED * steering.sideways(), rise) + GRAVITY_SCALE * world.gravity() * dt;
    let character = Character::default().max_slope(0.9).step_height(0.45).push_force(60.0).weight(20.0);
    Ok(Some(world.move_character(hero, character.drop_through(steering.down), velocity, dt)?))
}

fn collect_coins(world: &mut World, hero: BodyId) -> Result {
    let coin = world.events().iter().find_map(|event| match event {
        Event::SensorEntered([coin, visitor]) if visitor.entity == Entity::Body(hero) => Some(coin.entity),
        _ => None,
    });
    match coin {
        Some(Entity::Body(coin)) if world.body(coin).is_ok() => Ok(world.remove_body(coin)?),
        _ => Ok(()),
    }
}
