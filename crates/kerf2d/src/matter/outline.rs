//! The outline of each fixture, for rendering. It is computed on demand, and cached.

use glam::{DVec2, Vec2};

use super::solid::Solid;
use crate::geometry::{Polygon, Region, simplify_loop};
use crate::math::Aabb;
use crate::tolerances::Tolerances;

/// Arcs are drawn this much finer than they are cut.
const FINENESS: f32 = 8.0;

impl Solid {
    /// The closed loops that bound the fixture at a row, with the matter on their left. A chain has none.
    pub(crate) fn outline(&self, fixture: u32, tolerances: &Tolerances) -> &[Vec<Vec2>] {
        self.outlines.slot(fixture, self.fixtures.slice().len()).get_or_init(|| {
            let parts = self.parts_of(fixture).filter(|(_, part)| !part.is_chain);
            let polygons: Vec<Polygon> =
                parts.map(|(_, part)| part.convex.flattened(tolerances.slop / FINENESS)).collect();
            let round = |points: Vec<DVec2>| points.into_iter().map(DVec2::as_vec2).collect();
            outline_of(&polygons, tolerances).into_iter().map(round).collect()
        })
    }
}

/// The boundary of all of `polygons` together.
pub(super) fn outline_of(polygons: &[Polygon], tolerances: &Tolerances) -> Vec<Vec<DVec2>> {
    if polygons.len() < 2 {
        return polygons.iter().map(|polygon| polygon.0.to_vec()).collect();
    }
    // Where a vertex lies on a neighbour's edge, rounding opens a hairline. So each is grown a little.
    let bounds = polygons.iter().map(Polygon::bounds).fold(Aabb::EMPTY, Aabb::union);
    let margin =
        tolerances.snap.max(f64::from(f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element()));
    let grow = |polygon: &Polygon| {
        let moved = polygon
            .edges()
            .flat_map(|edge| [edge.start, edge.end()].map(|end| end - edge.direction.perp() * margin));
        moved.collect()
    };
    let region = Region::cascaded_union(&polygons.iter().map(grow).collect::<Vec<Polygon>>());
    region
        .loops()
        .map(|points| simplify_loop(&points, 2.5 * margin))
        .filter(|points| points.len() > 2)
        .collect()
}
