//! Takes a character out of what it overlaps, and never through anything else.

use glam::Vec2;
use smallvec::SmallVec;

use super::contact::{CharacterContact, Mobility};
use super::walk::{MOST_TURNS, Walk};
use crate::math::max;
use crate::query::Hit;
use crate::store::SharedSort;

/// A push is turned aside by a surface only if it has this much along it. A tighter wedge crushes.
const LEAST_SLIP: f32 = 0.2;

impl Walk<'_> {
    /// Regains the standoff from everything, as far as there is room. Returns the last thing that lifted it.
    pub(super) fn depenetrate(&mut self) -> Option<CharacterContact> {
        let (tolerances, standoff) = (&self.around.state().tolerances, self.around.standoff);
        // Casts stop within their precision of the standoff, and that must not count as too near.
        let reach = standoff - 3.0 * tolerances.min_size;
        self.around.displaced.clear();
        self.nearest(reach, |touch| !self.gives_way(touch))?;
        let mut lifter = self.leave_static_bodies();
        for _ in 0..MOST_TURNS {
            let before = self.position;
            for (touch, depth) in self.displace_intruders() {
                // What it has gone for the earlier ones counts.
                let depth = depth - (self.position - before).dot(touch.hit.normal);
                self.be_pushed(touch.hit.normal, max(depth, 0.0), Some(touch.body));
                lifter = self.note_push(touch).or(lifter);
            }
            if self.position.distance(before) > tolerances.min_size {
                continue;
            }
            let Some(touch) = self.nearest(reach, |touch| !self.gives_way(touch)) else { return lifter };
            self.be_pushed(touch.hit.normal, standoff - touch.hit.distance, None);
            lifter = self.note_push(touch).or(lifter);
            if self.position == before {
                return lifter;
            }
        }
        self.displace_intruders();
        lifter
    }

    /// Only a character that was put there can be inside them, so it may pass through anything on its way out.
    fn leave_static_bodies(&mut self) -> Option<CharacterContact> {
        let is_static = |touch: &CharacterContact| touch.mobility == Mobility::Static && touch.is_solid();
        let mut touch = self.nearest(-self.around.state().tolerances.slop, is_static)?;
        let way_out = self.around.penetration(self.position, touch.body)?;
        touch.hit.normal = way_out.normal;
        self.position += way_out.normal * way_out.depth;
        self.note_push(touch)
    }

    /// Finds the kinematic bodies that overlap the character, and has them [seen](super::queries::CharacterQueries::displaced)
    /// clear of it. Returns each with its shortest way out, since the normal of one part may lead into the next.
    fn displace_intruders(&mut self) -> SmallVec<[(CharacterContact, f32); 4]> {
        let (around, mut touches) = (&mut self.around, SmallVec::<[CharacterContact; 4]>::new());
        around.displaced.clear();
        around.each_within(self.position, -3.0 * around.state().tolerances.min_size, |touch| {
            if touch.mobility == Mobility::Kinematic && touch.is_solid() {
                match touches.iter_mut().find(|known| known.body == touch.body) {
                    Some(known) if touch.hit.order(&known.hit).is_lt() => *known = touch,
                    Some(_) => {}
                    None => touches.push(touch),
                }
            }
        });
        touches.shared_sort_by_key(|touch| touch.body);
        let measure = |mut touch: CharacterContact| {
            let way_out = around.penetration(self.position, touch.body)?;
            touch.hit.normal = way_out.normal;
            Some((touch, way_out.depth))
        };
        let intruders = SmallVec::<[_; 4]>::from_iter(touches.into_iter().filter_map(measure));
        around
            .displaced
            .extend(intruders.iter().map(|(touch, depth)| (touch.body, touch.hit.normal * -depth)));
        intruders
    }

    /// Gives it back if it pushes from below.
    fn note_push(&mut self, touch: CharacterContact) -> Option<CharacterContact> {
        self.note(touch);
        self.is_flat(touch.hit.normal).then_some(touch)
    }

    /// What still overlaps the character, and will not give way. It passes through a one-way platform.
    pub(super) fn crusher(&mut self) -> Option<Hit> {
        let slop = self.around.state().tolerances.slop;
        let deepest = self.displace_intruders().into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let intruder = deepest.filter(|&(_, depth)| depth > slop).map(|(touch, _)| touch);
        let touch =
            intruder.or_else(|| self.nearest(-slop, |touch| touch.is_unyielding() && !touch.is_one_way))?;
        Some(Hit { distance: 0.0, ..touch.hit })
    }

    fn nearest(&self, reach: f32, counts: impl Fn(&CharacterContact) -> bool) -> Option<CharacterContact> {
        let mut nearest = None;
        self.around.each_within(self.position, reach, |touch| {
            if counts(&touch) {
                touch.keep_if_first(-self.around.up, &mut nearest);
            }
        });
        nearest
    }

    /// The solver moves a dynamic body out of the character, unless the character stands on it.
    fn gives_way(&self, touch: &CharacterContact) -> bool {
        touch.mobility == Mobility::Dynamic && touch.hit.normal.dot(self.around.up) < 0.5
    }

    /// Gains `depth` along `normal`, by sliding along what is in the way and up low steps.
    fn be_pushed(&mut self, normal: Vec2, mut depth: f32, pusher: Option<u32>) {
        let (mut direction, mut last_normal, mut lifted) = (normal, Vec2::ZERO, 0.0);
        for _ in 0..MOST_TURNS {
            let (start, mut travel) = (self.position, direction * (depth / direction.dot(normal)));
            // Another character will be pushed in its turn.
            let touch = self.around.sweep_past(start, travel, |touch| {
                Some(touch.body) == pusher || self.gives_way(touch) || touch.mobility == Mobility::Character
            });
            let Some(touch) = self.advance_to(touch, &mut travel) else { break };
            depth = travel.dot(normal);
            let along = normal.reject_from_normalized(touch.hit.normal).normalize_or_zero();
            if !self.is_flat(touch.hit.normal) && self.step_up(touch, &mut lifted) {
                direction = normal;
            } else if along.dot(normal) >= LEAST_SLIP && along.dot(last_normal) >= 0.0 {
                (direction, last_normal) = (along, touch.hit.normal);
            } else {
                break;
            }
        }
    }
}
