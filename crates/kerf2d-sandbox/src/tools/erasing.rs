//! The eraser.

use kerf2d::{Entity, JointRef, Vec2, World};

use super::{Gesture, Outcome, Pointer, is_loose};
use crate::Result;

pub(super) struct Eraser {
    last: Vec2,
    outcome: Outcome,
}

impl Eraser {
    /// A click takes one thing: a pin if there is one, and otherwise even fixed scenery.
    pub(super) fn new(world: &mut World, pointer: Pointer) -> Result<Self> {
        let mut eraser =
            Self { last: pointer.at, outcome: Outcome::Missed("There is nothing to erase there.") };
        if !eraser.pull_pin(world, pointer)?
            && let Some(entity) = pointer.pick(world, |_| true)?
        {
            eraser.remove(world, entity)?;
        }
        Ok(eraser)
    }

    /// Says whether there was one.
    fn pull_pin(&mut self, world: &mut World, pointer: Pointer) -> Result<bool> {
        let is_here =
            |joint: &JointRef<'_>| joint.anchors().into_iter().any(|anchor| pointer.is_still_at(anchor));
        let Some(id) = world.joints().find(is_here).map(JointRef::id) else { return Ok(false) };
        world.remove_joint(id)?;
        self.outcome = Outcome::Changed;
        Ok(true)
    }

    fn remove(&mut self, world: &mut World, entity: Entity) -> Result {
        world.remove_body(entity)?;
        self.outcome = Outcome::Changed;
        Ok(())
    }
}

impl Gesture for Eraser {
    fn drag(&mut self, world: &mut World, pointer: Pointer) -> Result {
        if pointer.is_still_at(self.last) {
            return Ok(());
        }
        let (from, mut hits) = (std::mem::replace(&mut self.last, pointer.at), Vec::new());
        world.query().only(&|party| is_loose(world, party.entity)).ray_all(from, pointer.at, &mut hits)?;
        let swept: std::collections::BTreeSet<_> = hits.iter().map(|hit| hit.party.entity).collect();
        swept.into_iter().try_for_each(|entity| self.remove(world, entity))?;
        self.pull_pin(world, pointer).map(drop)
    }

    fn release(self: Box<Self>, _: &mut World, _: Pointer) -> Result<Outcome> {
        Ok(self.outcome)
    }
}
