//! What each sensor overlaps, and the events that tell of a change in that.

use super::bodies::Bodies;
use super::events::{Event, Events};
use super::handles::Entity;
use super::pair_tracker::PairTracker;
use super::party::Party;
use crate::geometry::Tree;
use crate::matter::{FixtureData, FixtureId};
use crate::store::{BitSet, Scratch};

#[derive(Debug, Default)]
pub(crate) struct Sensors {
    /// Every body that has a sensor, or a fixture with contact events or editable contacts, and any that was
    /// edited since the latest step.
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
    /// Forgets the bodies that were only edited.
    pub(crate) fn prune(&mut self, bodies: &Bodies) {
        let is_watched = |fixture: &FixtureData| {
            fixture.is_sensor | fixture.has_contact_events | fixture.has_editable_contacts
        };
        self.bearers.retain(|body| {
            bodies.configs[body as usize].is_enabled
                && bodies.solids[body as usize].fixtures().iter().any(is_watched)
        });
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
