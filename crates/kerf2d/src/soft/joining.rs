//! The user's joints to soft bodies.

use crate::dynamics::{Dynamics, Joint};
use crate::error::Result;

impl Dynamics {
    /// Adds a joint. One to a shell goes to the node that is nearest to its anchor.
    pub(crate) fn join(&mut self, bodies: [u32; 2], joint: Joint) -> Result<u32> {
        let holder = |side: usize| match self.tissues.of(bodies[side], &self.bodies) {
            Some(tissue) if tissue.shell == bodies[side] => {
                tissue.nearest_node(joint.anchors[side], &self.bodies)
            }
            _ => bodies[side],
        };
        self.add_joint([holder(0), holder(1)], joint)
    }
}
