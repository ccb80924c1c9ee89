//! Whether a contact is ground to stand on, and stepping up onto ledges.

use glam::Vec2;

use super::contact::{CharacterContact, Mobility};
use super::walk::Walk;
use crate::math::{max, min};

impl Walk<'_> {
    /// The ground that holds the character, if it cannot slide off what it touches.
    pub(super) fn support(&self, contact: CharacterContact, position: Vec2) -> Option<CharacterContact> {
        let (normal, up) = (contact.hit.normal, self.queries.up);
        if normal.dot(up) <= 0.0 {
            return None;
        // A round foot on the edge of a step feels a steep normal, and is on the ground all the same.
        } else if self.is_walkable(normal) || self.ledge(contact, position).is_some() {
            return Some(contact);
        }
        let downhill = (-up).reject_from_normalized(normal).normalize_or_zero();
        let flush = self.queries.state().tolerances.flush;
        // The sides of a dent never hold still, so it does not rest against both.
        let reach =
            if contact.mobility == Mobility::Dynamic { max(self.snap_distance, flush) } else { flush };
        let other = self.queries.sweep(position, downhill * reach)?;
        let (is_near, is_notch) =
            (other.hit.distance <= flush, self.horizontal(other.hit.normal).dot(normal) < 0.0);
        if is_near && self.is_walkable(other.hit.normal) {
            return Some(other);
        }
        (is_notch && (is_near || other.hit.party.entity == contact.hit.party.entity)).then_some(contact)
    }

    /// Rises to clear what it touches, if that is a step and it has not been `lifted` too far. Returns
    /// whether it is.
    pub(super) fn step_up(&mut self, contact: CharacterContact, lifted: &mut f32) -> bool {
        let Some(rise) = self.ledge(contact, self.position).filter(|_| *lifted < self.step_height) else {
            return false;
        };
        let (up, precision) = (self.queries.up, self.queries.state().tolerances.min_size);
        let ceiling = self.queries.sweep(self.position, up * rise);
        let top = self.position + up * ceiling.map_or(rise, |ceiling| ceiling.hit.distance);
        // A hole in a wall has a floor too, and which of the wall's parts was met first must not matter.
        let onward = self.horizontal(contact.hit.normal).normalize_or_zero() * -self.queries.standoff;
        let is_wall = |next: CharacterContact| {
            next.hit.distance <= 2.0 * precision && !self.is_walkable(next.hit.normal)
        };
        if self.queries.sweep(top, onward).is_some_and(is_wall) {
            return false;
        }
        *lifted += rise;
        self.advance_to(ceiling, &mut (up * rise));
        true
    }

    /// How far the character must rise to clear what it touches, if that is a step with ground on top.
    fn ledge(
        &self,
        CharacterContact { hit, is_one_way, .. }: CharacterContact,
        position: Vec2,
    ) -> Option<f32> {
        let (standoff, up) = (self.queries.standoff, self.queries.up);
        let (feet, onward) = (self.queries.feet(position), -self.horizontal(hit.normal).try_normalize()?);
        let headroom = feet + self.step_height - hit.point.dot(up);
        // The top of a thin post is just beyond the touch, and that of a round bump is farther.
        let top = [standoff, self.step_height / 3.0].into_iter().find_map(|beyond| {
            // The ray does not end just on a far side of 45 degrees, where rounding would decide.
            let from = hit.point + onward * beyond + up * headroom;
            let top = self.queries.ray(from, up * -max(headroom + 1.7 * standoff, 0.0), is_one_way)?.hit;
            (top.distance > 0.0 && self.is_walkable(top.normal)).then_some(top)
        });
        top.map(|top| min(max(top.point.dot(up) - feet + standoff, standoff), self.step_height))
    }
}
