//! What to carve, and from what.

use crate::matter::{Shape, Slivers};

/// A shape for [`World::carve`](crate::World::carve), with its options. A shape or a stroke converts to it.
///
/// ```
/// # use kerf2d::{Carving, Shape, SoftBody, World};
/// # let mut world = World::default();
/// world.add_soft_body(SoftBody::lattice(Shape::rect(4.0, 2.0), 0.5))?;
/// assert_eq!(world.carve(Carving::new(Shape::rect(1.0, 3.0)).soft(true))?[0].pieces.len(), 2);
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "boolean difference", alias = "subtraction")]
pub struct Carving {
    pub(super) shape: Shape,
    pub(super) takes_soft: bool,
    pub(super) slivers: Slivers,
}

impl Carving {
    /// Takes `shape`, in the world frame, out of rigid bodies.
    pub fn new(shape: impl Into<Shape>) -> Self {
        Self { shape: shape.into(), takes_soft: false, slivers: Slivers::Keep }
    }

    /// Whether it takes from soft bodies too. The default is false.
    pub fn soft(self, takes_soft: bool) -> Self {
        Self { takes_soft, ..self }
    }

    /// What becomes of the slivers that it leaves of a rigid body. By default they are kept.
    pub fn slivers(self, slivers: Slivers) -> Self {
        Self { slivers, ..self }
    }
}

impl<S: Into<Shape>> From<S> for Carving {
    fn from(shape: S) -> Self {
        Self::new(shape)
    }
}
