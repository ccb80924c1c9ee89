//! The parts and the outline of each fixture, for rendering. They are computed on demand, and cached.

use glam::{DVec2, Vec2};

use super::part::Part;
use super::solid::Solid;
use super::views::FixtureView;
use crate::geometry::{Polygon, Region, simplify_loop};
use crate::math::Aabb;
use crate::tolerances::Tolerances;

/// Arcs are drawn this much finer than they are cut.
const FINENESS: f32 = 8.0;

impl Solid {
    /// The parts of the fixture at `fixture` in its list, by ascending index.
    pub(crate) fn parts_of(&self, fixture: u32) -> impl Iterator<Item = (u32, &Part)> + Clone {
        let listed = if self.fixtures.len() > 1 { &self.view(fixture).parts[..] } else { &[] };
        let all = (self.fixtures.len() == 1).then(|| self.parts());
        all.into_iter().flatten().chain(listed.iter().map(|&index| (index, self.part(index))))
    }

    /// The closed loops that bound that fixture, with the matter on their left. A chain has none.
    pub(crate) fn outline(&self, fixture: u32, tolerances: &Tolerances) -> &[Vec<Vec2>] {
        self.view(fixture).outline.get_or_init(|| {
            let parts = self.parts_of(fixture).filter(|(_, part)| !part.is_chain);
            let polygons: Vec<Polygon> =
                parts.map(|(_, part)| part.convex.flattened(tolerances.slop / FINENESS)).collect();
            let round = |points: Vec<DVec2>| points.into_iter().map(DVec2::as_vec2).collect();
            outline_of(&polygons, tolerances).into_iter().map(round).collect()
        })
    }

    fn view(&self, fixture: u32) -> &FixtureView {
        let views = self.views.0.get_or_init(|| {
            let mut views = vec![FixtureView::default(); self.fixtures.len()];
            self.parts().for_each(|(index, part)| views[part.fixture as usize].parts.push(index));
            views.into()
        });
        &views[fixture as usize]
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
    let region = Region::union(&polygons.iter().map(grow).collect::<Vec<Polygon>>());
    region
        .loops()
        .map(|points| simplify_loop(&points, 2.5 * margin))
        .filter(|points| points.len() > 2)
        .collect()
}
