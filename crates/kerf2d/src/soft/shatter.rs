//! Breaks a soft body, as it now stands, into the cells of a Voronoi diagram.

use glam::DVec2;

use super::fabric::Fabric;
use super::incision::{Incision, check_work};
use super::knife::Knife;
use super::weave::fabric_of;
use crate::error::{Error, Result};
use crate::matter::{Fracture, Patch, cracks, voronoi_regions};
use crate::state::WorldState;

const TOO_MANY: Error =
    Error::Invalid { what: "pieces", why: "they are too many for a soft body of this size: ask for fewer" };

/// `fracture` is in the world frame.
pub(crate) fn plan_shattering(world: &WorldState, slot: u32, fracture: Fracture) -> Result<Option<Incision>> {
    let (tissue, fabric) = (
        &world.tissues.tissues[slot as usize],
        fabric_of(&world.bodies, &world.joints, &world.tissues, slot),
    );
    let (flesh, bounds) = (&tissue.flesh, world.tolerances.widened(fabric.bounds()));
    let least_depth = fabric.least_depth(flesh, &world.tolerances);
    let sites = fracture.sites(&patches(&fabric, flesh.radius.into()), bounds, least_depth.into());
    if sites.len() < 2 || !world.bodies.traits[tissue.shell as usize].is_enabled {
        return Ok(None);
    }
    let regions = voronoi_regions(&sites, bounds, &world.tolerances);
    let borders: Vec<_> = cracks(&regions).filter(|crack| crack.bounds().overlaps(bounds)).collect();
    check_work(borders.len(), fabric.mesh.fibres().count() + 10 * borders.len(), TOO_MANY)?;

    let mut knife = Knife::new(&fabric, &world.tolerances);
    knife.partition(&borders, |point| {
        let distance = |site: usize| sites[site].distance_squared(point);
        (0..sites.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    });
    knife.rejoin_slivers(least_depth);
    let parted = knife.open(&borders, &fabric, flesh).filter(|(_, pieces)| pieces.len() > 1);
    Ok(parted.map(|(faces, pieces)| Incision { shell: tissue.shell, faces, pieces }))
}

/// A strand counts as a strip that is as wide as its skin.
fn patches(fabric: &Fabric, radius: f64) -> Vec<Patch> {
    let triangles = fabric.mesh.triangles.iter().map(|&triangle| Patch::triangle(fabric.points(triangle)));
    let strands = fabric.mesh.strands.iter().map(|strand| {
        let [a, b] = fabric.points(strand.ends);
        Patch { weight: 4.0 * radius * a.distance(b), apex: a, sides: [b - a, DVec2::ZERO] }
    });
    triangles.chain(strands).collect()
}
