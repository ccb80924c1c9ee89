//! Tests of the public API.

mod matter;
mod playing;
mod reading;
mod scenes;
mod version_1;
