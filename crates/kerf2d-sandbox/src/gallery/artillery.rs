//! A game: a cannon shells islands that are traced from a bitmap, until the barrels on them are in the sea.

use kerf2d::{
    Bitmap, Body, BodyKind, BodyRef, Carving, Entity, Event, Fixture, Fluid, Pose, Shape, Slivers, Vec2, vec2,
};
use kerf2d_render::{DrawList, Pen, WorldPoint, palette};
use kerf2d_scene::Playback;

use super::kit::{Kit, add, rename, slab};
use crate::Result;
use crate::input::Steering;

/// The bitmap's size, the side of its pixels, and its lower left corner. The sea's surface is y = 0.
const PIXELS: [usize; 2] = [720, 240];
const CELL: f32 = 0.1;
const CORNER: Vec2 = vec2(-36.0, -7.0);
/// Each island's middle, half of its width, and its height.
const ISLANDS: [[f32; 3]; 4] = [[-27.0, 9.0, 6.0], [-4.0, 3.5, 9.0], [10.0, 4.5, 4.0], [24.0, 3.5, 12.0]];
const MUZZLE: f32 = 2.4;
/// In radians a second, and in shares of full power a second.
const TRAVERSE: f32 = 0.6;
const CHARGING: f32 = 0.6;
const SPEEDS: [f32; 2] = [10.0, 30.0];
const CRATER: f32 = 2.2;

#[derive(Clone, Copy)]
pub(crate) struct Gunner {
    /// From 0 to 1.
    power: f32,
    shots: u32,
}

/// Rough stacks with flat tops, and a cave through the tallest.
fn is_land(point: Vec2) -> bool {
    let roughness = 0.35 * (1.3 * point.y + 0.4 * point.x).sin() + 0.15 * (3.1 * point.y - point.x).sin();
    let is_in = |&[middle, half, top]: &[f32; 3]| {
        point.y < top && (point.x - middle).abs() < half * (0.45 + 0.05 * (top - point.y)) + roughness
    };
    (point.y < roughness - 5.5 || ISLANDS.iter().any(is_in)) && point.distance(vec2(24.0, 3.5)) > 1.5
}

pub(super) fn furnish(kit: &mut Kit) -> Result {
    let sea = Fixture::new(slab(vec2(-600.0, -100.0), vec2(600.0, 0.0))).fluid(Fluid::new(2.0));
    kit.add("water", Body::fixed().with(sea))?;
    kit.fixed(slab(vec2(-600.0, -100.0), vec2(600.0, CORNER.y)))?;
    let place = |x: usize, y: usize| CORNER + CELL * vec2(x as f32 + 0.5, (PIXELS[1] - y) as f32 - 0.5);
    let land = Bitmap::from_fn(PIXELS[0], PIXELS[1], |x, y| is_land(place(x, y)))?;
    let rock = Fixture::new(Shape::bitmap(land, CELL)).density(3.0);
    kit.add("island", Body::fixed().at(CORNER).cuttable(true).with(rock))?;

    let cannon = Body::fixed().at(vec2(ISLANDS[0][0], ISLANDS[0][2] + 0.8)).angle(0.8);
    kit.add("cannon", cannon.with(Shape::circle(0.9)).with(slab(vec2(0.0, -0.3), vec2(MUZZLE - 0.4, 0.3))))?;
    ISLANDS[1..].iter().try_for_each(|&[x, _, top]| {
        let barrel = Body::dynamic().at(vec2(x, top + 0.9)).cuttable(false);
        kit.add("barrel", barrel.with(Shape::rect(0.9, 1.4).rounded(0.2))).map(drop)
    })
}

impl Gunner {
    pub(super) const START: Self = Self { power: 0.0, shots: 0 };

    pub(super) fn play(&mut self, playback: &mut Playback, steering: Steering) -> Result {
        for event in playback.world().events().to_vec() {
            match event {
                Event::Impact(impact) => {
                    let shell =
                        impact.parties.into_iter().find(|party| playback.name(party.user_data) == "shell");
                    // One that meets two things at once has gone by the second.
                    if shell.is_some_and(|shell| playback.world_mut().remove_body(shell.entity).is_ok()) {
                        explode(playback, impact.point)?;
                    }
                }
                Event::SensorEntered([_, swimmer]) => match playback.name(swimmer.user_data) {
                    "shell" => rename(playback, swimmer.entity, "iron"),
                    "barrel" => rename(playback, swimmer.entity, "wood"),
                    _ => {}
                },
                _ => {}
            }
        }
        self.work_the_cannon(playback, steering)
    }

    fn work_the_cannon(&mut self, playback: &mut Playback, steering: Steering) -> Result {
        let Some((id, pose)) = cannon(playback).map(|cannon| (cannon.id(), cannon.pose())) else {
            return Ok(());
        };
        if steering.sideways() != 0.0 {
            let angle =
                (pose.rotation.angle() - steering.sideways() * TRAVERSE * playback.dt()).clamp(0.0, 1.5);
            playback.world_mut().body_mut(id)?.set_pose(Pose::new(pose.position, angle))?;
        }
        if steering.up {
            self.power = (self.power + CHARGING * playback.dt()).min(1.0);
        } else if self.power > 0.0 {
            let speed = SPEEDS[0] + (SPEEDS[1] - SPEEDS[0]) * std::mem::take(&mut self.power);
            let shell =
                Body::dynamic().at(pose.to_world(Vec2::X * MUZZLE)).velocity(pose.rotation * Vec2::X * speed);
            add(
                playback,
                "shell",
                shell.cuttable(false).with(Fixture::new(Shape::circle(0.3)).density(8.0)),
            )?;
            self.shots += 1;
        }
        Ok(())
    }

    pub(super) fn score(self, playback: &Playback) -> String {
        match playback.bodies_named("barrel").count() {
            0 => format!("All in the sea! Shots: {}", self.shots),
            left => format!("Barrels left: {left}   Shots: {}", self.shots),
        }
    }

    /// The line of fire, which fills up as the power grows.
    pub(super) fn draw(self, playback: &Playback, list: &mut DrawList) {
        let Some(pose) = cannon(playback).map(BodyRef::pose) else { return };
        let along = |share: f32| WorldPoint(pose.to_world(Vec2::X * (MUZZLE + 6.0 * share)));
        list.line([0.0, 1.0].map(along), Pen::new(palette::INK.faded(0.25), 2.0));
        if self.power > 0.0 {
            list.line([0.0, self.power].map(along), Pen::new(palette::CORAL, 6.0));
        }
    }
}

fn cannon(playback: &Playback) -> Option<BodyRef<'_>> {
    playback.bodies_named("cannon").next()
}

/// Rock that no longer reaches the sea bed falls.
fn explode(playback: &mut Playback, at: Vec2) -> Result {
    let world = playback.world_mut();
    let cuts = world.carve(Carving::new(Shape::circle(CRATER).at(at)).slivers(Slivers::Drop))?;
    for piece in cuts.into_iter().flat_map(|cut| cut.pieces) {
        if let Entity::Body(id) = piece
            && world.body(id)?.bounds().min.y > CORNER.y + CELL
        {
            world.body_mut(id)?.set_kind(BodyKind::Dynamic);
        }
    }
    Ok(world.blast(at, 2.0 * CRATER, 14.0)?)
}
