//! What the public tests cannot see: cells in `f64`, adjacency, and the saved form.

use std::sync::Arc;

use glam::{Vec2, vec2};
use proptest::prelude::*;

use super::assignment::Slivers;
use super::blade::Blade;
use super::carve::Cutter;
use super::components::ComponentSearch;
use super::part_edit::PartEdit;
use super::plan::CutPlan;
use crate::geometry::{Divisible, Moments, Segment};
use crate::math::Pose;
use crate::matter::fixture::{Fixture, FixtureId};
#[cfg(feature = "serde")]
use crate::matter::record::SolidRecord;
use crate::matter::shape::Shape;
use crate::matter::solid::Solid;
use crate::matter::stroke::{Nib, Stroke};
use crate::tolerances::Tolerances;

#[derive(Clone, Debug)]
enum RandomCut {
    Slice(Vec<Vec2>),
    Shatter(Vec2, usize),
    Carve(Shape),
}

/// Half lie on a lattice, so that blades run through vertices and along edges.
fn point(reach: i8) -> impl Strategy<Value = Vec2> + Clone {
    let lattice = (-reach..=reach, -reach..=reach).prop_map(|(x, y)| vec2(x.into(), y.into()));
    let anywhere = (-1f32..1.0, -1f32..1.0).prop_map(move |(x, y)| vec2(x, y) * f32::from(reach));
    prop_oneof![lattice, anywhere]
}

fn shape() -> impl Strategy<Value = Shape> {
    let points = |count| prop::collection::vec(point(3), count);
    prop_oneof![
        points(3..12).prop_map(|points| Shape::polygon(&points)),
        (points(1..12), prop_oneof![Just(Nib::Box), Just(Nib::Round)]).prop_map(|(points, nib)| Stroke::new(
            &points, 0.3
        )
        .nib(nib)
        .into()),
        point(2).prop_map(|center| Shape::rect(2.0, 2.0).at(center)),
        (point(2), point(2)).prop_map(|(a, b)| Shape::capsule(a, b, 1.0)),
        points(2..6).prop_map(|points| Shape::chain(&points)),
    ]
}

fn cut() -> impl Strategy<Value = RandomCut> {
    prop_oneof![
        4 => prop::collection::vec(point(5), 2..5).prop_map(RandomCut::Slice),
        1 => (point(3), 2usize..9).prop_map(|(point, count)| RandomCut::Shatter(point, count)),
        1 => shape().prop_map(RandomCut::Carve),
    ]
}

fn solid(shapes: &[Shape]) -> Solid {
    let mut solid = Solid::default();
    for (id, shape) in (0..).zip(shapes) {
        // Points on the lattice may fall in one line, and are refused.
        let _ = solid.add_fixture(FixtureId(id), &Fixture::new(shape.clone()), &Tolerances::default());
    }
    solid
}

fn plan(solid: &Solid, cut: &RandomCut, tolerances: &Tolerances) -> Option<CutPlan> {
    match cut {
        RandomCut::Slice(path) => {
            solid.plan_slice(&Blade::new(path, tolerances).unwrap(), Pose::IDENTITY, tolerances)
        }
        RandomCut::Shatter(point, count) => solid.plan_shatter(point.as_dvec2(), *count, 5, tolerances),
        RandomCut::Carve(shape) => {
            solid.plan_carve(&Cutter::new(shape, tolerances).ok()?, Pose::IDENTITY, Slivers::Keep, tolerances)
        }
    }
    .unwrap()
}

fn apply(mut solid: Solid, cut: &RandomCut) -> Vec<Solid> {
    let tolerances = &Tolerances::default();
    match plan(&solid, cut, tolerances) {
        Some(plan) if plan.parts_the_body() => return plan.into_pieces(Arc::new(solid), tolerances),
        Some(plan) => _ = plan.edit(&mut solid, tolerances),
        None => {}
    }
    vec![solid]
}

fn component_count(solid: &Solid) -> usize {
    let (part_edit, tolerances) = (PartEdit::default(), Tolerances::default());
    let mut search = ComponentSearch::new(solid, &part_edit, &tolerances);
    search.finish();
    search.components().count()
}

fn area_left_of(line: Segment, solid: &Solid) -> f64 {
    let cells = solid.parts().map(|(_, part)| part.cell(&Tolerances::default()));
    let left = cells.filter_map(|cell| cell.clip([line].into_iter(), 0.0, &mut Vec::new()));
    left.map(|cell| cell.moments().mass).sum()
}

#[cfg(feature = "serde")]
fn records(solids: &[Solid]) -> Vec<SolidRecord> {
    solids.iter().map(SolidRecord::new).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn cuts_keep_the_matter_sound_and_a_restored_solid_is_cut_alike(
        shapes in prop::collection::vec(shape(), 1..3),
        cuts in prop::collection::vec(cut(), 1..6),
    ) {
        let mut solids = vec![solid(&shapes)];
        for cut in &cuts {
            for solid in std::mem::take(&mut solids) {
                prop_assert!(!solid.is_connected || component_count(&solid) == 1);
                #[cfg(feature = "serde")]
                let restored = SolidRecord::new(&solid).restore(&Tolerances::default()).unwrap();
                let before = solid.moments;
                let pieces = apply(solid, cut);
                #[cfg(feature = "serde")]
                prop_assert_eq!(records(&pieces), records(&apply(restored, cut)));
                let after: Moments = pieces.iter().map(|piece| piece.moments).sum();
                if matches!(cut, RandomCut::Carve(_)) {
                    prop_assert!(after.mass <= before.mass + 1e-9);
                } else {
                    prop_assert!((after.mass - before.mass).abs() < 1e-6);
                    prop_assert!(after.center.distance(before.center) < 1e-4);
                }
                solids.extend(pieces);
            }
        }
    }

    #[test]
    fn a_blade_from_outside_to_outside_leaves_no_piece_on_both_sides(
        shape in shape(),
        (a, b) in (point(3), point(3)).prop_filter("a direction", |(a, b)| a.distance(*b) > 0.5),
    ) {
        let whole = solid(&[shape]);
        let line = Segment::new(a.as_dvec2(), b.as_dvec2());
        let pieces = apply(whole.clone(), &RandomCut::Slice(vec![a + (a - b) * 32.0, b + (b - a) * 32.0]));
        for piece in pieces.iter().filter(|_| whole.is_connected) {
            // What is on the far side can only be a sliver that was declined.
            let left = area_left_of(line, piece);
            prop_assert!(left.min(piece.moments.mass - left) < 0.045);
        }
    }
}

#[test]
fn an_outline_shows_no_seams_after_cuts() {
    let mut slab = solid(&[Shape::rect(40.0, 4.0).angle(0.1)]);
    for x in [-3.0, 0.0, 3.0] {
        slab = apply(slab, &RandomCut::Carve(Shape::circle(0.7).at(vec2(x, 0.0)))).remove(0);
    }
    let loops = slab.outline(0, &Tolerances::default());
    assert_eq!(loops.len(), 4);
    assert_eq!(loops[0].len(), 4);
}
