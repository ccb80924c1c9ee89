//! What each sensor overlaps, and the events that tell of a change in that.

use super::{Entity, Event, Events, Party};
use crate::matter::FixtureId;
use crate::store::{BitSet, Scratch};

#[derive(Debug, Default)]
pub(crate) struct Sensors {
    /// Every body that has a sensor, and any that was edited since the latest step.
    pub bearers: BitSet,
    /// Each sensor and its visitor as they were on entry, by ascending [`key`].
    pub overlaps: Vec<[Party; 2]>,
    pub found: Scratch<Vec<[Party; 2]>>,
}

crate::store::clone_in_place!(Sensors { bearers, overlaps, found });

/// A visitor is inside once, however many of its fixtures are.
fn key([sensor, visitor]: &[Party; 2]) -> (Entity, FixtureId, Entity) {
    (sensor.entity, sensor.fixture, visitor.entity)
}

impl Sensors {
    /// Makes `found`, in any order, the present overlaps.
    pub(crate) fn report(&mut self, events: &mut Events) {
        let (old, new) = (&mut self.overlaps, &mut *self.found);
        new.sort_unstable_by_key(|overlap| (key(overlap), overlap[1].fixture));
        new.dedup_by_key(|overlap| key(overlap));
        for overlap in old.iter().filter(|overlap| new.binary_search_by_key(&key(overlap), key).is_err()) {
            events.push(Event::SensorExited(*overlap));
        }
        for overlap in new.iter_mut() {
            match old.binary_search_by_key(&key(overlap), key) {
                Ok(same) => *overlap = old[same],
                Err(_) => events.push(Event::SensorEntered(*overlap)),
            }
        }
        std::mem::swap(old, new);
    }
}
