//! A rigid body as it is drawn: one outline, not its parts.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use kerf2d::{BodyRef, Convex, FixtureRef};

use super::role::{Role, Source};
use crate::list::region::{Region, corners, inflate};

/// All in the body's model frame.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub matter: Arc<Region>,
    /// The matter again, by where it came from. There is at least one, and nearly always no more.
    pub shares: Vec<(Source, Arc<Region>)>,
    pub sensors: Arc<Region>,
    pub fluids: Arc<Region>,
    pub chains: Vec<Vec<Vec2>>,
    /// If the body is one disc, its centre and radius. A disc needs a mark to show that it turns.
    pub disc: Option<(Vec2, f32)>,
}

impl Figure {
    /// The outlines are true to `tolerance`, in metres.
    pub(super) fn new(body: BodyRef<'_>, tolerance: f32) -> Self {
        let mut chains = Vec::new();
        body.fixtures()
            .flat_map(FixtureRef::parts)
            .filter_map(link)
            .for_each(|ends| extend_chain(&mut chains, ends));
        let disc = only(body.fixtures().filter(|fixture| !fixture.is_sensor()).flat_map(FixtureRef::parts))
            .and_then(|part| Some((only(part.vertices())?, part.radius())));
        let fixtures = body.fixtures().map(|fixture| (Role::of(fixture), fixture));
        Self { disc, ..Self::of_pieces(fixtures, chains, |fixtures| unite(fixtures, tolerance)) }
    }

    /// Sorts the pieces by role, and has each kind united.
    pub(super) fn of_pieces<T: Copy>(
        pieces: impl Iterator<Item = (Role, T)>,
        chains: Vec<Vec<Vec2>>,
        unite: impl Fn(&[T]) -> Region,
    ) -> Self {
        let (mut matter, mut sensors, mut fluids) = (Vec::new(), Vec::new(), Vec::new());
        let mut by_source = BTreeMap::<_, Vec<_>>::new();
        for (role, piece) in pieces {
            match role {
                Role::Sensor => sensors.push(piece),
                Role::Fluid => fluids.push(piece),
                Role::Matter(source) => {
                    matter.push(piece);
                    by_source.entry(source).or_default().push(piece);
                }
            }
        }
        let [matter, sensors, fluids] = [matter, sensors, fluids].map(|pieces| Arc::new(unite(&pieces)));
        let shares = shares(by_source, &matter, |pieces| Arc::new(unite(&pieces)));
        Self { matter, shares, sensors, fluids, chains, disc: None }
    }

    pub(super) fn of_tiles(tiles: &[Self]) -> Self {
        let join =
            |tiles: Vec<&Arc<Region>>| Arc::new(Region::of_tiles(tiles.into_iter().cloned().collect()));
        let matter = join(tiles.iter().map(|tile| &tile.matter).collect());
        let mut by_source = BTreeMap::<_, Vec<_>>::new();
        for (source, region) in
            tiles.iter().flat_map(|tile| &tile.shares).filter(|share| !share.1.rings.is_empty())
        {
            by_source.entry(*source).or_default().push(region);
        }
        let shares = shares(by_source, &matter, join);
        Self {
            matter,
            shares,
            sensors: join(tiles.iter().map(|tile| &tile.sensors).collect()),
            fluids: join(tiles.iter().map(|tile| &tile.fluids).collect()),
            chains: tiles.iter().flat_map(|tile| &tile.chains).cloned().collect(),
            disc: None,
        }
    }
}

/// `unite` is asked only if the `matter` has several sources.
fn shares<T>(
    by_source: BTreeMap<Source, T>,
    matter: &Arc<Region>,
    unite: impl Fn(T) -> Arc<Region>,
) -> Vec<(Source, Arc<Region>)> {
    match by_source.len() {
        0 => vec![(Source::new(None, Affine2::IDENTITY), Arc::clone(matter))],
        1 => by_source.into_keys().map(|source| (source, Arc::clone(matter))).collect(),
        _ => by_source.into_iter().map(|(source, pieces)| (source, unite(pieces))).collect(),
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Changes when the figure of these parts does. It reads them, so it needs no word of edits, loads or rollbacks.
pub(super) fn fingerprint<'a>(parts: impl Iterator<Item = (FixtureRef<'a>, &'a Convex)>) -> u64 {
    let mut last = None;
    parts.fold(1, |mut hash, (fixture, part)| {
        if last.replace(fixture.id()) != Some(fixture.id()) {
            hash = Role::of(fixture).words().into_iter().fold(hash, mix);
        }
        let numbers = part.vertices().flat_map(|vertex| vertex.to_array()).chain([part.radius()]);
        numbers.map(f32::to_bits).fold(mix(hash, 1), mix)
    })
}

pub(super) fn mix(hash: u64, bits: u32) -> u64 {
    (hash.rotate_left(5) ^ u64::from(bits)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub(super) fn outline(part: &Convex, tolerance: f32) -> Vec<Vec2> {
    inflate(&part.vertices().collect::<Vec<_>>(), part.radius(), tolerance)
}

/// The ends of a part that is a link of a chain.
pub(super) fn link(part: &Convex) -> Option<[Vec2; 2]> {
    let mut vertices = part.vertices();
    (vertices.len() == 2 && part.radius() == 0.0).then(|| Some([vertices.next()?, vertices.next()?]))?
}

pub(super) fn extend_chain(chains: &mut Vec<Vec<Vec2>>, [from, to]: [Vec2; 2]) {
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

fn unite(fixtures: &[FixtureRef<'_>], tolerance: f32) -> Region {
    let rings = fixtures.iter().flat_map(|&fixture| rings(fixture, tolerance));
    if fixtures.len() <= 1 {
        return Region::new(rings.collect());
    }
    // Rounding leaves hairline cracks between flush fixtures. They would be outlined.
    let grown = rings.map(|ring| corners(&ring).map(|corner| pushed_out(corner, tolerance)).collect());
    Region::united(&Vec::from_iter(grown), FillRule::NonZero)
}

/// Where a corner goes if both its edges move out by `distance`. A very sharp one goes less far.
fn pushed_out([before, at, after]: [Vec2; 3], distance: f32) -> Vec2 {
    let [first, last] = [at - before, after - at].map(|edge| -edge.perp().normalize_or_zero());
    at + (first + last) * distance / (1.0 + first.dot(last)).max(0.02)
}
