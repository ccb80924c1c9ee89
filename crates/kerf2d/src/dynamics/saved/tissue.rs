//! The durable form of a soft body. Its nodes and springs are saved as bodies and joints.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::dynamics::{Dynamics, Fibre, Flesh, Healing, Mesh, Tissue, require};
use crate::error::Result;
use crate::matter::FixtureRecord;
use crate::store::Slots;
use crate::tolerances::Tolerances;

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

    pub(super) fn restore(&self, tissue: &mut Tissue) -> Result<()> {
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

#[derive(Serialize, Deserialize)]
pub(super) struct TissueRecord {
    shell: u32,
    radius: f32,
    surface: FixtureRecord,
    has_skin: bool,
    modulus: f32,
    lag: f32,
    pressure: f32,
    tear_strain: Option<f32>,
    nodes: Vec<u32>,
    rests: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    /// The ends and the stiffness of each.
    braces: Vec<([u32; 2], f32)>,
    strands: Vec<([u32; 2], f32)>,
    healing: Option<Healing>,
    is_untied: bool,
}

/// Fills a new world's store, each record at the next slot in use.
pub(super) fn restore_all(world: &mut Dynamics, slots: Slots, records: Vec<TissueRecord>) -> Result<()> {
    let mut records = records.into_iter();
    for slot in 0..slots.capacity() as u32 {
        let record = if slots.live().contains(slot) { records.next() } else { None };
        world
            .tissues
            .tissues
            .push(record.map_or(Ok(Tissue::default()), |record| record.restore(&world.tolerances))?);
    }
    world.tissues.slots = slots;
    Ok(())
}

impl TissueRecord {
    pub(super) fn new(tissue: &Tissue) -> Self {
        let Flesh { radius, surface, has_skin, modulus, lag, pressure, tear_strain, .. } = tissue.flesh;
        let fibres = |fibres: &[Fibre]| fibres.iter().map(|fibre| (fibre.ends, fibre.stiffness)).collect();
        Self {
            shell: tissue.shell,
            radius,
            surface: FixtureRecord::new(&surface),
            has_skin,
            modulus,
            lag,
            pressure,
            tear_strain,
            nodes: tissue.nodes.clone(),
            rests: tissue.rests.clone(),
            triangles: tissue.mesh.triangles.clone(),
            healing: tissue.healing,
            is_untied: tissue.is_untied,
            braces: fibres(&tissue.mesh.braces),
            strands: fibres(&tissue.mesh.strands),
        }
    }

    fn restore(self, tolerances: &Tolerances) -> Result<Tissue> {
        self.check(tolerances)?;
        let Self { shell, radius, has_skin, modulus, lag, pressure, tear_strain, nodes, rests, .. } = self;
        let surface = self.surface.restore(tolerances)?;
        let flesh =
            Flesh { radius, surface, has_skin, modulus, lag, pressure, tear_strain, yield_strain: None };
        let fibres =
            |fibres: &[_]| fibres.iter().map(|&(ends, stiffness)| Fibre::new(ends, stiffness)).collect();
        let mesh =
            Mesh { triangles: self.triangles, braces: fibres(&self.braces), strands: fibres(&self.strands) };
        let mut tissue =
            Tissue { shell, flesh, healing: self.healing, is_untied: self.is_untied, ..Tissue::default() };
        tissue.lay_out(nodes, rests, mesh);
        Ok(tissue)
    }

    fn check(&self, tolerances: &Tolerances) -> Result<()> {
        tolerances.check_size("node radius", self.radius)?;
        let (count, fibres) = (self.nodes.len(), self.braces.iter().chain(&self.strands));
        let amounts = [self.modulus, self.lag, self.pressure].into_iter().chain(self.tear_strain);
        let mut amounts = amounts
            .chain(fibres.clone().map(|fibre| fibre.1))
            .chain(self.healing.map(|healing| healing.grown));
        let is_finite = self.rests.iter().all(|rest| rest.is_finite());
        require(
            is_finite && amounts.all(|amount| (0.0..=f32::MAX).contains(&amount)),
            "a soft body is not finite",
        )?;

        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges = sides.chain(fibres.map(|fibre| fibre.0));
        let fits = count > 0 && self.rests.len() == count;
        require(
            fits && edges.all(|[a, b]| a != b && (a.max(b) as usize) < count),
            "a mesh does not fit its nodes",
        )
    }
}
