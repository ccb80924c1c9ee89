//! Any run of cuts leaves sound bodies. Only carving and glue lose mass, and a fill gains what it says.

#![no_main]

use arbitrary::Arbitrary;
use kerf2d::{Bitmap, Body, Carving, Fixture, LiveBlade, Shape, Slivers, Vec2, World};
use kerf2d_fuzz::{Brush, Outline, Point, assert_sound, path, space};

#[derive(Arbitrary, Debug)]
enum Form {
    Outline(Outline),
    Stroke(Brush, Vec<Point>),
    Capsule(Point, Point, Point),
    Rect { size: Point, center: Point, rounding: u8 },
    Chain(Vec<Point>),
    Bitmap([u16; 16]),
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
            Self::Bitmap(rows) => {
                Shape::bitmap(Bitmap::from_fn(16, 16, |x, y| rows[y] >> x & 1 != 0).unwrap(), 0.5)
            }
        }
    }
}

#[derive(Arbitrary, Debug)]
enum Blow {
    Slice(Vec<Point>),
    Shatter(Point, u8),
    Carve(Form, bool),
    Swipe(Point, Vec<Point>),
    Fill(Form),
    Glue,
    Mirror,
}

/// A body with no matter is given a mass, but no inertia.
fn mass(world: &World) -> f64 {
    world.bodies().filter(|body| body.inertia() > 0.0).map(|body| f64::from(body.mass())).sum()
}

/// A live blade, which cuts after each point.
fn swipe(world: &mut World, start: Vec2, points: &[Vec2]) -> kerf2d::Result<()> {
    let blade = world.add_blade(LiveBlade::new(start))?;
    for &point in points {
        world.blade_mut(blade)?.move_to(point)?;
        world.blade_mut(blade)?.catch_up();
    }
    world.remove_blade(blade)
}

libfuzzer_sys::fuzz_target!(|input: (Vec<(Form, bool)>, Vec<Blow>)| {
    let mut world = space();
    let fixtures = input.0.iter().map(|(form, is_sensor)| Fixture::new(form.shape()).sensor(*is_sensor));
    if world.add_body(fixtures.fold(Body::dynamic(), Body::with)).is_err() {
        return;
    }
    for blow in input.1.iter().take(8) {
        let (mut before, first) = (mass(&world), world.bodies().next().map(|body| body.id()));
        let may_lose = match blow {
            Blow::Slice(points) => world.slice(&path(points)).map(|_| false),
            Blow::Shatter(point, seed) => first.map_or(Ok(false), |body| {
                world.shatter(body, (*point).into(), 9, (*seed).into()).map(|_| false)
            }),
            Blow::Carve(form, drops) => {
                let slivers = if *drops { Slivers::Drop } else { Slivers::Keep };
                world.carve(Carving::new(form.shape()).slivers(slivers)).map(|_| true)
            }
            Blow::Swipe(start, points) => swipe(&mut world, (*start).into(), &path(points)).map(|()| false),
            Blow::Fill(form) => first.map_or(Ok(false), |body| {
                before += f64::from(world.fill(body, form.shape())?);
                Ok(false)
            }),
            // Overlap counts once, and the fixtures of two pieces may overlap.
            Blow::Glue => first
                .zip(world.bodies().last().map(|body| body.id()))
                .map_or(Ok(false), |(a, b)| world.glue(a, b).map(|()| true)),
            Blow::Mirror => {
                first.map_or(Ok(false), |body| world.scale(body, Vec2::new(-1.0, 1.0)).map(|()| false))
            }
        };
        let (gain, rounding) = (mass(&world) - before, 1e-5 * before + 1e-6);
        assert!(
            gain <= rounding && (may_lose == Ok(true) || -gain <= rounding),
            "{before} changed by {gain}"
        );
    }
    assert_sound(&world);
});
