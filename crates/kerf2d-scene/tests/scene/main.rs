//! Tests of the public API.

mod playing;
mod reading;
mod scenes;
mod version_1;
