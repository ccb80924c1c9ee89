//! Takes a character out of what it overlaps, and never through anything else.

use glam::Vec2;
use smallvec::SmallVec;

use super::contact::{CharacterContact, Mobility};
use super::walk::{MAX_ITERATIONS, Walk};
use crate::math::max;
use crate::query::Hit;
use crate::store::SharedSort;

/// A push is turned aside by a surface only if it has this much along it. A tighter wedge crushes.
const LEAST_SLIP: f32 = 0.2;

impl Walk<'_> {
    /// Regains the standoff from everything, as far as there is room. Returns the last thing that lifted it.
    pub(super) fn depenetrate(&mut self) -> Option<CharacterContact> {
        let (tolerances, standoff) = (&self.queries.state().tolerances, self.queries.standoff);
        // Casts stop within their precision of the standoff, and that must not count as too near.
        let reach = standoff - 3.0 * tolerances.min_size;
        self.queries.displaced.clear();
        self.nearest(reach, |contact| !self.gives_way(contact))?;
        let mut lifter = self.leave_static_bodies();
        for _ in 0..MAX_ITERATIONS {
            let before = self.position;
            for (contact, depth) in self.displace_intruders() {
                // The distance that earlier intruders have pushed it counts towards this one.
                let depth = depth - (self.position - before).dot(contact.hit.normal);
                self.be_pushed(contact.hit.normal, max(depth, 0.0), Some(contact.body));
                lifter = self.note_push(contact).or(lifter);
            }
            if self.position.distance(before) > tolerances.min_size {
                continue;
            }
            let Some(contact) = self.nearest(reach, |contact| !self.gives_way(contact)) else {
                return lifter;
            };
            self.be_pushed(contact.hit.normal, standoff - contact.hit.distance, None);
            lifter = self.note_push(contact).or(lifter);
            if self.position == before {
                return lifter;
            }
        }
        self.displace_intruders();
        lifter
    }

    /// Only a character that was put there can be inside them, so it may pass through anything on its way
    /// out.
    fn leave_static_bodies(&mut self) -> Option<CharacterContact> {
        let is_static =
            |contact: &CharacterContact| contact.mobility == Mobility::Static && contact.is_solid();
        let mut contact = self.nearest(-self.queries.state().tolerances.slop, is_static)?;
        let way_out = self.queries.penetration(self.position, contact.body)?;
        contact.hit.normal = way_out.normal;
        self.position += way_out.normal * way_out.depth;
        self.note_push(contact)
    }

    /// Finds the kinematic bodies that overlap the character, and has them
    /// [seen](super::queries::CharacterQueries::displaced) clear of it. Returns each with its shortest way
    /// out, since the normal of one part may lead into the next.
    fn displace_intruders(&mut self) -> SmallVec<[(CharacterContact, f32); 4]> {
        let (queries, mut contacts) = (&mut self.queries, SmallVec::<[CharacterContact; 4]>::new());
        queries.displaced.clear();
        queries.each_within(self.position, -3.0 * queries.state().tolerances.min_size, |contact| {
            if contact.mobility == Mobility::Kinematic && contact.is_solid() {
                match contacts.iter_mut().find(|known| known.body == contact.body) {
                    Some(known) if contact.hit.order(&known.hit).is_lt() => *known = contact,
                    Some(_) => {}
                    None => contacts.push(contact),
                }
            }
        });
        contacts.shared_sort_by_key(|contact| contact.body);
        let measure = |mut contact: CharacterContact| {
            let way_out = queries.penetration(self.position, contact.body)?;
            contact.hit.normal = way_out.normal;
            Some((contact, way_out.depth))
        };
        let intruders = SmallVec::<[_; 4]>::from_iter(contacts.into_iter().filter_map(measure));
        queries
            .displaced
            .extend(intruders.iter().map(|(contact, depth)| (contact.body, contact.hit.normal * -depth)));
        intruders
    }

    /// Records the contact, and returns it if it pushes from below.
    fn note_push(&mut self, contact: CharacterContact) -> Option<CharacterContact> {
        self.note(contact);
        self.is_walkable(contact.hit.normal).then_some(contact)
    }

    /// What still overlaps the character, and will not give way. It passes through a one-way platform.
    pub(super) fn crusher(&mut self) -> Option<Hit> {
        let slop = self.queries.state().tolerances.slop;
        let deepest = self.displace_intruders().into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let intruder = deepest.filter(|&(_, depth)| depth > slop).map(|(contact, _)| contact);
        let contact = intruder
            .or_else(|| self.nearest(-slop, |contact| contact.is_unyielding() && !contact.is_one_way))?;
        Some(Hit { distance: 0.0, ..contact.hit })
    }

    fn nearest(&self, reach: f32, counts: impl Fn(&CharacterContact) -> bool) -> Option<CharacterContact> {
        let mut nearest = None;
        self.queries.each_within(self.position, reach, |contact| {
            if counts(&contact) {
                contact.keep_if_first(-self.queries.up, &mut nearest);
            }
        });
        nearest
    }

    /// The solver moves a dynamic body out of the character, unless the character stands on it.
    fn gives_way(&self, contact: &CharacterContact) -> bool {
        contact.mobility == Mobility::Dynamic && contact.hit.normal.dot(self.queries.up) < 0.5
    }

    /// Gains `depth` along `normal`, by sliding along what is in the way and up low steps.
    fn be_pushed(&mut self, normal: Vec2, mut depth: f32, pusher: Option<u32>) {
        let (mut direction, mut last_normal, mut lifted) = (normal, Vec2::ZERO, 0.0);
        for _ in 0..MAX_ITERATIONS {
            let (start, mut travel) = (self.position, direction * (depth / direction.dot(normal)));
            // Another character will be pushed in its turn.
            let contact = self.queries.sweep_past(start, travel, |contact| {
                Some(contact.body) == pusher
                    || self.gives_way(contact)
                    || contact.mobility == Mobility::Character
            });
            let Some(contact) = self.advance_to(contact, &mut travel) else { break };
            depth = travel.dot(normal);
            let along = normal.reject_from_normalized(contact.hit.normal).normalize_or_zero();
            if !self.is_walkable(contact.hit.normal) && self.step_up(contact, &mut lifted) {
                direction = normal;
            } else if along.dot(normal) >= LEAST_SLIP && along.dot(last_normal) >= 0.0 {
                (direction, last_normal) = (along, contact.hit.normal);
            } else {
                break;
            }
        }
    }
}
