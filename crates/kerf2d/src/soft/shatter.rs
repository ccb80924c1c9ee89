//! Breaks a soft body, as it now stands, into the cells of a Voronoi diagram.

use glam::DVec2;

use super::cut::{SoftCut, check_work};
use super::editable_mesh::EditableMesh;
use super::instantiation::editable_mesh_of;
use super::slicer::MeshSlicer;
use crate::error::{Error, Result};
use crate::matter::{Fracture, SampleTriangle, cracks, voronoi_regions};
use crate::state::WorldState;

const TOO_MANY: Error =
    Error::Invalid { what: "pieces", why: "they are too many for a soft body of this size: ask for fewer" };

/// `fracture` is in the world frame.
pub(crate) fn plan_shattering(world: &WorldState, slot: u32, fracture: Fracture) -> Result<Option<SoftCut>> {
    let soft = &world.soft_bodies.data[slot as usize];
    let editable = editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot);
    let (material, bounds) = (&soft.material, world.tolerances.widened(editable.bounds()));
    let least_depth = editable.least_depth(material, &world.tolerances);
    let sites =
        fracture.sites(&sampling_cells(&editable, material.radius.into()), bounds, least_depth.into());
    if sites.len() < 2 || !world.bodies.configs[soft.proxy_body as usize].is_enabled {
        return Ok(None);
    }
    let regions = voronoi_regions(&sites, bounds, &world.tolerances);
    let borders: Vec<_> = cracks(&regions).filter(|crack| crack.bounds().overlaps(bounds)).collect();
    check_work(borders.len(), editable.mesh.spring_edges().count() + 10 * borders.len(), TOO_MANY)?;

    let mut slicer = MeshSlicer::new(&editable, &world.tolerances);
    slicer.partition(&borders, |point| {
        let distance = |site: usize| sites[site].distance_squared(point);
        (0..sites.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    });
    slicer.rejoin_slivers(least_depth);
    let parted = slicer.open(&borders, &editable, material).filter(|(_, pieces)| pieces.len() > 1);
    Ok(parted.map(|(faces, pieces)| SoftCut { proxy_body: soft.proxy_body, faces, pieces }))
}

/// A strand counts as a strip that is as wide as its skin.
fn sampling_cells(editable: &EditableMesh, radius: f64) -> Vec<SampleTriangle> {
    let triangles =
        editable.mesh.triangles.iter().map(|&triangle| SampleTriangle::new(editable.points(triangle)));
    let strands = editable.mesh.strands.iter().map(|strand| {
        let [a, b] = editable.points(strand.ends);
        SampleTriangle { weight: 4.0 * radius * a.distance(b), apex: a, sides: [b - a, DVec2::ZERO] }
    });
    triangles.chain(strands).collect()
}
