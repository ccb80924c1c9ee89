//! Any stroke is refused or becomes a sound body, and the same one when it is drawn point by point.

#![no_main]

use kerf2d::{Body, BodyId, Result, World};
use kerf2d_fuzz::{Brush, Point, assert_sound, space};

fn draw(world: &mut World, brush: Brush, first: Point, rest: &[Point]) -> Result<BodyId> {
    let mut drawing = world.begin_drawing(Body::dynamic().with(brush.stroke(&[first])))?;
    rest.iter().try_for_each(|&point| drawing.line_to(world, point.into()))?;
    assert_sound(world);
    drawing.release(world)
}

libfuzzer_sys::fuzz_target!(|input: (Brush, Point, Vec<Point>)| {
    let (brush, first, rest) = input;
    let mut world = space();
    let drawn = draw(&mut world, brush, first, &rest);
    let added = world.add_body(Body::dynamic().with(brush.stroke(&[&[first], &rest[..]].concat())));
    let mass = |body: Result<BodyId>| body.and_then(|body| world.body(body)).map(|body| body.mass()).ok();
    assert_eq!(mass(drawn), mass(added));
    assert_sound(&world);
});
