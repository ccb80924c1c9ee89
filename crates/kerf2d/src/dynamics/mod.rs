//! Bodies, joints and contacts, and every stage of a step but the solver.
//!
//! Each store owns its data. [`Dynamics`] holds the stores, and the operations that span them.

mod advance;
mod blades;
mod bodies;
mod broad_phase;
mod characters;
mod contacts;
mod continuous;
mod edit;
mod events;
mod fluids;
mod handles;
mod impact;
mod jacobian;
mod joints;
mod neighbours;
mod origin;
mod pair_filter;
mod pair_tracker;
mod proxy;
#[cfg(feature = "serde")]
mod saved;
mod seeker;
mod sensors;
mod settings;
mod sleep;
mod substeps;
mod tissues;
mod validate;

pub use blades::LiveBlade;
pub use bodies::{Body, BodyKind, Brittleness};
pub use contacts::ContactEdit;
pub use events::{Event, Party};
pub use handles::{BladeId, BodyId, Entity, JointId, NodeId, SoftBodyId};
pub use impact::Impact;
pub use joints::{Joint, JointKind, Motor, Spring};
pub use settings::Settings;

pub(crate) use advance::Outcome;
pub(crate) use blades::{BladeState, BladeTrace, Blades};
pub(crate) use bodies::{Bodies, Drive, GROUND, Motion, Role, Traits};
pub(crate) use broad_phase::BroadPhase;
pub(crate) use characters::{CharacterState, Characters, Support};
pub(crate) use contacts::{
    Contact, ContactEdits, Layout, Pairs, Sighting, edit_contacts, report_fixture_contacts,
};
pub(crate) use events::Events;
pub(crate) use fluids::FluidForces;
pub(crate) use jacobian::Jacobian;
pub(crate) use joints::{Joints, Link, LinkKind};
pub(crate) use neighbours::Neighbour;
pub(crate) use pair_filter::PairFilter;
pub(crate) use pair_tracker::PairTracker;
#[cfg(feature = "serde")]
pub(crate) use saved::{Cache, Encoded, Restored, SectionError, Sections, Version1};
pub(crate) use sensors::Sensors;
pub(crate) use settings::check_dt;
pub(crate) use substeps::SubstepNeed;
pub(crate) use tissues::{
    Facet, Fibre, Flesh, Healing, Mesh, Rim, Side, SkinContact, Squeeze, Tissue, Tissues, Track,
};
pub(crate) use validate::require;

use crate::store::{BitSet, Scratch};
use crate::tolerances::Tolerances;

#[derive(Debug)]
pub(crate) struct Dynamics {
    pub settings: Settings,
    pub tolerances: Tolerances,
    /// The length of the latest step, which is also the forecast for the next.
    pub dt: f32,
    pub bodies: Bodies,
    pub broad_phase: BroadPhase,
    pub pairs: Pairs,
    pub joints: Joints,
    pub tissues: Tissues,
    pub pair_filter: PairFilter,
    pub sensors: Sensors,
    pub blades: Blades,
    /// Each fixture that has contact events, and what touches it.
    pub fixture_contacts: PairTracker,
    pub contact_edits: ContactEdits,
    pub characters: Characters,
    pub events: Events,
    /// What a parallel loop leaves for one thread to finish.
    pub flagged: Scratch<BitSet>,
    at_risk: Scratch<BitSet>,
    /// Bodies still to be visited.
    queue: Scratch<Vec<u32>>,
}

crate::store::clone_in_place!(Dynamics {
    settings,
    tolerances,
    dt,
    bodies,
    broad_phase,
    pairs,
    joints,
    tissues,
    pair_filter,
    sensors,
    blades,
    fixture_contacts,
    contact_edits,
    characters,
    events,
    flagged,
    at_risk,
    queue
});

impl Dynamics {
    /// `settings` have been checked.
    pub(crate) fn new(settings: Settings) -> Self {
        let mut dynamics = Self {
            settings,
            tolerances: Tolerances::new(settings.length_unit),
            dt: 1.0 / 60.0,
            bodies: Bodies::default(),
            broad_phase: BroadPhase::default(),
            pairs: Pairs::default(),
            joints: Joints::default(),
            tissues: Tissues::default(),
            pair_filter: PairFilter::default(),
            sensors: Sensors::default(),
            blades: Blades::default(),
            fixture_contacts: PairTracker::default(),
            contact_edits: ContactEdits::default(),
            characters: Characters::default(),
            events: Events::default(),
            flagged: Scratch::default(),
            at_risk: Scratch::default(),
            queue: Scratch::default(),
        };
        dynamics.insert_body(&Body::fixed(), Default::default(), Role::Ground);
        dynamics
    }
}
