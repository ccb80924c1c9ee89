//! Grows the skin between the pieces of a cut.
//!
//! They begin face to face, with no room for a skin. As it thickens they are moved apart whole, since
//! a push on their faces would load their springs and throw them.

use glam::Vec2;

use crate::dynamics::{Dynamics, Healing, Tissue};
use crate::math::{max, min};

/// How long a new skin takes to grow, in seconds.
const TIME_TO_HEAL: f32 = 1.0;

impl Dynamics {
    /// Follows the move, and comes before the shells are fitted.
    pub(crate) fn heal(&mut self) {
        let growth = self.dt / TIME_TO_HEAL;
        for slot in 0..self.tissues.tissues.len() {
            let Tissue { shell, healing: Some(Healing { family, grown }), .. } = self.tissues.tissues[slot]
            else {
                continue;
            };
            if self.bodies.stepped.contains(shell) {
                self.make_room(slot, growth);
                self.bodies.motions[shell as usize].rest_time = 0.0;
                let healing = Healing { family, grown: grown + growth };
                self.tissues.tissues[slot].healing = Some(healing).filter(|healing| healing.grown < 1.0);
            }
        }
    }

    /// Moves a piece by its share of what its relatives' skins need.
    fn make_room(&mut self, slot: usize, growth: f32) {
        let tissue = &self.tissues.tissues[slot];
        let (mobility, mut shift) = (self.mobility(tissue), Vec2::ZERO);
        let wanted = 2.0 * tissue.flesh.radius * growth;
        for pair in self.pairs.neighbours.sorted_ties(tissue.shell) {
            let (bodies, contacts) =
                (self.pairs.pairs[pair as usize].bodies, self.pairs.skin_contacts.get(pair as usize));
            let is_first = bodies[0] == tissue.shell;
            let other = self.tissues.of_shell(bodies[usize::from(is_first)], &self.bodies);
            let (Some(other), Some(contacts)) =
                (other.filter(|other| other.is_healing_with(tissue)), contacts)
            else {
                continue;
            };
            let gap = contacts.iter().map(|contact| contact.separation).fold(f32::MAX, min);
            let way = contacts.iter().map(|contact| contact.pair_normal()).sum::<Vec2>().normalize_or_zero();
            let share = mobility / max(mobility + self.mobility(other), f32::MIN_POSITIVE);
            shift += if is_first { -way } else { way } * (share * (wanted - gap).clamp(0.0, 2.0 * wanted));
        }
        for &node in tissue.nodes.iter().filter(|_| shift != Vec2::ZERO) {
            self.bodies.motions[node as usize].center += shift;
        }
    }

    /// The inverse of its mass, or zero if it is held in place.
    fn mobility(&self, tissue: &Tissue) -> f32 {
        if self.is_free(tissue) {
            1.0 / tissue.nodes.iter().map(|&node| self.bodies.node_mass(node)).sum::<f32>()
        } else {
            0.0
        }
    }
}
