//! A game: ropes are cut to land a ball in a basket.

use kerf2d::{Body, Entity, Event, Fixture, Joint, Shape, Stroke, Vec2, vec2};
use kerf2d_scene::Playback;

use super::kit::{Kit, slab, star};
use crate::Result;

const BALL: Vec2 = vec2(-11.0, 10.5);
const PEGS: [Vec2; 3] = [vec2(-13.0, 14.0), vec2(-6.0, 14.0), vec2(-1.0, 14.0)];
const STARS: [Vec2; 3] = [vec2(-6.0, 7.9), vec2(-1.0, 3.5), vec2(4.5, 4.9)];
const BASKET: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    InPlay,
    Landed,
    Dropped,
}

pub(super) fn furnish(kit: &mut Kit) -> Result {
    kit.ground([])?;
    let wicker = [(-2.6, 2.6), (-2.0, 0.2), (2.0, 0.2), (2.6, 2.6)].map(Vec2::from);
    let basket = Body::fixed().at(Vec2::X * BASKET);
    kit.add("basket", basket.clone().with(Stroke::new(&wicker, 0.4)))?;
    kit.add("goal", basket.with(Fixture::new(slab(vec2(-1.7, 0.4), vec2(1.7, 0.8))).sensor(true)))?;
    for at in STARS {
        kit.add(
            "star",
            Body::fixed().at(at).with(Fixture::new(Shape::polygon(&star(10, &[0.8, 0.4]))).sensor(true)),
        )?;
    }
    let ball = kit.add("ball", Body::dynamic().at(BALL).cuttable(false).with(Shape::circle(0.6)))?;
    PEGS.into_iter().try_for_each(|peg| {
        kit.join(
            Entity::Ground,
            ball,
            Joint::distance(peg, BALL).limits(0.0, peg.distance(BALL)).cuttable(true),
        )
    })
}

impl Attempt {
    pub(super) fn judge(&mut self, playback: &mut Playback) {
        for event in playback.world().events().to_vec() {
            let (Event::SensorEntered(parties) | Event::ContactBegan(parties)) = event else { continue };
            match parties.map(|party| playback.name(party.user_data)) {
                _ if *self != Self::InPlay => {}
                ["goal", "ball"] => *self = Self::Landed,
                ["scenery", "ball"] | ["ball", "scenery"] => *self = Self::Dropped,
                // The player may have erased it since.
                ["star", "ball"] => _ = playback.world_mut().remove_body(parties[0].entity),
                _ => {}
            }
        }
    }

    pub(super) fn score(self, playback: &Playback) -> String {
        let stars = format!(
            "{} of {} stars",
            STARS.len().saturating_sub(playback.bodies_named("star").count()),
            STARS.len()
        );
        match self {
            Self::InPlay => stars,
            Self::Landed => format!("In the basket, with {stars}!"),
            Self::Dropped => "Dropped. Reset tries again.".into(),
        }
    }
}
