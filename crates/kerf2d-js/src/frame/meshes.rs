//! The meshes of all bodies, one after another, in the world frame.

use kerf2d::World;
use wasm_bindgen::JsValue;

use super::mesh::Mesh;
use super::roster::Roster;
use crate::bridge::{Arguments, Result, host, name};

#[derive(Default)]
pub(crate) struct Meshes {
    roster: Roster,
    mesh: Mesh,
    radii: Vec<f32>,
    /// Where the vertices, the triangles and the lines of each body begin, and where those of the last end.
    starts: [Vec<u32>; 3],
}

impl Meshes {
    pub(crate) fn copy_to(
        &mut self,
        target: &JsValue,
        world: &World,
        mut arguments: Arguments,
    ) -> Result<()> {
        let (share, rigid) =
            arguments.options(|options| Ok((options.get("share")?, options.get("rigid")?)))?;
        self.gather(world, share.unwrap_or(1.0), rigid.unwrap_or(true));
        self.roster.copy_to(target);
        self.mesh.copy_to(target);
        host::put_f32s(target, name("radii"), &self.radii);
        for (key, starts) in ["vertexStarts", "triangleStarts", "lineStarts"].into_iter().zip(&self.starts) {
            host::put_u32s(target, name(key), starts);
        }
        Ok(())
    }

    fn gather(&mut self, world: &World, share: f32, has_rigid: bool) {
        self.roster.clear();
        self.mesh.clear();
        self.radii.clear();
        self.starts.iter_mut().for_each(Vec::clear);
        self.mark_start();
        for body in world.bodies().take_while(|_| has_rigid).filter(|body| body.is_enabled()) {
            self.roster.push(body.id(), body.user_data());
            self.radii.push(0.0);
            self.mesh.add_rigid(body, body.interpolated_pose(share));
            self.mark_start();
        }
        for soft in world.soft_bodies() {
            self.roster.push(soft.id(), soft.user_data());
            self.radii.push(soft.node_radius());
            self.mesh.add_soft(soft, share);
            self.mark_start();
        }
    }

    fn mark_start(&mut self) {
        self.starts.iter_mut().zip(self.mesh.sizes()).for_each(|(starts, size)| starts.push(size));
    }
}
