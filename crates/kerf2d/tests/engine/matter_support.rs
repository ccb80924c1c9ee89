//! What the tests of drawing and cutting share.

use kerf2d::{Body, BodyId, BodyRef, Fixture, Nib, Shape, Stroke, Vec2, World, vec2};
use proptest::prelude::*;

use crate::support::space;

pub(crate) const U: [[f32; 2]; 8] =
    [[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];

const UNIT: [Vec2; 4] = [vec2(-1., -1.), vec2(1., -1.), vec2(1., 1.), vec2(-1., 1.)];

pub(crate) fn path<const N: usize>(points: [[f32; 2]; N]) -> [Vec2; N] {
    points.map(Vec2::from)
}

/// From (0, 0) to (2, 2).
pub(crate) fn square() -> Shape {
    Shape::rect(2.0, 2.0).at(Vec2::ONE)
}

/// Four metres across, with walls one metre thick.
pub(crate) fn frame() -> Shape {
    Shape::polygon_with_holes(&UNIT.map(|corner| corner * 2.0), &[UNIT])
}

/// A world with no gravity, and one dynamic body.
pub(crate) fn alone(fixture: impl Into<Fixture>) -> (World, BodyId) {
    let mut world = space();
    let body = world.add_body(Body::dynamic().with(fixture)).unwrap();
    (world, body)
}

pub(crate) fn part_count(body: BodyRef) -> usize {
    body.fixtures().map(|fixture| fixture.parts().count()).sum()
}

pub(crate) fn distance_to_path(points: &[Vec2], probe: Vec2) -> f32 {
    let to_segment = |(&a, &b): (&Vec2, &Vec2)| {
        let share = ((probe - a).dot(b - a) / (b - a).length_squared().max(1e-12)).clamp(0.0, 1.0);
        probe.distance(a.lerp(b, share))
    };
    points.iter().zip(points.iter().skip(1).chain(points.last())).map(to_segment).fold(f32::MAX, f32::min)
}

#[track_caller]
pub(crate) fn assert_masses(world: &World, right: &[f32]) {
    let mut masses: Vec<f32> = world.bodies().map(|body| body.mass()).collect();
    masses.sort_by(f32::total_cmp);
    let holds = masses.len() == right.len() && masses.iter().zip(right).all(|(a, b)| (a - b).abs() < 2e-3);
    assert!(holds, "masses {masses:?}, right {right:?}");
}

/// Mass, momentum, angular momentum about `origin` and energy.
pub(crate) fn totals(world: &World, origin: Vec2) -> [f64; 5] {
    world.bodies().fold([0.0; 5], |sums, body| {
        let (mass, inertia, spin) =
            (f64::from(body.mass()), f64::from(body.inertia()), f64::from(body.spin()));
        let (arm, velocity) = ((body.center() - origin).as_dvec2(), body.velocity().as_dvec2());
        let turning = inertia * spin + mass * arm.perp_dot(velocity);
        let energy = (mass * velocity.length_squared() + inertia * spin * spin) / 2.0;
        let terms = [mass, mass * velocity.x, mass * velocity.y, turning, energy];
        std::array::from_fn(|i| sums[i] + terms[i])
    })
}

/// Half lie on a lattice, so that edges overlap and blades run through vertices and along edges.
pub(crate) fn points(reach: i8, count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec2>> {
    let lattice = (-reach..=reach, -reach..=reach).prop_map(|(x, y)| vec2(x.into(), y.into()));
    let anywhere = (-1f32..1.0, -1f32..1.0).prop_map(move |(x, y)| vec2(x, y) * f32::from(reach));
    prop::collection::vec(prop_oneof![lattice, anywhere], count)
}

pub(crate) fn nibs() -> impl Strategy<Value = Nib> {
    prop_oneof![Just(Nib::Box), Just(Nib::Round)]
}

/// All have some area, and lie within five metres of the origin.
pub(crate) fn shapes() -> impl Strategy<Value = Shape> {
    let has_area = |shape: &Shape| space().add_body(Body::dynamic().with(shape.clone())).is_ok();
    let holed = |(outer, hole): (Vec<Vec2>, Vec<Vec2>)| Shape::polygon_with_holes(&outer, &[hole]);
    prop_oneof![
        (points(3, 3..12), points(2, 0..5)).prop_map(holed).prop_filter("an area", has_area),
        (points(3, 1..12), nibs()).prop_map(|(points, nib)| Stroke::new(&points, 0.3).nib(nib).into()),
        points(2, 2..3).prop_map(|ends| Shape::capsule(ends[0], ends[1], 1.0)),
        points(2, 1..2).prop_map(|center| Shape::polygon(&UNIT.map(|corner| center[0] + corner))),
    ]
}
