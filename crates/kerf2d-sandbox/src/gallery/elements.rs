//! Exhibits of glass, water, wind and gravity.

use std::f32::consts::TAU;

use kerf2d::{Body, Brittleness, Entity, Fixture, Fluid, Joint, Shape, Vec2, vec2};
use kerf2d_scene::Scene;

use super::kit::{Kit, curve, jelly, slab, star, wheel};
use crate::Result;

pub(super) fn glass(kit: &mut Kit) -> Result {
    kit.ground([])?;
    let brittleness = Brittleness::new(12.0).shards(14).shard_size(0.25);
    for x in [-5.0, -2.0, 1.0] {
        kit.add("glass", Body::fixed().at(vec2(x, 3.5)).brittle(brittleness).with(Shape::rect(0.35, 7.0)))?;
    }
    let profile =
        [(0.9, 0.0), (1.6, 1.8), (0.6, 3.2), (1.0, 4.0), (-1.0, 4.0), (-0.6, 3.2), (-1.6, 1.8), (-0.9, 0.0)];
    let vase = Body::dynamic().at(vec2(11.0, 0.0)).with(Shape::polygon(&profile.map(Vec2::from)));
    kit.add("glass", vase.brittle(brittleness))?;
    let rock = Fixture::new(Shape::polygon(&star(7, &[0.9, 0.8]))).density(12.0);
    kit.loose("iron", vec2(-12.0, 0.8), rock)?;
    let ball = kit.loose("iron", vec2(11.0, 10.0), Fixture::new(Shape::circle(1.1)).density(12.0))?;
    kit.join(Entity::Ground, ball, Joint::distance(vec2(11.0, 14.5), vec2(11.0, 11.1)).cuttable(true))
}

pub(super) fn pond(kit: &mut Kit) -> Result {
    let water = Fixture::new(slab(vec2(-15.0, 0.0), vec2(10.0, 6.0))).fluid(Fluid::new(2.0).drag(1.5));
    kit.add("water", Body::fixed().with(water))?;
    let updraught = Fluid::new(0.02).drag(150.0).flow(vec2(0.0, 8.0));
    kit.add(
        "wind",
        Body::fixed().with(Fixture::new(slab(vec2(11.5, 7.0), vec2(15.5, 11.5))).fluid(updraught)),
    )?;
    let bank = |points: [(f32, f32); 4]| Shape::polygon(&points.map(Vec2::from));
    kit.ground([
        bank([(-60.0, 0.0), (-11.0, 0.0), (-15.0, 7.0), (-60.0, 7.0)]),
        bank([(60.0, 0.0), (6.0, 0.0), (10.0, 7.0), (60.0, 7.0)]),
    ])?;
    let hull = [(-3.0, 0.9), (-2.2, -0.9), (2.2, -0.9), (3.4, 0.9)].map(Vec2::from);
    kit.loose("wood", vec2(-7.5, 6.2), Fixture::new(Shape::polygon(&hull)).density(0.7))?;
    kit.heap("crate", vec2(-7.5, 7.1), 2, 0.8)?;
    kit.add("wood", Body::dynamic().at(vec2(-2.0, 9.0)).angle(0.1).with(Shape::rect(0.5, 3.5)))?;
    kit.loose("iron", vec2(0.0, 11.0), Fixture::new(Shape::polygon(&star(6, &[0.8]))).density(5.0))?;
    kit.soft("jelly", jelly(Shape::rect(2.4, 1.8), vec2(2.5, 9.0), 5.0))?;
    kit.soft("wheel", wheel(vec2(6.5, 10.0), 1.1))?;
    kit.loose("ball", vec2(13.5, 9.0), Fixture::new(Shape::circle(0.9)).density(1.2)).map(drop)
}

pub(super) fn space() -> Scene {
    let mut scene = Scene::default();
    scene.gravity = Some(Vec2::ZERO);
    scene
}

pub(super) fn planet(kit: &mut Kit) -> Result {
    const RADIUS: f32 = 5.0;
    const GRAVITY: f32 = 10.0;
    const ORBIT: f32 = 11.0;
    let field = Fluid::new(0.0).attraction(Vec2::ZERO, GRAVITY, RADIUS);
    kit.add("gravity", Body::fixed().with(Fixture::new(Shape::rect(400.0, 400.0)).fluid(field)))?;
    let hills =
        curve(120, |share| Vec2::from_angle(TAU * share) * (RADIUS + 0.2 * (5.0 * TAU * share).sin()));
    kit.add("planet", Body::fixed().cuttable(true).with(Shape::polygon(&hills)))?;
    for angle in (0..5_u8).map(|i| TAU * (f32::from(i) + 0.75) / 5.0) {
        for height in [0.45, 1.45] {
            let block = Body::dynamic().at(Vec2::from_angle(angle) * (RADIUS + height)).angle(angle);
            kit.add("wood", block.with(Shape::rect(1.0, 1.0)))?;
        }
    }
    let moon = Body::dynamic().at(Vec2::X * ORBIT).velocity(Vec2::Y * RADIUS * (GRAVITY / ORBIT).sqrt());
    kit.add("iron", moon.with(Shape::circle(0.8))).map(drop)
}
