//! Soft bodies.

use kerf2d::{Shape, SoftBody, Softening, Spring, Vec2};

use super::Given;
use super::shape::filter;
use crate::error::{Error, Result};
use crate::format::{self, Layout};
use crate::limits::MAX_NODES;

pub(super) fn check_nodes(count: usize) -> Result<()> {
    if count <= MAX_NODES {
        return Ok(());
    }
    let cause = format!("together they would have over {MAX_NODES} nodes: use fewer, or a wider spacing");
    Err(Error::new(cause).under("soft_bodies"))
}

/// About how many nodes it will have, without building it.
pub(super) fn foreseen_nodes(soft: &format::SoftBody) -> usize {
    /// The engine refuses one with more, and its error names the body.
    const MOST_IN_ONE: usize = 100_000;
    let area = |outline: &Vec<Vec2>| {
        let fan = outline.windows(2).map(|ends| (ends[0] - outline[0]).perp_dot(ends[1] - outline[0]));
        0.5 * fan.sum::<f32>().abs()
    };
    let length = |path: &[Vec2]| path.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f32>();
    let count = match &soft.layout {
        Layout::Ring(ring) => ring.segments as usize,
        Layout::Lattice(lattice) => {
            let filled = area(&lattice.points) - lattice.holes.iter().map(area).sum::<f32>();
            (filled / lattice.spacing / lattice.spacing).max(length(&lattice.points) / lattice.spacing)
                as usize
        }
        Layout::Rope(rope) => (length(&rope.points) / rope.spacing) as usize,
        Layout::Custom(custom) => custom.nodes.len(),
    };
    count.min(MOST_IN_ONE)
}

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
        .given(soft.density, SoftBody::density)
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
        .given(soft.yield_strain, SoftBody::yield_strain)
        .cuttable(soft.cuttable)
}

pub(super) fn softening(soften: &format::Soften) -> Softening {
    Softening::new(soften.spacing)
        .spring(Spring::new(soften.hertz, soften.damping))
        .given(soften.node_radius, Softening::node_radius)
        .given(soften.yield_strain, Softening::yield_strain)
        .given(soften.tear_strain, Softening::tear_strain)
}
