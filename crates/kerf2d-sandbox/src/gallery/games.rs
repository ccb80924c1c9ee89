//! The exhibits that are played with the arrow keys.

use kerf2d::{
    Body, BodyKind, BodyRef, Character, Entity, Filter, Fixture, Joint, Motor, Shape, SoftBody, Spring,
    Stride, Vec2, vec2,
};
use kerf2d_scene::Playback;

use super::kit::{Kit, curve, ink, slab, star, wheel};
use crate::Result;
use crate::input::Steering;

/// The parts of the car do not collide with each other.
const CAR: Filter = Filter::new(2, !2);
const WHEEL_SPIN: f32 = 11.0;
const TORQUE: f32 = 90.0;

const WALK_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 11.5;
/// Jumps under true gravity feel like the moon.
const WALKER_GRAVITY_SCALE: f32 = 2.5;
const FERRY_RANGE: [f32; 2] = [24.0, 32.0];

/// Its parts are found by name in each step, since any of them may have been cut or erased.
#[derive(Clone, Copy)]
pub(crate) enum Game {
    Car,
    /// With its latest stride.
    Walker(Option<Stride>),
}

impl Game {
    pub(crate) fn hero(self, playback: &Playback) -> Option<BodyRef<'_>> {
        named(playback, if matches!(self, Self::Car) { "car" } else { "walker" })
    }

    pub(crate) fn steer(&mut self, playback: &mut Playback, steering: Steering) -> Result {
        let hero = self.hero(playback).map(BodyRef::id);
        match self {
            Self::Car => drive(playback, steering),
            Self::Walker(stride) => {
                turn_ferry(playback)?;
                *stride = hero.map(|hero| walk(playback, hero, *stride, steering)).transpose()?;
                Ok(())
            }
        }
    }
}

/// The heaviest of that name.
fn named<'a>(playback: &'a Playback, name: &str) -> Option<BodyRef<'a>> {
    let all = playback.world().bodies().filter(|body| playback.name(body.user_data()) == name);
    all.max_by(|a, b| a.mass().total_cmp(&b.mass()))
}

pub(super) fn car(kit: &mut Kit) -> Result {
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

    let shell = [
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
    let shell =
        Fixture::new(Shape::polygon_with_holes(&shell.map(Vec2::from), &[window])).density(0.5).filter(CAR);
    let chassis = kit.loose("car", vec2(0.0, 2.2), shell)?;
    for center in [vec2(-2.0, 1.4), vec2(2.1, 1.4)] {
        let hub = kit.loose("hub", center, Fixture::new(Shape::circle(0.55)).filter(CAR))?;
        let axle = Joint::wheel(center, Vec2::Y).limits(-0.3, 0.3).spring(Spring::new(5.0, 0.7));
        let user_data = kit.0.add_name("axle");
        kit.join(chassis, hub, axle.user_data(user_data))?;

        let rubber =
            SoftBody::lattice(Shape::polygon_with_holes(&star(18, &[1.15]), &[star(8, &[0.55])]), 0.42);
        let tyre = rubber.at(center).mass(2.0).spring(Spring::new(9.0, 0.6)).friction(1.5).filter(CAR);
        let tyre = kit.soft("tyre", tyre)?;
        let nodes = kit.0.world().soft_body(tyre)?.nodes().filter(|node| node.rest_position().length() < 0.6);
        for (node, bolt) in Vec::from_iter(nodes.map(|node| (node.id(), node.position()))) {
            kit.join(hub, node, Joint::revolute(bolt))?;
        }
    }
    Ok(())
}

/// With no key held, the motors are weak brakes.
fn drive(playback: &mut Playback, steering: Steering) -> Result {
    let throttle = steering.sideways();
    let motor = Some(Motor::new(-WHEEL_SPIN * throttle, TORQUE * throttle.abs().max(0.1)));
    let axles = playback.world().joints().filter(|joint| playback.name(joint.user_data()) == "axle");
    for axle in Vec::from_iter(axles.filter(|axle| axle.motor() != motor).map(|axle| axle.id())) {
        playback.world_mut().joint_mut(axle)?.set_motor(motor)?;
    }
    Ok(())
}

pub(super) fn platformer(kit: &mut Kit) -> Result {
    let land = [
        (-60, -40),
        (-60, 20),
        (-16, 20),
        (-16, 0),
        (5, 0),
        (5, -2),
        (12, -2),
        (12, 1),
        (21, 1),
        (21, -1),
        (35, -1),
        (35, 1),
        (52, 1),
        (52, 20),
        (90, 20),
        (90, -40),
    ];
    kit.fixed(Shape::polygon(&land.map(|(x, y): (i8, i8)| vec2(x.into(), y.into()))))?;
    let wave = curve(60, |t| vec2(-11.0 + 8.0 * t, 2.3 + 1.4 * t + 0.35 * (9.0 * t).sin()));
    let bowl = curve(40, |t| vec2(-1.0 + 5.5 * t, 6.0 - 3.2 * t * (1.0 - t)));
    let slide = curve(60, |t| vec2(7.0 + 9.0 * t, 3.6 + 3.8 * (1.0 - t) * (1.0 - t)));
    for path in [wave, bowl, slide] {
        kit.add("ledge", Body::fixed().cuttable(true).with(ink(&path)))?;
    }
    kit.heap("wood", vec2(2.7, 0.0), 2, 0.9)?;
    kit.loose("wood", vec2(9.0, -1.4), Shape::rect(1.2, 1.2))?;
    let ferry = Body::kinematic().at(vec2(FERRY_RANGE[0], 0.8)).velocity(2.0 * Vec2::X);
    kit.add("ferry", ferry.with(slab(vec2(-2.0, -0.2), vec2(2.0, 0.2))))?;
    let seesaw = kit.loose("wood", vec2(42.0, 2.0), Shape::rect(7.0, 0.3))?;
    kit.join(Entity::Ground, seesaw, Joint::revolute(vec2(42.0, 2.0)))?;
    kit.soft("wheel", wheel(vec2(48.5, 2.4), 1.2))?;
    let figure = Shape::capsule(vec2(0.0, 0.5), vec2(0.0, 1.1), 0.5);
    kit.add("walker", Body::kinematic().at(vec2(0.0, 0.1)).with(figure)).map(drop)
}

fn turn_ferry(playback: &mut Playback) -> Result {
    let Some(ferry) = named(playback, "ferry").filter(|ferry| ferry.kind() == BodyKind::Kinematic) else {
        return Ok(());
    };
    let (id, x, velocity) = (ferry.id(), ferry.pose().position.x, ferry.velocity());
    if (x - x.clamp(FERRY_RANGE[0], FERRY_RANGE[1])) * velocity.x > 0.0 {
        playback.world_mut().body_mut(id)?.set_velocity(-velocity)?;
    }
    Ok(())
}

fn walk(
    playback: &mut Playback,
    walker: kerf2d::BodyId,
    last: Option<Stride>,
    steering: Steering,
) -> Result<Stride> {
    let (dt, world) = (playback.dt(), playback.world_mut());
    let rise = match last {
        Some(last) if last.ground.is_none() => last.velocity.y,
        Some(_) if steering.up => JUMP_SPEED,
        _ => 0.0,
    };
    let velocity = vec2(WALK_SPEED * steering.sideways(), rise) + WALKER_GRAVITY_SCALE * world.gravity() * dt;
    let character = Character::default().max_slope(0.9).step_height(0.45).push_force(60.0).weight(20.0);
    Ok(world.move_character(walker, character, velocity, dt)?)
}
