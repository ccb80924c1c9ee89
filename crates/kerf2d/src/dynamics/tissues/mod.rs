//! The store of soft bodies.
//!
//! A soft body's *nodes* are bodies, and its springs are joints. One more body, its *shell*, stands
//! for the whole: it has the handle, the user data and the entry in the broad phase. The *tissue*
//! lists them all. What is done with a tissue is in the `soft` layer.

mod rim;

use glam::Vec2;

pub(crate) use rim::Rim;

use super::{Bodies, NodeId, Role, SoftBodyId};
use crate::error::{Error, Result};
use crate::matter::FixtureData;
use crate::store::{Shared, Slots};

/// What a soft body is made of. Its pieces are made of the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flesh {
    /// Of each node, and of the skin.
    pub radius: f32,
    pub surface: FixtureData,
    pub has_skin: bool,
    /// Young's modulus in the plane: force for each unit of length and of strain.
    pub modulus: f32,
    /// Likewise, against a change of area.
    pub bulk_modulus: f32,
    /// Damping over stiffness, in seconds.
    pub lag: f32,
    /// The area that it seeks, as a share of its area at rest.
    pub pressure: f32,
    pub tear_strain: Option<f32>,
}

/// A spring between two nodes. Its length is the distance between their rest positions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fibre {
    pub ends: [u32; 2],
    pub stiffness: f32,
}

/// How a soft body's nodes are tied together, by their places in its list.
#[derive(Debug, Default)]
pub(crate) struct Mesh {
    /// Counter-clockwise at rest.
    pub triangles: Vec<[u32; 3]>,
    /// The springs that hold the triangles.
    pub braces: Vec<Fibre>,
    /// The springs that stand alone, as in a rope.
    pub strands: Vec<Fibre>,
}

crate::store::clone_in_place!(Mesh { triangles, braces, strands });

impl Mesh {
    pub(crate) fn fibres(&self) -> impl Iterator<Item = &Fibre> + Clone {
        self.braces.iter().chain(&self.strands)
    }

    /// Every mention of a node.
    pub(crate) fn corners_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        let ends = self.braces.iter_mut().chain(&mut self.strands).flat_map(|fibre| &mut fibre.ends);
        self.triangles.iter_mut().flatten().chain(ends)
    }
}

/// A triangle that keeps its signed area, in the form that the solver loads.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub bodies: [u32; 3],
    pub rest_area: f32,
    /// Of the last substep.
    pub impulse: Shared,
}

#[derive(Debug)]
pub(crate) struct Tissue {
    pub shell: u32,
    pub flesh: Flesh,
    /// The body of each node.
    pub nodes: Vec<u32>,
    pub rests: Vec<Vec2>,
    pub mesh: Mesh,
    pub rim: Rim,
    /// One for each triangle, if there is a skin.
    pub patches: Vec<Patch>,
}

crate::store::clone_in_place!(Tissue { shell, flesh, nodes, rests, mesh, rim, patches });

impl Tissue {
    /// The body of the first of the nodes that are nearest to `point`.
    pub(crate) fn nearest_node(&self, point: Vec2, bodies: &Bodies) -> u32 {
        let distance = |node: u32| bodies.motions[node as usize].center.distance_squared(point);
        self.nodes.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(self.shell)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tissues {
    pub slots: Slots,
    pub tissues: Vec<Tissue>,
}

crate::store::clone_in_place!(Tissues { slots, tissues });

impl Tissues {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Tissue> {
        self.slots.live().iter().map(|slot| &self.tissues[slot as usize])
    }

    /// The tissue that `body` is the shell or a node of.
    #[inline]
    pub(crate) fn of(&self, body: u32, bodies: &Bodies) -> Option<&Tissue> {
        bodies.tissue_of(body).map(|slot| &self.tissues[slot as usize])
    }
}

impl Bodies {
    /// The shell of a node. Any other body stands for itself.
    #[inline]
    pub(crate) fn whole(&self, index: u32) -> u32 {
        if let Role::Node { shell, .. } = self.roles[index as usize] { shell } else { index }
    }

    /// The slot of the tissue that a body is the shell or a node of.
    #[inline]
    pub(crate) fn tissue_of(&self, index: u32) -> Option<u32> {
        if let Role::Shell { tissue } = self.roles[self.whole(index) as usize] { Some(tissue) } else { None }
    }

    /// The slot of a node's tissue, and its place in that.
    pub(crate) fn seat_of(&self, node: u32) -> (u32, usize) {
        match (self.tissue_of(node), self.roles[node as usize]) {
            (Some(tissue), Role::Node { place, .. }) => (tissue, place as usize),
            _ => unreachable!("body {node} is not a node"),
        }
    }

    /// The slot of a soft body's tissue.
    pub(crate) fn resolve_tissue(&self, id: SoftBodyId) -> Result<u32> {
        let shell = self.slots.resolve(id.0).filter(|&index| !self.is_node(index));
        shell.and_then(|shell| self.tissue_of(shell)).ok_or(Error::StaleHandle { what: "soft body" })
    }

    pub(crate) fn resolve_node(&self, id: NodeId) -> Result<u32> {
        self.slots
            .resolve(id.0)
            .filter(|&index| self.is_node(index))
            .ok_or(Error::StaleHandle { what: "node" })
    }

    pub(crate) fn is_node(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::Node { .. })
    }

    /// A pinned node keeps its mass, though nothing moves it.
    pub(crate) fn node_mass(&self, index: u32) -> f32 {
        self.traits[index as usize].mass.unwrap_or(0.0)
    }
}
