//! Puts a fabric into the world, as bodies and joints, and takes it out.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use super::SoftBody;
use super::fabric::{Fabric, Knot};
use crate::dynamics::{Body, Drive, Dynamics, Flesh, Joint, Mesh, Patch, Rim, Role, Spring, Tissue, Traits};
use crate::error::Result;
use crate::matter::{FixtureId, Solid};
use crate::store::{Sets, Shared, put};

impl Dynamics {
    /// Returns its shell.
    pub(crate) fn add_soft_body(&mut self, soft: &SoftBody) -> Result<u32> {
        let (fabric, flesh, disc) = soft.build(FixtureId(self.bodies.next_fixture), &self.tolerances)?;
        self.bodies.next_fixture += 1;
        let slot = self.add_tissue(flesh, soft.whole.traits);
        self.weave(slot, fabric, &Arc::new(disc), soft.whole.drive);
        Ok(self.tissues.tissues[slot as usize].shell)
    }

    pub(crate) fn remove_soft_body(&mut self, slot: u32) {
        for node in std::mem::take(&mut self.tissues.tissues[slot as usize].nodes) {
            self.remove_body(node);
        }
        self.remove_tissue(slot);
    }

    /// A shell, with no nodes as yet.
    pub(super) fn add_tissue(&mut self, flesh: Flesh, traits: Traits) -> u32 {
        let slot = self.tissues.slots.allocate();
        let body = Body { traits: Traits { is_listed: flesh.has_skin, ..traits }, ..Body::dynamic() };
        let shell = self.insert_body(&body.gravity_scale(0.0), Arc::default(), Role::Shell { tissue: slot });
        let (nodes, rests, mesh, rim, patches) = Default::default();
        put(&mut self.tissues.tissues, slot, Tissue { shell, flesh, nodes, rests, mesh, rim, patches });
        slot
    }

    pub(super) fn remove_tissue(&mut self, slot: u32) {
        self.remove_body(self.tissues.tissues[slot as usize].shell);
        let tissue = &mut self.tissues.tissues[slot as usize];
        (tissue.nodes, tissue.rests, tissue.mesh, tissue.rim, tissue.patches) = Default::default();
        self.tissues.slots.free(slot);
    }

    /// Makes the tissue what the fabric says. New nodes are made of `disc`.
    pub(super) fn weave(&mut self, slot: u32, fabric: Fabric, disc: &Arc<Solid>, drive: Drive) {
        let Tissue { shell, flesh, .. } = self.tissues.tissues[slot as usize];
        let mut nodes = Vec::with_capacity(fabric.knots.len());
        for (place, knot) in (0..).zip(&fabric.knots) {
            nodes.push(self.add_node(knot, Role::Node { shell, place }, &flesh, disc, drive));
        }
        for fibre in fabric.mesh.fibres() {
            let ends = fibre.ends.map(|end| nodes[end as usize]);
            self.add_fibre(ends, fabric.rest_length(fibre.ends), fibre.stiffness, &flesh);
        }
        let patch = |&triangle: &[u32; 3]| Patch {
            bodies: triangle.map(|corner| nodes[corner as usize]),
            rest_area: fabric.rest_area(triangle),
            impulse: Shared::default(),
        };
        let tissue = &mut self.tissues.tissues[slot as usize];
        tissue.patches = fabric.mesh.triangles.iter().filter(|_| flesh.has_skin).map(patch).collect();
        tissue.rests = fabric.knots.iter().map(|knot| knot.rest).collect();
        tissue.rim = Rim::new(&fabric.mesh, &tissue.rests);
        (tissue.nodes, tissue.mesh) = (nodes, fabric.mesh);
        self.tether(slot);
    }

    fn add_node(&mut self, knot: &Knot, role: Role, flesh: &Flesh, disc: &Arc<Solid>, drive: Drive) -> u32 {
        let traits = Traits {
            mass: Some(knot.mass),
            is_cuttable: Some(false),
            is_rotation_locked: flesh.has_skin,
            is_listed: !flesh.has_skin,
            ..Traits::default()
        };
        let body = Body { traits, drive, ..Body::dynamic() }.at(knot.position).velocity(knot.velocity);
        self.insert_body(&body, Arc::clone(disc), role)
    }

    fn add_fibre(&mut self, ends: [u32; 2], length: f32, stiffness: f32, flesh: &Flesh) {
        let mobility: f32 = ends.iter().map(|&end| self.bodies.motions[end as usize].inverse_mass).sum();
        let joint = Joint::distance(Vec2::ZERO, Vec2::ZERO).rest(length);
        self.add_inner_joint(ends, joint.spring(tuned(stiffness, mobility, flesh.lag)));
    }

    /// Ties the shell to each group of free nodes, by a joint that does nothing, so that the whole soft
    /// body is one island and sleeps and wakes together.
    fn tether(&mut self, slot: u32) {
        let Tissue { shell, nodes, mesh, .. } = &self.tissues.tissues[slot as usize];
        let is_free = |node: u32| self.bodies.motions[nodes[node as usize] as usize].is_dynamic();
        let (shell, groups) = (*shell, group_leaders(mesh, nodes.len(), is_free));
        for node in groups.into_iter().map(|node| nodes[node as usize]).collect::<Vec<_>>() {
            self.add_inner_joint([shell, node], Joint::drive(Vec2::ZERO, Vec2::ZERO, 0.0, 0.0));
        }
    }
}

/// The spring that has `stiffness` between ends whose inverse masses add up to `mobility`.
pub(super) fn tuned(stiffness: f32, mobility: f32, lag: f32) -> Spring {
    let omega = (f64::from(stiffness) * f64::from(mobility)).sqrt();
    Spring::new((omega / TAU).clamp(1e-6, 1e12) as f32, (0.5 * f64::from(lag) * omega).min(1e6) as f32)
}

/// One node of each group of free nodes that springs hold together.
fn group_leaders(mesh: &Mesh, count: usize, is_free: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut sets = Sets::singles(count);
    for [a, b] in mesh.fibres().map(|fibre| fibre.ends).filter(|&[a, b]| is_free(a) && is_free(b)) {
        sets.unite(a, b);
    }
    (0..count as u32).filter(|&node| sets.is_root(node) && is_free(node)).collect()
}
