//! The names by which users hold on to things in a world.

use crate::store::Key;

/// Names a rigid body. Once that is removed or falls into pieces, the handle is stale, and names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(pub(crate) Key);

/// Names a joint. Once that is removed or breaks, the handle is stale, and names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointId(pub(crate) Key);

/// Names a soft body. Once that is removed or falls into pieces, the handle is stale, and names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoftBodyId(pub(crate) Key);

/// Names a node of a soft body. It outlives cuts and tears, in whichever piece the node goes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeId(pub(crate) Key);

/// Names a live blade. Once that is removed, the handle is stale, and names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BladeId(pub(crate) Key);

/// Anything that an event, a query or a joint can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "handle")]
#[non_exhaustive]
pub enum Entity {
    /// The world frame itself. It has no shape and never moves: joint a body to it to pin or drag that.
    Ground,
    /// A rigid body.
    Body(BodyId),
    /// A soft body. A joint to it holds the node that is nearest to the anchor.
    SoftBody(SoftBodyId),
    /// One node of a soft body. Only joints name these.
    Node(NodeId),
}

macro_rules! names_an_entity {
    ($($id:ident: $variant:ident),*) => {$(
        impl From<$id> for Entity {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }

        impl PartialEq<$id> for Entity {
            fn eq(&self, id: &$id) -> bool {
                *self == Self::$variant(*id)
            }
        }
    )*};
}

names_an_entity!(BodyId: Body, SoftBodyId: SoftBody, NodeId: Node);
