//! Soft bodies.

use kerf2d::{Shape, SoftBody, Spring};

use super::Given;
use super::shape::filter;
use crate::format::{self, Layout};

pub(super) fn describe(soft: &format::SoftBody) -> SoftBody {
    let bare = match &soft.layout {
        Layout::Ring(ring) => {
            SoftBody::ring(ring.center, ring.radius).segments(ring.segments as usize).skin(ring.skin)
        }
        Layout::Lattice(lattice) => {
            SoftBody::lattice(Shape::polygon_with_holes(&lattice.points, &lattice.holes), lattice.spacing)
        }
        Layout::Rope(rope) => SoftBody::rope(&rope.points, rope.spacing),
        Layout::Custom(custom) => {
            let springs: Vec<_> = custom.springs.iter().map(|ends| ends.map(|end| end as usize)).collect();
            let outline =
                custom.outline.as_ref().map(|rim| Vec::from_iter(rim.iter().map(|&node| node as usize)));
            SoftBody::custom(&custom.nodes, &springs).given(outline.as_deref(), SoftBody::outline)
        }
    };
    bare.mass(soft.mass)
        .spring(Spring::new(soft.hertz, soft.damping))
        .node_radius(soft.node_radius)
        .friction(soft.friction)
        .restitution(soft.restitution)
        .filter(filter(soft.category, soft.mask))
        .velocity(soft.velocity)
        .spin(soft.spin)
        .linear_damping(soft.linear_damping)
        .gravity_scale(soft.gravity_scale)
        .pressure(soft.pressure)
        .given(soft.tear_strain, SoftBody::tear_strain)
        .cuttable(soft.cuttable)
}
