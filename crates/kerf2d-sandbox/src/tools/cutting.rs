//! The tools that cut: slice, shatter and carve.

use kerf2d::{BladeId, Carving, Cut, Entity, LiveBlade, Shape, Vec2, World};
use kerf2d_scene::Playback;

use super::{Gesture, Outcome, Pointer};
use crate::Result;

const SHARDS: usize = 16;
/// How fast pieces move apart, in pixels a second.
const PARTING: f32 = 60.0;
const SCATTER: f32 = 70.0;
/// In pixels.
pub(super) const GOUGE_RADIUS: f32 = 24.0;

pub(super) fn is_cuttable(world: &World, entity: Entity) -> bool {
    match entity {
        Entity::Body(id) => world.body(id).is_ok_and(|body| body.is_cuttable()),
        Entity::SoftBody(id) => world.soft_body(id).is_ok_and(|body| body.is_cuttable()),
        _ => false,
    }
}

/// A live blade whose tip is the pointer.
pub(super) struct Blade(BladeId);

impl Blade {
    pub(super) fn new(world: &mut World, pointer: Pointer) -> Result<Self> {
        Ok(Self(world.add_blade(LiveBlade::new(pointer.at).parting_speed(PARTING * pointer.pixel))?))
    }
}

impl Gesture for Blade {
    fn drag(&mut self, world: &mut World, pointer: Pointer) -> Result {
        Ok(world.blade_mut(self.0)?.move_to(pointer.at)?)
    }

    fn catch_up(&mut self, world: &mut World) -> Result {
        world.blade_mut(self.0)?.catch_up();
        Ok(())
    }

    fn release(mut self: Box<Self>, world: &mut World, _: Pointer) -> Result<Outcome> {
        self.catch_up(world)?;
        let cut_count = world.blade(self.0)?.cut_count();
        world.remove_blade(self.0)?;
        Ok(match cut_count {
            0 => Outcome::Missed("A blade has to go in at one side and out at another."),
            _ => Outcome::Changed,
        })
    }
}

pub(super) fn shatter(playback: &mut Playback, pointer: Pointer) -> Result<Outcome> {
    let (seed, world) = (playback.steps_taken().into(), playback.world_mut());
    let Some(entity) = pointer.pick(world, |entity| is_cuttable(world, entity))? else {
        return Ok(Outcome::Missed("There is nothing brittle there."));
    };
    let cut = world.shatter_entity(entity, pointer.at, SHARDS, seed)?;
    scatter(world, &cut, |center| (center - pointer.at).normalize_or_zero() * SCATTER * pointer.pixel)?;
    Ok(Outcome::Changed)
}

/// The engine leaves pieces where they were. `kick` gives a change of velocity for a centre of mass.
fn scatter(world: &mut World, cut: &Cut, kick: impl Fn(Vec2) -> Vec2) -> Result {
    for &piece in &cut.pieces {
        match piece {
            Entity::Body(id) => {
                let impulse = world.body(id).map(|body| kick(body.center()) * body.mass())?;
                world.body_mut(id)?.apply_impulse(impulse)?;
            }
            Entity::SoftBody(id) => {
                let impulse = world.soft_body(id).map(|body| kick(body.center()) * body.mass())?;
                world.soft_body_mut(id)?.apply_impulse(impulse)?;
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) struct Gouge {
    last: Vec2,
    outcome: Outcome,
}

impl Gouge {
    pub(super) fn new(world: &mut World, pointer: Pointer) -> Result<Self> {
        let mut gouge =
            Self { last: pointer.at, outcome: Outcome::Missed("There is nothing to carve there.") };
        gouge.carve(world, Shape::circle(GOUGE_RADIUS * pointer.pixel).at(pointer.at)).map(|()| gouge)
    }

    fn carve(&mut self, world: &mut World, shape: Shape) -> Result {
        if !world.carve(Carving::new(shape).soft(true))?.is_empty() {
            self.outcome = Outcome::Changed;
        }
        Ok(())
    }
}

impl Gesture for Gouge {
    fn drag(&mut self, world: &mut World, pointer: Pointer) -> Result {
        if pointer.is_still_at(self.last) {
            return Ok(());
        }
        let from = std::mem::replace(&mut self.last, pointer.at);
        self.carve(world, Shape::capsule(from, pointer.at, GOUGE_RADIUS * pointer.pixel))
    }

    fn release(self: Box<Self>, _: &mut World, _: Pointer) -> Result<Outcome> {
        Ok(self.outcome)
    }
}
