//! Adding, moving and reading live blades.

use std::fmt;

use glam::Vec2;

use super::World;
use crate::error::Result;
use crate::state::{BladeId, BladeState, LiveBlade, WorldState};

impl World {
    /// Adds a blade that cuts as it is moved, and as things move across it.
    ///
    /// Each passage is followed in the frame of the body that it is in, and is [cut](crate::Event::Sliced) as
    /// by [`slice`](Self::slice) in the step in which the tip comes out. The blade is a part of the world, so
    /// it is cloned, rolled back and saved with it, in the middle of a passage too.
    ///
    /// ```
    /// use kerf2d::{Body, LiveBlade, Shape, World, vec2};
    ///
    /// let mut world = World::default();
    /// world.add_body(Body::dynamic().spin(3.0).with(Shape::circle(0.6)))?;
    /// let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.0)))?;
    /// for frame in 1..=10 {
    ///     world.blade_mut(blade)?.move_to(vec2(0.2 * frame as f32 - 1.0, 0.0))?;
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(world.bodies().count(), 2);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is not finite or is out of range, or the world has 1,024 blades.
    pub fn add_blade(&mut self, blade: LiveBlade) -> Result<BladeId> {
        let index = self.state.blades.add(blade, &self.state.tolerances)?;
        Ok(self.state.blades.id(index))
    }

    /// Removes a blade, once it has [caught up](BladeMut::catch_up). What the tip is still in stays uncut.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_blade(&mut self, id: BladeId) -> Result<()> {
        self.blade_mut(id)?.catch_up();
        self.state.blades.remove(id.0.index);
        Ok(())
    }

    /// A blade to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn blade(&self, id: BladeId) -> Result<BladeRef<'_>> {
        Ok(BladeRef { state: &self.state, index: self.state.blades.resolve(id)? })
    }

    /// A blade to move.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn blade_mut(&mut self, id: BladeId) -> Result<BladeMut<'_>> {
        Ok(BladeMut { index: self.state.blades.resolve(id)?, world: self })
    }

    /// Every blade.
    pub fn blades(&self) -> impl Iterator<Item = BladeRef<'_>> {
        self.state.blades.slots.live().iter().map(|index| BladeRef { state: &self.state, index })
    }
}

/// A view of a live blade, from [`World::blade`].
#[derive(Clone, Copy)]
pub struct BladeRef<'a> {
    state: &'a WorldState,
    index: u32,
}

impl<'a> BladeRef<'a> {
    /// Its handle.
    pub fn id(self) -> BladeId {
        self.state.blades.id(self.index)
    }

    /// Where its tip is in the world, before the moves that wait for the next step.
    pub fn tip(self) -> Vec2 {
        self.state().blade.tip
    }

    /// How many times it has cut a body or a joint.
    pub fn cut_count(self) -> u64 {
        self.state().cut_count
    }

    /// The number that you gave it.
    pub fn user_data(self) -> u64 {
        self.state().blade.user_data
    }

    fn state(self) -> &'a BladeState {
        &self.state.blades.states[self.index as usize]
    }
}

impl fmt::Debug for BladeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BladeRef").field("id", &self.id()).field("tip", &self.tip()).finish_non_exhaustive()
    }
}

/// A live blade to move, from [`World::blade_mut`].
pub struct BladeMut<'a> {
    world: &'a mut World,
    index: u32,
}

impl BladeMut<'_> {
    /// The same blade, to read.
    pub fn as_ref(&self) -> BladeRef<'_> {
        BladeRef { state: &self.world.state, index: self.index }
    }

    /// Has the tip go in a straight line to this point in the world during the next step. Several moves share
    /// the step evenly, so pass on every report of the pointer.
    ///
    /// # Errors
    /// If the point is not finite or is out of range, or 100,000 moves are waiting.
    pub fn move_to(&mut self, tip: Vec2) -> Result<()> {
        let WorldState { blades, tolerances, .. } = &mut self.world.state;
        blades.states[self.index as usize].add_move(tip, tolerances)
    }

    /// Makes the moves that are waiting at once, while all else stands still, as in a game that is paused.
    /// The next step shows the events.
    pub fn catch_up(&mut self) {
        self.world.stages.blades.catch_up(&mut self.world.state, self.index);
    }
}

impl fmt::Debug for BladeMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
