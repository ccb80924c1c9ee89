//! Where a character's weight bears.

use smallvec::SmallVec;

use super::contact::{CharacterContact, Mobility};
use super::walk::Walk;

/// How a character stands on ground that can move.
pub(crate) struct Footing {
    /// Where the two touch.
    pub foot: CharacterContact,
    /// The places that share its weight evenly. There is at least one.
    pub base: SmallVec<[CharacterContact; 5]>,
}

impl Walk<'_> {
    /// The base is under its middle and, in pairs, across its width. A load at the corner of a flat foot
    /// would rock a bridge from one corner to the other, and one at a single point would fold a soft body
    /// around the foot.
    pub(crate) fn footing(&self) -> Option<Footing> {
        let foot = self.ground.filter(|ground| ground.mobility != Mobility::Static)?;
        let (character, up) = (self.queries.character, self.queries.up);
        let (motion, joints) = (character.motion(), &character.state.joints);
        let is_jointed = |contact: &CharacterContact| {
            contact.mobility == Mobility::Dynamic && !joints.neighbours.of(contact.body).is_empty()
        };
        let is_same_ground = |below: &CharacterContact| {
            below.hit.party.entity == foot.hit.party.entity || is_jointed(below) && is_jointed(&foot)
        };
        let [left, right, down, top] = [up.perp(), -up.perp(), -up, up]
            .map(|way| character.solid().extent(motion.rotation.inverse() * way));
        let (half_width, half_height) = (0.5 * (left + right), 0.5 * (down + top));
        let middle = character.pose().position + up.perp() * (left - half_width) + up * (top - half_height);
        let below = |aside: f32| {
            let from = middle + up.perp() * (aside * half_width);
            self.queries
                .ray(from, up * -(half_height + half_width + self.step_height), true)
                .filter(is_same_ground)
        };
        let Some(center) = below(0.0) else {
            return Some(Footing { foot, base: [foot].into_iter().collect() });
        };
        let pairs = [0.5, 1.0].into_iter().filter_map(|aside| Some([below(aside)?, below(-aside)?]));
        Some(Footing { foot, base: pairs.flatten().chain([center]).collect() })
    }
}
