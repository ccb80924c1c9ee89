//! A cut that has been worked out, and carrying it out.

use std::sync::Arc;

use super::assignment::{AssignedPiece, PieceAssignment};
use super::part_edit::PartEdit;
use crate::geometry::Segment;
use crate::math::Aabb;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::matter::table::PartTable;
use crate::tolerances::Tolerances;

/// It holds only for the solid that it was made for, as that was then.
pub(crate) struct CutPlan {
    removed: Vec<u32>,
    /// Each is taken when it is given a place.
    fresh: Vec<Option<Part>>,
    deal: PieceAssignment,
    faces: Vec<Segment>,
}

impl CutPlan {
    pub(super) fn new(swap: PartEdit, deal: PieceAssignment, faces: Vec<Segment>) -> Self {
        let mut fresh: Vec<_> = swap.fresh.into_iter().map(|fresh| Some(fresh.part)).collect();
        let (mut removed, [old, new]) = (swap.removed, &deal.dropped);
        removed.extend(old);
        new.iter().for_each(|&place| fresh[place as usize] = None);
        Self { removed, fresh, deal, faces }
    }

    /// The new faces, in the model frame.
    pub(crate) fn faces(&self) -> &[Segment] {
        &self.faces
    }

    /// Whether the body gives way to pieces, of which there may be none. Otherwise it stays whole.
    pub(crate) fn parts_the_body(&self) -> bool {
        !self.deal.hands.is_empty() || self.deal.rest_count == 0
    }

    pub(super) fn piece_count(&self) -> usize {
        self.deal.hands.len() + usize::from(self.deal.rest_count > 0)
    }

    /// The pieces, for a plan that parts the body.
    pub(crate) fn into_pieces(mut self, solid: Arc<Solid>, tolerances: &Tolerances) -> Vec<Solid> {
        let hands = std::mem::take(&mut self.deal.hands);
        let mut pieces = Vec::with_capacity(hands.len() + 1);
        pieces.extend(hands.iter().map(|hand| self.piece(&solid, hand)));
        if self.deal.rest_count > 0 {
            // The fresh parts of the other pieces have been taken already.
            let gone = hands.into_iter().flat_map(|hand| hand.nodes);
            self.removed.extend(gone.filter(|&node| node < solid.table.end()));
            let mut rest = Arc::unwrap_or_clone(solid);
            self.edit(&mut rest, tolerances);
            pieces.push(rest);
        }
        pieces
    }

    /// Changes a solid that stays whole, and returns the area changed.
    pub(crate) fn edit(self, solid: &mut Solid, tolerances: &Tolerances) -> Aabb {
        let (old_mass, mut changed) = (solid.moments.mass, Aabb::EMPTY);
        let mut bereft: Vec<(u32, Aabb)> = Vec::new();
        for index in self.removed {
            let part = solid.take_part(index);
            changed = changed.union(part.bounds);
            bereft.push((part.fixture, part.bounds));
        }
        self.fresh.into_iter().flatten().for_each(|part| _ = solid.put_part(part));
        // Taking most of a sum away leaves mostly its rounding.
        if solid.moments.mass < old_mass / 2.0 {
            solid.weigh();
        }
        // A fixture that goes on next to the cut need not be looked for everywhere.
        let goes_on = |&(fixture, bounds): &(u32, Aabb)| {
            (fixture, solid.any(tolerances.widened(bounds), |_, part| part.fixture == fixture))
        };
        let mut found: Vec<(u32, bool)> = bereft.iter().map(goes_on).collect();
        found.sort_unstable();
        if found.chunk_by(|a, b| a.0 == b.0).any(|run| !run[run.len() - 1].1) {
            solid.drop_empty_fixtures();
        }
        solid.is_connected = self.deal.is_rest_connected;
        tolerances.widened(changed)
    }

    fn piece(&mut self, parent: &Solid, hand: &AssignedPiece) -> Solid {
        let part = |&node: &u32| match node.checked_sub(parent.table.end()) {
            Some(index) => self.fresh[index as usize].take(),
            None => Some(parent.part(node).clone()),
        };
        let mut parts: Vec<Option<Part>> = hand.nodes.iter().map(part).collect();
        let mut used: Vec<u32> = parts.iter().flatten().map(|part| part.fixture).collect();
        used.sort_unstable();
        used.dedup();
        parts
            .iter_mut()
            .flatten()
            .for_each(|part| part.fixture = used.partition_point(|&old| old < part.fixture) as u32);
        let fixtures = used.iter().map(|&old| parent.fixtures[old as usize]).collect();
        let mut piece = Solid {
            table: PartTable::new(parts),
            fixtures,
            is_connected: hand.is_connected,
            ..Solid::default()
        };
        piece.inherit_extras(&parent.extras);
        piece.weigh();
        piece
    }
}
