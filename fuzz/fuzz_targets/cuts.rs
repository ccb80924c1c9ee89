//! Any run of cuts leaves sound bodies. Only carving loses mass, and nothing gains any.

#![no_main]

use arbitrary::Arbitrary;
use kerf2d::{Body, Fixture, Shape, Vec2, World};
use kerf2d_fuzz::{Brush, Outline, Point, assert_sound, path, space};

#[derive(Arbitrary, Debug)]
enum Form {
    Outline(Outline),
    Stroke(Brush, Vec<Point>),
    Capsule(Point, Point, Point),
    Rect { size: Point, center: Point, rounding: u8 },
    Chain(Vec<Point>),
}

impl Form {
    fn shape(&self) -> Shape {
        match *self {
            Self::Outline(ref outline) => outline.shape(),
            Self::Stroke(brush, ref points) => brush.stroke(points).into(),
            Self::Capsule(a, b, radius) => Shape::capsule(a.into(), b.into(), Vec2::from(radius).x),
            Self::Rect { size, center, rounding } => {
                let size = Vec2::from(size).abs();
                Shape::rect(size.x, size.y).at(center.into()).rounded(f32::from(rounding % 4) / 2.0)
            }
            Self::Chain(ref points) => Shape::closed_chain(&path(points)),
        }
    }
}

#[derive(Arbitrary, Debug)]
enum Blow {
    Slice(Vec<Point>),
    Shatter(Point, u8),
    Carve(Form),
}

/// A body with no matter is given a mass, but no inertia.
fn mass(world: &World) -> f64 {
    world.bodies().filter(|body| body.inertia() > 0.0).map(|body| f64::from(body.mass())).sum()
}

libfuzzer_sys::fuzz_target!(|input: (Vec<(Form, bool)>, Vec<Blow>)| {
    let mut world = space();
    let fixtures = input.0.iter().map(|(form, is_sensor)| Fixture::new(form.shape()).sensor(*is_sensor));
    if world.add_body(fixtures.fold(Body::dynamic(), Body::with)).is_err() {
        return;
    }
    for blow in input.1.iter().take(8) {
        let (before, first) = (mass(&world), world.bodies().next().map(|body| body.id()));
        let may_lose = match blow {
            Blow::Slice(points) => world.slice(&path(points)).map(|_| false),
            Blow::Shatter(point, seed) => first.map_or(Ok(false), |body| {
                world.shatter(body, (*point).into(), 9, (*seed).into()).map(|_| false)
            }),
            Blow::Carve(form) => world.carve(form.shape()).map(|_| true),
        };
        let (gain, rounding) = (mass(&world) - before, 1e-5 * before + 1e-6);
        assert!(
            gain <= rounding && (may_lose == Ok(true) || -gain <= rounding),
            "{before} changed by {gain}"
        );
    }
    assert_sound(&world);
});
