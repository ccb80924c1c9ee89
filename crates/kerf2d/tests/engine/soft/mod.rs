//! Soft bodies.

mod bearing;
mod carving;
mod conservation;
mod converting;
mod crushing;
mod cutting;
mod denting;
mod handling;
mod layouts;
mod skin;
mod wheel;

use std::f32::consts::PI;

use kerf2d::{Shape, SoftBody, SoftBodyId, SoftBodyRef, Spring, Vec2, World, vec2};

const RADIUS: f32 = 50.0 / 32.0;
const AREA: f32 = 3.0 * RADIUS * RADIUS;
const SPRING: Spring = Spring::new(4.0, 0.5);

/// The classic wheel, whose discs have a density of 0.1.
fn wheel(center: Vec2) -> SoftBody {
    let mass = 13.0 * 0.1 * PI * 0.25 * 0.25;
    SoftBody::ring(center, RADIUS).node_radius(0.25).mass(mass).spring(SPRING).friction(1.0).restitution(0.05)
}

/// A block of 4 by 2 m and 2 kg.
fn block(spacing: f32) -> SoftBody {
    SoftBody::lattice(Shape::rect(4.0, 2.0), spacing).mass(2.0)
}

/// A square of 4 m, with a hole of 2 m.
fn frame() -> SoftBody {
    let square = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    SoftBody::lattice(Shape::polygon_with_holes(&square.map(|corner| 2.0 * corner), &[square]), 0.5)
}

fn fullness(world: &World, wheel: SoftBodyId) -> f32 {
    world.soft_body(wheel).unwrap().area() / AREA
}

/// Whether a point is within the rims.
fn holds(soft: SoftBodyRef, point: Vec2) -> bool {
    let nodes: Vec<_> = soft.nodes().map(|node| node.position() - point).collect();
    soft.triangles().iter().any(|triangle| {
        let [a, b, c] = triangle.map(|corner| nodes[corner as usize]);
        a.perp_dot(b) > 0.0 && b.perp_dot(c) > 0.0 && c.perp_dot(a) > 0.0
    })
}

/// How many soft bodies hold a node of another's outline.
fn tangled(world: &World) -> usize {
    let is_entered = |soft: &SoftBodyRef| {
        let others = world
            .soft_bodies()
            .filter(|other| other.id() != soft.id() && other.bounds().overlaps(soft.bounds()));
        others.flat_map(SoftBodyRef::outline).any(|point| holds(*soft, point))
    };
    world.soft_bodies().filter(is_entered).count()
}

fn momentum(world: &World) -> Vec2 {
    let rigid = world.bodies().map(|body| body.velocity() * body.mass());
    rigid.chain(world.soft_bodies().map(|soft| soft.velocity() * soft.mass())).sum()
}
