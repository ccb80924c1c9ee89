//! The store of soft bodies.
//!
//! A soft body's *nodes* are bodies, and its springs are joints. One more body, its *proxy body*, stands
//! for the whole: it has the handle, the user data and the entry in the broad phase. The *soft body*
//! lists them all. What is done with a soft body is in the `soft` layer.

mod area_constraint;
mod boundary;
mod bvh;
mod contact;
mod mesh;

pub(crate) use area_constraint::{AreaConstraint, Squeeze};
pub(crate) use boundary::{Boundary, BoundaryEdge};
pub(crate) use bvh::{BoundaryBvh, SweptPoint};
pub(crate) use contact::SkinContact;
pub(crate) use mesh::{Mesh, SoftMaterial, SpringEdge};

use glam::Vec2;

use super::bodies::{Bodies, Role};
use super::handles::{NodeId, SoftBodyId};
use super::joints::Joints;
use crate::error::{Error, Result};
use crate::geometry::area_of;
use crate::math::{Aabb, min};
use crate::matter::FixtureId;
use crate::store::{AtomicF32, Key, Pool, Scratch, Slots};

/// The skin that is growing between the pieces of a cut.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ThicknessRamp {
    /// The body that they were all part of.
    pub family: Key,
    /// From 0 to 1.
    pub grown: f32,
}

/// An unused one has no nodes.
#[derive(Debug, Default)]
pub(crate) struct SoftBodyData {
    pub proxy_body: u32,
    pub material: SoftMaterial,
    /// The body of each node.
    pub nodes: Vec<u32>,
    pub rests: Vec<Vec2>,
    pub mesh: Mesh,
    /// The share by which its natural area exceeds that of its rest coordinates. Only a piece of a dented body has any.
    pub plastic_dilatation: f32,
    pub boundary: Boundary,
    /// One for each triangle, if there is a skin.
    pub area_constraints: Vec<AreaConstraint>,
    /// The worst of them, as the hull was measured.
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

    /// How near the rim may come to that of another.
    #[inline]
    pub(crate) fn thickness_against(&self, other: &Self) -> f32 {
        let grown = |soft: &Self| soft.ramp.map_or(1.0, |ramp| ramp.grown);
        let share = if self.shares_ramp_with(other) { min(grown(self), grown(other)) } else { 1.0 };
        share * (self.material.radius + other.material.radius)
    }

    /// Whether a joint to one of its nodes keeps the whole skin from meeting `other`.
    #[inline]
    pub(crate) fn forbids_contact(&self, other: u32, bodies: &Bodies, joints: &Joints) -> bool {
        let mut ties = self.joined.iter().flat_map(|&node| joints.neighbours.of(node));
        ties.any(|near| {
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

#[derive(Debug, Default)]
pub(crate) struct SoftBodies {
    pub slots: Slots,
    pub data: Vec<SoftBodyData>,
    /// For each slot, the impulse on its skin in the step from what can move, and from what cannot.
    pub loads: Scratch<Vec<[f32; 2]>>,
    pub found: Scratch<Pool<Vec<SkinContact>>>,
}

crate::store::clone_in_place!(SoftBodies { slots, data, loads, found });

impl SoftBodies {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &SoftBodyData> {
        self.slots.live().iter().map(|slot| &self.data[slot as usize])
    }

    pub(crate) fn list_joined(&mut self, slot: u32, joints: &Joints) {
        let soft = &mut self.data[slot as usize];
        let is_joined =
            |&node: &u32| joints.neighbours.of(node).iter().any(|near| !joints.is_inner(near.edge));
        soft.joined = soft.nodes.iter().copied().filter(is_joined).collect();
    }

    /// The fixtures of a contact, in the order of its pair.
    pub(crate) fn fixtures_of(&self, contact: &SkinContact, bodies: &Bodies) -> [FixtureId; 2] {
        let own = self.data[bodies.seat_of(contact.bodies[1]).0 as usize].material.surface.id;
        if contact.is_flipped { [contact.fixture, own] } else { [own, contact.fixture] }
    }

    /// The soft body that `body` is the proxy body of, if it is one.
    #[inline]
    pub(crate) fn of_proxy_body(&self, body: u32, bodies: &Bodies) -> Option<&SoftBodyData> {
        if let Role::ProxyBody { slot } = bodies.roles[body as usize] {
            Some(&self.data[slot as usize])
        } else {
            None
        }
    }

    /// For a node in a skin, its share of the width that the skin shows along the unit vector `across`.
    pub(crate) fn skin_width(&self, bodies: &Bodies, node: u32, across: Vec2) -> Option<f32> {
        let soft = self.of_proxy_body(bodies.whole(node), bodies).filter(|soft| soft.is_skinned())?;
        let (center, mut width) = (bodies.motions[node as usize].center, 0.0);
        soft.bvh.query(Aabb::new(center, center), |side| {
            let side = &soft.boundary.sides[side];
            let [a, b] = side.ends.map(|end| soft.bvh.swept_points[end as usize].start);
            // A loop shows its width twice, in front and behind.
            let share = if side.before.is_some() { 0.5 } else { 1.0 };
            width +=
                if soft.bodies_at(side.ends)[0] == node { share * (b - a).dot(across).abs() } else { 0.0 };
        });
        Some(width)
    }
}

impl Bodies {
    /// The proxy body of a node. Any other body stands for itself.
    #[inline]
    pub(crate) fn whole(&self, index: u32) -> u32 {
        if let Role::Node { proxy_body, .. } = self.roles[index as usize] { proxy_body } else { index }
    }

    /// The slot of the soft body that a body is the proxy body or a node of.
    #[inline]
    pub(crate) fn soft_slot_of(&self, index: u32) -> Option<u32> {
        if let Role::ProxyBody { slot } = self.roles[self.whole(index) as usize] { Some(slot) } else { None }
    }

    /// The slot of a node's soft body, and its place in that.
    pub(crate) fn seat_of(&self, node: u32) -> (u32, usize) {
        match (self.soft_slot_of(node), self.roles[node as usize]) {
            (Some(soft), Role::Node { place, .. }) => (soft, place as usize),
            _ => unreachable!("body {node} is not a node"),
        }
    }

    /// The slot of a soft body's soft body.
    pub(crate) fn resolve_soft_body(&self, id: SoftBodyId) -> Result<u32> {
        let proxy_body = self.slots.resolve(id.0).filter(|&index| !self.is_node(index));
        proxy_body
            .and_then(|proxy_body| self.soft_slot_of(proxy_body))
            .ok_or(Error::StaleHandle { what: "soft body" })
    }

    pub(crate) fn resolve_node(&self, id: NodeId) -> Result<u32> {
        self.slots
            .resolve(id.0)
            .filter(|&index| self.is_node(index))
            .ok_or(Error::StaleHandle { what: "node" })
    }

    pub(crate) fn is_proxy_body(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::ProxyBody { .. })
    }

    pub(crate) fn is_node(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::Node { .. })
    }

    /// A pinned node keeps its mass, though nothing moves it.
    pub(crate) fn node_mass(&self, index: u32) -> f32 {
        self.configs[index as usize].mass.unwrap_or(0.0)
    }
}
