//! A machine: a motor turns a train of gears, whose crank lifts a platform by a rope over two sheaves.

use std::f32::consts::{PI, TAU};

use kerf2d::{BodyId, Entity, Fixture, Joint, Motor, Shape, Vec2, vec2};

use super::kit::{Kit, slab};
use crate::Result;

/// The pitch radius of a wheel for each of its teeth.
const RADIUS_A_TOOTH: f32 = 0.13;
/// How far a tooth stands above the pitch circle, and its root below.
const TOOTH: f32 = 0.24;

#[derive(Clone, Copy)]
struct Wheel {
    center: Vec2,
    teeth: u8,
    /// The direction of one tooth.
    phase: f32,
}

impl Wheel {
    fn radius(self) -> f32 {
        RADIUS_A_TOOTH * f32::from(self.teeth)
    }

    /// A wheel that meshes with this one in the direction `angle`.
    fn meshing(self, teeth: u8, angle: f32) -> Self {
        let center =
            self.center + Vec2::from_angle(angle) * (self.radius() + RADIUS_A_TOOTH * f32::from(teeth));
        // Where this has a tooth, the other has a gap.
        let pitches = (angle - self.phase) * f32::from(self.teeth) + PI;
        Self { center, teeth, phase: angle + PI + pitches / f32::from(teeth) }
    }

    fn add(self, kit: &mut Kit, name: &str, motor: Motor) -> Result<BodyId> {
        let profile = [(-0.3, -TOOTH), (-0.12, TOOTH), (0.12, TOOTH), (0.3, -TOOTH)];
        let corner = |tooth: u8, (aside, height): (f32, f32)| {
            let angle = self.phase + TAU * (f32::from(tooth) + aside) / f32::from(self.teeth);
            Vec2::from_angle(angle) * (self.radius() + height)
        };
        let outline: Vec<_> =
            (0..self.teeth).flat_map(|tooth| profile.map(|point| corner(tooth, point))).collect();
        let wheel = kit.loose(name, self.center, Shape::polygon(&outline))?;
        kit.join(Entity::Ground, wheel, Joint::revolute(self.center).motor(motor))?;
        Ok(wheel)
    }
}

pub(super) fn furnish(kit: &mut Kit) -> Result {
    let sheaves = [vec2(-1.5, 16.0), vec2(8.0, 16.0)];
    kit.ground([slab(vec2(-3.0, 16.4), vec2(13.0, 17.0)), slab(vec2(12.4, 0.0), vec2(13.0, 16.4))])?;

    let pinion = Wheel { center: vec2(-12.0, 3.0), teeth: 8, phase: 0.0 };
    let idler = pinion.meshing(16, 0.9);
    let crank = idler.meshing(30, -0.05);
    let bearing = Motor::new(0.0, 2.0);
    let wheels = [
        pinion.add(kit, "pinion", Motor::new(3.0, 3000.0))?,
        idler.add(kit, "iron", bearing)?,
        crank.add(kit, "wood", bearing)?,
    ];
    kit.join(wheels[0], wheels[1], Joint::gear(pinion.radius() / idler.radius()))?;
    kit.join(wheels[1], wheels[2], Joint::gear(idler.radius() / crank.radius()))?;

    let deck = vec2(sheaves[1].x, 1.0);
    let platform = kit.loose("platform", deck, Fixture::new(Shape::rect(6.0, 0.4)).density(3.0))?;
    kit.join(Entity::Ground, platform, Joint::prismatic(deck, Vec2::Y).limits(-0.8, 12.0))?;
    // The pin starts nearest to its sheave, so the platform starts at the bottom of its travel.
    let pin = crank.center + (sheaves[0] - crank.center).normalize() * 0.8 * crank.radius();
    kit.join(wheels[2], platform, Joint::pulley(pin, deck, sheaves[0], sheaves[1], 1.0))?;
    [-1.7, 1.7].into_iter().try_for_each(|x| kit.heap("crate", deck + vec2(x, 0.2), 2, 1.0))
}
