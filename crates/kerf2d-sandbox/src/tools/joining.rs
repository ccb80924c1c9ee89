//! The tools that add matter to a body: glue and mend.

use kerf2d::{BodyId, Entity, Party, Shape, Vec2, World};
use kerf2d_render::{DrawList, Pen, WorldPoint, palette};

use super::cutting::is_cuttable;
use super::{Gesture, Outcome, Pointer};
use crate::Result;

/// In pixels.
pub(super) const TROWEL_RADIUS: f32 = 16.0;

struct Glue {
    start: Vec2,
    held: BodyId,
}

fn is_rigid(entity: Entity) -> bool {
    matches!(entity, Entity::Body(_))
}

pub(super) fn glue(world: &World, pointer: Pointer) -> Result<Box<dyn Gesture>> {
    Ok(match pointer.pick(world, is_rigid)? {
        Some(Entity::Body(held)) => Box::new(Glue { start: pointer.at, held }),
        _ => Box::new(Outcome::Missed("There is nothing rigid there.")),
    })
}

impl Gesture for Glue {
    fn release(self: Box<Self>, world: &mut World, pointer: Pointer) -> Result<Outcome> {
        match pointer.pick(world, |entity| is_rigid(entity) && entity != self.held)? {
            Some(Entity::Body(host)) if world.body(self.held).is_ok() => {
                world.glue(host, self.held)?;
                Ok(Outcome::Changed)
            }
            _ => Ok(Outcome::Missed("Let go over another rigid thing.")),
        }
    }

    fn preview(&self, pointer: Pointer, list: &mut DrawList) {
        list.line([self.start, pointer.at].map(WorldPoint), Pen::new(palette::AMBER, 4.0));
        list.dot(WorldPoint(self.start), 5.0, palette::AMBER);
    }
}

struct Trowel {
    last: Vec2,
    body: BodyId,
    outcome: Outcome,
}

/// What cannot be carved is not added to either, since that could not be dug out again.
pub(super) fn mend(world: &mut World, pointer: Pointer) -> Result<Box<dyn Gesture>> {
    let radius = TROWEL_RADIUS * pointer.pixel;
    let can_grow = |party: Party| is_rigid(party.entity) && is_cuttable(world, party.entity);
    let nearest = world.query().only(&can_grow).closest(pointer.at, radius)?;
    let Some(Entity::Body(body)) = nearest.map(|hit| hit.party.entity) else {
        return Ok(Box::new(Outcome::Missed("There is nothing to add to there.")));
    };
    let mut trowel = Trowel { last: pointer.at, body, outcome: Outcome::Missed("That is solid already.") };
    trowel.fill(world, Shape::circle(radius).at(pointer.at))?;
    Ok(Box::new(trowel))
}

impl Trowel {
    /// The body may have broken meanwhile.
    fn fill(&mut self, world: &mut World, shape: Shape) -> Result {
        if world.body(self.body).is_ok() && world.fill(self.body, shape)? > 0.0 {
            self.outcome = Outcome::Changed;
        }
        Ok(())
    }
}

impl Gesture for Trowel {
    fn drag(&mut self, world: &mut World, pointer: Pointer) -> Result {
        if pointer.is_still_at(self.last) {
            return Ok(());
        }
        let from = std::mem::replace(&mut self.last, pointer.at);
        self.fill(world, Shape::capsule(from, pointer.at, TROWEL_RADIUS * pointer.pixel))
    }

    fn release(self: Box<Self>, _: &mut World, _: Pointer) -> Result<Outcome> {
        Ok(self.outcome)
    }
}
