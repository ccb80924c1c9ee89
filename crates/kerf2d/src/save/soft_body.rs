//! The saved form of a soft body: a material, a mesh and the state of its nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body::{BodyLoader, Damping, Flags, State};
use crate::error::{Result, require};
use crate::matter::FixtureRecord;
use crate::state::{
    Body, BodyConfig, BodyKind, Mesh, Role, SoftBodyData, SoftMaterial, SpringEdge, ThicknessRamp, WorldState,
};
use crate::tolerances::Tolerances;

#[derive(Serialize, Deserialize)]
pub(super) struct SoftBodyRecord {
    pub handle: u32,
    pub material: Material,
    pub nodes: Vec<NodeRecord>,
    pub mesh: MeshRecord,
    pub ramp: Option<ThicknessRamp>,
    pub is_awake: bool,
    pub damping: Damping,
    pub user_data: u64,
    pub flags: Flags,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Material {
    radius: f32,
    surface: FixtureRecord,
    has_skin: bool,
    modulus: f32,
    damping_time: f32,
    pressure: f32,
    tear_strain: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NodeRecord {
    pub handle: u32,
    pub rest: Vec2,
    pub mass: f32,
    /// The radius of gyration of one that a joint twists.
    pub gyration: Option<f32>,
    pub is_pinned: bool,
    pub state: State,
}

/// It names nodes by their places.
#[derive(Serialize, Deserialize)]
pub(super) struct MeshRecord {
    triangles: Vec<[u32; 3]>,
    /// The ends and the stiffness of each.
    triangle_edges: Vec<([u32; 2], f32)>,
    strands: Vec<([u32; 2], f32)>,
}

/// How a soft body yields, and how far it has.
#[derive(Serialize, Deserialize)]
pub(super) struct Plasticity {
    yield_strain: Option<f32>,
    /// One for each spring, the edges of triangles first.
    stretches: Vec<f32>,
}

impl Plasticity {
    /// Nothing for one that is elastic and undented.
    pub(super) fn new(soft: &SoftBodyData) -> Option<Self> {
        let yield_strain = soft.material.yield_strain;
        let stretches = soft.mesh.spring_edges().map(|spring_edge| spring_edge.plastic_stretch);
        (yield_strain.is_some() || soft.mesh.spring_edges().any(SpringEdge::has_yielded))
            .then(|| Self { yield_strain, stretches: stretches.collect() })
    }

    fn restore(&self, soft: &mut SoftBodyData) -> Result<()> {
        let is_sound = self.stretches.len() == soft.mesh.spring_edges().count()
            && self.stretches.iter().all(|stretch| SpringEdge::PLASTIC_STRETCHES.contains(stretch))
            && self.yield_strain.is_none_or(|strain| strain > 0.0 && strain.is_finite());
        require(is_sound, "a soft body's dents do not fit its springs")?;
        soft.material.yield_strain = self.yield_strain;
        let spring_edges = soft.mesh.triangle_edges.iter_mut().chain(&mut soft.mesh.strands);
        spring_edges
            .zip(&self.stretches)
            .for_each(|(spring_edge, &stretch)| spring_edge.plastic_stretch = stretch);
        Ok(())
    }
}

/// Fills a new world's store. A slot with no record is left free.
pub(super) fn restore_all(
    loader: &mut BodyLoader,
    records: &[Option<SoftBodyRecord>],
    plasticity: &BTreeMap<u32, Plasticity>,
    dilatations: &BTreeMap<u32, f32>,
) -> Result<()> {
    let is_sound = |(&slot, dilatation): (&u32, &f32)| {
        records.get(slot as usize).is_some_and(Option::is_some)
            && SoftBodyData::DILATATIONS.contains(dilatation)
    };
    require(dilatations.iter().all(is_sound), "the area of a dented piece is out of range")?;
    for (slot, record) in (0..).zip(records) {
        let dilatation = dilatations.get(&slot).copied().unwrap_or(0.0);
        let soft = record
            .as_ref()
            .map_or(Ok(SoftBodyData::default()), |record| record.restore(slot, dilatation, loader))?;
        loader.world.soft_bodies.data.push(soft);
    }
    let soft_bodies = &mut loader.world.soft_bodies;
    soft_bodies.slots = Vec::from_iter(records.iter().map(|record| (record.is_some(), 0))).into();
    plasticity.iter().try_for_each(|(&slot, plasticity)| {
        require(soft_bodies.slots.live().contains(slot), "it has the dents of a soft body that it lacks")?;
        plasticity.restore(&mut soft_bodies.data[slot as usize])
    })
}

impl SoftBodyRecord {
    pub(super) fn new(world: &WorldState, soft: &SoftBodyData) -> Self {
        let bodies = &world.bodies;
        let node = |(&handle, &rest): (&u32, _)| NodeRecord {
            handle,
            rest,
            mass: bodies.node_mass(handle),
            gyration: bodies.configs[handle as usize].gyration,
            is_pinned: !bodies.motions[handle as usize].is_dynamic(),
            state: State::new(world, handle),
        };
        Self {
            handle: soft.proxy_body,
            material: Material::new(&soft.material),
            nodes: soft.nodes.iter().zip(&soft.rests).map(node).collect(),
            mesh: MeshRecord::new(&soft.mesh),
            ramp: soft.ramp,
            is_awake: bodies.awake.contains(soft.proxy_body),
            damping: Damping::new(&bodies.external_forces[soft.nodes[0] as usize]),
            user_data: bodies.configs[soft.proxy_body as usize].user_data,
            flags: Flags::new(&bodies.configs[soft.proxy_body as usize]),
        }
    }

    /// Adds its proxy body and its nodes to the world.
    fn restore(&self, slot: u32, plastic_dilatation: f32, loader: &mut BodyLoader) -> Result<SoftBodyData> {
        let (proxy_body, tolerances) = (self.handle, loader.world.tolerances);
        let (material, mesh) = (self.material.restore(&tolerances)?, self.mesh.restore(self.nodes.len())?);
        require(self.nodes.iter().all(|node| node.rest.is_finite()), NOT_FINITE)?;
        require_amounts(self.ramp.map(|ramp| ramp.grown))?;

        let config = BodyConfig { is_listed: material.has_skin, ..self.flags.config(self.user_data) };
        let whole = Body { config, ..Body::dynamic() }.gravity_scale(0.0);
        loader.put(
            proxy_body,
            Role::ProxyBody { slot },
            whole,
            State::still(self.is_awake),
            Arc::default(),
        )?;
        let disc = Arc::new(material.disc(&tolerances)?);
        for (place, node) in (0..).zip(&self.nodes) {
            let config = BodyConfig {
                gyration: node.gyration,
                is_rotation_locked: material.has_skin && node.gyration.is_none(),
                is_enabled: self.flags.is_enabled,
                ..material.node_config(node.mass, self.user_data)
            };
            let kind = if node.is_pinned { BodyKind::Kinematic } else { BodyKind::Dynamic };
            let body = Body { config, external: self.damping.external_forces(), ..Body::new(kind) };
            loader.put(node.handle, Role::Node { proxy_body, place }, body, node.state, Arc::clone(&disc))?;
        }
        let mut soft = SoftBodyData {
            proxy_body,
            material,
            plastic_dilatation,
            ramp: self.ramp,
            springs_dirty: true,
            ..SoftBodyData::default()
        };
        let (nodes, rests) = self.nodes.iter().map(|node| (node.handle, node.rest)).unzip();
        soft.lay_out(nodes, rests, mesh);
        Ok(soft)
    }
}

impl Material {
    fn new(material: &SoftMaterial) -> Self {
        let SoftMaterial {
            radius,
            surface,
            has_skin,
            modulus,
            damping_time,
            pressure,
            tear_strain,
            yield_strain: _,
        } = *material;
        Self {
            radius,
            surface: FixtureRecord::new(&surface),
            has_skin,
            modulus,
            damping_time,
            pressure,
            tear_strain,
        }
    }

    fn restore(&self, tolerances: &Tolerances) -> Result<SoftMaterial> {
        let Self { radius, has_skin, modulus, damping_time, pressure, tear_strain, .. } = *self;
        tolerances.check_size("node radius", radius)?;
        require_amounts([modulus, damping_time, pressure].into_iter().chain(tear_strain))?;
        let surface = self.surface.restore(tolerances)?;
        Ok(SoftMaterial {
            radius,
            surface,
            has_skin,
            modulus,
            damping_time,
            pressure,
            tear_strain,
            yield_strain: None,
        })
    }
}

impl MeshRecord {
    fn new(mesh: &Mesh) -> Self {
        let spring_edges = |spring_edges: &[SpringEdge]| {
            spring_edges.iter().map(|spring_edge| (spring_edge.ends, spring_edge.stiffness)).collect()
        };
        Self {
            triangles: mesh.triangles.clone(),
            triangle_edges: spring_edges(&mesh.triangle_edges),
            strands: spring_edges(&mesh.strands),
        }
    }

    fn restore(&self, node_count: usize) -> Result<Mesh> {
        let springs = self.triangle_edges.iter().chain(&self.strands);
        require_amounts(springs.clone().map(|spring| spring.1))?;
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges = sides.chain(springs.map(|spring| spring.0));
        let fits = node_count > 0 && edges.all(|[a, b]| a != b && (a.max(b) as usize) < node_count);
        require(fits, "a mesh does not fit its nodes")?;
        let spring_edges = |springs: &[_]| {
            springs.iter().map(|&(ends, stiffness)| SpringEdge::new(ends, stiffness)).collect()
        };
        Ok(Mesh {
            triangles: self.triangles.clone(),
            triangle_edges: spring_edges(&self.triangle_edges),
            strands: spring_edges(&self.strands),
        })
    }
}

fn require_amounts(amounts: impl IntoIterator<Item = f32>) -> Result<()> {
    require(amounts.into_iter().all(|amount| (0.0..=f32::MAX).contains(&amount)), NOT_FINITE)
}

const NOT_FINITE: &str = "a soft body is not finite";
