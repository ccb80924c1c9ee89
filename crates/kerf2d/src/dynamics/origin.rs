//! Moving the origin, so that a large world keeps its precision where the player is.

use glam::Vec2;

use super::{Dynamics, Event, GROUND, JointKind};
use crate::error::{Result, check_vector};
use crate::math::Pose;

impl Dynamics {
    /// Contacts are kept in the frames of their bodies, so they stay as they are, and nothing wakes.
    pub(crate) fn shift_origin(&mut self, origin: Vec2) -> Result<()> {
        self.tolerances.check_point("origin", origin)?;
        let bodies: Vec<u32> = self.bodies.slots.live().iter().filter(|&body| body != GROUND).collect();
        let pinned = self.joints.neighbours.sorted_ties(GROUND);
        let is_pulley = |&joint: &u32| self.joints.records[joint as usize].joint.kind == JointKind::Pulley;
        let pulleys: Vec<u32> = self.joints.slots.live().iter().filter(is_pulley).collect();
        // A body that fell for ever lies where it ran away, at twice the limit, and must not bar a shift.
        let farthest = 4.0 * self.tolerances.max_coordinate;
        let positions = bodies.iter().map(|&body| self.bodies.motions[body as usize].pose().position);
        let anchors = pinned.iter().map(|&joint| self.joints.anchor_on(joint, GROUND));
        let grounds = pulleys.iter().flat_map(|&joint| self.joints.records[joint as usize].joint.grounds);
        let tips = self.blades.slots.live().iter().map(|blade| self.blades.states[blade as usize].blade.tip);
        for point in positions.chain(anchors).chain(grounds).chain(tips) {
            check_vector("a position from the new origin", point - origin, farthest)?;
        }

        for body in bodies {
            let row = body as usize;
            let last_step = self.broad_phase.proxies[row];
            self.bodies.motions[row].center -= origin;
            self.place(body);
            let proxy = &mut self.broad_phase.proxies[row];
            proxy.start = Pose { position: last_step.start.position - origin, ..last_step.start };
            proxy.turn = last_step.turn;
        }
        (0..self.tissues.tissues.len() as u32).for_each(|slot| self.fit_shell(slot));
        self.pairs.skin_contacts.iter_mut().flatten().for_each(|contact| contact.point -= origin);
        for joint in pinned {
            let side = usize::from(self.joints.linkages[joint as usize].bodies[1] == GROUND);
            self.joints.records[joint as usize].joint.anchors[side] -= origin;
            self.relink(joint);
        }
        for joint in pulleys {
            self.joints.records[joint as usize].joint.grounds.iter_mut().for_each(|ground| *ground -= origin);
        }
        let events = self.events.shown.iter_mut().chain(&mut self.events.gathered);
        let points = events.flat_map(Event::points_mut).chain(self.blades.world_points(&self.bodies));
        points.for_each(|point| *point -= origin);
        Ok(())
    }
}
