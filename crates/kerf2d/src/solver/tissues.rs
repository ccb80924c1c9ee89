//! Lists the constraints of skins.

use super::edge::{Edge, Kind};
use super::islands::Islands;
use crate::dynamics::{Dynamics, SkinContact};

impl Islands {
    /// A soft body's joints have made it one island already.
    pub(super) fn add_skins(&mut self, world: &Dynamics) {
        self.shells.clear();
        for (slot, tissue) in (0..).zip(&world.tissues.tissues) {
            if tissue.has_hull() && self.root_of(tissue.shell).is_some() {
                let count = self.add_trios(Kind::Area, slot, tissue.patches.iter().map(|patch| patch.bodies))
                    + self.add_trios(Kind::Fold, slot, tissue.folds.iter().map(bodies_of));
                self.tie([tissue.shell; 2], count, world);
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
            if let Some(are_both) = self.tie(pairs.pairs[index as usize].bodies, contacts.len(), world) {
                let kind = if are_both { Kind::Skin } else { Kind::GroundedSkin };
                self.add_trios(kind, index, contacts.iter().map(bodies_of));
            }
        }
    }

    /// Leaves out those that hold only pinned nodes. Returns how many it added.
    #[inline]
    fn add_trios(&mut self, kind: Kind, source: u32, trios: impl Iterator<Item = [u32; 3]>) -> usize {
        let before = self.edges.len();
        for (item, bodies) in trios.enumerate() {
            if bodies.iter().any(|&body| self.root_of(body).is_some()) {
                self.edges.push(Edge { bodies, ..Edge::new(kind, [bodies[0], bodies[1]], source, item) });
            }
        }
        self.edges.len() - before
    }
}

fn bodies_of(contact: &SkinContact) -> [u32; 3] {
    contact.bodies
}
