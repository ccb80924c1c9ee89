//! Which bodies a cut or a blast is for.

use crate::matter::Filter;
use crate::state::{BodyId, Entity, SoftBodyId};

/// Narrows a cut or a blast. A [`Filter`] or a handle converts to it. What is not cuttable is never cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Bodies with a fixture that meets this filter.
    Matching(Filter),
    /// This one.
    One(Entity),
}

impl From<Filter> for Target {
    fn from(filter: Filter) -> Self {
        Self::Matching(filter)
    }
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::One(entity)
    }
}

impl From<BodyId> for Target {
    fn from(body: BodyId) -> Self {
        Self::One(body.into())
    }
}

impl From<SoftBodyId> for Target {
    fn from(soft_body: SoftBodyId) -> Self {
        Self::One(soft_body.into())
    }
}
