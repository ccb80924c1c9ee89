//! A scene reduced to what both peers have, and the timing of a run through it.

mod lap;

pub use lap::Lap;

use serde::{Deserialize, Serialize};

pub type Point = [f32; 2];

#[derive(Default, Serialize, Deserialize)]
pub struct Kit {
    pub gravity: Point,
    pub dt: f32,
    pub steps: u32,
    pub substeps: u32,
    pub may_sleep: bool,
    pub props: Vec<Prop>,
    pub ties: Vec<Tie>,
    pub blobs: Vec<Blob>,
}

impl Kit {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every list knows its length")
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum BodyKind {
    Static,
    Kinematic,
    Dynamic,
}

/// A rigid body. None in the benchmarks starts turned, so its frame is the world's, shifted.
#[derive(Serialize, Deserialize)]
pub struct Prop {
    pub kind: BodyKind,
    pub position: Point,
    pub velocity: Point,
    pub spin: f32,
    pub is_asleep: bool,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub mask: u32,
    pub parts: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
pub enum Part {
    Box {
        half_size: Point,
        center: Point,
        angle: f32,
    },
    Disc {
        radius: f32,
    },
    Capsule {
        ends: [Point; 2],
        radius: f32,
    },
    Hull(Vec<Point>),
    /// Clockwise, and solid outside.
    Loop(Vec<Point>),
}

#[derive(Serialize, Deserialize)]
pub struct Tie {
    /// Indices into the props.
    pub props: [usize; 2],
    pub kind: TieKind,
}

#[derive(Serialize, Deserialize)]
pub enum TieKind {
    Hinge {
        anchors: [Point; 2],
        limits: Option<[f32; 2]>,
        motor: Option<Motor>,
    },
    /// Between the centres, of bodies that still collide.
    Spring {
        length: f32,
        hertz: f32,
        damping: f32,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Motor {
    pub speed: f32,
    pub max_torque: f32,
}

/// A soft ring with a skin.
#[derive(Serialize, Deserialize)]
pub struct Blob {
    pub center: Point,
    pub radius: f32,
    pub segments: usize,
    pub node_radius: f32,
    pub mass: f32,
    pub hertz: f32,
    pub damping: f32,
    pub friction: f32,
    pub restitution: f32,
}
