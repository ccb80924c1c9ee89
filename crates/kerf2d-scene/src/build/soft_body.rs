//! Soft bodies.

use kerf2d::{Shape, SoftBody, Spring};

use crate::format::{self, Layout};

pub(super) fn describe(soft: &format::SoftBody) -> SoftBody {
    let bare = match &soft.layout {
        Layout::Ring(ring) => {
            SoftBody::ring(ring.center, ring.radius).segments(ring.segments as usize).skin(ring.skin)
        }
        Layout::Lattice(lattice) => {
            SoftBody::lattice(Shape::polygon_with_holes(&lattice.points, &lattice.holes), lattice.spacing)
        }
    };
    bare.mass(soft.mass)
        .spring(Spring::new(soft.hertz, soft.damping))
        .node_radius(soft.node_radius)
        .friction(soft.friction)
        .restitution(soft.restitution)
        .velocity(soft.velocity)
}
