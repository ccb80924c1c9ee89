//! A rigid body as it is drawn: one outline, not its parts.

use std::sync::Arc;

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use kerf2d::{BodyRef, Convex, FixtureRef};

use crate::list::region::{Region, corners, inflate};

/// All in the body's model frame.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub matter: Arc<Region>,
    pub sensors: Arc<Region>,
    pub chains: Vec<Vec<Vec2>>,
    /// If the body is one disc, its centre and radius. A disc needs a mark to show that it turns.
    pub disc: Option<(Vec2, f32)>,
}

impl Figure {
    /// The outlines are true to `tolerance`, in metres.
    pub(super) fn new(body: BodyRef<'_>, tolerance: f32) -> Self {
        let (mut matter, mut sensors, mut chains) = (Vec::new(), Vec::new(), Vec::new());
        for fixture in body.fixtures() {
            fixture.parts().filter_map(link).for_each(|ends| extend_chain(&mut chains, ends));
            if fixture.is_sensor() { &mut sensors } else { &mut matter }.push(fixture);
        }
        let disc = only(matter.iter().flat_map(|fixture| fixture.parts()))
            .and_then(|part| Some((only(part.vertices())?, part.radius())));
        Self { matter: unite(&matter, tolerance), sensors: unite(&sensors, tolerance), chains, disc }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Changes when a body's figure does. It reads the parts, so it needs no word of edits, loads or rollbacks.
pub(super) fn fingerprint(body: BodyRef<'_>) -> u64 {
    let mix =
        |hash: u64, bits: u32| (hash.rotate_left(5) ^ u64::from(bits)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let of_part = |hash, part: &Convex| {
        let numbers = part.vertices().flat_map(|vertex| vertex.to_array()).chain([part.radius()]);
        numbers.map(f32::to_bits).fold(hash, mix)
    };
    let of_fixture =
        |hash, fixture: FixtureRef<'_>| fixture.parts().fold(mix(hash, fixture.is_sensor().into()), of_part);
    body.fixtures().fold(1, of_fixture)
}

pub(super) fn outline(part: &Convex, tolerance: f32) -> Vec<Vec2> {
    inflate(&part.vertices().collect::<Vec<_>>(), part.radius(), tolerance)
}

/// The ends of a part that is a link of a chain.
fn link(part: &Convex) -> Option<[Vec2; 2]> {
    let mut vertices = part.vertices();
    (vertices.len() == 2 && part.radius() == 0.0).then(|| Some([vertices.next()?, vertices.next()?]))?
}

fn extend_chain(chains: &mut Vec<Vec<Vec2>>, [from, to]: [Vec2; 2]) {
    match chains.last_mut().filter(|chain| chain.last() == Some(&from)) {
        Some(chain) => chain.push(to),
        None => chains.push(vec![from, to]),
    }
}

/// A lone part is traced here, since the engine flattens arcs without knowing the zoom.
fn rings(fixture: FixtureRef<'_>, tolerance: f32) -> Vec<Vec<Vec2>> {
    match only(fixture.parts()) {
        Some(part) => vec![outline(part, tolerance)],
        None => fixture.outline().map(<[Vec2]>::to_vec).collect(),
    }
}

fn unite(fixtures: &[FixtureRef<'_>], tolerance: f32) -> Arc<Region> {
    let rings = fixtures.iter().flat_map(|&fixture| rings(fixture, tolerance));
    if fixtures.len() <= 1 {
        return Arc::new(Region::new(rings.collect()));
    }
    // Rounding leaves hairline cracks between flush fixtures. They would be outlined.
    let grown = rings.map(|ring| corners(&ring).map(|corner| pushed_out(corner, tolerance)).collect());
    Arc::new(Region::united(&Vec::from_iter(grown), FillRule::NonZero))
}

/// Where a corner goes if both its edges move out by `distance`. A very sharp one goes less far.
fn pushed_out([before, at, after]: [Vec2; 3], distance: f32) -> Vec2 {
    let [first, last] = [at - before, after - at].map(|edge| -edge.perp().normalize_or_zero());
    at + (first + last) * distance / (1.0 + first.dot(last)).max(0.02)
}
