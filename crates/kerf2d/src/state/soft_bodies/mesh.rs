//! The material of a soft body, and the springs and triangles that it is divided into.

use crate::error::Result;
use crate::matter::{FixtureData, Shape, Solid};
use crate::state::bodies::BodyConfig;
use crate::tolerances::Tolerances;

/// What a soft body is made of. Its pieces are made of the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SoftMaterial {
    /// Of each node, and of the skin.
    pub radius: f32,
    pub surface: FixtureData,
    pub has_skin: bool,
    /// Young's modulus in the plane: force for each unit of length and of strain.
    pub modulus: f32,
    /// Rayleigh damping: the damping coefficient over the stiffness, in seconds.
    pub damping_time: f32,
    /// The area that it seeks, as a share of its area at rest.
    pub pressure: f32,
    pub tear_strain: Option<f32>,
    pub yield_strain: Option<f32>,
}

impl SoftMaterial {
    /// The solid that all its nodes share.
    pub(crate) fn disc(&self, tolerances: &Tolerances) -> Result<Solid> {
        Solid::of_shapes(self.surface, &[Shape::circle(self.radius)], tolerances)
    }

    /// The settings of a node that is not an attachment frame.
    pub(crate) fn node_config(&self, mass: f32, user_data: u64) -> BodyConfig {
        BodyConfig {
            user_data,
            mass: Some(mass),
            is_cuttable: Some(false),
            is_rotation_locked: self.has_skin,
            is_listed: !self.has_skin,
            ..BodyConfig::default()
        }
    }
}

/// A spring between two nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpringEdge {
    pub ends: [u32; 2],
    pub stiffness: f32,
    /// Its natural length, over the distance between the rest positions of its ends. It is 1 until it yields.
    pub plastic_stretch: f32,
}

impl SpringEdge {
    /// How far plastic flow can shorten or lengthen a spring.
    pub(crate) const PLASTIC_STRETCHES: std::ops::RangeInclusive<f32> = 0.1..=10.0;

    pub(crate) fn new(ends: [u32; 2], stiffness: f32) -> Self {
        Self { ends, stiffness, plastic_stretch: 1.0 }
    }

    pub(crate) fn has_yielded(&self) -> bool {
        self.plastic_stretch != 1.0
    }
}

/// How a soft body's nodes are connected, by their places in its list.
#[derive(Debug, Default)]
pub(crate) struct Mesh {
    /// Counter-clockwise at rest.
    pub triangles: Vec<[u32; 3]>,
    /// The springs that hold the triangles.
    pub triangle_edges: Vec<SpringEdge>,
    /// Free edges: the springs that belong to no triangle, as in a rope.
    pub strands: Vec<SpringEdge>,
}

crate::store::clone_in_place!(Mesh { triangles, triangle_edges, strands });

impl Mesh {
    pub(crate) fn spring_edges(&self) -> impl Iterator<Item = &SpringEdge> + Clone {
        self.triangle_edges.iter().chain(&self.strands)
    }

    /// Every mention of a node.
    pub(crate) fn corners_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        let ends = self
            .triangle_edges
            .iter_mut()
            .chain(&mut self.strands)
            .flat_map(|spring_edge| &mut spring_edge.ends);
        self.triangles.iter_mut().flatten().chain(ends)
    }
}
