//! All the stores of one world.

use super::blades::Blades;
use super::bodies::Bodies;
use super::broad_phase::BroadPhase;
use super::characters::Characters;
use super::contact_edits::ContactEdits;
use super::events::Events;
use super::joints::Joints;
use super::pair_filter::PairFilter;
use super::pair_tracker::PairTracker;
use super::pairs::Pairs;
use super::sensors::Sensors;
use super::settings::Settings;
use super::soft_bodies::SoftBodies;
use crate::store::Scratch;
use crate::tolerances::Tolerances;

#[derive(Debug)]
pub(crate) struct WorldState {
    pub settings: Settings,
    pub tolerances: Tolerances,
    /// The length of the latest step, which is also the forecast for the next.
    pub dt: f32,
    pub bodies: Bodies,
    pub broad_phase: BroadPhase,
    pub pairs: Pairs,
    pub joints: Joints,
    pub soft_bodies: SoftBodies,
    pub pair_filter: PairFilter,
    pub sensors: Sensors,
    pub blades: Blades,
    /// Each fixture that has contact events, and what touches it.
    pub fixture_contacts: PairTracker,
    pub contact_edits: ContactEdits,
    pub characters: Characters,
    pub events: Events,
    /// The bodies that waking has yet to visit.
    pub wake_queue: Scratch<Vec<u32>>,
}

impl WorldState {
    /// It has no ground as yet. `settings` have been checked.
    pub(crate) fn empty(settings: Settings) -> Self {
        Self {
            settings,
            tolerances: Tolerances::new(settings.length_unit),
            dt: 1.0 / 60.0,
            bodies: Bodies::default(),
            broad_phase: BroadPhase::default(),
            pairs: Pairs::default(),
            joints: Joints::default(),
            soft_bodies: SoftBodies::default(),
            pair_filter: PairFilter::default(),
            sensors: Sensors::default(),
            blades: Blades::default(),
            fixture_contacts: PairTracker::default(),
            contact_edits: ContactEdits::default(),
            characters: Characters::default(),
            events: Events::default(),
            wake_queue: Scratch::default(),
        }
    }

    /// Closes the gaps in the tables whose indices are no handles. It ends every step.
    pub(crate) fn compact(&mut self) {
        self.pairs.compact();
        self.joints.compact();
        self.soft_bodies.compact();
    }

    /// Frees the memory that the world does not need now. It changes no result, and is for between steps.
    pub(crate) fn trim(&mut self) {
        self.bodies.trim();
        self.broad_phase.trim(self.bodies.motions.len());
        self.pairs.trim();
        self.joints.trim();
        self.soft_bodies.trim();
        self.sensors.trim();
        self.fixture_contacts.trim();
        self.characters.states.shrink_to_fit();
        self.events.gathered.shrink_to_fit();
        self.events.shown.shrink_to_fit();
        (self.contact_edits, self.wake_queue) = Default::default();
    }
}

crate::store::clone_in_place!(WorldState {
    settings,
    tolerances,
    dt,
    bodies,
    broad_phase,
    pairs,
    joints,
    soft_bodies,
    pair_filter,
    sensors,
    blades,
    fixture_contacts,
    contact_edits,
    characters,
    events,
    wake_queue
});
