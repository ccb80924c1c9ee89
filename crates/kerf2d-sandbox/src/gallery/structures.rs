//! Exhibits that are built to be pulled apart.

use std::f32::consts::PI;

use kerf2d::{Body, BodyId, Entity, Fixture, Joint, Motor, Shape, SoftBody, Spring, Vec2, vec2};

use super::kit::{Kit, curve, slab, star, wheel};
use super::painting::{CANVAS, EARTH, SMALL_CANVAS};
use crate::Result;

pub(super) fn picture(kit: &mut Kit) -> Result {
    kit.ground([])?;
    kit.loose("painting", vec2(-4.5, CANVAS.y / 2.0), Shape::rect(CANVAS.x, CANVAS.y))?;
    let jelly =
        SoftBody::lattice(Shape::rect(SMALL_CANVAS.x, SMALL_CANVAS.y), 0.7).mass(20.0).node_radius(0.08);
    kit.soft("small painting", jelly.at(vec2(10.5, 6.0)).spring(Spring::new(2.5, 0.2))).map(drop)
}

pub(super) fn bridge(kit: &mut Kit) -> Result {
    const PLANKS: u16 = 18;
    let cliff = [(11.0, 7.0), (11.8, 4.0), (11.4, 2.0), (12.5, 0.0), (60.0, 0.0), (60.0, 7.0)];
    let bank = |side: f32| {
        [
            Shape::polygon(&cliff.map(|(x, y)| vec2(side * x, y))),
            slab(vec2(side * 11.2, 7.0), vec2(side * 11.6, 11.5)),
        ]
    };
    kit.ground([-1.0, 1.0].into_iter().flat_map(bank))?;
    let sagging = |half: f32, y: f32, sag: f32| {
        curve(PLANKS, |t| vec2(half * (2.0 * t - 1.0), y - 4.0 * sag * t * (1.0 - t)))
    };
    let (deck, rail) = (sagging(10.95, 6.8, 1.2), sagging(11.05, 11.2, 2.6));
    let rope = SoftBody::rope(&rail, 0.6).mass(4.0).node_radius(0.07).spring(Spring::new(12.0, 0.7));
    let rope = kit.soft("rope", rope.filter(kerf2d::Filter::new(1, 0)))?;
    [rail[0], rail[rail.len() - 1]]
        .into_iter()
        .try_for_each(|end| kit.join(Entity::Ground, rope, Joint::revolute(end)))?;

    let mut last = Entity::Ground;
    for (i, ends) in deck.windows(2).enumerate() {
        let (way, middle) = (ends[1] - ends[0], ends[0].midpoint(ends[1]));
        let board = Fixture::new(Shape::rect(way.length() - 0.08, 0.36)).density(4.0);
        let plank = kit.add("wood", Body::dynamic().at(middle).angle(way.to_angle()).with(board))?;
        kit.join(last, plank, Joint::revolute(ends[0]))?;
        if i % 3 == 1 {
            let knot =
                kit.playback.world().soft_body(rope)?.nearest_node(rail[i].midpoint(rail[i + 1])).position();
            kit.join(
                rope,
                plank,
                Joint::distance(knot, middle).limits(0.0, knot.distance(middle)).cuttable(true),
            )?;
        }
        last = plank.into();
    }
    kit.join(last, Entity::Ground, Joint::revolute(deck[deck.len() - 1]))?;
    kit.heap("crate", vec2(-1.5, 6.0), 2, 1.2)?;
    kit.soft("wheel", wheel(vec2(6.0, 8.0), 1.1)).map(drop)
}

pub(super) fn ragdolls(kit: &mut Kit) -> Result {
    let stair = |i: u8| {
        [
            vec2(-12.0 + 1.8 * f32::from(i), 7.2 - 1.2 * f32::from(i)),
            vec2(-12.0 + 1.8 * f32::from(i), 6.0 - 1.2 * f32::from(i)),
        ]
    };
    let stairs: Vec<_> =
        [vec2(-60.0, 0.0), vec2(-60.0, 7.2)].into_iter().chain((0..6).flat_map(stair)).collect();
    kit.ground([Shape::polygon(&stairs)])?;
    ragdoll(kit, vec2(-12.5, 10.2), vec2(4.0, 0.0))?;
    ragdoll(kit, vec2(-7.5, 9.0), vec2(2.0, 0.0))?;
    ragdoll(kit, vec2(1.0, 6.0), vec2(-1.0, 0.0))?;
    for (hips, held) in [(vec2(6.5, 9.5), 0), (vec2(11.5, 10.5), 1)] {
        let (limb, tip) = ragdoll(kit, hips, Vec2::ZERO)?[held];
        kit.join(Entity::Ground, limb, Joint::distance(vec2(hips.x, 14.0), tip).cuttable(true))?;
    }
    Ok(())
}

/// Gives the ends of its limbs, and their tips: a hand, a foot, a hand and a foot.
fn ragdoll(kit: &mut Kit, hips: Vec2, velocity: Vec2) -> Result<Vec<(BodyId, Vec2)>> {
    let shirt = kit.playback.add_name("shirt");
    let bone = |kit: &mut Kit, shape: Shape| -> Result<BodyId> {
        Ok(kit
            .playback
            .world_mut()
            .add_body(Body::dynamic().at(hips).velocity(velocity).user_data(shirt).with(shape))?)
    };
    let hinge = |at: Vec2, [lower, upper]: [f32; 2]| {
        Joint::revolute(hips + at).limits(lower, upper).motor(Motor::new(0.0, 0.15))
    };
    let trunk = bone(kit, Shape::capsule(vec2(0.0, 0.3), vec2(0.0, 1.25), 0.46))?;
    let head = kit
        .add("head", Body::dynamic().at(hips + vec2(0.0, 2.2)).velocity(velocity).with(Shape::circle(0.5)))?;
    kit.join(trunk, head, hinge(vec2(0.0, 1.72), [-0.6, 0.6]))?;
    let mut ends = Vec::new();
    for side in [1.0, -1.0] {
        let arm = ([(0.45, 1.4), (1.35, 1.3), (2.2, 1.5)], 0.18, [0.0, 2.2]);
        let leg = ([(0.27, -0.05), (0.55, -1.2), (0.65, -2.35)], 0.22, [-2.0, 0.2]);
        for (points, radius, [lower, upper]) in [arm, leg] {
            let [root, middle, tip] = points.map(|(x, y)| vec2(side * x, y));
            let near = bone(kit, Shape::capsule(root, middle, radius))?;
            let far = bone(kit, Shape::capsule(middle, tip, radius))?;
            kit.join(trunk, near, hinge(root, [-1.3, 1.3]))?;
            kit.join(near, far, hinge(middle, if side > 0.0 { [lower, upper] } else { [-upper, -lower] }))?;
            ends.push((far, hips + tip));
        }
    }
    Ok(ends)
}

pub(super) fn terrain(kit: &mut Kit) -> Result {
    kit.ground([])?;
    let bump =
        |x: f32, middle: f32, half: f32| (1.0 + (PI * ((x - middle) / half).clamp(-1.0, 1.0)).cos()) / 2.0;
    let height = |x: f32| {
        (6.0 + 4.0 * bump(x, -9.0, 11.0) - 3.2 * bump(x, -8.5, 4.0) + 3.6 * bump(x, 9.0, 8.0).min(0.7))
            .min(EARTH.y)
    };
    let surface =
        curve(160, |t| (t - 0.5) * EARTH.x * Vec2::X).into_iter().map(|point| point.with_y(height(point.x)));
    let outline: Vec<_> = surface.chain([0.5, -0.5].map(|side| side * EARTH.x * Vec2::X)).collect();
    let cave: Vec<_> =
        star(32, &[1.5]).into_iter().map(|point| point * vec2(2.2, 1.0) + vec2(0.0, 2.6)).collect();
    kit.add("earth", Body::fixed().cuttable(true).with(Shape::polygon_with_holes(&outline, &[cave])))?;
    for (column, row) in
        (0..5_u8).flat_map(|column| (0..3_u8).map(move |row| (f32::from(column), f32::from(row))))
    {
        kit.loose("marble", vec2(-10.3 + 0.85 * column + 0.1 * row, 9.2 + 0.9 * row), Shape::circle(0.38))?;
    }
    for storey in [0.0, 1.0, 2.0] {
        let foot = vec2(9.0, height(9.0) + 1.8 * storey);
        kit.loose("wood", foot + vec2(-1.2, 0.7), Shape::rect(0.45, 1.4))?;
        kit.loose("wood", foot + vec2(1.2, 0.7), Shape::rect(0.45, 1.4))?;
        kit.loose("wood", foot + vec2(0.0, 1.6), Shape::rect(3.4, 0.4))?;
    }
    Ok(())
}

pub(super) fn pyramid(kit: &mut Kit) -> Result {
    kit.ground([])?;
    kit.heap("wood", vec2(15.0, 0.0), 80, 1.0)?;
    kit.loose("iron", vec2(-60.0, 6.0), Fixture::new(Shape::circle(6.0)).density(8.0)).map(drop)
}
