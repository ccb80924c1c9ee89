//! The WebAssembly half of the npm package `kerf2d`. The other half, with the types, is in `js/`.
//!
//! `js/tape.ts` flattens the arguments of a call into numbers. Here they are checked, turned into the engine's
//! builders and passed on, and the answer is built through the functions of `js/host.ts`. So no code of the
//! caller's runs while arguments are read, and no exception ever unwinds through the engine.

// Layers, lowest first. Each imports only from those above it in this list.
mod bridge;

mod options;
mod results;

mod frame;

mod members;

mod simulation;

pub use simulation::Simulation;
