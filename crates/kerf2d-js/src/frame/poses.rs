//! Where each rigid body is.

use kerf2d::{BodyRef, World};
use wasm_bindgen::JsValue;

use super::roster::Roster;
use crate::bridge::{Arguments, Result, host, name};

#[derive(Default)]
pub(crate) struct Poses {
    roster: Roster,
    positions: Vec<[f32; 2]>,
    angles: Vec<f32>,
}

impl Poses {
    pub(crate) fn copy_to(
        &mut self,
        target: &JsValue,
        world: &World,
        mut arguments: Arguments,
    ) -> Result<()> {
        let (share, moved) =
            arguments.options(|options| Ok((options.get("share")?, options.get("moved")?)))?;
        self.roster.clear();
        self.positions.clear();
        self.angles.clear();
        let push = |body| self.push(body, share.unwrap_or(1.0));
        if moved == Some(true) {
            world.moved_bodies().for_each(push)
        } else {
            world.bodies().for_each(push)
        }
        self.roster.copy_to(target);
        host::put_f32s(target, name("positions"), self.positions.as_flattened());
        host::put_f32s(target, name("angles"), &self.angles);
        Ok(())
    }

    fn push(&mut self, body: BodyRef, share: f32) {
        let pose = body.interpolated_pose(share);
        self.roster.push(body.id(), body.user_data());
        self.positions.push(pose.position.to_array());
        self.angles.push(pose.rotation.angle());
    }
}
