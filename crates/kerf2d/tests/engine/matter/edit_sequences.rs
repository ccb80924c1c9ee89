//! Random sequences of carve, fill, glue and scale, against constructive solid geometry on sample points.

use kerf2d::{Body, BodyId, Carving, Shape, Slivers, Vec2, World, vec2};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

/// A box, or else a disc.
#[derive(Clone, Copy, Debug)]
struct Brush {
    center: Vec2,
    angle: f32,
    half_size: Option<Vec2>,
    radius: f32,
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Carve(Brush, Slivers),
    Fill(Brush),
    Glue(Brush),
    Scale(Vec2),
}

impl Brush {
    /// About the origin.
    fn shape(self) -> Shape {
        match self.half_size {
            Some(half) => Shape::rect(2.0 * half.x, 2.0 * half.y),
            None => Shape::circle(self.radius),
        }
    }

    fn placed(self) -> Shape {
        self.shape().angle(self.angle).at(self.center)
    }

    /// Negative inside. Outside a corner it is less than the distance.
    fn depth(self, point: Vec2) -> f32 {
        let point = (point - self.center).rotate(Vec2::from_angle(-self.angle));
        self.half_size.map_or(point.length() - self.radius, |half| (point.abs() - half).max_element())
    }
}

/// Half lie on a lattice, so that their edges coincide.
fn brushes() -> impl Strategy<Value = Brush> {
    let flush = (-6..=6i8, -6..=6i8, 1..5i8, 1..5i8).prop_map(|(x, y, width, height)| Brush {
        center: vec2(x.into(), y.into()) / 2.0,
        angle: 0.0,
        half_size: Some(vec2(width.into(), height.into()) / 2.0),
        radius: 0.0,
    });
    let half_sizes = prop::option::of((0.1f32..2.5, 0.1f32..2.5).prop_map(Vec2::from));
    let any = (vectors(3.0), 0f32..6.3, half_sizes, 0.1f32..2.0);
    prop_oneof![
        flush,
        any.prop_map(|(center, angle, half_size, radius)| Brush { center, angle, half_size, radius })
    ]
}

fn edits() -> impl Strategy<Value = Edit> {
    let factor = || prop_oneof![Just(-1.0), Just(1.0), 0.8f32..1.25];
    let slivers = prop_oneof![Just(Slivers::Keep), Just(Slivers::Drop)];
    prop_oneof![
        3 => (brushes(), slivers).prop_map(|(brush, slivers)| Edit::Carve(brush, slivers)),
        2 => brushes().prop_map(Edit::Fill),
        2 => brushes().prop_map(Edit::Glue),
        1 => (factor(), factor()).prop_map(|factor| Edit::Scale(factor.into())),
    ]
}

/// Whether the edits leave matter at a point, unless it is too near an edge to say.
fn leaves_matter(edits: &[Edit], mut point: Vec2) -> Option<bool> {
    const MARGIN: f32 = 0.03;
    for &edit in edits.iter().rev() {
        match edit {
            Edit::Scale(factor) => point /= factor,
            Edit::Carve(brush, _) | Edit::Fill(brush) | Edit::Glue(brush) => match brush.depth(point) {
                depth if depth < -MARGIN => return Some(!matches!(edit, Edit::Carve(..))),
                depth if depth > MARGIN => {}
                _ => return None,
            },
        }
    }
    Some(false)
}

/// Returns the one body that is left. The pieces of a carve are glued together again.
fn apply(world: &mut World, body: BodyId, edit: Edit) -> BodyId {
    let before = masses(world)[0];
    match edit {
        Edit::Carve(brush, slivers) => {
            _ = world.carve(Carving::new(brush.placed()).slivers(slivers)).unwrap()
        }
        Edit::Fill(brush) => {
            let added = world.fill(body, brush.placed()).unwrap();
            assert_near(masses(world)[0], before + added, 1e-3);
        }
        Edit::Glue(brush) => {
            let other = Body::dynamic().at(brush.center).angle(brush.angle).with(brush.shape());
            let other = world.add_body(other).unwrap();
            world.glue(body, other).unwrap();
        }
        Edit::Scale(factor) => world.scale(body, factor).unwrap(),
    }
    let pieces: Vec<_> = world.bodies().map(|piece| piece.id()).collect();
    pieces[1..].iter().for_each(|&piece| world.glue(pieces[0], piece).unwrap());
    pieces[0]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn matter_is_just_where_the_edits_left_it_and_counts_once(
        edits in prop::collection::vec(edits(), 1..14),
        (samples, tilt) in (prop::collection::vec(vectors(6.0), 150), -0.9f32..0.9),
    ) {
        // No brush can take all of it.
        let first = Brush { center: Vec2::ZERO, angle: 0.0, half_size: Some(vec2(14.0, 1.0)), radius: 0.0 };
        let (mut world, body) = alone(first.shape());
        let body = edits.iter().fold(body, |body, &edit| apply(&mut world, body, edit));
        let history = [&[Edit::Fill(first)], &edits[..]].concat();
        for point in samples {
            prop_assert!(
                leaves_matter(&history, point).is_none_or(|right| right == is_solid(&world, point)),
                "{point}"
            );
        }
        prop_assert_eq!(world.validate(), Ok(()));
        #[cfg(feature = "serde")]
        prop_assert_eq!(World::load(&world.save()).unwrap().save(), world.save());

        // With all its gaps filled it is one whole slab, which one blade cuts in two.
        let slab = Shape::rect(80.0, 40.0);
        world.fill(body, slab).unwrap();
        assert_near(area(&world, body), 3200.0, 0.01);
        world.slice(&[-50.0, 50.0].map(|y| vec2(tilt * y, y))).unwrap();
        let halves = masses(&world);
        prop_assert!(halves.len() == 2 && (halves[0] - 1600.0).abs() < 0.05, "{halves:?}");
    }

    #[test]
    fn a_carve_takes_all_that_it_covers(
        shape in shapes(),
        heading in 0f32..6.3,
        spared in magnitudes(3e-4..0.05),
    ) {
        // The cutter stops just short of the body's farthest point in one direction.
        let (mut world, way) = (space(), Vec2::from_angle(heading));
        let body = world.add_body(Body::dynamic().angle(heading).with(shape)).unwrap();
        let parts = world.body(body).unwrap().fixtures().flat_map(|fixture| fixture.parts());
        let reach = parts
            .flat_map(|part| part.vertices().map(|vertex| vertex.x + part.radius()))
            .fold(f32::MIN, f32::max);
        let cutter = Shape::rect(20.0, 20.0).angle(heading).at(way * (reach - spared - 10.0));
        let mut dropped = world.clone();
        world.carve(cutter.clone()).unwrap();
        for piece in world.bodies() {
            let mut vertices =
                piece.fixtures().flat_map(|fixture| fixture.parts()).flat_map(|part| part.vertices());
            prop_assert!(vertices.all(|vertex| vertex.x > reach - spared - 1e-3));
        }
        dropped.carve(Carving::new(cutter).slivers(Slivers::Drop)).unwrap();
        prop_assert!(spared > 0.004 || dropped.bodies().count() == 0, "{:?}", masses(&dropped));
    }
}
