//! The stages of a step before and after the solver, for rigid bodies. `world/stages.rs` calls them in order.

mod broad_phase;
mod candidate_pair;
mod contact_events;
mod continuous;
mod crowd;
mod deep_overlap;
mod editable;
mod fixture_events;
mod fluids;
mod integration;
mod joint_breaking;
mod narrow_phase;
mod pair_search;
mod pre_solve;
mod settling;
mod sleep;

pub(crate) use broad_phase::{PairFinder, add_pairs, refit_for_step};
pub(crate) use contact_events::{ContactReport, report_contacts};
pub(crate) use continuous::{CcdScratch, ContinuousCollision};
pub(crate) use fixture_events::report_fixture_contacts;
pub(crate) use fluids::FluidForces;
pub(crate) use integration::{MovedBodies, Outcome, finish_moves, integrate};
pub(crate) use joint_breaking::break_joints;
pub(crate) use narrow_phase::{ChangedPairs, NarrowPhase, NarrowPhaseContext};
pub use pre_solve::ContactEdit;
pub(crate) use pre_solve::edit_contacts;
pub(crate) use settling::{settle_pair, settle_pairs};
pub(crate) use sleep::{SleepScratch, sleep_islands};
