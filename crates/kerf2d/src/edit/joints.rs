//! Adding, changing, moving and removing joints.

use super::pairs::{mark_moved, remove_pair};
use super::waking::wake_joined;
use crate::error::{Error, Result};
use crate::state::{Bodies, Joint, JointDefinition, JointKind, Joints, SoftBodies, WorldState};

pub(crate) fn add_joint(world: &mut WorldState, bodies: [u32; 2], mut joint: Joint) -> Result<u32> {
    if bodies[0] == bodies[1] {
        return Err(Error::Invalid { what: "joint", why: "it needs two different bodies" });
    }
    joint.anchors.iter().try_for_each(|&anchor| world.tolerances.check_point("joint anchor", anchor))?;
    joint
        .grounds
        .iter()
        .try_for_each(|&ground| world.tolerances.check_point("pulley ground point", ground))?;
    joint.check(&world.tolerances)?;
    let [a, b] = bodies.map(|body| world.bodies.motions[body as usize].pose());
    match joint.kind {
        JointKind::Distance => joint.rest = joint.rest.or(Some(joint.anchors[0].distance(joint.anchors[1]))),
        JointKind::Pulley => joint.rest = joint.rest.or(Some(joint.rope_length(joint.anchors))),
        JointKind::Prismatic | JointKind::Wheel => joint.axis = a.rotation.inverse() * joint.axis.normalize(),
        _ => {}
    }
    joint.anchors = [a.to_model(joint.anchors[0]), b.to_model(joint.anchors[1])];
    if joint.kind == JointKind::Gear {
        joint.anchors = bodies.map(|body| world.bodies.motions[body as usize].local_center);
    }
    let reference = a.rotation.inverse() * b.rotation;
    let start_angles = bodies.map(|body| world.bodies.unwrapped_angle(body));
    Ok(insert_joint(world, bodies, JointDefinition { joint, reference, start_angles }))
}

/// Adds a part of a soft body. Its anchors are in model frames.
pub(crate) fn add_inner_joint(world: &mut WorldState, bodies: [u32; 2], joint: Joint) -> u32 {
    let joint = Joint { is_inner: true, collide: true, ..joint };
    insert_joint(world, bodies, JointDefinition::unturned(joint))
}

fn insert_joint(world: &mut WorldState, bodies: [u32; 2], record: JointDefinition) -> u32 {
    let index = world.joints.slots.allocate();
    world.joints.put(&world.bodies, index, bodies, record);
    attach_joint(world, index);
    index
}

/// `edit` sees the joint with its anchors in model frames.
pub(crate) fn edit_joint(world: &mut WorldState, index: u32, edit: impl FnOnce(&mut Joint)) -> Result<()> {
    let mut joint = world.joints.records[index as usize].joint;
    edit(&mut joint);
    joint.check(&world.tolerances)?;
    // Games set a motor in every frame, and that alone must not keep a parked car awake.
    let old = std::mem::replace(&mut world.joints.records[index as usize].joint, joint);
    if old.limits != joint.limits {
        world.joints.drop_turns_outside_limits(index, &world.bodies);
    }
    if old != joint {
        world.joints.rebuild_rows(index);
        wake_joined(world, index);
    }
    Ok(())
}

pub(crate) fn remove_joint(world: &mut WorldState, index: u32) {
    detach_joint(world, index);
    world.joints.breakable.remove(index);
    world.joints.cuttable.remove(index);
    world.joints.rigid.remove(index);
    world.joints.slots.free(index);
}

/// Moves one end of a joint to another body with the same model frame.
pub(crate) fn move_joint(world: &mut WorldState, index: u32, from: u32, to: u32) {
    detach_joint(world, index);
    let bodies = &mut world.joints.rows[index as usize].bodies;
    bodies[usize::from(bodies[1] == from)] = to;
    attach_joint(world, index);
}

fn attach_joint(world: &mut WorldState, index: u32) {
    let bodies @ [a, b] = world.joints.rows[index as usize].bodies;
    // Two sleepers may be joined as a level is built, and sleep on.
    if bodies.iter().any(|&body| world.bodies.awake.contains(body)) {
        wake_joined(world, index);
    }
    mark_springs_dirty(&world.bodies, &world.joints, &mut world.soft_bodies, index);
    world.joints.list(index, &world.bodies);
    let pair = world.pairs.neighbours.between(a, b).next();
    if let Some(pair) = pair.filter(|_| world.joints.forbid_contact(a, b)) {
        wake_joined(world, index);
        remove_pair(world, pair);
    }
}

fn detach_joint(world: &mut WorldState, index: u32) {
    let bodies = world.joints.rows[index as usize].bodies;
    wake_joined(world, index);
    mark_springs_dirty(&world.bodies, &world.joints, &mut world.soft_bodies, index);
    world.joints.neighbours.remove(index, bodies);
    world.joints.active.remove(index);
    bodies.into_iter().for_each(|body| mark_moved(world, body));
}

/// A soft body's inner joints depend on the user's.
fn mark_springs_dirty(bodies: &Bodies, joints: &Joints, soft_bodies: &mut SoftBodies, index: u32) {
    let ends = joints.rows[index as usize].bodies.into_iter().filter(|_| !joints.is_inner(index));
    for slot in ends.filter_map(|body| bodies.soft_slot_of(body)) {
        soft_bodies.data[slot as usize].springs_dirty = true;
    }
}
