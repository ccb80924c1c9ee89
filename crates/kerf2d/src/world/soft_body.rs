//! Adding, reading and changing soft bodies.

use std::fmt;

use glam::{DVec2, Vec2};

use super::World;
use super::contact::ContactRef;
use super::joint::JointRef;
use super::node::NodeRef;
use crate::error::Result;
use crate::geometry::area_of;
use crate::math::Aabb;
use crate::matter::Filter;
use crate::soft::{SoftBody, add_soft_body};
use crate::state::{SoftBodyData, SoftBodyId, WorldState};

impl World {
    /// Adds a soft body.
    ///
    /// # Errors
    /// If a number is not finite or is out of range, a shape has no area, or it would have over
    /// 100,000 nodes.
    pub fn add_soft_body(&mut self, soft_body: SoftBody) -> Result<SoftBodyId> {
        let proxy_body = add_soft_body(&mut self.state, &soft_body)?;
        Ok(SoftBodyId(self.state.bodies.slots.key(proxy_body)))
    }

    /// A soft body to read.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn soft_body(&self, id: SoftBodyId) -> Result<SoftBodyRef<'_>> {
        Ok(SoftBodyRef::new(&self.state, self.state.bodies.resolve_soft_body(id)?))
    }

    /// Every soft body. Until one is removed, they come in the order in which they were added.
    pub fn soft_bodies(&self) -> impl Iterator<Item = SoftBodyRef<'_>> {
        self.state.soft_bodies.iter().map(|soft| SoftBodyRef { state: &self.state, soft })
    }
}

/// A view of a soft body, from [`World::soft_body`].
///
/// Its [nodes](Self::nodes) are the vertices of a mesh. Triangles, springs and rims name them by their
/// places in that list, which hold until it is next cut or torn.
#[derive(Clone, Copy)]
pub struct SoftBodyRef<'a> {
    pub(super) state: &'a WorldState,
    pub(super) soft: &'a SoftBodyData,
}

impl<'a> SoftBodyRef<'a> {
    pub(super) fn new(state: &'a WorldState, slot: u32) -> Self {
        Self { state, soft: &state.soft_bodies.data[slot as usize] }
    }

    /// Its handle.
    pub fn id(self) -> SoftBodyId {
        SoftBodyId(self.state.bodies.slots.key(self.soft.proxy_body))
    }

    /// The mass of all its nodes together.
    pub fn mass(self) -> f32 {
        self.nodes().map(|node| f64::from(node.mass())).sum::<f64>() as f32
    }

    /// Its centre of mass in the world.
    pub fn center(self) -> Vec2 {
        self.mean(NodeRef::position)
    }

    /// The velocity of its centre of mass.
    pub fn velocity(self) -> Vec2 {
        self.mean(NodeRef::velocity)
    }

    /// The signed area within its rims, which is negative if it is inside out. A rope has none.
    pub fn area(self) -> f32 {
        let area = |triangle: &[u32; 3]| area_of(triangle.map(|corner| self.node(corner).position()));
        self.triangles().iter().map(area).sum()
    }

    /// The least box that holds it, skin and all.
    pub fn bounds(self) -> Aabb {
        Aabb::around(self.nodes().map(NodeRef::position)).grown(self.node_radius())
    }

    /// Whether it is at rest and costs no time.
    pub fn is_asleep(self) -> bool {
        self.state.bodies.is_asleep(self.soft.proxy_body)
    }

    /// Whether slicing and carving touch it.
    pub fn is_cuttable(self) -> bool {
        self.state.bodies.is_cuttable(self.soft.proxy_body)
    }

    /// Whether its rim is a closed surface.
    pub fn has_skin(self) -> bool {
        self.soft.material.has_skin
    }

    /// The radius of each node, which is also how far the skin stands out.
    pub fn node_radius(self) -> f32 {
        self.soft.material.radius
    }

    /// The area that its skin seeks, as a multiple of its area at rest.
    pub fn pressure(self) -> f32 {
        self.soft.material.pressure
    }

    /// The strain at which its springs tear, if they do.
    pub fn tear_strain(self) -> Option<f32> {
        self.soft.material.tear_strain
    }

    /// The strain past which a dent stays, unless it is elastic.
    pub fn yield_strain(self) -> Option<f32> {
        self.soft.material.yield_strain
    }

    /// What it meets.
    pub fn filter(self) -> Filter {
        self.soft.material.surface.filter
    }

    /// Your own number.
    pub fn user_data(self) -> u64 {
        self.state.bodies.configs[self.soft.proxy_body as usize].user_data
    }

    /// Its nodes.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = NodeRef<'a>> + DoubleEndedIterator + Clone {
        self.soft.nodes.iter().map(move |&index| NodeRef { state: self.state, index })
    }

    /// The first of the nodes that are nearest to a point in the world.
    pub fn nearest_node(self, point: Vec2) -> NodeRef<'a> {
        NodeRef { state: self.state, index: self.soft.nearest_node(point, &self.state.bodies) }
    }

    /// The joints on its nodes, in no set order. Its own springs are not among them.
    pub fn joints(self) -> impl Iterator<Item = JointRef<'a>> {
        let state = self.state;
        let all = self.soft.nodes.iter().flat_map(|&node| state.joints.neighbours.of(node));
        all.filter(|joint| !state.joints.is_inner(joint.edge))
            .map(move |joint| JointRef { state, index: joint.edge })
    }

    /// The triangles that fill it, counter-clockwise at rest.
    pub fn triangles(self) -> &'a [[u32; 3]] {
        &self.soft.mesh.triangles
    }

    /// The two ends of each spring.
    pub fn springs(self) -> impl Iterator<Item = [u32; 2]> + 'a {
        self.soft.mesh.spring_edges().map(|spring_edge| spring_edge.ends)
    }

    /// Those of its springs that lie outside its triangles, as all of a rope's do.
    #[doc(alias = "free edges")]
    pub fn strands(self) -> impl ExactSizeIterator<Item = [u32; 2]> + 'a {
        self.soft.mesh.strands.iter().map(|spring_edge| spring_edge.ends)
    }

    /// The loops of nodes that bound its triangles, with the material on their left. The outer one is first.
    #[doc(alias = "boundary loops")]
    pub fn rims(self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = u32> + 'a> + 'a {
        let boundary = &self.soft.boundary;
        boundary.loops.iter().map(|sides| boundary.sides[sides.clone()].iter().map(|side| side.ends[0]))
    }

    /// Where the nodes of its outer rim are, counter-clockwise at rest. If it has no rim, where all are.
    pub fn outline(self) -> impl Iterator<Item = Vec2> + 'a {
        let boundary = self.rims().next();
        let all = 0..if boundary.is_some() { 0 } else { self.soft.nodes.len() as u32 };
        boundary.into_iter().flatten().chain(all).map(move |place| self.node(place).position())
    }

    /// Its contacts with other things.
    pub fn contacts(self) -> impl Iterator<Item = ContactRef<'a>> {
        let Self { state, soft } = self;
        let pairs = [&soft.proxy_body]
            .into_iter()
            .chain(&soft.nodes)
            .flat_map(|&body| state.pairs.neighbours.of(body));
        let outer = pairs.filter(move |pair| state.bodies.whole(pair.body) != soft.proxy_body);
        outer.flat_map(move |pair| ContactRef::of_pair(state, pair.edge))
    }

    fn node(self, place: u32) -> NodeRef<'a> {
        NodeRef { state: self.state, index: self.soft.nodes[place as usize] }
    }

    fn mean(self, of: impl Fn(NodeRef<'a>) -> Vec2) -> Vec2 {
        let sum: DVec2 = self.nodes().map(|node| of(node).as_dvec2() * f64::from(node.mass())).sum();
        (sum / self.nodes().map(|node| f64::from(node.mass())).sum::<f64>()).as_vec2()
    }
}

impl<'a> NodeRef<'a> {
    /// The soft body that it now belongs to.
    pub fn soft_body(self) -> SoftBodyRef<'a> {
        SoftBodyRef::new(self.state, self.state.bodies.seat_of(self.index).0)
    }
}

impl fmt::Debug for SoftBodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SoftBodyRef")
            .field("id", &self.id())
            .field("center", &self.center())
            .field("nodes", &self.nodes().len())
            .finish_non_exhaustive()
    }
}
