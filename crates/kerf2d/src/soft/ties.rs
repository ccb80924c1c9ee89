//! The joints inside a soft body, and the user's joints to it.
//!
//! Inner joints follow from the mesh, the pins, the user's joints and the step. When any of those changes, they
//! are all made anew before the next step.

use glam::Vec2;

use super::springs::Tuner;
use crate::dynamics::{Dynamics, Fibre, Joint, JointKind, Spring, Tissue};
use crate::error::Result;
use crate::math::{max, min};
use crate::store::Shared;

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

impl Dynamics {
    /// Adds a joint. One to a shell goes to the node that is nearest to its anchor, or for a gear, to its centre.
    pub(crate) fn join(&mut self, bodies: [u32; 2], mut joint: Joint) -> Result<u32> {
        let holder = |side: usize| match self.tissues.of_shell(bodies[side], &self.bodies) {
            Some(tissue) if joint.kind == JointKind::Gear => {
                let centers = tissue.nodes.iter().map(|&node| self.bodies.motions[node as usize].center);
                tissue.nearest_node(centers.sum::<Vec2>() / tissue.nodes.len() as f32, &self.bodies)
            }
            Some(tissue) => tissue.nearest_node(joint.anchors[side], &self.bodies),
            None => bodies[side],
        };
        let ends = [holder(0), holder(1)];
        // A drag's spring is meant for the whole mass, and the solver would tune it to one node's.
        let dragged =
            self.tissues.of_shell(bodies[1], &self.bodies).filter(|_| joint.kind == JointKind::Drive);
        if let Some((tissue, spring)) = dragged.zip(joint.spring) {
            spring.check()?;
            let mass: f32 = tissue.nodes.iter().map(|&node| self.bodies.node_mass(node)).sum();
            let gain = (mass / self.bodies.node_mass(ends[1])).sqrt();
            joint.spring = Some(Spring::new(min(spring.hertz * gain, 1e12), min(spring.damping * gain, 1e6)));
        }
        self.add_joint(ends, joint)
    }

    /// Catches up with the edits since the latest step.
    pub(crate) fn prepare_soft_bodies(&mut self) {
        for slot in 0..self.tissues.tissues.len() as u32 {
            let Tissue { shell, is_untied, tied_dt, .. } = self.tissues.tissues[slot as usize];
            let is_out_of_tune = !(0.5 * tied_dt..1.25 * tied_dt).contains(&self.dt);
            if is_untied || is_out_of_tune && self.bodies.awake.contains(shell) {
                self.tie(slot);
            }
            let tissue = &self.tissues.tissues[slot as usize];
            if tissue.has_hull() && tissue.hull.dt != self.dt && self.bodies.awake.contains(tissue.shell) {
                self.fit_shell(slot);
            }
        }
    }

    /// Makes the inner joints of a world that was loaded without them.
    #[cfg(feature = "serde")]
    pub(crate) fn tie_soft_bodies(&mut self) {
        self.tissues.slots.live().clone().iter().for_each(|slot| self.tie(slot));
    }

    pub(super) fn tie(&mut self, slot: u32) {
        self.tissues.list_joined(slot, &self.joints);
        let tissue = std::mem::take(&mut self.tissues.tissues[slot as usize]);
        let loads = self.untie(&tissue);
        let tuner = Tuner::new(&tissue, self);
        for fibre in tissue.mesh.fibres() {
            let (ends, rest) = (tissue.bodies_at(fibre.ends), tissue.natural_length(fibre));
            let joint = Joint::distance(Vec2::ZERO, Vec2::ZERO).rest(rest);
            // A grip pulls along the spring too, and must not make the material stiffer there.
            let share = 1.0 - max(self.grip_stiffness(ends[0]), self.grip_stiffness(ends[1]));
            let spring = tuner.spring(&Fibre { stiffness: share * fibre.stiffness, ..*fibre });
            let joint = self.add_inner_joint(ends, joint.spring(spring));
            if let Ok(old) = loads.binary_search_by_key(&ends, |load| load.0) {
                self.joints.linkages[joint as usize].links[0].last_force.clone_from(&loads[old].1);
            }
        }
        (0..).zip(&tissue.nodes).for_each(|(place, &node)| self.grip(&tissue, &tuner, place, node));
        self.tissues.tissues[slot as usize] = Tissue { is_untied: false, tied_dt: self.dt, ..tissue };
    }

    /// Removes the inner joints. Returns the force and the energy of each spring, by its bodies.
    fn untie(&mut self, tissue: &Tissue) -> Vec<([u32; 2], [Shared; 2])> {
        let mut loads = Vec::new();
        for &node in &tissue.nodes {
            for joint in self.joints.neighbours.sorted_ties(node) {
                let (linkage, record) =
                    (&self.joints.linkages[joint as usize], &self.joints.records[joint as usize]);
                if record.joint.is_inner {
                    let is_spring = record.joint.kind == JointKind::Distance;
                    loads.extend(is_spring.then(|| (linkage.bodies, linkage.links[0].last_force.clone())));
                    self.remove_joint(joint);
                }
            }
        }
        loads.sort_by_key(|load| load.0);
        loads
    }

    fn grip(&mut self, tissue: &Tissue, tuner: &Tuner, place: u32, node: u32) {
        let mut arms = Vec::new();
        if self.is_grip(node) {
            for fibre in tissue.mesh.fibres().filter(|fibre| fibre.ends.contains(&place)) {
                let other = fibre.ends[usize::from(fibre.ends[0] == place)] as usize;
                arms.push((tissue.nodes[other], tissue.rests[other] - tissue.rests[place as usize], *fibre));
            }
        }
        let spread: f32 = arms.iter().map(|(_, arm, _)| arm.length_squared()).sum();
        let gyration = (!arms.is_empty()).then(|| (spread / arms.len() as f32).sqrt());
        if gyration != self.bodies.traits[node as usize].gyration {
            let is_locked = tissue.flesh.has_skin && gyration.is_none();
            self.edit_traits(node, |traits| {
                (traits.gyration, traits.is_rotation_locked) = (gyration, is_locked)
            });
        }

        let stiffness = self.grip_stiffness(node);
        // The frame is turned as the neighbours now are, on the whole.
        let pose = self.bodies.motions[node as usize].pose();
        let seen = |other: u32| pose.to_model(self.bodies.motions[other as usize].center);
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
            let turning = self.bodies.motions[node as usize].inverse_inertia * anchor.length_squared();
            let spring =
                tuner.grip_spring(&Fibre { stiffness: stiffness * fibre.stiffness, ..fibre }, turning);
            let joint = Joint::drive(Vec2::ZERO, Vec2::ZERO, 1e30, 0.0).spring(spring);
            self.add_inner_joint([node, other], Joint { anchors: [anchor, Vec2::ZERO], ..joint });
        }
    }

    /// It is zero for a node that is no grip.
    fn grip_stiffness(&self, node: u32) -> f32 {
        self.grip_of(node).map_or(0.0, Grip::stiffness)
    }

    pub(super) fn grip_of(&self, node: u32) -> Option<Grip> {
        let is_idle = |joint: u32| {
            turns_freely(&self.joints.records[joint as usize].joint)
                && self.joints.anchor_on(joint, node).length() < self.tolerances.slop
        };
        self.is_grip(node).then(|| if self.outer_joints(node).all(is_idle) { Grip::Idle } else { Grip::Firm })
    }

    /// Edits the motor, spring or limits of one of the user's joints, on which a grip may depend.
    pub(crate) fn edit_joint_options(&mut self, index: u32, edit: impl FnOnce(&mut Joint)) -> Result<()> {
        let was_free = turns_freely(&self.joints.records[index as usize].joint);
        self.edit_joint(index, edit)?;
        if was_free != turns_freely(&self.joints.records[index as usize].joint) {
            for body in self.joints.linkages[index as usize].bodies {
                if let Some(slot) = self.bodies.tissue_of(body) {
                    self.tissues.tissues[slot as usize].is_untied = true;
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_grip(&self, node: u32) -> bool {
        let twists = |joint: u32| match self.joints.records[joint as usize].joint {
            Joint { kind: JointKind::Distance | JointKind::Pulley, .. } => false,
            Joint { kind: JointKind::Drive, strength, motor, .. } => strength[1] > 0.0 || motor.is_some(),
            _ => true,
        };
        self.outer_joints(node).any(twists)
    }

    /// The user's joints to a node.
    pub(super) fn outer_joints(&self, node: u32) -> impl Iterator<Item = u32> + '_ {
        self.joints
            .neighbours
            .of(node)
            .iter()
            .map(|near| near.tie)
            .filter(|&joint| !self.joints.is_inner(joint))
    }
}
