//! How a body breaks under a blow.

use crate::error::{Result, check_count, check_range};
use crate::matter::MAX_SHARDS;
use crate::tolerances::Tolerances;

/// Makes a body [shatter](crate::Event::Shattered) where it is struck, for
/// [`Body::brittle`](crate::Body::brittle).
///
/// ```
/// use kerf2d::{Body, Brittleness, Shape};
///
/// let window = Body::fixed().with(Shape::rect(0.05, 2.0)).brittle(Brittleness::new(50.0).shards(20));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "fracture", alias = "breakable", alias = "destructible")]
#[must_use]
#[non_exhaustive]
pub struct Brittleness {
    /// The hardest blow that it bears, in newton seconds.
    pub breaking_impulse: f32,
    /// See [`shards`](Self::shards()).
    pub shards: usize,
    /// See [`generations`](Self::generations()).
    pub generations: u32,
    /// See [`shard_size`](Self::shard_size()). `None` is the default, which follows the length unit.
    pub shard_size: Option<f32>,
}

impl Brittleness {
    /// A blow of more than `breaking_impulse`, in newton seconds, breaks the body, which takes no more than
    /// that from what struck it. A steady load is no blow.
    pub fn new(breaking_impulse: f32) -> Self {
        Self { breaking_impulse, shards: 12, generations: 2, shard_size: None }
    }

    /// About how many shards it breaks into, from 2 to 4,096. The default is 12.
    pub fn shards(self, shards: usize) -> Self {
        Self { shards, ..self }
    }

    /// How many times over it can break, from 1 to 8. With the default of 2 its shards can break, and theirs
    /// cannot.
    pub fn generations(self, generations: u32) -> Self {
        Self { generations, ..self }
    }

    /// The side of a square as large as the least mean shard. A body breaks into fewer shards to keep to
    /// that, and not at all if it is smaller than two. The default is 5 cm.
    pub fn shard_size(self, size: f32) -> Self {
        Self { shard_size: Some(size), ..self }
    }

    /// How many shards a body of this area makes.
    pub(crate) fn shard_count(self, area: f64, tolerances: &Tolerances) -> usize {
        let size = f64::from(self.shard_size.unwrap_or(0.05 * tolerances.unit));
        self.shards.min((area / (size * size)) as usize)
    }

    pub(crate) fn of_shards(self) -> Option<Self> {
        (self.generations > 1).then(|| Self { generations: self.generations - 1, ..self })
    }

    pub(crate) fn check(self, tolerances: &Tolerances) -> Result<()> {
        check_range("breaking impulse", self.breaking_impulse, 0.0..=1e30)?;
        check_count("shards", self.shards, 2..=MAX_SHARDS)?;
        check_count("generations of shards", self.generations as usize, 1..=8)?;
        self.shard_size.map_or(Ok(()), |size| tolerances.check_size("shard size", size))
    }
}
