//! Lists the constraints of skins.

use super::edge::{Edge, Kind};
use super::forest::Forest;
use super::sheet::Sheet;
use crate::dynamics::{Dynamics, Facet, SkinContact, Tissue};
use crate::geometry::area_of;
use crate::math::min;

impl Sheet {
    pub(super) fn add_skins(&mut self, world: &Dynamics, forest: &Forest) {
        for (slot, tissue) in (0..).zip(&world.tissues.tissues) {
            if tissue.has_hull() && forest.has(tissue.shell) {
                let facets = tissue.facets.iter().zip(&tissue.mesh.triangles).enumerate();
                let squeezed = facets.filter(|&(_, (facet, &triangle))| is_squeezed(tissue, facet, triangle));
                let squeezed = squeezed.map(|(item, (facet, _))| (item, facet.bodies));
                let count = self.add_trios(Kind::Area, slot, squeezed, forest)
                    + self.add_trios(Kind::Fold, slot, bodies_of(&tissue.folds), forest);
                self.tie([tissue.shell; 2], count, world, forest);
                self.shells.push(tissue.shell);
            }
        }
        let pairs = &world.pairs;
        for index in pairs
            .skinned
            .iter()
            .filter(|&index| pairs.active.contains(index) && pairs.pairs[index as usize].has_contacts())
        {
            let contacts = &pairs.skin_contacts[index as usize];
            if let Some(are_both) =
                self.tie(pairs.pairs[index as usize].bodies, contacts.len(), world, forest)
            {
                let kind = if are_both { Kind::Skin } else { Kind::GroundedSkin };
                self.add_trios(kind, index, bodies_of(contacts), forest);
            }
        }
    }

    /// Leaves out those that hold only pinned nodes. Returns how many it added.
    #[inline]
    fn add_trios(
        &mut self,
        kind: Kind,
        source: u32,
        trios: impl Iterator<Item = (usize, [u32; 3])>,
        forest: &Forest,
    ) -> usize {
        let before = self.edges.len();
        for (item, bodies) in trios {
            if bodies.iter().any(|&body| forest.has(body)) {
                self.edges.push(Edge { bodies, ..Edge::new(kind, [bodies[0], bodies[1]], source, item) });
            }
        }
        self.edges.len() - before
    }
}

fn bodies_of(contacts: &[SkinContact]) -> impl Iterator<Item = (usize, [u32; 3])> {
    contacts.iter().map(|contact| contact.bodies).enumerate()
}

/// Whether a triangle is near enough to its least area that it may be held there in this step.
#[inline]
fn is_squeezed(tissue: &Tissue, facet: &Facet, triangle: [u32; 3]) -> bool {
    const NEAR: f32 = 1.4;
    let [a, b, c] = triangle.map(|corner| tissue.hull.tracks[corner as usize]);
    let area = |time| area_of([a.at(time), b.at(time), c.at(time)]);
    min(area(0.0), area(1.0)) < NEAR * facet.least_area(&tissue.flesh) || facet.last_force.get() > 0.0
}
