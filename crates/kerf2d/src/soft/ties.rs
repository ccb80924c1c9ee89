//! The joints inside a soft body, and the user's joints to it.
//!
//! Inner joints follow from the mesh, the pins, the user's joints and the step. When any of those changes, they
//! are all made anew before the next step.

use glam::Vec2;

use super::springs::Tuner;
use crate::edit::{add_inner_joint, add_joint, edit_joint, edit_traits, fit_shell, remove_joint};
use crate::error::Result;
use crate::math::{max, min};
use crate::state::{Fibre, Joint, JointKind, Joints, Spring, Tissue, WorldState};
use crate::store::Shared;
use crate::tolerances::Tolerances;

/// A node is a point, and a motor or a weld on it would turn nothing. So a node with a joint that can
/// twist becomes a *grip*: a small rigid frame, with a spring to each neighbour's place in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    /// It passes on no torque, and only has to follow them. A firm one would stiffen the material.
    Idle,
    Firm,
}

impl Grip {
    /// How stiffly it holds each neighbour, as a share of the spring between them.
    fn stiffness(self) -> f32 {
        if self == Self::Idle { 0.05 } else { 0.5 }
    }
}

/// Whether a joint lets both its bodies turn as they please about its anchors.
fn turns_freely(joint: &Joint) -> bool {
    joint.kind == JointKind::Revolute
        && joint.motor.is_none()
        && joint.limits.is_none()
        && joint.spring.is_none()
}

/// Adds a joint. One to a shell goes to the node that is nearest to its anchor, or for a gear, to its centre.
pub(crate) fn add_user_joint(world: &mut WorldState, bodies: [u32; 2], mut joint: Joint) -> Result<u32> {
    let holder = |side: usize| match world.tissues.of_shell(bodies[side], &world.bodies) {
        Some(tissue) if joint.kind == JointKind::Gear => {
            let centers = tissue.nodes.iter().map(|&node| world.bodies.motions[node as usize].center);
            tissue.nearest_node(centers.sum::<Vec2>() / tissue.nodes.len() as f32, &world.bodies)
        }
        Some(tissue) => tissue.nearest_node(joint.anchors[side], &world.bodies),
        None => bodies[side],
    };
    let ends = [holder(0), holder(1)];
    // A drag's spring is meant for the whole mass, and the solver would tune it to one node's.
    let dragged = world.tissues.of_shell(bodies[1], &world.bodies).filter(|_| joint.kind == JointKind::Drive);
    if let Some((tissue, spring)) = dragged.zip(joint.spring) {
        spring.check()?;
        let mass: f32 = tissue.nodes.iter().map(|&node| world.bodies.node_mass(node)).sum();
        let gain = (mass / world.bodies.node_mass(ends[1])).sqrt();
        joint.spring = Some(Spring::new(min(spring.hertz * gain, 1e12), min(spring.damping * gain, 1e6)));
    }
    add_joint(world, ends, joint)
}

/// Catches up with the edits since the latest step.
pub(crate) fn prepare_soft_bodies(world: &mut WorldState) {
    for slot in 0..world.tissues.tissues.len() as u32 {
        let Tissue { shell, is_untied, tied_dt, .. } = world.tissues.tissues[slot as usize];
        let is_out_of_tune = !(0.5 * tied_dt..1.25 * tied_dt).contains(&world.dt);
        if is_untied || is_out_of_tune && world.bodies.awake.contains(shell) {
            build_springs(world, slot);
        }
        let tissue = &world.tissues.tissues[slot as usize];
        if tissue.has_hull() && tissue.hull.dt != world.dt && world.bodies.awake.contains(tissue.shell) {
            fit_shell(world, slot);
        }
    }
}

/// Makes the inner joints of a world that was loaded without them.
#[cfg(feature = "serde")]
pub(crate) fn build_all_springs(world: &mut WorldState) {
    world.tissues.slots.live().clone().iter().for_each(|slot| build_springs(world, slot));
}

pub(super) fn build_springs(world: &mut WorldState, slot: u32) {
    world.tissues.list_joined(slot, &world.joints);
    let tissue = std::mem::take(&mut world.tissues.tissues[slot as usize]);
    let loads = clear_springs(world, &tissue);
    let tuner = Tuner::new(&tissue, world);
    for fibre in tissue.mesh.fibres() {
        let (ends, rest) = (tissue.bodies_at(fibre.ends), tissue.natural_length(fibre));
        let joint = Joint::distance(Vec2::ZERO, Vec2::ZERO).rest(rest);
        // A grip pulls along the spring too, and must not make the material stiffer there.
        let share = 1.0
            - max(
                grip_stiffness(&world.joints, &world.tolerances, ends[0]),
                grip_stiffness(&world.joints, &world.tolerances, ends[1]),
            );
        let spring = tuner.spring(&Fibre { stiffness: share * fibre.stiffness, ..*fibre });
        let joint = add_inner_joint(world, ends, joint.spring(spring));
        if let Ok(old) = loads.binary_search_by_key(&ends, |load| load.0) {
            world.joints.linkages[joint as usize].links[0].last_force.clone_from(&loads[old].1);
        }
    }
    (0..).zip(&tissue.nodes).for_each(|(place, &node)| add_grip_springs(world, &tissue, &tuner, place, node));
    world.tissues.tissues[slot as usize] = Tissue { is_untied: false, tied_dt: world.dt, ..tissue };
}

/// Removes the inner joints. Returns the force and the energy of each spring, by its bodies.
fn clear_springs(world: &mut WorldState, tissue: &Tissue) -> Vec<([u32; 2], [Shared; 2])> {
    let mut loads = Vec::new();
    for &node in &tissue.nodes {
        for joint in world.joints.neighbours.sorted_ties(node) {
            let (linkage, record) =
                (&world.joints.linkages[joint as usize], &world.joints.records[joint as usize]);
            if record.joint.is_inner {
                let is_spring = record.joint.kind == JointKind::Distance;
                loads.extend(is_spring.then(|| (linkage.bodies, linkage.links[0].last_force.clone())));
                remove_joint(world, joint);
            }
        }
    }
    loads.sort_by_key(|load| load.0);
    loads
}

fn add_grip_springs(world: &mut WorldState, tissue: &Tissue, tuner: &Tuner, place: u32, node: u32) {
    let mut arms = Vec::new();
    if is_grip(&world.joints, node) {
        for fibre in tissue.mesh.fibres().filter(|fibre| fibre.ends.contains(&place)) {
            let other = fibre.ends[usize::from(fibre.ends[0] == place)] as usize;
            arms.push((tissue.nodes[other], tissue.rests[other] - tissue.rests[place as usize], *fibre));
        }
    }
    let spread: f32 = arms.iter().map(|(_, arm, _)| arm.length_squared()).sum();
    let gyration = (!arms.is_empty()).then(|| (spread / arms.len() as f32).sqrt());
    if gyration != world.bodies.traits[node as usize].gyration {
        let is_locked = tissue.flesh.has_skin && gyration.is_none();
        edit_traits(world, node, |traits| {
            (traits.gyration, traits.is_rotation_locked) = (gyration, is_locked)
        });
    }

    let stiffness = grip_stiffness(&world.joints, &world.tolerances, node);
    // The frame is turned as the neighbours now are, on the whole.
    let pose = world.bodies.motions[node as usize].pose();
    let seen = |other: u32| pose.to_model(world.bodies.motions[other as usize].center);
    let turns =
        arms.iter().map(|&(other, arm, _)| Vec2::new(arm.dot(seen(other)), arm.perp_dot(seen(other))));
    let turn = turns.sum::<Vec2>().normalize_or(Vec2::X);
    // Rest coordinates no longer say where the neighbours of a dented node belong.
    let is_dented = arms.iter().any(|(.., fibre)| fibre.has_yielded());
    let anchor = |&(other, arm, fibre): &(u32, Vec2, Fibre)| match is_dented {
        true => seen(other).normalize_or(Vec2::X) * tissue.natural_length(&fibre),
        false => turn.rotate(arm),
    };
    let anchors: Vec<_> = arms.iter().map(anchor).collect();
    for ((other, _, fibre), anchor) in arms.into_iter().zip(anchors) {
        let turning = world.bodies.motions[node as usize].inverse_inertia * anchor.length_squared();
        let spring = tuner.grip_spring(&Fibre { stiffness: stiffness * fibre.stiffness, ..fibre }, turning);
        let joint = Joint::drive(Vec2::ZERO, Vec2::ZERO, 1e30, 0.0).spring(spring);
        add_inner_joint(world, [node, other], Joint { anchors: [anchor, Vec2::ZERO], ..joint });
    }
}

/// It is zero for a node that is no grip.
fn grip_stiffness(joints: &Joints, tolerances: &Tolerances, node: u32) -> f32 {
    grip_of(joints, tolerances, node).map_or(0.0, Grip::stiffness)
}

pub(super) fn grip_of(joints: &Joints, tolerances: &Tolerances, node: u32) -> Option<Grip> {
    let is_idle = |joint: u32| {
        turns_freely(&joints.records[joint as usize].joint)
            && joints.anchor_on(joint, node).length() < tolerances.slop
    };
    is_grip(joints, node)
        .then(|| if outer_joints(joints, node).all(is_idle) { Grip::Idle } else { Grip::Firm })
}

/// Edits the motor, spring or limits of one of the user's joints, on which a grip may depend.
pub(crate) fn edit_joint_options(
    world: &mut WorldState,
    index: u32,
    edit: impl FnOnce(&mut Joint),
) -> Result<()> {
    let was_free = turns_freely(&world.joints.records[index as usize].joint);
    edit_joint(world, index, edit)?;
    if was_free != turns_freely(&world.joints.records[index as usize].joint) {
        for body in world.joints.linkages[index as usize].bodies {
            if let Some(slot) = world.bodies.tissue_of(body) {
                world.tissues.tissues[slot as usize].is_untied = true;
            }
        }
    }
    Ok(())
}

fn is_grip(joints: &Joints, node: u32) -> bool {
    let twists = |joint: u32| match joints.records[joint as usize].joint {
        Joint { kind: JointKind::Distance | JointKind::Pulley, .. } => false,
        Joint { kind: JointKind::Drive, strength, motor, .. } => strength[1] > 0.0 || motor.is_some(),
        _ => true,
    };
    outer_joints(joints, node).any(twists)
}

/// The user's joints to a node.
pub(super) fn outer_joints(joints: &Joints, node: u32) -> impl Iterator<Item = u32> + '_ {
    joints.neighbours.of(node).iter().map(|near| near.tie).filter(|&joint| !joints.is_inner(joint))
}
