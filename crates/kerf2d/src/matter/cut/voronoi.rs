//! Voronoi fracture: random sites that are denser near the impact, and their cells, by half-plane clipping.

use glam::{DVec2, dvec2};

use crate::geometry::{Polygon, Segment, Split};
use crate::math::Aabb;
use crate::store::SharedSort;
use crate::tolerances::Tolerances;

/// Sites are chosen from this many times as many points, spread evenly over the matter.
const CANDIDATES: usize = 16;
/// The density of sites falls with the square of the distance from the blow, beyond a core of this
/// share of the body's size.
const CORE: f64 = 0.15;
/// Sites stay this many slivers apart.
const LEAST_SPACING: f64 = 4.0;

/// How something is to be broken.
#[derive(Clone, Copy)]
pub(crate) struct Fracture {
    pub blow: DVec2,
    pub count: usize,
    pub seed: u64,
}

/// A triangle of matter, in which sites may lie.
pub(crate) struct SampleTriangle {
    /// Twice its area.
    pub weight: f64,
    pub apex: DVec2,
    pub sides: [DVec2; 2],
}

impl SampleTriangle {
    pub(crate) fn new([apex, b, c]: [DVec2; 3]) -> Self {
        let sides = [b - apex, c - apex];
        Self { weight: sides[0].perp_dot(sides[1]).abs(), apex, sides }
    }
}

impl Fracture {
    /// Up to `count` points of `triangles`, which lie in `bounds`. They leave no cell as thin as `sliver`.
    pub(crate) fn sites(self, triangles: &[SampleTriangle], bounds: Aabb, sliver: f64) -> Vec<DVec2> {
        let (core, mut random) = (CORE * f64::from(bounds.size().max_element()), Random(self.seed));
        let points = scatter(triangles, CANDIDATES * self.count, &mut random);
        let rank = |point: DVec2| (random.share() * (point.distance_squared(self.blow) + core * core), point);
        let mut ranked: Vec<(f64, DVec2)> = points.into_iter().map(rank).collect();
        ranked.shared_sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut sites, spacing) = (Vec::<DVec2>::new(), LEAST_SPACING * sliver);
        for (_, point) in ranked {
            if sites.len() < self.count
                && sites.iter().all(|site| site.distance_squared(point) > spacing * spacing)
            {
                sites.push(point);
            }
        }
        sites
    }
}

/// Points spread evenly over the triangles.
fn scatter(triangles: &[SampleTriangle], count: usize, random: &mut Random) -> Vec<DVec2> {
    let mut whole = 0.0;
    let add = |triangle: &SampleTriangle| {
        whole += triangle.weight;
        whole
    };
    let totals: Vec<f64> = triangles.iter().map(add).collect();
    let point = |_| {
        let at = random.share() * whole;
        let &SampleTriangle { apex, sides: [a, b], .. } =
            triangles.get(totals.partition_point(|&total| total < at))?;
        let (u, v) = (random.share(), random.share());
        Some(if u + v < 1.0 { apex + a * u + b * v } else { apex + a * (1.0 - u) + b * (1.0 - v) })
    };
    (0..count).filter_map(point).collect()
}

/// The cell of each site, out to well beyond `bounds`.
pub(crate) fn voronoi_regions(sites: &[DVec2], bounds: Aabb, tolerances: &Tolerances) -> Vec<Polygon> {
    let room = bounds.grown(bounds.size().max_element());
    sites.iter().map(|&site| voronoi_region(site, sites, room, tolerances)).collect()
}

/// Each crack borders two regions, which run along it in opposite ways. This gives it once.
pub(crate) fn cracks(regions: &[Polygon]) -> impl Iterator<Item = Segment> {
    regions.iter().flat_map(Polygon::edges).filter(|edge| edge.direction.dot(dvec2(0.8, 0.6)) > 0.0)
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
