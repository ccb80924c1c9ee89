//! Removes the joints that bear more than their breaking force or torque.

use crate::edit::remove_joint;
use crate::state::{Event, WorldState};

pub(crate) fn break_joints(world: &mut WorldState) {
    let is_overloaded = |&index: &u32| {
        let (joint, (force, torque)) =
            (&world.joints.records[index as usize].joint, world.joints.reaction(index, &world.bodies));
        joint.breaking_force.is_some_and(|most| force.length() > most)
            || joint.breaking_torque.is_some_and(|most| torque.abs() > most)
    };
    let active = world.joints.breakable.iter().filter(|&index| world.joints.active.contains(index));
    for index in active.filter(is_overloaded).collect::<Vec<_>>() {
        let entities = world.joints.rows[index as usize].bodies.map(|body| world.bodies.entity(body));
        let user_data = world.joints.records[index as usize].joint.user_data;
        world.events.push(Event::JointBroke { joint: world.joints.id(index), entities, user_data });
        remove_joint(world, index);
    }
}
