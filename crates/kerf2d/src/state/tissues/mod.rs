//! The store of soft bodies.
//!
//! A soft body's *nodes* are bodies, and its springs are joints. One more body, its *shell*, stands
//! for the whole: it has the handle, the user data and the entry in the broad phase. The *tissue*
//! lists them all. What is done with a tissue is in the `soft` layer.

mod contact;
mod facet;
mod hull;
mod mesh;
mod rim;

pub(crate) use contact::SkinContact;
pub(crate) use facet::{Facet, Squeeze};
pub(crate) use hull::{Hull, Track};
pub(crate) use mesh::{Fibre, Flesh, Mesh};
pub(crate) use rim::{Rim, Side};

use glam::Vec2;

use super::bodies::{Bodies, Role};
use super::handles::{NodeId, SoftBodyId};
use super::joints::Joints;
use crate::error::{Error, Result};
use crate::geometry::area_of;
use crate::math::{Aabb, min};
use crate::matter::FixtureId;
use crate::store::{Key, Pool, Scratch, Shared, Slots};

/// The skin that is growing between the pieces of a cut.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Healing {
    /// The body that they were all part of.
    pub family: Key,
    /// From 0 to 1.
    pub grown: f32,
}

/// An unused one has no nodes.
#[derive(Debug, Default)]
pub(crate) struct Tissue {
    pub shell: u32,
    pub flesh: Flesh,
    /// The body of each node.
    pub nodes: Vec<u32>,
    pub rests: Vec<Vec2>,
    pub mesh: Mesh,
    /// The share by which its natural area exceeds that of its rest coordinates. Only a piece of a dented body has any.
    pub plastic_dilatation: f32,
    pub rim: Rim,
    /// One for each triangle, if there is a skin.
    pub facets: Vec<Facet>,
    /// The worst of them, as the hull was measured.
    pub squeeze: Squeeze,
    /// Whether the coming step brings a blow that could squeeze any of them.
    pub is_struck: bool,
    /// Of the last substep.
    pub last_pressure: Shared,
    pub hull: Hull,
    /// Where the skin touches itself.
    pub folds: Vec<SkinContact>,
    pub healing: Option<Healing>,
    /// The nodes that have joints of the user's.
    pub joined: Vec<u32>,
    /// Whether pins or the user's joints have changed since the inner joints were made.
    pub is_untied: bool,
    /// The step that they were made for.
    pub tied_dt: f32,
}

crate::store::clone_in_place!(Tissue {
    shell,
    flesh,
    nodes,
    rests,
    mesh,
    plastic_dilatation,
    rim,
    facets,
    squeeze,
    is_struck,
    last_pressure,
    hull,
    folds,
    healing,
    joined,
    is_untied,
    tied_dt
});

impl Tissue {
    pub(crate) const DILATATIONS: std::ops::RangeInclusive<f32> = -0.5..=9.0;

    /// Takes a new mesh, and works out what follows from it at rest.
    pub(crate) fn lay_out(&mut self, nodes: Vec<u32>, rests: Vec<Vec2>, mesh: Mesh) {
        (self.rim, self.nodes, self.rests, self.mesh) = (Rim::new(&mesh, &rests), nodes, rests, mesh);
        let scale = 1.0 + self.plastic_dilatation;
        self.rim.rest_area *= scale;
        let facet = |&triangle: &[u32; 3]| Facet {
            bodies: self.bodies_at(triangle),
            rest_area: min(scale, 1.0) * area_of(triangle.map(|corner| self.rests[corner as usize])),
            last_force: Shared::default(),
        };
        self.facets = self.mesh.triangles.iter().filter(|_| self.flesh.has_skin).map(facet).collect();
        self.folds.clear();
    }

    #[inline]
    pub(crate) fn has_hull(&self) -> bool {
        self.flesh.has_skin && !self.rim.sides.is_empty()
    }

    #[inline]
    pub(crate) fn bodies_at<const N: usize>(&self, places: [u32; N]) -> [u32; N] {
        places.map(|place| self.nodes[place as usize])
    }

    pub(crate) fn rest_length(&self, fibre: &Fibre) -> f32 {
        self.rests[fibre.ends[0] as usize].distance(self.rests[fibre.ends[1] as usize])
    }

    /// The length at which a spring bears no load.
    pub(crate) fn natural_length(&self, fibre: &Fibre) -> f32 {
        fibre.plastic_stretch * self.rest_length(fibre)
    }

    pub(crate) fn is_healing_with(&self, other: &Self) -> bool {
        self.healing.zip(other.healing).is_some_and(|(own, other)| own.family == other.family)
    }

    /// How near the rim may come to that of another.
    #[inline]
    pub(crate) fn thickness_against(&self, other: &Self) -> f32 {
        let grown = |tissue: &Self| tissue.healing.map_or(1.0, |healing| healing.grown);
        let share = if self.is_healing_with(other) { min(grown(self), grown(other)) } else { 1.0 };
        share * (self.flesh.radius + other.flesh.radius)
    }

    /// Whether a joint to one of its nodes keeps the whole skin from meeting `other`.
    #[inline]
    pub(crate) fn forbids_contact(&self, other: u32, bodies: &Bodies, joints: &Joints) -> bool {
        let mut ties = self.joined.iter().flat_map(|&node| joints.neighbours.of(node));
        ties.any(|near| {
            bodies.whole(near.body) == bodies.whole(other) && !joints.records[near.tie as usize].joint.collide
        })
    }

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
    /// For each slot, the impulse on its skin in the step from what can move, and from what cannot.
    pub loads: Scratch<Vec<[f32; 2]>>,
    pub found: Scratch<Pool<Vec<SkinContact>>>,
}

crate::store::clone_in_place!(Tissues { slots, tissues, loads, found });

impl Tissues {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Tissue> {
        self.slots.live().iter().map(|slot| &self.tissues[slot as usize])
    }

    pub(crate) fn list_joined(&mut self, slot: u32, joints: &Joints) {
        let tissue = &mut self.tissues[slot as usize];
        let is_joined =
            |&node: &u32| joints.neighbours.of(node).iter().any(|near| !joints.is_inner(near.tie));
        tissue.joined = tissue.nodes.iter().copied().filter(is_joined).collect();
    }

    /// The fixtures of a contact, in the order of its pair.
    pub(crate) fn fixtures_of(&self, contact: &SkinContact, bodies: &Bodies) -> [FixtureId; 2] {
        let own = self.tissues[bodies.seat_of(contact.bodies[1]).0 as usize].flesh.surface.id;
        if contact.is_flipped { [contact.fixture, own] } else { [own, contact.fixture] }
    }

    /// The tissue that `body` is the shell of, if it is one.
    #[inline]
    pub(crate) fn of_shell(&self, body: u32, bodies: &Bodies) -> Option<&Tissue> {
        if let Role::Shell { tissue } = bodies.roles[body as usize] {
            Some(&self.tissues[tissue as usize])
        } else {
            None
        }
    }

    /// For a node in a skin, its share of the width that the skin shows along the unit vector `across`.
    pub(crate) fn skin_width(&self, bodies: &Bodies, node: u32, across: Vec2) -> Option<f32> {
        let tissue = self.of_shell(bodies.whole(node), bodies).filter(|tissue| tissue.has_hull())?;
        let (center, mut width) = (bodies.motions[node as usize].center, 0.0);
        tissue.hull.query(Aabb::new(center, center), |side| {
            let side = &tissue.rim.sides[side];
            let [a, b] = side.ends.map(|end| tissue.hull.tracks[end as usize].start);
            // A loop shows its width twice, in front and behind.
            let share = if side.before.is_some() { 0.5 } else { 1.0 };
            width +=
                if tissue.bodies_at(side.ends)[0] == node { share * (b - a).dot(across).abs() } else { 0.0 };
        });
        Some(width)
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

    pub(crate) fn is_shell(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::Shell { .. })
    }

    pub(crate) fn is_node(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::Node { .. })
    }

    /// A pinned node keeps its mass, though nothing moves it.
    pub(crate) fn node_mass(&self, index: u32) -> f32 {
        self.traits[index as usize].mass.unwrap_or(0.0)
    }
}
