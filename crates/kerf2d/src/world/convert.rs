//! Turning rigid bodies soft, and soft ones rigid.

use super::World;
use crate::error::Result;
use crate::soft::{Softening, harden_body, soften_body};
use crate::state::{BodyId, SoftBodyId};

impl World {
    /// Replaces a rigid body of any kind by a lattice of the same outline, mass and momentum. Its handle goes
    /// stale.
    ///
    /// The model frame becomes the rest coordinates. Joints keep their handles, and go to the nearest nodes.
    /// The lattice has the body's user data and the surface of its largest fixture, and its mass is spread
    /// evenly.
    ///
    /// ```
    /// use kerf2d::{Body, Shape, Softening, World};
    ///
    /// let mut world = World::default();
    /// let ice = world.add_body(Body::dynamic().with(Shape::rect(2.0, 1.0)))?;
    /// let slush = world.soften(ice, Softening::new(0.25))?;
    /// let ice = world.harden(slush)?;
    /// assert!((world.body(ice)?.mass() - 2.0).abs() < 1e-5);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, a number is out of range, it would have over 100,000 nodes, or the body is
    /// disabled or is not one connected area.
    #[doc(alias = "melt")]
    pub fn soften(&mut self, body: BodyId, softening: Softening) -> Result<SoftBodyId> {
        let index = self.state.bodies.resolve(body)?;
        let proxy_body = soften_body(&mut self.state, index, softening)?;
        Ok(SoftBodyId(self.state.bodies.slots.key(proxy_body)))
    }

    /// Replaces a soft body by a dynamic rigid one of the same mass and momentum. It fills what the rims now
    /// enclose, and each strand becomes a capsule. So does each side of a rim that encloses nothing. The
    /// handles of the soft body and its nodes go stale.
    ///
    /// The model frame is the best fit to the rest coordinates. Joints keep their handles, but those between
    /// two of its nodes are removed. Pins are let go.
    ///
    /// # Errors
    /// If the handle is stale, or the body has [run away](crate::Event::RanAway).
    #[doc(alias = "freeze")]
    pub fn harden(&mut self, soft_body: SoftBodyId) -> Result<BodyId> {
        let slot = self.state.bodies.resolve_soft_body(soft_body)?;
        let index = harden_body(&mut self.state, slot)?;
        Ok(self.state.bodies.id(index))
    }
}
