//! The stores of a world, and the invariants between them. [`WorldState`] holds them all.
//!
//! A store changes only itself. What crosses stores is in `edit`, or is a stage in `pipeline`.

mod blades;
mod bodies;
mod broad_phase;
mod characters;
mod contact_edits;
mod events;
mod footprint;
mod handles;
mod impact;
mod jacobian;
mod joints;
mod neighbours;
mod pair_filter;
mod pair_tracker;
mod pairs;
mod party;
mod proxy;
mod refit;
mod sensors;
mod settings;
mod soft_bodies;
mod substeps;
mod validate;
mod validate_pairs;
mod world_state;

pub use blades::LiveBlade;
pub use bodies::{Body, BodyKind, Brittleness};
pub use events::Event;
pub(crate) use footprint::Footprint;
pub use handles::{BladeId, BodyId, Entity, JointId, NodeId, SoftBodyId};
pub use impact::Impact;
pub use joints::{Joint, JointKind, Motor, Spring};
pub use party::Party;
pub use settings::Settings;

#[cfg(feature = "serde")]
pub(crate) use blades::Blades;
pub(crate) use blades::{BladeState, BladeTrace};
pub(crate) use bodies::{Bodies, BodyConfig, ExternalForces, GROUND, MotionState, Role, WideMotion, Winding};
pub(crate) use broad_phase::{BroadPhase, Layer, layer_of};
pub(crate) use characters::{CharacterState, Support};
pub(crate) use contact_edits::ContactEdits;
pub(crate) use events::Events;
pub(crate) use jacobian::Jacobian;
pub(crate) use joints::{JointDefinition, JointRow, Joints, RowKind};
pub(crate) use neighbours::Neighbour;
pub(crate) use pair_filter::{PairFilter, Rule};
pub(crate) use pair_tracker::PairTracker;
pub(crate) use pairs::{
    Contact, ContactBlock, ContactLayout, ContactPoint, Pair, PairNeighbours, Pairs, fixtures_of,
    substeps_for_impacts,
};
pub(crate) use proxy::{CcdLevel, Proxy};
pub(crate) use refit::Refit;
pub(crate) use sensors::Sensors;
pub(crate) use settings::check_dt;
pub(crate) use soft_bodies::{
    AreaConstraint, Boundary, BoundaryEdge, GroupBounds, Mesh, SkinContact, SkinLoad, SoftBodies,
    SoftBodyData, SoftMaterial, SpringEdge, Squeeze, SweptPoint, ThicknessRamp,
};
pub(crate) use substeps::SubstepNeed;
pub(crate) use validate::validate_world;
#[cfg(feature = "serde")]
pub(crate) use validate_pairs::validate_pair_tables;
pub(crate) use world_state::WorldState;
