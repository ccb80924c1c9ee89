//! Decides which groups of parts become pieces, and gives each sliver to the nearest, or drops it.

use super::components::{Component, ComponentSearch};
use crate::store::UnionFind;

/// What a [`Carving`](crate::Carving) does with what it leaves that is under 5 mm deep on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slivers {
    /// They stay with the nearest piece, or as the body itself if nothing else is left.
    #[default]
    Keep,
    /// They go with what is carved away.
    Drop,
}

/// Who gets which node of a flood. Those that are not listed stay in the solid.
#[derive(Default)]
pub(super) struct PieceAssignment {
    /// The pieces that leave the solid.
    pub hands: Vec<AssignedPiece>,
    /// The parts of the solid that nobody gets, and the places of such fresh ones.
    pub dropped: [Vec<u32>; 2],
    /// How many parts stay.
    pub rest_count: usize,
    /// Whether those are known to hold together.
    pub is_rest_connected: bool,
}

pub(super) struct AssignedPiece {
    pub nodes: Vec<u32>,
    pub is_connected: bool,
}

/// Where a group goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Destination {
    /// With the nearest piece.
    Loose,
    Stays,
    /// It is this hand.
    Leaves(usize),
    Dropped,
}

impl ComponentSearch<'_> {
    pub(super) fn deal(mut self, slivers: Slivers) -> PieceAssignment {
        let parted = self.parted_groups();
        // The rest is followed to its end if it may hold loose parts, or if that is little more work.
        let is_rest_known = self.solid.is_connected && self.groups().any(|(_, group)| group.waiting > 0);
        if !parted.is_empty() && (!is_rest_known || self.unreached_count() <= self.nodes.len()) {
            self.finish();
        }
        let mut deal =
            PieceAssignment { is_rest_connected: self.solid.is_connected, ..PieceAssignment::default() };
        let mut fates =
            vec![if parted.is_empty() { Destination::Stays } else { Destination::Loose }; self.nodes.len()];
        for root in parted.iter().map(|&turn| self.root_of_turn(turn)) {
            fates[root as usize] = Destination::Stays;
            if self.group(root).waiting == 0 {
                fates[root as usize] = Destination::Leaves(deal.hands.len());
                deal.hands.push(AssignedPiece { nodes: Vec::new(), is_connected: true });
            }
        }
        for root in
            self.heirs.iter().filter(|_| slivers == Slivers::Drop).map(|heir| self.root_of_turn(heir.0))
        {
            if self.group(root).is_sliver(self.tolerances) {
                fates[root as usize] = Destination::Dropped;
            }
        }
        let kept = self.groups().filter(|&(root, _)| fates[root as usize] != Destination::Dropped);
        deal.is_rest_connected &= !parted.is_empty() || kept.count() == 1;
        self.hand_out(&fates, &mut deal);
        deal
    }

    /// The groups that become pieces: those that are fit to, and were one with another that is.
    fn parted_groups(&self) -> Vec<u32> {
        // A chain cannot leave a body that has mass, since it would have none.
        let may_be_chain = self.solid.moments.mass == 0.0;
        let is_fit =
            |group: &Component| !group.is_sliver(self.tolerances) && (may_be_chain || !group.is_chain);
        let mut fit: Vec<u32> =
            self.groups().filter(|(_, group)| is_fit(group)).map(|(root, _)| root).collect();
        if fit.len() < 2 {
            return Vec::new();
        } else if self.solid.is_connected {
            return fit;
        }
        let origins = self.nodes.len() as u32;
        let mut kin = UnionFind::singles(self.nodes.len() + self.swap.removed.len());
        self.heirs
            .iter()
            .for_each(|&(turn, origin)| _ = kin.unite(self.root_of_turn(turn), origins + origin));
        self.old_bonds.iter().for_each(|&(a, b)| _ = kin.unite(origins + a, origins + b));
        let mut counts = vec![0u32; self.nodes.len() + self.swap.removed.len()];
        fit.iter().for_each(|&root| counts[kin.root(root) as usize] += 1);
        fit.retain(|&root| counts[kin.root(root) as usize] > 1);
        fit
    }

    fn hand_out(&self, fates: &[Destination], deal: &mut PieceAssignment) {
        let mut members: Vec<(u32, u32)> =
            (0..).zip(&self.nodes).map(|(turn, &node)| (self.root_of_turn(turn), node)).collect();
        members.sort_unstable();
        deal.rest_count = self.unreached_count();
        for group in members.chunk_by(|a, b| a.0 == b.0) {
            let nodes = group.iter().map(|&(_, node)| node);
            let is_loose = fates[group[0].0 as usize] == Destination::Loose;
            match if is_loose { self.nearest_piece(nodes.clone(), fates) } else { fates[group[0].0 as usize] }
            {
                Destination::Leaves(hand) => {
                    deal.hands[hand].nodes.extend(nodes);
                    deal.hands[hand].is_connected &= !is_loose;
                }
                Destination::Dropped => {
                    nodes.for_each(|node| match node.checked_sub(self.solid.table.end()) {
                        Some(place) => deal.dropped[1].push(place),
                        None => deal.dropped[0].push(node),
                    })
                }
                Destination::Stays | Destination::Loose => {
                    deal.rest_count += group.len();
                    deal.is_rest_connected &= !is_loose;
                }
            }
        }
    }

    /// Searches ever further from `nodes`. Among pieces that they overlap, it takes the one nearest
    /// to their middle.
    fn nearest_piece(&self, nodes: impl Iterator<Item = u32> + Clone, fates: &[Destination]) -> Destination {
        let mut best = ((f64::INFINITY, f64::INFINITY), Destination::Stays);
        let mut reach = self.tolerances.slop;
        while reach.is_finite() {
            for part in nodes.clone().map(|node| self.part(node)) {
                let cell = part.cell(self.tolerances);
                self.query(self.tolerances.widened(part.bounds).grown(reach), |node| {
                    let fate =
                        self.root_of_node(node).map_or(Destination::Stays, |root| fates[root as usize]);
                    if !matches!(fate, Destination::Loose | Destination::Dropped) {
                        let other = &self.part(node).cell(self.tolerances).hull;
                        let found =
                            ((cell.hull.distance(other), other.distance_to(cell.hull.middle())), fate);
                        best = if found < best { found } else { best };
                    }
                });
            }
            if best.0.0 <= f64::from(reach) {
                break;
            }
            reach = if best.0.0.is_finite() { (best.0.0 as f32).next_up() } else { 4.0 * reach };
        }
        best.1
    }
}
