//! Choosing which bodies collide, beyond what their fixtures' filters say.

use std::sync::Arc;

use super::World;
use crate::edit::{set_pair_filter, set_pair_ignored};
use crate::error::Result;
use crate::state::{Entity, PairFilter};

impl World {
    /// Lets two bodies collide, or sense each other, only if `collides` holds for their user data. It is
    /// given the smaller number first, from any thread, and must always answer alike.
    ///
    /// Clones share it. It is not saved: set it again after loading.
    ///
    /// ```
    /// # let mut world = kerf2d::World::default();
    /// // The bodies of one ragdoll have the same number, and pass through each other.
    /// world.set_pair_filter(|a, b| a != b || a == 0);
    /// ```
    pub fn set_pair_filter(&mut self, collides: impl Fn(u64, u64) -> bool + Send + Sync + 'static) {
        set_pair_filter(&mut self.state, Some(Arc::new(collides)));
    }

    /// Removes the [pair filter](Self::set_pair_filter).
    pub fn remove_pair_filter(&mut self) {
        set_pair_filter(&mut self.state, None);
    }

    /// Has two rigid or soft bodies neither collide nor sense each other, or undoes that. Both wake.
    ///
    /// It is cloned and saved with the world. Pieces ignore all that their parent did.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World};
    /// # let mut world = World::default();
    /// let archer = world.add_body(Body::dynamic().with(Shape::circle(0.5)))?;
    /// let arrow = world.add_body(Body::dynamic().with(Shape::rect(0.8, 0.05)))?;
    /// world.set_pair_ignored(archer, arrow, true)?;
    /// assert!(world.is_pair_ignored(arrow, archer));
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a handle is stale or names a node or the ground, or both name one body.
    #[doc(alias = "collision_exception")]
    pub fn set_pair_ignored(
        &mut self,
        a: impl Into<Entity>,
        b: impl Into<Entity>,
        is_ignored: bool,
    ) -> Result<()> {
        let pair = PairFilter::resolve([a.into(), b.into()], &self.state.bodies)?;
        set_pair_ignored(&mut self.state, pair, is_ignored);
        Ok(())
    }

    /// Whether the two [ignore](Self::set_pair_ignored) each other. It is false if a handle is stale.
    pub fn is_pair_ignored(&self, a: impl Into<Entity>, b: impl Into<Entity>) -> bool {
        let pair = [a.into(), b.into()];
        PairFilter::resolve(pair, &self.state.bodies).is_ok() && self.state.pair_filter.ignores(pair)
    }

    /// Every pair of bodies that [ignore](Self::set_pair_ignored) each other.
    pub fn ignored_pairs(&self) -> impl Iterator<Item = [Entity; 2]> {
        self.state.pair_filter.ignored(&self.state.bodies)
    }
}
