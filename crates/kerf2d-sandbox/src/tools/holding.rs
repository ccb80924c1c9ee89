//! The tools that add joints: drag and pin.

use kerf2d::{Entity, Joint, JointId, Motor, Vec2, World};
use kerf2d_render::{DrawList, Pen, WorldPoint, palette};

use super::{Gesture, Outcome, Pointer, is_loose};
use crate::Result;

/// The most that the hand speeds anything up by, in pixels a second squared.
const STRENGTH: f32 = 30_000.0;
/// How hard the hand resists the turning of a soft body, in pixels a second squared, at an arm of the body's size.
/// One that is held off its centre would otherwise whirl, and stretch as it does.
const TWIST_FRICTION: f32 = 80.0;
const NOTHING_LOOSE: Outcome = Outcome::Missed("There is nothing loose there.");

struct Grip(JointId);

pub(super) fn grab(world: &mut World, pointer: Pointer) -> Result<Box<dyn Gesture>> {
    let drag = |mass: f32| Joint::drag(pointer.at, mass * STRENGTH * pointer.pixel);
    let (held, joint) = match pointer.pick(world, |entity| is_loose(world, entity))? {
        Some(held @ Entity::Body(id)) => (held, drag(world.body(id)?.mass())),
        Some(held @ Entity::SoftBody(id)) => {
            let soft = world.soft_body(id)?;
            let torque = soft.mass() * TWIST_FRICTION * pointer.pixel * soft.bounds().size().max_element();
            (held, drag(soft.mass()).motor(Motor::new(0.0, torque)))
        }
        _ => return Ok(Box::new(NOTHING_LOOSE)),
    };
    Ok(Box::new(Grip(world.add_joint(Entity::Ground, held, joint)?)))
}

/// What is held may be removed meanwhile, by a scene's action. Then the hand is just empty.
impl Gesture for Grip {
    fn drag(&mut self, world: &mut World, pointer: Pointer) -> Result {
        Ok(world.joint_mut(self.0).map_or(Ok(()), |mut joint| joint.set_target(pointer.at))?)
    }

    fn release(self: Box<Self>, world: &mut World, _: Pointer) -> Result<Outcome> {
        if world.joint(self.0).is_ok() {
            world.remove_joint(self.0)?;
        }
        Ok(Outcome::Changed)
    }
}

/// A click pins a thing to the background. A drag ties it to where the pointer is let go.
struct Pin {
    start: Vec2,
    held: Entity,
    /// `start` on a rigid body, which may move on while the string is drawn out.
    on_body: Vec2,
}

pub(super) fn pin(world: &World, pointer: Pointer) -> Result<Box<dyn Gesture>> {
    let held = loose_or_ground(world, pointer)?;
    let on_body = match held {
        Entity::Body(id) => world.body(id)?.pose().to_model(pointer.at),
        _ => pointer.at,
    };
    let held = match held {
        Entity::SoftBody(id) => world.soft_body(id)?.nearest_node(pointer.at).id().into(),
        other => other,
    };
    Ok(Box::new(Pin { start: pointer.at, held, on_body }))
}

fn loose_or_ground(world: &World, pointer: Pointer) -> Result<Entity> {
    Ok(pointer.pick(world, |entity| is_loose(world, entity))?.unwrap_or(Entity::Ground))
}

impl Gesture for Pin {
    fn release(self: Box<Self>, world: &mut World, pointer: Pointer) -> Result<Outcome> {
        let (anchor, whole) = match self.held {
            Entity::Body(id) => (world.body(id)?.pose().to_world(self.on_body), self.held),
            Entity::Node(id) => world.node(id).map(|node| (node.position(), node.soft_body().id().into()))?,
            _ => (self.start, self.held),
        };
        let (other, joint) = if pointer.is_still_at(self.start) {
            (Entity::Ground, Joint::revolute(anchor))
        } else {
            let string =
                Joint::distance(pointer.at, anchor).limits(0.0, anchor.distance(pointer.at)).cuttable(true);
            (
                Some(loose_or_ground(world, pointer)?)
                    .filter(|&other| other != whole)
                    .unwrap_or(Entity::Ground),
                string,
            )
        };
        if other == self.held {
            return Ok(NOTHING_LOOSE);
        }
        world.add_joint(other, self.held, joint.collide(true))?;
        Ok(Outcome::Changed)
    }

    fn preview(&self, pointer: Pointer, list: &mut DrawList) {
        list.line([self.start, pointer.at].map(WorldPoint), Pen::new(palette::INK.faded(0.5), 1.5));
        list.dot(WorldPoint(self.start), 3.5, palette::INK);
    }
}
