//! The playground, and an exhibit for each of the four jobs: draw, squish, cut and see.

use std::f32::consts::TAU;

use kerf2d::{Body, Entity, Fixture, Joint, Shape, Vec2, vec2};

use super::kit::{BRUSH, Kit, arc, curve, ink, jelly, slab, star, wheel};
use crate::Result;

pub(super) fn playground(kit: &mut Kit) -> Result {
    kit.ground([])?;
    kit.word("kerf", vec2(-7.6, 0.0), 3.2, 0.5)?;
    kit.soft("wheel", wheel(vec2(-12.0, 6.0), 1.9))?;
    kit.heap("wood", vec2(12.0, 0.0), 4, 1.3)?;
    kit.soft("jelly", jelly(Shape::polygon(&star(10, &[2.1, 1.15])), vec2(12.0, 7.6), 4.0))?;
    Ok(())
}

pub(super) fn draw(kit: &mut Kit) -> Result {
    kit.ground([])?;
    for x in [-12.0, -7.5, -3.0] {
        kit.fixed(Shape::circle(0.3).at(vec2(x, 12.0)))?;
    }
    // Each faces the one above, so that its tip hangs in that one's bend.
    let hook = [arc(Vec2::ZERO, 0.8, -0.07, 0.5), arc(vec2(0.0, -2.6), 0.8, 0.5, 1.07)].concat();
    for (x, i) in [(-12.0, 0_u8), (-12.0, 1), (-12.0, 2), (-7.5, 0)] {
        let turned = f32::from(i % 2);
        let path: Vec<_> = hook.iter().map(|point| point.with_x(point.x * (1.0 - 2.0 * turned))).collect();
        kit.loose("hook", vec2(x + 0.8 * turned, 11.7 - 2.65 * f32::from(i)), ink(&path))?;
    }
    kit.fixed(slab(vec2(1.0, 8.0), vec2(7.5, 8.5)))?;
    kit.loose("ball", vec2(6.3, 9.3), Shape::circle(0.8))?;
    let cup = [(-2.6, 3.6), (-1.9, 0.0), (1.9, 0.0), (2.6, 3.6)].map(Vec2::from);
    kit.loose("cup", vec2(11.5, BRUSH / 2.0), ink(&cup))?;
    kit.word("ink", vec2(-2.0, 0.0), 2.0, BRUSH)
}

pub(super) fn squish(kit: &mut Kit) -> Result {
    let bank = [(9.0, 0.0), (40.0, 0.0), (40.0, 7.0), (14.0, 7.0)];
    kit.ground([-1.0, 1.0].map(|side| Shape::polygon(&bank.map(|(x, y)| vec2(side * x, y)))))?;
    for (i, radius) in (0_u8..).zip([1.5, 1.1, 1.8, 1.3, 1.6]) {
        kit.soft("wheel", wheel(vec2(-10.0 + 4.6 * f32::from(i), 8.0 + f32::from(i % 2)), radius))?;
    }
    kit.soft("jelly", jelly(Shape::rect(4.2, 3.0), vec2(-6.0, 2.5), 9.0))?;
    kit.soft("jelly", jelly(Shape::polygon(&star(10, &[2.4, 1.3])), vec2(0.0, 3.0), 7.0))?;
    kit.soft(
        "jelly",
        jelly(Shape::polygon_with_holes(&star(20, &[2.2]), &[star(12, &[1.1])]), vec2(5.5, 3.0), 8.0),
    )?;
    kit.loose("iron", vec2(-5.0, 12.5), Fixture::new(Shape::circle(1.4)).density(4.0))?;
    Ok(())
}

pub(super) fn cut(kit: &mut Kit) -> Result {
    kit.ground([])?;
    kit.loose("star", vec2(-12.0, 2.45), Shape::polygon(&star(10, &[3.0, 1.4])))?;
    let frame = Shape::polygon_with_holes(&star(6, &[2.8]), &[star(32, &[1.4])]).angle(TAU / 4.0);
    kit.loose("nut", vec2(-5.2, 2.45), frame)?;
    let comb =
        [(0, 0), (7, 0), (7, 5), (6, 5), (6, 1), (4, 1), (4, 6), (3, 6), (3, 1), (1, 1), (1, 5), (0, 5)];
    kit.loose(
        "comb",
        vec2(-1.0, 0.0),
        Shape::polygon(&comb.map(|(x, y): (u8, u8)| 0.9 * vec2(x.into(), y.into()))),
    )?;
    kit.soft("jelly", jelly(Shape::rect(6.0, 4.2), vec2(11.0, 2.3), 16.0))?;

    let sign = kit.loose("wood", vec2(-7.0, 9.5), Shape::rect(9.0, 2.2))?;
    for x in [-10.5, -3.5] {
        kit.join(Entity::Ground, sign, Joint::distance(vec2(x, 13.5), vec2(x, 10.2)).cuttable(true))?;
    }
    let coil = curve(160, |share| (0.3 + 2.3 * share) * Vec2::from_angle(TAU * (0.25 + 3.0 * share)));
    let coil = kit.loose("coil", vec2(7.5, 9.2), ink(&coil))?;
    kit.join(Entity::Ground, coil, Joint::distance(vec2(7.5, 13.5), vec2(7.5, 11.8)).cuttable(true))
}

pub(super) fn see(kit: &mut Kit) -> Result {
    kit.fixed(slab(vec2(-19.0, -3.0), vec2(19.0, -2.0)))?;
    let sails = Body::kinematic().at(vec2(10.0, 12.0)).spin(0.4);
    kit.add("sails", sails.with(Shape::rect(10.0, 1.0)).with(Shape::rect(1.0, 10.0)))?;
    let corner = [(0.0, 0.0), (7.0, 0.0), (7.0, 2.0), (2.0, 2.0), (2.0, 6.0), (0.0, 6.0)].map(Vec2::from);
    kit.loose("corner", vec2(-15.0, -2.0), Shape::polygon(&corner))?;
    kit.loose("disc", vec2(6.0, 0.5), Shape::circle(2.5))?;
    let bob = kit.add("bob", Body::dynamic().at(vec2(-12.0, 11.0)).with(Shape::rect(3.0, 3.0)))?;
    kit.join(Entity::Ground, bob, Joint::distance(vec2(-8.0, 18.0), vec2(-12.0, 12.2)))
}
