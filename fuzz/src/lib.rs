//! Inputs and checks that the fuzz targets share.

use arbitrary::Arbitrary;
use kerf2d::{Nib, Settings, Shape, Stroke, Vec2, World, vec2};

/// Raw bits seldom coincide, so most points are on a lattice, or a hair off it.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Point {
    Lattice(i8, i8),
    Nudged { lattice: (i8, i8), nudge: (i8, i8), fineness: u8 },
    Fine(i16, i16),
    Raw(f32, f32),
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        let on_lattice = |(x, y): (i8, i8)| vec2((x % 8).into(), (y % 8).into());
        match point {
            Point::Lattice(x, y) => on_lattice((x, y)),
            Point::Nudged { lattice, nudge: (x, y), fineness } => {
                on_lattice(lattice) + vec2(x.into(), y.into()) / (1024 << (fineness % 16)) as f32
            }
            Point::Fine(x, y) => vec2(x.into(), y.into()) / 4096.0,
            Point::Raw(x, y) => vec2(x, y),
        }
    }
}

pub fn path(points: &[Point]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

#[derive(Arbitrary, Clone, Debug)]
pub struct Outline {
    outer: Vec<Point>,
    holes: Vec<Vec<Point>>,
}

impl Outline {
    pub fn shape(&self) -> Shape {
        let holes: Vec<Vec<Vec2>> = self.holes.iter().map(|hole| path(hole)).collect();
        Shape::polygon_with_holes(&path(&self.outer), &holes)
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Brush {
    width: Point,
    is_round: bool,
    pub is_filled: bool,
}

impl Brush {
    pub fn stroke(self, points: &[Point]) -> Stroke {
        let nib = if self.is_round { Nib::Round } else { Nib::Box };
        Stroke::new(&path(points), Vec2::from(self.width).x.abs() / 4.0).nib(nib).filled(self.is_filled)
    }
}

/// It uses every key of the format.
pub const SCENE_FILE: &str = include_str!("../../crates/kerf2d-scene/tests/scene/version-1.json");

pub fn space() -> World {
    World::new(Settings::default().gravity(Vec2::ZERO)).expect("the settings are valid")
}

/// Panics unless every body is finite, and every part is convex and counter-clockwise.
pub fn assert_sound(world: &World) {
    for body in world.bodies() {
        assert!(body.mass().is_finite() && body.inertia().is_finite() && body.center().is_finite());
        for fixture in body.fixtures() {
            assert!(fixture.parts().next().is_some());
            assert!(fixture.outline().flatten().all(|point| point.is_finite()));
            for part in fixture.parts() {
                let points: Vec<_> = part.vertices().map(|vertex| vertex.as_dvec2()).collect();
                let at = |i: usize| points[i % points.len()];
                let turns_left = |i: usize| (at(i + 1) - at(i)).perp_dot(at(i + 2) - at(i + 1)) >= 0.0;
                assert!(points.len() == 1 || (0..points.len()).all(|i| at(i) != at(i + 1) && turns_left(i)));
            }
        }
    }
}
