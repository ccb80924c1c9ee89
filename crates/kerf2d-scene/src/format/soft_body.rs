//! Soft bodies.

use kerf2d::Vec2;

use crate::json::{record, tagged};

record! {
    /// An item of `soft_bodies`. Its points are in the world frame.
    pub struct SoftBody {
        /// What joints, actions and reports call it. Its pieces keep it.
        pub name: String = String::new(),
        /// The mass of all its nodes together.
        pub mass: f32 = 1.0,
        /// In place of `mass`: for each unit of the area that its rims enclose.
        pub density: Option<f32> = None,
        /// The frequency of its springs.
        pub hertz: f32 = 4.0,
        /// The damping ratio of its springs.
        pub damping: f32 = 0.5,
        /// The radius of each node, and the skin's thickness on each side of the rim.
        pub node_radius: f32 = 0.1,
        /// A pair uses the geometric mean.
        pub friction: f32 = 0.6,
        /// A pair uses the larger.
        pub restitution: f32 = 0.0,
        /// The bits that say what it is; 1 if left out.
        pub category: Option<u32> = None,
        /// The categories that it collides with; all if left out.
        pub mask: Option<u32> = None,
        /// Of its centre of mass.
        pub velocity: Vec2 = Vec2::ZERO,
        /// About its centre of mass.
        pub spin: f32 = 0.0,
        /// Its nodes' velocities decay as `exp(-linear_damping * seconds)`.
        pub linear_damping: f32 = 0.0,
        /// How many times the scene's gravity it feels.
        pub gravity_scale: f32 = 1.0,
        /// The area that its skin seeks, as a multiple of its area at rest.
        pub pressure: f32 = 1.0,
        /// If given, it tears where a spring is stretched by more than this share of its length.
        pub tear_strain: Option<f32> = None,
        /// If given, strain past this stays.
        pub yield_strain: Option<f32> = None,
        /// Whether slice and carve touch it.
        pub cuttable: bool = true,
        ..
        /// How its nodes and springs are laid out.
        pub layout: Layout,
    }
}

tagged! {
    /// How the nodes and springs of a soft body are laid out.
    pub enum Layout {
        "ring" => Ring(Ring),
        "lattice" => Lattice(Lattice),
        "rope" => Rope(Rope),
        "custom" => Custom(Custom),
    }
}

record! {
    /// A wheel: rim nodes, each sprung to its neighbour and to a hub.
    pub struct Ring {
        /// Where the hub is.
        pub center: Vec2,
        /// From the hub to a rim node.
        pub radius: f32,
        /// The number of rim nodes.
        pub segments: u32 = 12,
        /// Whether the rim is a closed surface that keeps its area.
        pub skin: bool = true,
    }
}

record! {
    /// An outline filled with sprung triangles.
    pub struct Lattice {
        /// The outline.
        pub points: Vec<Vec2>,
        /// The outlines of the holes.
        pub holes: Vec<Vec<Vec2>> = Vec::new(),
        /// The distance between nodes.
        pub spacing: f32,
    }
}

record! {
    /// A line of nodes.
    pub struct Rope {
        /// The path that it lies along.
        pub points: Vec<Vec2>,
        /// The distance between nodes.
        pub spacing: f32,
    }
}

record! {
    /// Nodes and springs given one by one. Nodes are named by their places in the list, from 0.
    pub struct Custom {
        /// Where each node is.
        pub nodes: Vec<Vec2>,
        /// The two ends of each spring.
        pub springs: Vec<[u32; 2]>,
        /// The nodes of its rim, in order. Without one, the skin lies on every spring.
        pub outline: Option<Vec<u32>> = None,
    }
}
