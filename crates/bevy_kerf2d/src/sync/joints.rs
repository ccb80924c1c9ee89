//! Adds, updates and removes joints.

use std::mem;

use bevy_ecs::prelude::*;
use bevy_math::Affine2;
use kerf2d::{JointId, JointMut};

use crate::components::Joint;
use crate::error::{PhysicsError, Result};
use crate::links::{JointLink, Links};
use crate::math::to_engine;
use crate::physics::Physics;

pub(super) fn sync_joint(physics: &mut Physics, world: &World, entity: Entity) -> Result {
    let Some(&new) = world.get::<Joint>(entity) else { return physics.remove_joint(entity) };
    match physics.links.joints.get(&entity).copied() {
        Some(old) if old.joint == new => Ok(()),
        Some(JointLink { id: Some(id), joint: old })
            if new.can_update(&old) && physics.joint(entity).is_some() =>
        {
            update(physics, entity, id, &old, new)
        }
        _ => add(physics, entity, new),
    }
}

/// Adds the idle joints whose bodies are now both there.
pub(super) fn resume_idle(physics: &mut Physics, refusals: &mut Vec<(Entity, PhysicsError)>) {
    for entity in mem::take(&mut physics.links.idle_joints) {
        let Some(&JointLink { id: None, joint }) = physics.links.joints.get(&entity) else { continue };
        if physics.handle(joint.body1).and(physics.handle(joint.body2)).is_err() {
            physics.links.idle_joints.push(entity);
        } else if let Err(cause) = add(physics, entity, joint) {
            refusals.push((entity, cause));
        }
    }
}

/// Adds a joint in place of any that the entity has.
fn add(physics: &mut Physics, entity: Entity, joint: Joint) -> Result {
    let frames = match (physics.frame(joint.body1), physics.frame(joint.body2)) {
        (Ok(frame1), Ok(frame2)) => [frame1, frame2],
        (Err(missing), _) | (_, Err(missing)) => {
            physics.remove_joint(entity)?;
            physics.links.joints.insert(entity, JointLink { id: None, joint });
            physics.links.idle(entity);
            return Err(missing);
        }
    };
    let (body1, body2) = (physics.handle(joint.body1)?, physics.handle(joint.body2)?);
    let id = physics.engine.add_joint(body1, body2, joint.describe(frames).user_data(entity.to_bits()))?;
    if let Err(error) = configure(&mut physics.engine.joint_mut(id)?, None, &joint, frames[0]) {
        physics.engine.remove_joint(id)?;
        return Err(error);
    }
    physics.remove_joint(entity)?;
    physics.links.joints.insert(entity, JointLink { id: Some(id), joint });
    Ok(())
}

fn update(physics: &mut Physics, entity: Entity, id: JointId, old: &Joint, new: Joint) -> Result {
    let frame1 = physics.frame(new.body1)?;
    let mut joint = physics.engine.joint_mut(id)?;
    if let Err(error) = configure(&mut joint, Some(old), &new, frame1) {
        configure(&mut joint, Some(&new), old, frame1)?;
        return Err(error);
    }
    physics.links.joints.insert(entity, JointLink { id: Some(id), joint: new });
    Ok(())
}

fn configure(joint: &mut JointMut, old: Option<&Joint>, new: &Joint, frame1: Affine2) -> Result {
    // The engine tunes a new joint's spring to a soft body, which setting it again would undo.
    if old.is_some_and(|old| old.spring != new.spring) {
        joint.set_spring(new.spring)?;
    }
    joint.set_limits(new.limits)?;
    joint.set_motor(new.motor)?;
    joint.set_breaking_force(new.breaking_force)?;
    joint.set_breaking_torque(new.breaking_torque)?;
    joint.set_cuttable(new.cuttable);
    if let Some(rest) = new.rest {
        joint.set_rest(rest)?;
    }
    if let Some(anchor) =
        new.local_anchor1.filter(|&anchor| old.and_then(|old| old.local_anchor1) != Some(anchor))
    {
        joint.set_target(to_engine(frame1.transform_point2(anchor)))?;
    }
    Ok(())
}

impl Physics {
    fn remove_joint(&mut self, entity: Entity) -> Result {
        // A joint that has just been cut is already gone from the engine.
        let id = self.joint(entity).map(|joint| joint.id());
        self.links.joints.remove(&entity);
        Ok(id.map_or(Ok(()), |id| self.engine.remove_joint(id))?)
    }
}

impl Links {
    /// Notes that a joint is not in the engine, for want of a body.
    pub(super) fn idle(&mut self, entity: Entity) {
        if let Some(link) = self.joints.get_mut(&entity) {
            link.id = None;
            self.idle_joints.push(entity);
        }
    }
}
