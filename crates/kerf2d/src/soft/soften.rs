//! Turns a rigid body into a lattice.

use glam::Vec2;

use super::builder::SoftBody;
use super::inner_joints::build_springs;
use super::instantiation::{hand_joints_to_nodes, instantiate};
use crate::edit::remove_body;
use crate::error::{Error, Result};
use crate::math::{max, min};
use crate::state::{Bodies, Body, BodyConfig, BodyKind, ExternalForces, Spring, WorldState};
use crate::tolerances::Tolerances;

/// What kind of lattice [`World::soften`](crate::World::soften) makes. It is checked there.
///
/// ```
/// use kerf2d::{Softening, Spring};
///
/// let metal = Softening::new(0.25).spring(Spring::new(30.0, 0.5)).yield_strain(0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "melt", alias = "to soft body")]
pub struct Softening {
    spacing: f32,
    spring: Option<Spring>,
    node_radius: Option<f32>,
    yield_strain: Option<f32>,
    tear_strain: Option<f32>,
}

impl Softening {
    /// Triangles whose sides are about `spacing` long.
    pub fn new(spacing: f32) -> Self {
        Self { spacing, spring: None, node_radius: None, yield_strain: None, tear_strain: None }
    }

    /// See [`SoftBody::spring`].
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// How far the skin stands out from the body's outline. The default is a tenth of the spacing, and 0.1 m
    /// at most.
    pub fn node_radius(self, radius: f32) -> Self {
        Self { node_radius: Some(radius), ..self }
    }

    /// See [`SoftBody::yield_strain`].
    pub fn yield_strain(self, strain: f32) -> Self {
        Self { yield_strain: Some(strain), ..self }
    }

    /// See [`SoftBody::tear_strain`].
    pub fn tear_strain(self, strain: f32) -> Self {
        Self { tear_strain: Some(strain), ..self }
    }
}

/// Returns the proxy body. The model frame becomes the rest coordinates.
pub(crate) fn soften_body(world: &mut WorldState, body: u32, softening: Softening) -> Result<u32> {
    let row = body as usize;
    let (motion, config, external) =
        (world.bodies.motions[row], world.bodies.configs[row], world.bodies.external_forces[row]);
    let (mass, inertia) = config.mass_and_inertia(&world.bodies.solids[row], BodyKind::Dynamic);
    let (soft, tolerances) =
        (describe_softened(&world.bodies, &world.tolerances, body, softening)?.mass(mass), world.tolerances);
    let id = soft.surface.id();
    let (mut editable, material, disc) = soft.build(id, &tolerances)?;
    editable.vertices.iter_mut().for_each(|vertex| vertex.position = motion.pose().to_world(vertex.rest));
    // Nodes are points, and have a little more inertia than the matter around them.
    if inertia > 0.0 {
        editable.match_inertia(inertia.into(), &editable.components());
    }
    let nodes = editable.rigid_motion();
    let spin = if inertia > 0.0 { motion.spin * (inertia / nodes.inertia) } else { motion.spin };
    editable.launch(Vec2::ZERO, motion.velocity, spin);
    editable.check_motion(&tolerances)?;

    let whole = Body {
        config: BodyConfig { mass: None, ..config },
        external: ExternalForces { force: Vec2::ZERO, torque: 0.0, ..external },
        ..Body::dynamic()
    };
    let slot = instantiate(world, editable, material, disc, &whole);
    let proxy_body = world.soft_bodies.data[slot as usize].proxy_body;
    hand_joints_to_nodes(world, body, &[proxy_body]);
    world.pair_filter.inherit(&world.bodies, body, proxy_body);
    remove_body(world, body);
    build_springs(world, slot);
    for &node in &world.soft_bodies.data[slot as usize].nodes {
        let (share, own) = (world.bodies.node_mass(node), &mut world.bodies.motions[node as usize]);
        // Only an attachment frame turns.
        own.spin = if own.inverse_inertia > 0.0 { spin } else { 0.0 };
        let pull =
            external.force / mass + (own.center - nodes.center).perp() * (external.torque / nodes.inertia);
        if pull != Vec2::ZERO && (pull * share).is_finite() {
            world.bodies.external_forces[node as usize].force = pull * share;
            world.bodies.forced.insert(node);
        }
    }
    Ok(proxy_body)
}

fn describe_softened(
    bodies: &Bodies,
    tolerances: &Tolerances,
    body: u32,
    softening: Softening,
) -> Result<SoftBody> {
    let solid = &bodies.solids[body as usize];
    let Softening { spacing, spring, node_radius, yield_strain, tear_strain } = softening;
    let refusal = |why| Error::Invalid { what: "body", why };
    tolerances.check_size("spacing", spacing)?;
    if !bodies.configs[body as usize].is_enabled {
        return Err(refusal("it is disabled, and a soft body cannot be"));
    }
    let surface = *solid.main_fixture().ok_or(refusal("it has no solid fixture with an area"))?;
    let region = solid.region(tolerances);
    if region.island_count() != 1 {
        return Err(refusal("its fixtures do not hold together, and a lattice must"));
    }
    let soft = SoftBody::softened(region, spacing, surface);
    let thin = max(0.1 * min(spacing, tolerances.unit), tolerances.min_size);
    let (spring, node_radius) = (spring.unwrap_or(soft.spring), node_radius.or(Some(thin)));
    Ok(SoftBody { spring, node_radius, yield_strain, tear_strain, ..soft })
}
