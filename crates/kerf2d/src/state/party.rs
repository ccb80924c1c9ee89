//! One side of a contact, as events and queries name it.

use super::handles::Entity;
use crate::matter::FixtureId;

/// One side of a contact, or what a query found. It stays readable after the body is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "collider", alias = "participant")]
#[non_exhaustive]
pub struct Party {
    /// What touched.
    pub entity: Entity,
    /// Which of its fixtures.
    pub fixture: FixtureId,
    /// The user data of the body.
    pub user_data: u64,
}
