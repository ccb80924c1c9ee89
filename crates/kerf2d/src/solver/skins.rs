//! Lists the constraints of skins.

use super::chunk::{ConstraintChunk, Movable};
use super::constraint::{ConstraintKind, ConstraintRef};
use super::island_builder::IslandBuilder;
use crate::state::{SkinContact, WorldState};

impl ConstraintChunk {
    pub(super) fn add_skins(&mut self, world: &WorldState, island_builder: &IslandBuilder) {
        for (slot, soft) in (0..).zip(&world.soft_bodies.data) {
            if soft.is_skinned() && island_builder.has(soft.proxy_body) {
                let candidates = if soft.may_be_squeezed() { soft.area_constraints.len() } else { 0 };
                let squeezed = (0..candidates).filter(|&item| soft.is_squeezed(item));
                let squeezed = squeezed.map(|item| (item, soft.area_constraints[item].bodies));
                let count = self.add_triples(ConstraintKind::Area, slot, squeezed, island_builder)
                    + self.add_triples(
                        ConstraintKind::SelfContact,
                        slot,
                        bodies_of(&soft.self_contacts),
                        island_builder,
                    );
                self.add_island_edge([soft.proxy_body; 2], count, world, island_builder);
                self.proxy_bodies.push(soft.proxy_body);
            }
        }
        let pairs = &world.pairs;
        for index in pairs
            .skinned
            .iter()
            .filter(|&index| pairs.active.contains(index) && pairs.pairs[index as usize].has_contacts())
        {
            let contacts = &pairs.skin_contacts[index as usize];
            if let Some(movable) = self.add_island_edge(
                pairs.pairs[index as usize].bodies,
                contacts.len(),
                world,
                island_builder,
            ) {
                let kind = if movable == Movable::Both {
                    ConstraintKind::Skin
                } else {
                    ConstraintKind::GroundedSkin
                };
                self.add_triples(kind, index, bodies_of(contacts), island_builder);
            }
        }
    }

    /// Leaves out those that hold only pinned nodes. Returns how many it added.
    #[inline]
    fn add_triples(
        &mut self,
        kind: ConstraintKind,
        source: u32,
        triples: impl Iterator<Item = (usize, [u32; 3])>,
        island_builder: &IslandBuilder,
    ) -> usize {
        let before = self.constraints.len();
        for (item, bodies) in triples {
            if bodies.iter().any(|&body| island_builder.has(body)) {
                self.constraints.push(ConstraintRef {
                    bodies,
                    ..ConstraintRef::new(kind, [bodies[0], bodies[1]], source, item)
                });
            }
        }
        self.constraints.len() - before
    }
}

fn bodies_of(contacts: &[SkinContact]) -> impl Iterator<Item = (usize, [u32; 3])> {
    contacts.iter().map(|contact| contact.bodies).enumerate()
}
