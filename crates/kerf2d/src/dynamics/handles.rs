//! The names by which users hold on to things in a world.

use crate::store::Key;

/// Names a rigid body. Once that is removed or falls into pieces, the handle is stale, and names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) Key);

/// Names a joint. Once that is removed or breaks, the handle is stale, and names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) Key);

/// Anything that an event, a query or a joint can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Entity {
    /// The world frame itself. It has no shape and never moves: joint a body to it to pin or drag that.
    Ground,
    /// A rigid body.
    Body(BodyId),
}

impl From<BodyId> for Entity {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

impl PartialEq<BodyId> for Entity {
    fn eq(&self, id: &BodyId) -> bool {
        *self == Self::Body(*id)
    }
}
