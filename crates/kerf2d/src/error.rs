//! Why a call was refused, and the checks that refuse it.

use std::fmt;
use std::ops::RangeInclusive;

use glam::Vec2;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The world is as it was before the call.
///
/// `what` names the argument or property at fault, such as `"radius"`. Its wording, and that of `why`,
/// is for people and may change: match on the variant.
///
/// ```
/// # use kerf2d::{Body, Error, Shape, World};
/// let error = World::default().add_body(Body::dynamic().with(Shape::circle(-1.0))).unwrap_err();
/// assert!(matches!(error, Error::OutOfRange { .. }));
/// assert!(error.to_string().starts_with("radius is -1.0, but must be from"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Error {
    /// A number is NaN or infinite.
    #[non_exhaustive]
    NotFinite { what: &'static str },
    /// `value` lies outside `allowed`.
    #[non_exhaustive]
    OutOfRange { what: &'static str, value: f32, allowed: RangeInclusive<f32> },
    /// There are `count` of something, which is outside `allowed`.
    #[non_exhaustive]
    BadCount { what: &'static str, count: usize, allowed: RangeInclusive<usize> },
    /// An outline encloses nothing.
    #[non_exhaustive]
    NoArea { what: &'static str },
    /// A handle names something that has been removed, or has fallen into pieces.
    #[non_exhaustive]
    StaleHandle { what: &'static str },
    /// The request makes no sense, for the reason `why`.
    #[non_exhaustive]
    Invalid { what: &'static str, why: &'static str },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { what } => write!(f, "{what} must be a finite number"),
            Self::OutOfRange { what, value, allowed } => {
                write!(
                    f,
                    "{what} is {value:?}, but must be from {:?} to {:?}",
                    allowed.start(),
                    allowed.end()
                )
            }
            Self::BadCount { what, count, allowed } => {
                write!(
                    f,
                    "the number of {what} is {count}, but must be from {} to {}",
                    allowed.start(),
                    allowed.end()
                )
            }
            Self::NoArea { what } => {
                write!(f, "the {what} has no area: give it points that are not in one line")
            }
            Self::StaleHandle { what } => {
                write!(f, "the {what} no longer exists: it was removed or cut apart")
            }
            Self::Invalid { what, why } => write!(f, "invalid {what}: {why}"),
        }
    }
}

impl std::error::Error for Error {}

pub(crate) fn check_range(what: &'static str, value: f32, allowed: RangeInclusive<f32>) -> Result<()> {
    if !value.is_finite() {
        Err(Error::NotFinite { what })
    } else if !allowed.contains(&value) {
        Err(Error::OutOfRange { what, value, allowed })
    } else {
        Ok(())
    }
}

/// Checks that neither component is larger than `limit`.
pub(crate) fn check_vector(what: &'static str, vector: Vec2, limit: f32) -> Result<()> {
    check_range(what, vector.x, -limit..=limit)?;
    check_range(what, vector.y, -limit..=limit)
}

pub(crate) fn check_finite(what: &'static str, value: f32) -> Result<()> {
    check_range(what, value, f32::MIN..=f32::MAX)
}

pub(crate) fn check_count(what: &'static str, count: usize, allowed: RangeInclusive<usize>) -> Result<()> {
    if allowed.contains(&count) { Ok(()) } else { Err(Error::BadCount { what, count, allowed }) }
}

pub(crate) fn require(holds: bool, why: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid { what: "world", why }) }
}
