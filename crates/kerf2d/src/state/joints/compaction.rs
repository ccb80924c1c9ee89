//! Closes the gaps that removed joints have left. No handle names an inner joint, so those can move.

use super::Joints;
use crate::store::{is_oversized, trim};

impl Joints {
    /// The inner joints keep their order. When this happens depends only on what is saved.
    pub(crate) fn compact(&mut self) {
        let end = self.slots.end();
        if !is_oversized(end, self.slots.len()) || !self.is_inner(end as u32 - 1) {
            return;
        }
        for from in Vec::from_iter(self.slots.live().iter().filter(|&index| self.is_inner(index))) {
            self.slots.free(from);
            let (to, bodies) = (self.slots.allocate(), self.rows[from as usize].bodies);
            self.rows.swap(from as usize, to as usize);
            self.records.swap(from as usize, to as usize);
            self.neighbours.remove(from, bodies);
            self.neighbours.insert(to, bodies);
            for set in [&mut self.active, &mut self.breakable, &mut self.cuttable, &mut self.rigid] {
                let is_member = set.remove(from);
                set.set(to, is_member);
            }
        }
    }

    /// Frees the memory that it does not need now.
    pub(crate) fn trim(&mut self) {
        let end = self.slots.end();
        self.slots.trim();
        trim(&mut self.rows, end);
        trim(&mut self.records, end);
        self.neighbours.trim(end);
    }
}
