//! Takes a character out of what it overlaps, and never through anything else.

use glam::Vec2;

use super::touch::Mobility;
use super::walk::MOST_TURNS;
use super::{Touch, Walk};

/// A push is turned aside by a surface only if it has this much along it. A tighter wedge crushes.
const LEAST_SLIP: f32 = 0.2;

impl Walk<'_> {
    /// Regains the standoff from everything, as far as there is room. Returns the last thing that lifted it.
    pub(super) fn depenetrate(&mut self) -> Option<Touch> {
        let (tolerances, standoff) = (&self.around.dynamics().tolerances, self.around.standoff);
        let mut lifter = None;
        for _ in 0..MOST_TURNS {
            // Casts stop within their precision of the standoff, and that must not count as too near.
            let reach = standoff - 3.0 * tolerances.min_size;
            let Some(mut touch) = self.nearest(reach, |touch| !self.gives_way(touch)) else { break };
            let is_solid = touch.is_unyielding() && !touch.is_chain && !touch.is_one_way;
            let before = self.position;
            if is_solid && touch.hit.distance < -tolerances.slop {
                // The normal of one part may lead into the next.
                let Some(way_out) = self.around.penetration(self.position, &touch) else { break };
                touch.hit.normal = way_out.normal;
                match touch.mobility {
                    Mobility::Static => self.position += way_out.normal * way_out.depth,
                    _ => self.be_pushed(way_out.normal, way_out.depth, Some(touch.body)),
                }
            } else {
                self.be_pushed(touch.hit.normal, standoff - touch.hit.distance, None);
            }
            self.note(touch);
            lifter = if self.is_flat(touch.hit.normal) { Some(touch) } else { lifter };
            if self.position == before {
                break;
            }
        }
        lifter
    }

    /// What still overlaps the character, and will not give way. It passes through a one-way platform.
    pub(super) fn crusher(&self) -> Option<Touch> {
        let reach = -self.around.dynamics().tolerances.slop;
        self.nearest(reach, |touch| touch.is_unyielding() && !touch.is_one_way)
    }

    fn nearest(&self, reach: f32, counts: impl Fn(&Touch) -> bool) -> Option<Touch> {
        let mut nearest = None;
        self.around.each_within(self.position, reach, |touch| {
            if counts(&touch) {
                touch.keep_if_first(-self.around.up, &mut nearest);
            }
        });
        nearest
    }

    /// The solver moves a dynamic body out of the character, unless the character stands on it.
    fn gives_way(&self, touch: &Touch) -> bool {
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
