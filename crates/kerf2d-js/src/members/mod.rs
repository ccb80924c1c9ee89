//! The properties and methods of the classes in `js/`, by name.
//!
//! In each module, `read` leaves the world as it is, and `change` sets a property or calls a method that edits
//! it. All arguments are read before the engine is called, and it is called once, so a refusal changes nothing.

pub(crate) mod blade;
pub(crate) mod body;
pub(crate) mod drawing;
pub(crate) mod fixture;
pub(crate) mod joint;
pub(crate) mod node;
pub(crate) mod soft_body;
pub(crate) mod world;

mod cuts;
mod queries;
mod step;
