//! Gluing, filling and scaling rigid bodies.

use glam::Vec2;

use super::World;
use crate::cutting;
use crate::error::Result;
use crate::matter::Shape;
use crate::state::BodyId;

impl World {
    /// Makes `other` a part of `body`, as the two now stand. They need not touch. The handle of `other` goes
    /// stale.
    ///
    /// `body` keeps its model frame and its settings, and gains the joints and the fixtures of `other`, the
    /// latter under new ids. The two move on as after a collision in which they stick, with their momentum
    /// and angular momentum. Then, where they overlap, only the matter of `body` stays. A dynamic body that
    /// is glued to a static or a kinematic one becomes of that kind.
    ///
    /// ```
    /// use kerf2d::{Body, Shape, World, vec2};
    ///
    /// let mut world = World::default();
    /// let brick = world.add_body(Body::dynamic().with(Shape::rect(2.0, 1.0)))?;
    /// let other = world.add_body(Body::dynamic().at(vec2(1.5, 0.0)).with(Shape::rect(2.0, 1.0)))?;
    /// world.glue(brick, other)?;
    /// assert_eq!(world.body(brick)?.mass(), 3.5);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a handle is stale, both name one body, they are too far apart, or it would add over 50,000 parts.
    #[doc(alias = "merge", alias = "union", alias = "weld")]
    pub fn glue(&mut self, body: BodyId, other: BodyId) -> Result<()> {
        let (host, other) = (self.state.bodies.resolve(body)?, self.state.bodies.resolve(other)?);
        cutting::glue(&mut self.state, host, other)
    }

    /// Adds matter to `body` wherever a shape or a stroke, in the world frame, covers none of it, which
    /// undoes a [`carve`](Self::carve). Returns the area that was added.
    ///
    /// The new matter joins the fixture that is nearest to the middle of the shape, and moves with the body.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World};
    /// # let mut world = World::default();
    /// let wall = world.add_body(Body::dynamic().with(Shape::rect(4.0, 4.0)))?;
    /// world.carve(Shape::rect(1.0, 1.0))?;
    /// assert_eq!(world.fill(wall, Shape::rect(2.0, 2.0))?, 1.0);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, the body has only sensors and chains, the shape is a chain or is not valid, or
    /// it would add over 50,000 parts.
    pub fn fill(&mut self, body: BodyId, shape: impl Into<Shape>) -> Result<f32> {
        let index = self.state.bodies.resolve(body)?;
        cutting::fill(&mut self.state, index, &shape.into())
    }

    /// Stretches `body` by `factor` along the axes of its model frame, about the origin of that. A negative
    /// factor mirrors it.
    ///
    /// Its mass follows its area, and the anchors of its joints move with its matter. A circle, a capsule or
    /// a rounded box stays round if both factors are of one size, and otherwise becomes a polygon.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World, vec2};
    /// # let mut world = World::default();
    /// let flag = world.add_body(Body::dynamic().with(Shape::rect(2.0, 1.0).at(vec2(1.0, 0.0))))?;
    /// world.scale(flag, vec2(-2.0, 2.0))?;
    /// assert_eq!((world.body(flag)?.mass(), world.body(flag)?.center()), (8.0, vec2(-2.0, 0.0)));
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, the size of a factor is not from 10⁻⁶ to 10⁶, or the body would be too large
    /// or too thin.
    #[doc(alias = "mirror", alias = "flip", alias = "resize")]
    pub fn scale(&mut self, body: BodyId, factor: Vec2) -> Result<()> {
        let index = self.state.bodies.resolve(body)?;
        cutting::scale(&mut self.state, index, factor)
    }
}
