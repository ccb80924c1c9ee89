//! Tests of the public API.

mod back_ends;
mod camera;
mod ink;
mod painting;
mod terrain;
