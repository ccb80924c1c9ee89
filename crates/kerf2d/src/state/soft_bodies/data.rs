//! One soft body: its nodes, mesh and boundary.

use glam::Vec2;

use super::area_constraint::{AreaConstraint, Squeeze};
use super::boundary::Boundary;
use super::bvh::BoundaryBvh;
use super::contact::SkinContact;
use super::mesh::{Mesh, SoftMaterial, SpringEdge};
use crate::geometry::area_of;
use crate::math::min;
use crate::state::bodies::Bodies;
use crate::state::joints::Joints;
use crate::store::{AtomicF32, Key};

/// The collision thickness that is growing between the pieces of a cut.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ThicknessRamp {
    /// The body that they were all part of.
    pub family: Key,
    /// From 0 to 1.
    pub grown: f32,
}

/// One soft body. That of an unused slot has no nodes.
#[derive(Debug, Default)]
pub(crate) struct SoftBodyData {
    pub proxy_body: u32,
    pub material: SoftMaterial,
    /// The body of each node.
    pub nodes: Vec<u32>,
    pub rests: Vec<Vec2>,
    pub mesh: Mesh,
    /// The share by which its natural area exceeds that of its rest coordinates. Only a piece of a dented
    /// body has any.
    pub plastic_dilatation: f32,
    pub boundary: Boundary,
    /// One for each triangle, if there is a skin.
    pub area_constraints: Vec<AreaConstraint>,
    /// The worst of them, when the BVH was last measured.
    pub squeeze: Squeeze,
    /// Whether the coming step brings a blow that could squeeze any of them.
    pub is_struck: bool,
    /// Of the last substep.
    pub last_pressure: AtomicF32,
    pub bvh: BoundaryBvh,
    /// Where the skin touches itself.
    pub self_contacts: Vec<SkinContact>,
    pub ramp: Option<ThicknessRamp>,
    /// The nodes that have joints of the user's.
    pub joined: Vec<u32>,
    /// Whether pins or the user's joints have changed since the inner joints were made.
    pub springs_dirty: bool,
    /// The step that they were made for.
    pub tuned_dt: f32,
}

crate::store::clone_in_place!(SoftBodyData {
    proxy_body,
    material,
    nodes,
    rests,
    mesh,
    plastic_dilatation,
    boundary,
    area_constraints,
    squeeze,
    is_struck,
    last_pressure,
    bvh,
    self_contacts,
    ramp,
    joined,
    springs_dirty,
    tuned_dt
});

impl SoftBodyData {
    pub(crate) const DILATATIONS: std::ops::RangeInclusive<f32> = -0.5..=9.0;

    /// Takes a new mesh, and works out what follows from it at rest.
    pub(crate) fn lay_out(&mut self, nodes: Vec<u32>, rests: Vec<Vec2>, mesh: Mesh) {
        (self.boundary, self.nodes, self.rests, self.mesh) =
            (Boundary::new(&mesh, &rests), nodes, rests, mesh);
        let scale = 1.0 + self.plastic_dilatation;
        self.boundary.rest_area *= scale;
        let area_constraint = |&triangle: &[u32; 3]| AreaConstraint {
            bodies: self.bodies_at(triangle),
            rest_area: min(scale, 1.0) * area_of(triangle.map(|corner| self.rests[corner as usize])),
            last_force: AtomicF32::default(),
        };
        self.area_constraints =
            self.mesh.triangles.iter().filter(|_| self.material.has_skin).map(area_constraint).collect();
        self.self_contacts.clear();
    }

    #[inline]
    pub(crate) fn is_skinned(&self) -> bool {
        self.material.has_skin && !self.boundary.sides.is_empty()
    }

    #[inline]
    pub(crate) fn bodies_at<const N: usize>(&self, places: [u32; N]) -> [u32; N] {
        places.map(|place| self.nodes[place as usize])
    }

    pub(crate) fn rest_length(&self, spring_edge: &SpringEdge) -> f32 {
        self.rests[spring_edge.ends[0] as usize].distance(self.rests[spring_edge.ends[1] as usize])
    }

    /// The length at which a spring bears no load.
    pub(crate) fn natural_length(&self, spring_edge: &SpringEdge) -> f32 {
        spring_edge.plastic_stretch * self.rest_length(spring_edge)
    }

    pub(crate) fn shares_ramp_with(&self, other: &Self) -> bool {
        self.ramp.zip(other.ramp).is_some_and(|(own, other)| own.family == other.family)
    }

    /// How near the boundary may come to that of another.
    #[inline]
    pub(crate) fn thickness_against(&self, other: &Self) -> f32 {
        let grown = |soft: &Self| soft.ramp.map_or(1.0, |ramp| ramp.grown);
        let share = if self.shares_ramp_with(other) { min(grown(self), grown(other)) } else { 1.0 };
        share * (self.material.radius + other.material.radius)
    }

    /// Whether a joint to one of its nodes keeps the whole skin from colliding with `other`.
    #[inline]
    pub(crate) fn forbids_contact(&self, other: u32, bodies: &Bodies, joints: &Joints) -> bool {
        let mut joints_to_nodes = self.joined.iter().flat_map(|&node| joints.neighbours.of(node));
        joints_to_nodes.any(|near| {
            bodies.whole(near.body) == bodies.whole(other)
                && !joints.records[near.edge as usize].joint.collide
        })
    }

    /// The body of the first of the nodes that are nearest to `point`.
    pub(crate) fn nearest_node(&self, point: Vec2, bodies: &Bodies) -> u32 {
        let distance = |node: u32| bodies.motions[node as usize].center.distance_squared(point);
        self.nodes
            .iter()
            .copied()
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(self.proxy_body)
    }
}
