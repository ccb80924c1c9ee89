//! Decides which connected components become pieces, and gives each sliver to the nearest piece, or drops it.

use super::components::{Component, ComponentSearch};
use crate::store::UnionFind;

/// What a [`Carving`](crate::Carving) does with what it leaves that is under 5 mm deep on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "debris")]
pub enum Slivers {
    /// They stay with the nearest piece, or as the body itself if nothing else is left.
    #[default]
    Keep,
    /// They go with what is carved away.
    Drop,
}

/// The piece that each node of a [`ComponentSearch`] goes to. Those that are not listed stay in the solid.
#[derive(Default)]
pub(super) struct PieceAssignment {
    /// The pieces that leave the solid.
    pub pieces: Vec<AssignedPiece>,
    /// The parts of the solid that are discarded.
    pub dropped_parts: Vec<u32>,
    /// The new parts that are discarded, by their places in the part edit.
    pub dropped_new_parts: Vec<u32>,
    /// How many parts stay.
    pub rest_count: usize,
    /// Whether those are known to hold together.
    pub is_rest_connected: bool,
}

pub(super) struct AssignedPiece {
    pub nodes: Vec<u32>,
    pub is_connected: bool,
}

/// Where a component goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Destination {
    /// With the nearest piece.
    Loose,
    Stays,
    /// It becomes the piece with this index.
    Leaves(usize),
    Dropped,
}

impl ComponentSearch<'_> {
    pub(super) fn assign(mut self, slivers: Slivers) -> PieceAssignment {
        let separated = self.separated_components();
        // The rest is followed to its end if it may hold loose parts, or if that is little more work.
        let is_rest_known =
            self.solid.is_connected && self.components().any(|(_, component)| component.queued > 0);
        if !separated.is_empty() && (!is_rest_known || self.unreached_count() <= self.nodes.len()) {
            self.finish();
        }
        let mut assignment =
            PieceAssignment { is_rest_connected: self.solid.is_connected, ..PieceAssignment::default() };
        let mut destinations = vec![
            if separated.is_empty() { Destination::Stays } else { Destination::Loose };
            self.nodes.len()
        ];
        for root in separated.iter().map(|&position| self.root_of_position(position)) {
            destinations[root as usize] = Destination::Stays;
            if self.component(root).queued == 0 {
                destinations[root as usize] = Destination::Leaves(assignment.pieces.len());
                assignment.pieces.push(AssignedPiece { nodes: Vec::new(), is_connected: true });
            }
        }
        for root in self
            .origins
            .iter()
            .filter(|_| slivers == Slivers::Drop)
            .map(|origin| self.root_of_position(origin.0))
        {
            if self.component(root).is_sliver(self.tolerances) {
                destinations[root as usize] = Destination::Dropped;
            }
        }
        let kept = self.components().filter(|&(root, _)| destinations[root as usize] != Destination::Dropped);
        assignment.is_rest_connected &= !separated.is_empty() || kept.count() == 1;
        self.distribute(&destinations, &mut assignment);
        assignment
    }

    /// The components that become pieces: those that are viable, and that the cut separated from another
    /// viable one.
    fn separated_components(&self) -> Vec<u32> {
        // A chain cannot leave a body that has mass, since it would have none.
        let may_be_chain = self.solid.moments.mass == 0.0;
        let is_viable = |component: &Component| {
            !component.is_sliver(self.tolerances) && (may_be_chain || !component.is_chain)
        };
        let mut viable: Vec<u32> =
            self.components().filter(|(_, component)| is_viable(component)).map(|(root, _)| root).collect();
        if viable.len() < 2 {
            return Vec::new();
        } else if self.solid.is_connected {
            return viable;
        }
        let first_origin = self.nodes.len() as u32;
        let mut ancestry = UnionFind::singles(self.nodes.len() + self.part_edit.removed.len());
        self.origins.iter().for_each(|&(position, origin)| {
            _ = ancestry.unite(self.root_of_position(position), first_origin + origin)
        });
        self.old_adjacencies
            .iter()
            .for_each(|&(a, b)| _ = ancestry.unite(first_origin + a, first_origin + b));
        let mut counts = vec![0u32; self.nodes.len() + self.part_edit.removed.len()];
        viable.iter().for_each(|&root| counts[ancestry.root(root) as usize] += 1);
        viable.retain(|&root| counts[ancestry.root(root) as usize] > 1);
        viable
    }

    fn distribute(&self, destinations: &[Destination], assignment: &mut PieceAssignment) {
        let mut members: Vec<(u32, u32)> =
            (0..).zip(&self.nodes).map(|(position, &node)| (self.root_of_position(position), node)).collect();
        members.sort_unstable();
        assignment.rest_count = self.unreached_count();
        for component in members.chunk_by(|a, b| a.0 == b.0) {
            let nodes = component.iter().map(|&(_, node)| node);
            let is_loose = destinations[component[0].0 as usize] == Destination::Loose;
            match if is_loose {
                self.nearest_piece(nodes.clone(), destinations)
            } else {
                destinations[component[0].0 as usize]
            } {
                Destination::Leaves(piece) => {
                    assignment.pieces[piece].nodes.extend(nodes);
                    assignment.pieces[piece].is_connected &= !is_loose;
                }
                Destination::Dropped => {
                    nodes.for_each(|node| match node.checked_sub(self.solid.table.end()) {
                        Some(place) => assignment.dropped_new_parts.push(place),
                        None => assignment.dropped_parts.push(node),
                    })
                }
                Destination::Stays | Destination::Loose => {
                    assignment.rest_count += component.len();
                    assignment.is_rest_connected &= !is_loose;
                }
            }
        }
    }

    /// Searches ever further from `nodes`. Among pieces that they overlap, it takes the one nearest
    /// to their middle.
    fn nearest_piece(
        &self,
        nodes: impl Iterator<Item = u32> + Clone,
        destinations: &[Destination],
    ) -> Destination {
        let mut best = ((f64::INFINITY, f64::INFINITY), Destination::Stays);
        let mut reach = self.tolerances.slop;
        while reach.is_finite() {
            for part in nodes.clone().map(|node| self.part(node)) {
                let cell = part.cell(self.tolerances);
                self.query(self.tolerances.widened(part.bounds).grown(reach), |node| {
                    let destination = self
                        .root_of_node(node)
                        .map_or(Destination::Stays, |root| destinations[root as usize]);
                    if !matches!(destination, Destination::Loose | Destination::Dropped) {
                        let other = &self.part(node).cell(self.tolerances).polygon;
                        let found = (
                            (cell.polygon.distance(other), other.distance_to(cell.polygon.middle())),
                            destination,
                        );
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
