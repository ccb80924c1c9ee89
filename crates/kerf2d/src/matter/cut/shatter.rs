//! Breaking into the cells of a Voronoi diagram.

use glam::{DVec2, dvec2};

use super::Plan;
use super::flood::Flood;
use super::swap::{Share, Swap};
use crate::error::Result;
use crate::geometry::{Divisible, Polygon, Segment, Split};
use crate::math::Aabb;
use crate::matter::Solid;
use crate::tolerances::Tolerances;

/// The most pieces that one shattering may be asked for.
pub(crate) const MAX_SHARDS: usize = 4096;
/// Sites are chosen from this many times as many points, spread evenly over the matter.
const CANDIDATES: usize = 16;
/// The density of sites falls with the square of the distance from the blow, beyond a core of this
/// share of the body's size.
const CORE: f64 = 0.15;
/// Sites stay this many slivers apart.
const LEAST_SPACING: f64 = 4.0;
/// How often a shattering that gives over a fifth more pieces than were asked for is planned again.
const MAX_RETRIES: u32 = 3;

impl Solid {
    /// Breaks this solid into about `count` pieces, finer near `point` in the model frame.
    pub(crate) fn plan_shatter(
        &self,
        point: DVec2,
        count: usize,
        seed: u64,
        tolerances: &Tolerances,
    ) -> Result<Option<Plan>> {
        let sites = self.sites(point, count, &mut Random(seed), tolerances);
        if sites.len() < 2 {
            return Ok(None);
        }
        // A region falls into several pieces where the body is concave. Then fewer sites are tried.
        let (mut used, mut plan) = (sites.len(), self.plan_cracks(&sites, tolerances)?);
        for _ in 0..MAX_RETRIES {
            if used == 2 || plan.piece_count() <= count + count / 5 {
                break;
            }
            used = (used * count / plan.piece_count()).max(2);
            let coarser = self.plan_cracks(&sites[..used], tolerances)?;
            if coarser.piece_count() < 2 {
                break;
            }
            plan = coarser;
        }
        Ok(plan.parts_the_body().then_some(plan))
    }

    fn plan_cracks(&self, sites: &[DVec2], tolerances: &Tolerances) -> Result<Plan> {
        let room = self.bounds().grown(self.bounds().size().max_element());
        let regions: Vec<Polygon> =
            sites.iter().map(|&site| voronoi_region(site, sites, room, tolerances)).collect();
        let swap = self.swap_by_region(&regions, tolerances)?;
        let deal = Flood::new(self, &swap, tolerances).deal();
        // Each crack borders two regions, which run along it in opposite ways.
        let cracks =
            regions.iter().flat_map(Polygon::edges).filter(|edge| edge.direction.dot(dvec2(0.8, 0.6)) > 0.0);
        Ok(Plan::new(swap, deal, cracks.flat_map(|crack| self.chords(crack, tolerances)).collect()))
    }

    fn sites(&self, blow: DVec2, count: usize, random: &mut Random, tolerances: &Tolerances) -> Vec<DVec2> {
        let core = CORE * f64::from(self.bounds().size().max_element());
        let points = self.scatter(CANDIDATES * count, random, tolerances);
        let rank = |point: DVec2| (random.share() * (point.distance_squared(blow) + core * core), point);
        let mut ranked: Vec<(f64, DVec2)> = points.into_iter().map(rank).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut sites, spacing) = (Vec::<DVec2>::new(), LEAST_SPACING * tolerances.sliver);
        for (_, point) in ranked {
            if sites.len() < count
                && sites.iter().all(|site| site.distance_squared(point) > spacing * spacing)
            {
                sites.push(point);
            }
        }
        sites
    }

    /// Points spread evenly over the matter that can be cut.
    fn scatter(&self, count: usize, random: &mut Random, tolerances: &Tolerances) -> Vec<DVec2> {
        let (mut triangles, mut area) = (Vec::new(), 0.0);
        for (_, part) in self.parts().filter(|(_, part)| !self.fixture_of(part).is_sensor) {
            for Polygon(points) in part.cell(tolerances).ink() {
                for pair in points[1..].windows(2) {
                    let sides = [pair[0] - points[0], pair[1] - points[0]];
                    area += sides[0].perp_dot(sides[1]).abs();
                    triangles.push((area, points[0], sides));
                }
            }
        }
        let point = |_| {
            let at = random.share() * area;
            let &(_, apex, [a, b]) = triangles.get(triangles.partition_point(|triangle| triangle.0 < at))?;
            let (u, v) = (random.share(), random.share());
            Some(if u + v < 1.0 { apex + a * u + b * v } else { apex + a * (1.0 - u) + b * (1.0 - v) })
        };
        (0..count).filter_map(point).collect()
    }

    fn swap_by_region(&self, regions: &[Polygon], tolerances: &Tolerances) -> Result<Swap> {
        let met = self.parts_in(regions.iter().map(Polygon::bounds), tolerances)?;
        let (mut swap, mut outside) = (Swap::default(), Vec::new());
        for run in met.chunk_by(|a, b| a.0 == b.0) {
            let part = self.part(run[0].0);
            let whole = part.cell(tolerances);
            swap.removed.push(run[0].0);
            for region in run.iter().map(|&(_, which)| &regions[which]) {
                // Each region is clipped on its own, so snapping would lose or double some mass.
                if let Some(mut cell) = whole.peel(region.edges(), tolerances.hair, &mut outside) {
                    cell.slits.extend(region.edges());
                    swap.add(
                        part,
                        Share { cell, is_whole: outside.is_empty() },
                        region.bounds(),
                        tolerances,
                    )?;
                    outside.clear();
                }
            }
        }
        Ok(swap)
    }
}

/// The part of `room` that is nearer to `site` than to any other of `sites`.
fn voronoi_region(site: DVec2, sites: &[DVec2], room: Aabb, tolerances: &Tolerances) -> Polygon {
    let (min, max) = (room.min.as_dvec2(), room.max.as_dvec2());
    let mut region: Polygon = [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)].into_iter().collect();
    let mut reach_squared = f64::INFINITY;
    for &other in sites.iter().filter(|&&other| other != site) {
        if site.distance_squared(other) < 4.0 * reach_squared {
            let middle = site.midpoint(other);
            let bisector = Segment::new(middle, middle + (other - site).perp());
            if let Split::Both(near, _) = region.split(bisector, tolerances.hair) {
                reach_squared = near.0.iter().map(|point| point.distance_squared(site)).fold(0.0, f64::max);
                region = near;
            }
        }
    }
    region
}

/// Steele, Lea and Flood's SplitMix64.
struct Random(u64);

impl Random {
    /// From 0 up to 1.
    fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }
}
