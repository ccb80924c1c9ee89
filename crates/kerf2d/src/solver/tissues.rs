//! Lists the constraints of skins.

use super::edge::{Edge, Kind};
use super::forest::Forest;
use super::sheet::Sheet;
use crate::state::{SkinContact, WorldState};

impl Sheet {
    pub(super) fn add_skins(&mut self, world: &WorldState, forest: &Forest) {
        for (slot, tissue) in (0..).zip(&world.tissues.tissues) {
            if tissue.has_hull() && forest.has(tissue.shell) {
                let candidates = if tissue.may_be_squeezed() { tissue.facets.len() } else { 0 };
                let squeezed = (0..candidates).filter(|&item| tissue.is_squeezed(item));
                let squeezed = squeezed.map(|item| (item, tissue.facets[item].bodies));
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
