//! The engine, tested through its public API.

mod breaking;
mod drawing;
mod loads;
mod matter_support;
mod outlines;
mod pieces;
mod queries;
mod rigid;
mod slicing;
mod support;
mod surfaces;
mod time_and_units;
mod wheel;
