//! What the benchmarks share.

use kerf2d::{Body, Shape, World, vec2};

/// A world of small boxes above y = 9, to show that an edit below them does not depend on their number.
pub(crate) fn crowd(bodies: u32) -> World {
    let mut world = World::default();
    for i in 0..bodies {
        let place = vec2((i % 100) as f32, 10.0 + (i / 100) as f32);
        world.add_body(Body::dynamic().at(place).with(Shape::rect(0.5, 0.5))).unwrap();
    }
    world
}
