//! What each sensor overlaps, and the events that tell of a change in that.

use super::bodies::Bodies;
use super::events::{Event, Events};
use super::handles::Entity;
use super::pair_tracker::PairTracker;
use super::party::Party;
use crate::geometry::Tree;
use crate::matter::FixtureId;
use crate::store::{BitSet, Scratch};

#[derive(Debug, Default)]
pub(crate) struct Sensors {
    /// Every enabled body that has a sensor, or a fixture with contact events or editable contacts.
    pub bearers: BitSet,
    /// Each sensor and its visitor.
    pub overlaps: PairTracker,
    /// Likewise, for those that overlapped at some time within this step.
    pub crossings: Scratch<Vec<[Party; 2]>>,
    /// The boxes around the paths of the bodies with swept sensors. It is empty between steps.
    pub paths: Scratch<Tree>,
}

crate::store::clone_in_place!(Sensors { bearers, overlaps, crossings, paths });

/// A visitor is inside once, however many of its fixtures are.
fn key([sensor, visitor]: &[Party; 2]) -> (Entity, FixtureId, Entity) {
    (sensor.entity, sensor.fixture, visitor.entity)
}

impl Sensors {
    /// Follows a change in a body's fixtures, or in whether it is enabled.
    pub(crate) fn refresh(&mut self, body: u32, bodies: &Bodies) {
        let is_watched = bodies.solids[body as usize].fixtures().summary().is_watched;
        self.bearers.set(body, is_watched && bodies.configs[body as usize].is_enabled);
    }

    pub(crate) fn trim(&mut self) {
        self.overlaps.trim();
        (self.crossings, self.paths) = Default::default();
    }

    /// A visitor that was inside neither before the step nor after it enters and exits at once.
    pub(crate) fn report(&mut self, events: &mut Events) {
        let (overlaps, crossings) = (&mut self.overlaps, &mut *self.crossings);
        crossings.retain(|crossing| !overlaps.holds(crossing, key));
        overlaps.report(key, [Event::SensorEntered, Event::SensorExited], events);
        crossings.sort_unstable_by_key(|crossing| (key(crossing), crossing[1].fixture));
        crossings.dedup_by_key(|crossing| key(crossing));
        for crossing in crossings.drain(..).filter(|crossing| !overlaps.holds(crossing, key)) {
            events.push(Event::SensorEntered(crossing));
            events.push(Event::SensorExited(crossing));
        }
    }
}
