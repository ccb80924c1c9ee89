//! Keeps the constraint rows of each joint in step with its record.

use glam::Vec2;

use super::builder::{Joint, JointKind};
use super::row::{JointRow, rows_of};
use super::{JointDefinition, JointRows, Joints};
use crate::state::bodies::Bodies;
use crate::store::put;

impl Joints {
    /// Makes a change that needs no check, and keeps the joint's load. It wakes nothing.
    pub(crate) fn adjust(&mut self, index: u32, edit: impl FnOnce(&mut Joint)) {
        edit(&mut self.records[index as usize].joint);
        self.rebuild_rows(index);
    }

    /// Writes a joint's rows. It does nothing until it is listed.
    pub(crate) fn put(&mut self, bodies: &Bodies, index: u32, ends: [u32; 2], mut record: JointDefinition) {
        let joint = &mut record.joint;
        if joint.kind == JointKind::Distance && joint.axis == Vec2::ZERO && !joint.is_inner {
            let [a, b] = ends.map(|body| bodies.motions[body as usize].pose());
            joint.axis = (a.to_model(b.to_world(joint.anchors[1])) - joint.anchors[0]).normalize_or(Vec2::X);
        }
        put(&mut self.records, index, record);
        put(&mut self.rows, index, JointRows { bodies: ends, list: Default::default() });
        self.rebuild_rows(index);
    }

    pub(crate) fn rebuild_rows(&mut self, index: u32) {
        let JointDefinition { joint, reference, .. } = self.records[index as usize];
        let (mut rows, old) = (rows_of(&joint, reference), &mut self.rows[index as usize].list);
        for row in &mut rows {
            let same = |other: &&JointRow| other.kind == row.kind && other.is_lock() == row.is_lock();
            if let Some(other) = old.iter().find(same) {
                (row.last_force, row.force) = (other.last_force.clone(), other.force.clone());
                row.strained_time = other.strained_time.clone();
            }
        }
        self.rigid.set(index, rows.iter().any(|row| row.is_lock() || row.has_limits()));
        *old = rows;
        self.cuttable.set(index, joint.is_cuttable);
        self.breakable.set(index, joint.breaking_force.is_some() || joint.breaking_torque.is_some());
    }
}
