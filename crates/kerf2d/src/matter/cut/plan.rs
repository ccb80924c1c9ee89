//! A cut that has been computed, and applying it to a solid.

use std::sync::Arc;

use super::assignment::{AssignedPiece, PieceAssignment};
use super::part_edit::PartEdit;
use crate::geometry::Segment;
use crate::math::Aabb;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// It is valid only for the solid that it was made for, until that is edited.
pub(crate) struct CutPlan {
    removed: Vec<u32>,
    /// Each is taken when it is given a place.
    added: Vec<Option<Part>>,
    assignment: PieceAssignment,
    faces: Vec<Segment>,
}

impl CutPlan {
    pub(super) fn new(part_edit: PartEdit, assignment: PieceAssignment, faces: Vec<Segment>) -> Self {
        let mut added: Vec<_> = part_edit.added.into_iter().map(|new_part| Some(new_part.part)).collect();
        let mut removed = part_edit.removed;
        removed.extend(&assignment.dropped_parts);
        assignment.dropped_new_parts.iter().for_each(|&place| added[place as usize] = None);
        Self { removed, added, assignment, faces }
    }

    /// The new faces, in the model frame.
    pub(crate) fn faces(&self) -> &[Segment] {
        &self.faces
    }

    /// Whether the body is replaced by pieces, of which there may be none. Otherwise it stays whole.
    pub(crate) fn parts_the_body(&self) -> bool {
        !self.assignment.pieces.is_empty() || self.assignment.rest_count == 0
    }

    pub(super) fn piece_count(&self) -> usize {
        self.assignment.pieces.len() + usize::from(self.assignment.rest_count > 0)
    }

    /// The pieces, for a plan that parts the body.
    pub(crate) fn into_pieces(mut self, solid: Arc<Solid>, tolerances: &Tolerances) -> Vec<Solid> {
        let assigned_pieces = std::mem::take(&mut self.assignment.pieces);
        let mut pieces = Vec::with_capacity(assigned_pieces.len() + 1);
        pieces.extend(assigned_pieces.iter().map(|assigned| self.piece(&solid, assigned)));
        if self.assignment.rest_count > 0 {
            // The new parts of the other pieces have been taken already.
            let gone = assigned_pieces.into_iter().flat_map(|assigned| assigned.nodes);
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
        let mut touched = Vec::new();
        for index in self.removed {
            let part = solid.take_part(index);
            changed = changed.union(part.bounds);
            touched.push(part.fixture);
        }
        self.added.into_iter().flatten().for_each(|part| _ = solid.put_part(part));
        // Subtracting most of the mass cancels most of its digits, so it is summed again.
        if solid.moments.mass < old_mass / 2.0 {
            solid.recompute_mass();
        }
        touched.dedup();
        solid.drop_empty_fixtures(&touched);
        solid.is_connected = self.assignment.is_rest_connected;
        tolerances.widened(changed)
    }

    fn piece(&mut self, parent: &Solid, assigned: &AssignedPiece) -> Solid {
        let part = |&node: &u32| match node.checked_sub(parent.table.end()) {
            Some(index) => self.added[index as usize].take(),
            None => Some(parent.part(node).clone()),
        };
        let mut parts: Vec<Option<Part>> = assigned.nodes.iter().map(part).collect();
        let mut used: Vec<u32> = parts.iter().flatten().map(|part| part.fixture).collect();
        used.sort_unstable();
        used.dedup();
        parts
            .iter_mut()
            .flatten()
            .for_each(|part| part.fixture = used.partition_point(|&old| old < part.fixture) as u32);
        let fixtures = used.iter().map(|&old| parent.fixtures[old]);
        let mut piece = Solid::new(parts, fixtures);
        piece.is_connected = assigned.is_connected;
        piece.inherit_extras(&parent.extras);
        piece
    }
}
