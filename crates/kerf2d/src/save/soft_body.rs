//! The saved form of a soft body: a material, a mesh and the state of its nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body::{Damping, Filler, Flags, State};
use crate::error::{Result, require};
use crate::matter::FixtureRecord;
use crate::state::{Body, BodyKind, Fibre, Flesh, Healing, Mesh, Role, Tissue, Traits, WorldState};
use crate::tolerances::Tolerances;

#[derive(Serialize, Deserialize)]
pub(super) struct SoftBodyRecord {
    pub handle: u32,
    pub material: Material,
    pub nodes: Vec<NodeRecord>,
    pub mesh: MeshRecord,
    pub healing: Option<Healing>,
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
    lag: f32,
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
    braces: Vec<([u32; 2], f32)>,
    strands: Vec<([u32; 2], f32)>,
}

/// How a soft body yields, and how far it has.
#[derive(Serialize, Deserialize)]
pub(super) struct Plasticity {
    yield_strain: Option<f32>,
    /// One for each spring, braces first.
    stretches: Vec<f32>,
}

impl Plasticity {
    /// Nothing for one that is elastic and undented.
    pub(super) fn new(tissue: &Tissue) -> Option<Self> {
        let yield_strain = tissue.flesh.yield_strain;
        let stretches = tissue.mesh.fibres().map(|fibre| fibre.plastic_stretch);
        (yield_strain.is_some() || tissue.mesh.fibres().any(Fibre::has_yielded))
            .then(|| Self { yield_strain, stretches: stretches.collect() })
    }

    fn restore(&self, tissue: &mut Tissue) -> Result<()> {
        let is_sound = self.stretches.len() == tissue.mesh.fibres().count()
            && self.stretches.iter().all(|stretch| Fibre::PLASTIC_STRETCHES.contains(stretch))
            && self.yield_strain.is_none_or(|strain| strain > 0.0 && strain.is_finite());
        require(is_sound, "a soft body's dents do not fit its springs")?;
        tissue.flesh.yield_strain = self.yield_strain;
        let fibres = tissue.mesh.braces.iter_mut().chain(&mut tissue.mesh.strands);
        fibres.zip(&self.stretches).for_each(|(fibre, &stretch)| fibre.plastic_stretch = stretch);
        Ok(())
    }
}

/// Fills a new world's store. A slot with no record is left free.
pub(super) fn restore_all(
    filler: &mut Filler,
    records: &[Option<SoftBodyRecord>],
    plasticity: &BTreeMap<u32, Plasticity>,
    dilatations: &BTreeMap<u32, f32>,
) -> Result<()> {
    let is_sound = |(&slot, dilatation): (&u32, &f32)| {
        records.get(slot as usize).is_some_and(Option::is_some) && Tissue::DILATATIONS.contains(dilatation)
    };
    require(dilatations.iter().all(is_sound), "the area of a dented piece is out of range")?;
    for (slot, record) in (0..).zip(records) {
        let dilatation = dilatations.get(&slot).copied().unwrap_or(0.0);
        let tissue = record
            .as_ref()
            .map_or(Ok(Tissue::default()), |record| record.restore(slot, dilatation, filler))?;
        filler.world.tissues.tissues.push(tissue);
    }
    let tissues = &mut filler.world.tissues;
    tissues.slots = Vec::from_iter(records.iter().map(|record| (record.is_some(), 0))).into();
    plasticity.iter().try_for_each(|(&slot, plasticity)| {
        require(tissues.slots.live().contains(slot), "it has the dents of a soft body that it lacks")?;
        plasticity.restore(&mut tissues.tissues[slot as usize])
    })
}

impl SoftBodyRecord {
    pub(super) fn new(world: &WorldState, tissue: &Tissue) -> Self {
        let bodies = &world.bodies;
        let node = |(&handle, &rest): (&u32, _)| NodeRecord {
            handle,
            rest,
            mass: bodies.node_mass(handle),
            gyration: bodies.traits[handle as usize].gyration,
            is_pinned: !bodies.motions[handle as usize].is_dynamic(),
            state: State::new(world, handle),
        };
        Self {
            handle: tissue.shell,
            material: Material::new(&tissue.flesh),
            nodes: tissue.nodes.iter().zip(&tissue.rests).map(node).collect(),
            mesh: MeshRecord::new(&tissue.mesh),
            healing: tissue.healing,
            is_awake: bodies.awake.contains(tissue.shell),
            damping: Damping::new(&bodies.drives[tissue.nodes[0] as usize]),
            user_data: bodies.traits[tissue.shell as usize].user_data,
            flags: Flags::new(&bodies.traits[tissue.shell as usize]),
        }
    }

    /// Adds its shell and its nodes to the world.
    fn restore(&self, slot: u32, plastic_dilatation: f32, filler: &mut Filler) -> Result<Tissue> {
        let (shell, tolerances) = (self.handle, filler.world.tolerances);
        let (flesh, mesh) = (self.material.restore(&tolerances)?, self.mesh.restore(self.nodes.len())?);
        require(self.nodes.iter().all(|node| node.rest.is_finite()), NOT_FINITE)?;
        require_amounts(self.healing.map(|healing| healing.grown))?;

        let traits = Traits { is_listed: flesh.has_skin, ..self.flags.traits(self.user_data) };
        let whole = Body { traits, ..Body::dynamic() }.gravity_scale(0.0);
        filler.put(
            shell,
            Role::Shell { tissue: slot },
            whole,
            State::still(self.is_awake),
            Arc::default(),
        )?;
        let disc = Arc::new(flesh.disc(&tolerances)?);
        for (place, node) in (0..).zip(&self.nodes) {
            let traits = Traits {
                gyration: node.gyration,
                is_rotation_locked: flesh.has_skin && node.gyration.is_none(),
                is_enabled: self.flags.is_enabled,
                ..flesh.node_traits(node.mass, self.user_data)
            };
            let kind = if node.is_pinned { BodyKind::Kinematic } else { BodyKind::Dynamic };
            let body = Body { traits, drive: self.damping.drive(), ..Body::new(kind) };
            filler.put(node.handle, Role::Node { shell, place }, body, node.state, Arc::clone(&disc))?;
        }
        let mut tissue = Tissue {
            shell,
            flesh,
            plastic_dilatation,
            healing: self.healing,
            is_untied: true,
            ..Tissue::default()
        };
        let (nodes, rests) = self.nodes.iter().map(|node| (node.handle, node.rest)).unzip();
        tissue.lay_out(nodes, rests, mesh);
        Ok(tissue)
    }
}

impl Material {
    fn new(flesh: &Flesh) -> Self {
        let Flesh { radius, surface, has_skin, modulus, lag, pressure, tear_strain, yield_strain: _ } =
            *flesh;
        Self { radius, surface: FixtureRecord::new(&surface), has_skin, modulus, lag, pressure, tear_strain }
    }

    fn restore(&self, tolerances: &Tolerances) -> Result<Flesh> {
        let Self { radius, has_skin, modulus, lag, pressure, tear_strain, .. } = *self;
        tolerances.check_size("node radius", radius)?;
        require_amounts([modulus, lag, pressure].into_iter().chain(tear_strain))?;
        let surface = self.surface.restore(tolerances)?;
        Ok(Flesh { radius, surface, has_skin, modulus, lag, pressure, tear_strain, yield_strain: None })
    }
}

impl MeshRecord {
    fn new(mesh: &Mesh) -> Self {
        let fibres = |fibres: &[Fibre]| fibres.iter().map(|fibre| (fibre.ends, fibre.stiffness)).collect();
        Self {
            triangles: mesh.triangles.clone(),
            braces: fibres(&mesh.braces),
            strands: fibres(&mesh.strands),
        }
    }

    fn restore(&self, node_count: usize) -> Result<Mesh> {
        let springs = self.braces.iter().chain(&self.strands);
        require_amounts(springs.clone().map(|spring| spring.1))?;
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges = sides.chain(springs.map(|spring| spring.0));
        let fits = node_count > 0 && edges.all(|[a, b]| a != b && (a.max(b) as usize) < node_count);
        require(fits, "a mesh does not fit its nodes")?;
        let fibres =
            |springs: &[_]| springs.iter().map(|&(ends, stiffness)| Fibre::new(ends, stiffness)).collect();
        Ok(Mesh {
            triangles: self.triangles.clone(),
            braces: fibres(&self.braces),
            strands: fibres(&self.strands),
        })
    }
}

fn require_amounts(amounts: impl IntoIterator<Item = f32>) -> Result<()> {
    require(amounts.into_iter().all(|amount| (0.0..=f32::MAX).contains(&amount)), NOT_FINITE)
}

const NOT_FINITE: &str = "a soft body is not finite";
