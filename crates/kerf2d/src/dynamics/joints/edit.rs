//! Adding, changing, moving and removing joints.

use glam::Vec2;

use super::{Joint, JointKind, JointRecord, Linkage, link};
use crate::dynamics::{Dynamics, Event};
use crate::error::{Error, Result};
use crate::store::put;

impl Dynamics {
    pub(crate) fn add_joint(&mut self, bodies: [u32; 2], mut joint: Joint) -> Result<u32> {
        if bodies[0] == bodies[1] {
            return Err(Error::Invalid { what: "joint", why: "it needs two different bodies" });
        }
        joint.anchors.iter().try_for_each(|&anchor| self.tolerances.check_point("joint anchor", anchor))?;
        joint
            .grounds
            .iter()
            .try_for_each(|&ground| self.tolerances.check_point("pulley ground point", ground))?;
        joint.check(&self.tolerances)?;
        let [a, b] = bodies.map(|body| self.bodies.motions[body as usize].pose());
        match joint.kind {
            JointKind::Distance => {
                joint.rest = joint.rest.or(Some(joint.anchors[0].distance(joint.anchors[1])))
            }
            JointKind::Pulley => joint.rest = joint.rest.or(Some(joint.rope_length(joint.anchors))),
            JointKind::Prismatic | JointKind::Wheel => {
                joint.axis = a.rotation.inverse() * joint.axis.normalize()
            }
            _ => {}
        }
        joint.anchors = [a.to_model(joint.anchors[0]), b.to_model(joint.anchors[1])];
        if joint.kind == JointKind::Gear {
            joint.anchors = bodies.map(|body| self.bodies.motions[body as usize].local_center);
        }
        let reference = a.rotation.inverse() * b.rotation;
        let start_angles = bodies.map(|body| self.bodies.unwrapped_angle(body));
        Ok(self.insert_joint(bodies, JointRecord { joint, reference, start_angles }))
    }

    /// Adds a part of a soft body. Its anchors are in model frames.
    pub(crate) fn add_inner_joint(&mut self, bodies: [u32; 2], joint: Joint) -> u32 {
        let joint = Joint { is_inner: true, collide: true, ..joint };
        self.insert_joint(bodies, JointRecord::unturned(joint))
    }

    fn insert_joint(&mut self, bodies: [u32; 2], record: JointRecord) -> u32 {
        let index = self.joints.slots.allocate();
        self.put_joint(index, bodies, record);
        self.attach(index);
        index
    }

    /// `edit` sees the joint with its anchors in model frames.
    pub(crate) fn edit_joint(&mut self, index: u32, edit: impl FnOnce(&mut Joint)) -> Result<()> {
        let mut joint = self.joints.records[index as usize].joint;
        edit(&mut joint);
        joint.check(&self.tolerances)?;
        // Games set a motor in every frame, and that alone must not keep a parked car awake.
        let old = std::mem::replace(&mut self.joints.records[index as usize].joint, joint);
        if old.limits != joint.limits {
            self.joints.drop_turns_outside_limits(index, &self.bodies);
        }
        if old != joint {
            self.relink(index);
            self.wake_joined(index);
        }
        Ok(())
    }

    pub(crate) fn remove_joint(&mut self, index: u32) {
        self.detach(index);
        self.joints.breakable.remove(index);
        self.joints.cuttable.remove(index);
        self.joints.rigid.remove(index);
        self.joints.slots.free(index);
    }

    /// Moves one end of a joint to another body with the same model frame.
    pub(crate) fn move_joint(&mut self, index: u32, from: u32, to: u32) {
        self.detach(index);
        let bodies = &mut self.joints.linkages[index as usize].bodies;
        bodies[usize::from(bodies[1] == from)] = to;
        self.attach(index);
    }

    pub(crate) fn break_joints(&mut self) {
        let is_overloaded = |&index: &u32| {
            let (joint, (force, torque)) =
                (&self.joints.records[index as usize].joint, self.joints.reaction(index, &self.bodies));
            joint.breaking_force.is_some_and(|most| force.length() > most)
                || joint.breaking_torque.is_some_and(|most| torque.abs() > most)
        };
        let active = self.joints.breakable.iter().filter(|&index| self.joints.active.contains(index));
        for index in active.filter(is_overloaded).collect::<Vec<_>>() {
            let entities = self.joints.linkages[index as usize].bodies.map(|body| self.bodies.entity(body));
            let user_data = self.joints.records[index as usize].joint.user_data;
            self.events.push(Event::JointBroke { joint: self.joints.id(index), entities, user_data });
            self.remove_joint(index);
        }
    }

    /// Writes a joint's rows. It does nothing until it is listed.
    pub(in crate::dynamics) fn put_joint(&mut self, index: u32, bodies: [u32; 2], mut record: JointRecord) {
        let joint = &mut record.joint;
        if joint.kind == JointKind::Distance && joint.axis == Vec2::ZERO && !joint.is_inner {
            let [a, b] = bodies.map(|body| self.bodies.motions[body as usize].pose());
            joint.axis = (a.to_model(b.to_world(joint.anchors[1])) - joint.anchors[0]).normalize_or(Vec2::X);
        }
        put(&mut self.joints.records, index, record);
        put(&mut self.joints.linkages, index, Linkage { bodies, links: Default::default() });
        self.relink(index);
    }

    pub(in crate::dynamics) fn relink(&mut self, index: u32) {
        let JointRecord { joint, reference, .. } = self.joints.records[index as usize];
        let (mut links, old) =
            (link::links(&joint, reference), &mut self.joints.linkages[index as usize].links);
        for link in &mut links {
            let same = |other: &&link::Link| other.kind == link.kind && other.is_lock() == link.is_lock();
            if let Some(other) = old.iter().find(same) {
                (link.last_force, link.force) = (other.last_force.clone(), other.force.clone());
                link.strained_time = other.strained_time.clone();
            }
        }
        self.joints.rigid.set(index, links.iter().any(|link| link.is_lock() || link.has_limits()));
        *old = links;
        self.joints.cuttable.set(index, joint.is_cuttable);
        self.joints.breakable.set(index, joint.breaking_force.is_some() || joint.breaking_torque.is_some());
    }

    fn attach(&mut self, index: u32) {
        let bodies @ [a, b] = self.joints.linkages[index as usize].bodies;
        // Two sleepers may be joined as a level is built, and sleep on.
        if bodies.iter().any(|&body| self.bodies.awake.contains(body)) {
            self.wake_joined(index);
        }
        self.loosen_tissues(index);
        self.joints.list(index, &self.bodies);
        let pair = self.pairs.neighbours.between(a, b).next();
        if let Some(pair) = pair.filter(|_| self.joints.forbid_contact(a, b)) {
            self.wake_joined(index);
            self.remove_pair(pair);
        }
    }

    fn detach(&mut self, index: u32) {
        let bodies = self.joints.linkages[index as usize].bodies;
        self.wake_joined(index);
        self.loosen_tissues(index);
        self.joints.neighbours.remove(index, bodies);
        self.joints.active.remove(index);
        bodies.into_iter().for_each(|body| self.seek_pairs(body));
    }

    /// A soft body's inner joints depend on the user's.
    fn loosen_tissues(&mut self, index: u32) {
        let bodies =
            self.joints.linkages[index as usize].bodies.into_iter().filter(|_| !self.joints.is_inner(index));
        for slot in bodies.filter_map(|body| self.bodies.tissue_of(body)) {
            self.tissues.tissues[slot as usize].is_untied = true;
        }
    }

    pub(super) fn wake_joined(&mut self, index: u32) {
        for body in self.joints.linkages[index as usize].bodies {
            if self.bodies.motions[body as usize].is_dynamic() {
                self.wake(body);
            }
        }
    }
}
