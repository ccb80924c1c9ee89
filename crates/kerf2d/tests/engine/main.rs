//! The engine, tested through its public API.

mod bodies;
mod carving;
mod character;
mod drawing;
mod events;
mod joints;
mod limits;
mod loads;
mod matter_support;
mod memory;
mod outlines;
mod pieces;
mod queries;
mod random_calls;
mod rigid;
mod saving;
mod shattering;
mod showcase;
mod slicing;
mod soft;
mod stepping;
mod support;
mod surfaces;
mod time_and_units;
mod traits;
