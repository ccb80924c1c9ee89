//! The joints inside a soft body, and the user's joints to it.
//!
//! Inner joints follow from the mesh, the pins, the user's joints and the step. When any of those changes,
//! they are all made anew before the next step.

use glam::Vec2;

use super::attachment::{attachment_stiffness, has_attachment, turns_freely};
use super::springs::SpringTuner;
use crate::edit::{add_inner_joint, add_joint, edit_config, edit_joint, fit_proxy_body, remove_joint};
use crate::error::Result;
use crate::math::{max, min};
use crate::state::{Joint, JointKind, SoftBodyData, Spring, SpringEdge, WorldState};
use crate::store::{AtomicF32, SharedSort};

/// Adds a joint. One to a proxy body goes to the node that is nearest to its anchor, or for a gear, to its
/// centre.
pub(crate) fn add_user_joint(world: &mut WorldState, bodies: [u32; 2], mut joint: Joint) -> Result<u32> {
    let holder = |side: usize| match world.soft_bodies.of_proxy_body(bodies[side], &world.bodies) {
        Some(soft) if joint.kind == JointKind::Gear => {
            let centers = soft.nodes.iter().map(|&node| world.bodies.motions[node as usize].center);
            soft.nearest_node(centers.sum::<Vec2>() / soft.nodes.len() as f32, &world.bodies)
        }
        Some(soft) => soft.nearest_node(joint.anchors[side], &world.bodies),
        None => bodies[side],
    };
    let ends = [holder(0), holder(1)];
    // A drag's spring is meant for the whole mass, and the solver would tune it to one node's.
    let dragged =
        world.soft_bodies.of_proxy_body(bodies[1], &world.bodies).filter(|_| joint.kind == JointKind::Drive);
    if let Some((soft, spring)) = dragged.zip(joint.spring) {
        spring.check()?;
        let mass: f32 = soft.nodes.iter().map(|&node| world.bodies.node_mass(node)).sum();
        let gain = (mass / world.bodies.node_mass(ends[1])).sqrt();
        joint.spring = Some(Spring::new(min(spring.hertz * gain, 1e12), min(spring.damping * gain, 1e6)));
    }
    add_joint(world, ends, joint)
}

/// Edits the motor, spring or limits of one of the user's joints, on which an attachment frame may depend.
pub(crate) fn edit_joint_options(
    world: &mut WorldState,
    index: u32,
    edit: impl FnOnce(&mut Joint),
) -> Result<()> {
    let was_free = turns_freely(&world.joints.records[index as usize].joint);
    edit_joint(world, index, edit)?;
    if was_free != turns_freely(&world.joints.records[index as usize].joint) {
        for body in world.joints.rows[index as usize].bodies {
            if let Some(slot) = world.bodies.soft_slot_of(body) {
                world.soft_bodies.data[slot as usize].springs_dirty = true;
            }
        }
    }
    Ok(())
}

/// Catches up with the edits since the latest step.
pub(crate) fn prepare_soft_bodies(world: &mut WorldState) {
    for slot in 0..world.soft_bodies.data.len() as u32 {
        let SoftBodyData { proxy_body, springs_dirty, tuned_dt, .. } = world.soft_bodies.data[slot as usize];
        let is_out_of_tune = !(0.5 * tuned_dt..1.25 * tuned_dt).contains(&world.dt);
        if springs_dirty || is_out_of_tune && world.bodies.awake.contains(proxy_body) {
            build_springs(world, slot);
        }
        let soft = &world.soft_bodies.data[slot as usize];
        if soft.is_skinned() && soft.bvh.dt != world.dt && world.bodies.awake.contains(soft.proxy_body) {
            fit_proxy_body(world, slot);
        }
    }
}

/// Makes the inner joints of a world that was loaded without them.
#[cfg(feature = "serde")]
pub(crate) fn build_all_springs(world: &mut WorldState) {
    world.soft_bodies.slots.live().clone().iter().for_each(|slot| build_springs(world, slot));
}

pub(super) fn build_springs(world: &mut WorldState, slot: u32) {
    world.soft_bodies.list_joined(slot, &world.joints);
    let soft = std::mem::take(&mut world.soft_bodies.data[slot as usize]);
    let loads = clear_springs(world, &soft);
    let tuner = SpringTuner::new(&soft, world);
    for spring_edge in soft.mesh.spring_edges() {
        let (ends, rest) = (soft.bodies_at(spring_edge.ends), soft.natural_length(spring_edge));
        let joint = Joint::distance(Vec2::ZERO, Vec2::ZERO).rest(rest);
        // An attachment frame pulls along the spring too, and must not make the material stiffer there.
        let share = 1.0
            - max(
                attachment_stiffness(&world.joints, &world.tolerances, ends[0]),
                attachment_stiffness(&world.joints, &world.tolerances, ends[1]),
            );
        let spring = tuner.spring(&SpringEdge { stiffness: share * spring_edge.stiffness, ..*spring_edge });
        let joint = add_inner_joint(world, ends, joint.spring(spring));
        if let Ok(old) = loads.binary_search_by_key(&ends, |load| load.0) {
            world.joints.rows[joint as usize].list[0].last_force.clone_from(&loads[old].1);
        }
    }
    (0..)
        .zip(&soft.nodes)
        .for_each(|(place, &node)| add_attachment_springs(world, &soft, &tuner, place, node));
    world.soft_bodies.data[slot as usize] = SoftBodyData { springs_dirty: false, tuned_dt: world.dt, ..soft };
}

/// Removes the inner joints. Returns the force and the energy of each spring, by its bodies.
fn clear_springs(world: &mut WorldState, soft: &SoftBodyData) -> Vec<([u32; 2], [AtomicF32; 2])> {
    let mut loads = Vec::new();
    for &node in &soft.nodes {
        for joint in world.joints.neighbours.sorted_edges(node) {
            let (joint_rows, record) =
                (&world.joints.rows[joint as usize], &world.joints.records[joint as usize]);
            if record.joint.is_inner {
                let is_spring = record.joint.kind == JointKind::Distance;
                loads.extend(is_spring.then(|| (joint_rows.bodies, joint_rows.list[0].last_force.clone())));
                remove_joint(world, joint);
            }
        }
    }
    loads.shared_sort_by_key(|load| load.0);
    loads
}

fn add_attachment_springs(
    world: &mut WorldState,
    soft: &SoftBodyData,
    tuner: &SpringTuner,
    place: u32,
    node: u32,
) {
    let mut arms = Vec::new();
    if has_attachment(&world.joints, node) {
        for spring_edge in soft.mesh.spring_edges().filter(|spring_edge| spring_edge.ends.contains(&place)) {
            let other = spring_edge.ends[usize::from(spring_edge.ends[0] == place)] as usize;
            arms.push((soft.nodes[other], soft.rests[other] - soft.rests[place as usize], *spring_edge));
        }
    }
    let spread: f32 = arms.iter().map(|(_, arm, _)| arm.length_squared()).sum();
    let gyration = (!arms.is_empty()).then(|| (spread / arms.len() as f32).sqrt());
    if gyration != world.bodies.configs[node as usize].gyration {
        let is_locked = soft.material.has_skin && gyration.is_none();
        edit_config(world, node, |config| {
            (config.gyration, config.is_rotation_locked) = (gyration, is_locked)
        });
    }

    let stiffness = attachment_stiffness(&world.joints, &world.tolerances, node);
    // The frame is turned as the neighbours now are, on the whole.
    let pose = world.bodies.motions[node as usize].pose();
    let local_position = |other: u32| pose.to_model(world.bodies.motions[other as usize].center);
    let turns = arms.iter().map(|&(other, arm, _)| {
        Vec2::new(arm.dot(local_position(other)), arm.perp_dot(local_position(other)))
    });
    let turn = turns.sum::<Vec2>().normalize_or(Vec2::X);
    // Rest coordinates no longer say where the neighbours of a dented node belong.
    let is_dented = arms.iter().any(|(.., spring_edge)| spring_edge.has_yielded());
    let anchor = |&(other, arm, spring_edge): &(u32, Vec2, SpringEdge)| match is_dented {
        true => local_position(other).normalize_or(Vec2::X) * soft.natural_length(&spring_edge),
        false => turn.rotate(arm),
    };
    let anchors: Vec<_> = arms.iter().map(anchor).collect();
    for ((other, _, spring_edge), anchor) in arms.into_iter().zip(anchors) {
        let turning = world.bodies.motions[node as usize].inverse_inertia * anchor.length_squared();
        let spring = tuner.attachment_spring(
            &SpringEdge { stiffness: stiffness * spring_edge.stiffness, ..spring_edge },
            turning,
        );
        let joint = Joint::drive(Vec2::ZERO, Vec2::ZERO, 1e30, 0.0).spring(spring);
        add_inner_joint(world, [node, other], Joint { anchors: [anchor, Vec2::ZERO], ..joint });
    }
}
