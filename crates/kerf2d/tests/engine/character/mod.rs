//! The character controller, with a round foot and with a square one.

mod loads;
mod platforms;
mod tight_places;
mod walking;

use kerf2d::{Body, BodyId, Character, Fixture, Shape, Stride, Vec2, World, vec2};

use crate::support::*;

/// The gap that a character keeps.
const SKIN: f32 = 0.01;

/// It is 0.8 wide and 1.8 tall, and its origin is at its feet.
struct Hero {
    world: World,
    body: BodyId,
    character: Character,
    rise: f32,
}

fn heroes(world: &World, feet: Vec2) -> [Hero; 2] {
    [Shape::capsule(vec2(0.0, 0.4), vec2(0.0, 1.4), 0.4), Shape::rect(0.8, 1.8).at(vec2(0.0, 0.9))].map(
        |shape| {
            let mut world = world.clone();
            let body = world.add_body(Body::kinematic().at(feet).with(shape)).unwrap();
            Hero { world, body, character: Character::default(), rise: 0.0 }
        },
    )
}

impl Hero {
    fn walk(&mut self, speed: f32, steps: usize) -> Vec<Stride> {
        let stride = |_| {
            let velocity = vec2(speed, self.rise) + self.world.gravity() * DT;
            let stride = self.world.move_character(self.body, self.character, velocity, DT).unwrap();
            self.rise = stride.velocity.y;
            run(&mut self.world, 1);
            stride
        };
        (0..steps).map(stride).collect()
    }

    fn feet(&self) -> Vec2 {
        self.world.body(self.body).unwrap().pose().position
    }
}

fn floored_with(fixture: impl Into<Fixture>) -> World {
    let mut world = floored();
    world.add_body(Body::fixed().with(fixture)).unwrap();
    world
}

fn is_grounded(strides: &[Stride]) -> bool {
    strides.iter().all(|stride| stride.ground.is_some())
}
