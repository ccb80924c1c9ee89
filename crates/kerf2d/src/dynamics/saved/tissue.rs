//! The durable form of a soft body. Its nodes and springs are saved as bodies and joints.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::dynamics::{Dynamics, Fibre, Flesh, Mesh, Patch, Rim, Tissue, require};
use crate::error::Result;
use crate::matter::{FixtureData, FixtureRecord};
use crate::store::{Shared, Slots};
use crate::tolerances::Tolerances;

#[derive(Serialize, Deserialize)]
pub(super) struct TissueRecord {
    shell: u32,
    radius: f32,
    surface: FixtureRecord,
    has_skin: bool,
    modulus: f32,
    bulk_modulus: f32,
    lag: f32,
    pressure: f32,
    tear_strain: Option<f32>,
    nodes: Vec<u32>,
    rests: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    /// One for each triangle, if there is a skin.
    rest_areas: Vec<f32>,
    /// The ends and the stiffness of each.
    braces: Vec<([u32; 2], f32)>,
    strands: Vec<([u32; 2], f32)>,
}

/// Fills a new world's store, each record at the next slot in use.
pub(super) fn restore_all(world: &mut Dynamics, slots: Slots, records: Vec<TissueRecord>) -> Result<()> {
    let mut records = records.into_iter();
    for slot in 0..slots.capacity() as u32 {
        let record = if slots.live().contains(slot) { records.next() } else { None };
        world.tissues.tissues.push(record.map_or(Ok(unused()), |record| record.restore(&world.tolerances))?);
    }
    world.tissues.slots = slots;
    Ok(())
}

fn unused() -> Tissue {
    let (radius, has_skin, modulus, bulk_modulus, lag, pressure, tear_strain) = Default::default();
    let surface = FixtureData::default();
    let flesh = Flesh { radius, surface, has_skin, modulus, bulk_modulus, lag, pressure, tear_strain };
    let (shell, nodes, rests, mesh, rim, patches) = Default::default();
    Tissue { shell, flesh, nodes, rests, mesh, rim, patches }
}

impl TissueRecord {
    pub(super) fn new(tissue: &Tissue) -> Self {
        let Flesh { radius, surface, has_skin, modulus, bulk_modulus, lag, pressure, tear_strain } =
            tissue.flesh;
        let fibres = |fibres: &[Fibre]| fibres.iter().map(|fibre| (fibre.ends, fibre.stiffness)).collect();
        Self {
            shell: tissue.shell,
            radius,
            surface: FixtureRecord::new(&surface),
            has_skin,
            modulus,
            bulk_modulus,
            lag,
            pressure,
            tear_strain,
            nodes: tissue.nodes.clone(),
            rests: tissue.rests.clone(),
            triangles: tissue.mesh.triangles.clone(),
            rest_areas: tissue.patches.iter().map(|patch| patch.rest_area).collect(),
            braces: fibres(&tissue.mesh.braces),
            strands: fibres(&tissue.mesh.strands),
        }
    }

    fn restore(self, tolerances: &Tolerances) -> Result<Tissue> {
        self.check(tolerances)?;
        let Self {
            shell,
            radius,
            has_skin,
            modulus,
            bulk_modulus,
            lag,
            pressure,
            tear_strain,
            nodes,
            rests,
            ..
        } = self;
        let surface = self.surface.restore(tolerances)?;
        let flesh = Flesh { radius, surface, has_skin, modulus, bulk_modulus, lag, pressure, tear_strain };
        let fibres =
            |fibres: &[_]| fibres.iter().map(|&(ends, stiffness)| Fibre { ends, stiffness }).collect();
        let mesh =
            Mesh { triangles: self.triangles, braces: fibres(&self.braces), strands: fibres(&self.strands) };
        let patch = |(triangle, rest_area): (&[u32; 3], f32)| Patch {
            bodies: triangle.map(|corner| nodes[corner as usize]),
            rest_area,
            impulse: Shared::default(),
        };
        let patches = mesh.triangles.iter().zip(self.rest_areas).map(patch).collect();
        Ok(Tissue { shell, flesh, rim: Rim::new(&mesh, &rests), nodes, rests, mesh, patches })
    }

    fn check(&self, tolerances: &Tolerances) -> Result<()> {
        tolerances.check_size("node radius", self.radius)?;
        let (count, fibres) = (self.nodes.len(), self.braces.iter().chain(&self.strands));
        let amounts =
            [self.modulus, self.bulk_modulus, self.lag, self.pressure].into_iter().chain(self.tear_strain);
        let mut amounts = amounts.chain(fibres.clone().map(|fibre| fibre.1));
        let is_finite = self.rests.iter().all(|rest| rest.is_finite())
            && self.rest_areas.iter().all(|area| area.is_finite());
        require(
            is_finite && amounts.all(|amount| (0.0..=f32::MAX).contains(&amount)),
            "a soft body is not finite",
        )?;

        let patch_count = if self.has_skin { self.triangles.len() } else { 0 };
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges = sides.chain(fibres.map(|fibre| fibre.0));
        let fits = count > 0 && self.rests.len() == count && self.rest_areas.len() == patch_count;
        require(
            fits && edges.all(|[a, b]| a != b && (a.max(b) as usize) < count),
            "a mesh does not fit its nodes",
        )
    }
}
