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
    Err(Error(format!("{what} is {value:?}, but must be from {:?} to {:?}", allowed.start(), allowed.end())))
}

pub(crate) fn check_finite(what: &str, vector: Vec2) -> Result<()> {
    if vector.is_finite() { Ok(()) } else { Err(Error(format!("{what} must be finite"))) }
}
