//! Why a camera, an image or a sprite was refused.

use std::fmt;
use std::ops::RangeInclusive;

use glam::Vec2;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Names the argument at fault, and what it must be. Nothing was changed by the call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub(crate) fn check_range(what: &str, value: f32, allowed: RangeInclusive<f32>) -> Result<()> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let [value, least, most] = [value, *allowed.start(), *allowed.end()].map(short);
    Err(Error(format!("{what} is {value}, but must be from {least} to {most}")))
}

fn short(number: f32) -> String {
    if number == 0.0 || (1e-3..1e6).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

pub(crate) fn check_finite(what: &str, vector: Vec2) -> Result<()> {
    if vector.is_finite() { Ok(()) } else { Err(Error(format!("{what} must be finite"))) }
}
