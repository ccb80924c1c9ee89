//! How much of each body will be in each fluid at the end of the step, if all go on as they are.

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2};

use super::clipping::Clipper;
use crate::geometry::{Moments, Polygon};
use crate::math::{Aabb, Pose, min};
use crate::matter::{Filter, Flattener, Fluid, Part};
use crate::state::{MotionState, SoftBodyData, WorldState};

/// One convex part of a fluid.
pub(super) struct FluidPart<'a> {
    holder: u32,
    part: &'a Part,
    fluid: Fluid,
    filter: Filter,
    pose: Pose,
    pub bounds: Aabb,
}

/// The share of one rigid body or node that is in one part of a fluid.
pub(super) struct Immersion {
    pub body: u32,
    /// How many were found before it.
    order: usize,
    pub holder: u32,
    pub fluid: Fluid,
    pub area: f32,
    /// That area over the body's, if the fluid attracts.
    pub share: f32,
    /// From the body's centre to the centroid of the area.
    pub arm: Vec2,
    /// The polar second moment of the area, about its centroid.
    pub second_moment: f32,
    /// Of the box round it.
    pub size: Vec2,
    /// From the centroid to the nearest side of the fluid's part.
    pub depth: f32,
    /// Its places in the list of waterlines.
    pub waterline: Range<usize>,
}

/// What a node has of the triangles and strands around it.
#[derive(Clone, Copy, Default)]
struct NodeArea {
    whole: f64,
    immersed: f64,
    size: Vec2,
    waterline: Vec2,
}

#[derive(Default)]
pub(super) struct Immersions {
    list: Vec<Immersion>,
    /// A polygon of the fluid, in the world.
    window: Polygon,
    fluid_flattener: Flattener,
    measure: AreaMeasure,
}

#[derive(Default)]
struct AreaMeasure {
    clipper: Clipper,
    flattener: Flattener,
    parts: Vec<u32>,
    nodes: Vec<NodeArea>,
    waterlines: Vec<[Vec2; 2]>,
}

fn forecast(motion: &MotionState, dt: f32) -> Pose {
    motion.forecast(Vec2::ZERO, dt).pose_at(1.0)
}

/// Negative outside.
fn depth(point: DVec2, window: &Polygon) -> f32 {
    window.edges().map(|edge| edge.offset(point) as f32).fold(f32::MAX, min)
}

impl<'a> FluidPart<'a> {
    pub(super) fn all_of(holder: u32, world: &'a WorldState) -> impl Iterator<Item = Self> {
        let solid = &world.bodies.solids[holder as usize];
        let pose = forecast(&world.bodies.motions[holder as usize], world.dt);
        let fluids = solid
            .all_extras()
            .filter_map(|(id, extras)| Some((solid.fixture_index(id).ok()?, extras.fluid?)));
        fluids.flat_map(move |(fixture, fluid)| {
            let filter = solid.fixtures()[fixture].filter;
            let parts = solid.parts_of(fixture).map(|(_, part)| part).filter(|part| !part.is_chain);
            parts.map(move |part| Self {
                holder,
                part,
                fluid,
                filter,
                pose,
                bounds: part.bounds.placed(pose),
            })
        })
    }

    /// The immersion of a point mass, which takes no torque.
    fn immersion(&self, body: u32, order: usize, area: f64, whole: f64, size: Vec2) -> Immersion {
        let (holder, fluid, share) = (self.holder, self.fluid, (area / whole) as f32);
        Immersion {
            body,
            order,
            holder,
            fluid,
            area: area as f32,
            share,
            arm: Vec2::ZERO,
            second_moment: 0.0,
            size,
            depth: 0.0,
            waterline: 0..0,
        }
    }
}

impl Immersions {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.measure.waterlines.clear();
    }

    /// The immersions grouped by body, and all the stretches along which a side of a fluid's part cuts a
    /// body. These are measured from the body's centre, and have the fluid on their left.
    pub(super) fn by_body(&mut self) -> (impl Iterator<Item = &[Immersion]>, &[[Vec2; 2]]) {
        self.list.sort_unstable_by_key(|immersion| (immersion.body, immersion.order));
        (self.list.chunk_by(|a, b| a.body == b.body), &self.measure.waterlines)
    }

    /// Each of `bodies` is rigid, or stands for a soft body.
    pub(super) fn add(&mut self, fluid: &FluidPart, bodies: &[u32], world: &WorldState) {
        if bodies.is_empty() {
            return;
        }
        let Self { list, window, fluid_flattener, measure } = self;
        let to_world = fluid.pose.affine();
        for polygon in fluid_flattener.polygons(fluid.part, &world.tolerances) {
            window.0.clear();
            window.0.extend(polygon.0.iter().map(|&point| to_world.transform_point2(point)));
            for &body in bodies {
                match world.soft_bodies.of_proxy_body(body, &world.bodies) {
                    Some(soft) => measure.soft(soft, fluid, window, world, list),
                    None => measure.rigid(body, fluid, window, world, list),
                }
            }
        }
    }
}

impl AreaMeasure {
    fn rigid(
        &mut self,
        body: u32,
        fluid: &FluidPart,
        window: &Polygon,
        world: &WorldState,
        list: &mut Vec<Immersion>,
    ) {
        let (solid, motion) = (&world.bodies.solids[body as usize], &world.bodies.motions[body as usize]);
        let pose = forecast(motion, world.dt);
        let is_felt =
            |part: &Part| solid.is_matter(part) && solid.fixture_of(part).filter.meets(fluid.filter);
        // An attraction acts by the share of the whole, so it needs every part.
        let reach = match fluid.fluid.attraction {
            Some(_) => solid.bounds(),
            None => world.tolerances.widened(window.bounds()).placed(pose.inverse()),
        };
        self.parts.clear();
        solid.query(reach, |index, part| self.parts.extend(is_felt(part).then_some(index)));
        self.parts.sort_unstable();

        let to_world: DAffine2 = pose.affine();
        let (center, first_line) =
            (to_world.transform_point2(motion.local_center.as_dvec2()), self.waterlines.len());
        let (mut immersed, mut whole, mut bounds) = (Moments::default(), 0.0, Aabb::EMPTY);
        for &index in &self.parts {
            for polygon in self.flattener.polygons(solid.part(index), &world.tolerances) {
                whole += Moments::of_polygon(polygon).mass;
                let points = polygon.0.iter().map(|&point| to_world.transform_point2(point));
                if let Some(clipped) = self.clipper.clip(points, &window.0) {
                    (immersed, bounds) =
                        (immersed + Moments::of_polygon(clipped), bounds.union(clipped.bounds()));
                    self.waterlines
                        .extend(self.clipper.cuts().map(|ends| ends.map(|end| (end - center).as_vec2())));
                }
            }
        }
        if immersed.mass > 0.0 && whole > 0.0 {
            list.push(Immersion {
                arm: (immersed.center - center).as_vec2(),
                second_moment: immersed.inertia.max(0.0) as f32,
                depth: depth(immersed.center, window),
                waterline: first_line..self.waterlines.len(),
                ..fluid.immersion(body, list.len(), immersed.mass, whole, bounds.size())
            });
        }
    }

    /// The nodes of a triangle or a strand share its immersed area so that the centroid stays where it is.
    fn soft(
        &mut self,
        soft: &SoftBodyData,
        fluid: &FluidPart,
        window: &Polygon,
        world: &WorldState,
        list: &mut Vec<Immersion>,
    ) {
        if !soft.material.surface.filter.meets(fluid.filter) {
            return;
        }
        let motion = |place: u32| &world.bodies.motions[soft.nodes[place as usize] as usize];
        let point =
            |place: u32| motion(place).center.as_dvec2() + (motion(place).velocity * world.dt).as_dvec2();
        self.nodes.clear();
        self.nodes.resize(soft.nodes.len(), NodeArea::default());
        for &triangle in &soft.mesh.triangles {
            let corners @ [a, b, c] = triangle.map(point);
            let twice = (b - a).perp_dot(c - a);
            let weights =
                |at: DVec2| [(b, c), (c, a), (a, b)].map(|(from, to)| (from - at).perp_dot(to - at) / twice);
            self.share_out(triangle, &corners, twice / 2.0, weights, window);
        }
        for strand in &soft.mesh.strands {
            let [a, b] = strand.ends.map(point);
            let aside = (b - a).normalize_or_zero().perp() * f64::from(soft.material.radius);
            let weights =
                |at: DVec2| [(b - at).dot(b - a), (at - a).dot(b - a)].map(|dot| dot / a.distance_squared(b));
            let strip = [a - aside, b - aside, b + aside, a + aside];
            self.share_out(strand.ends, &strip, 2.0 * (b - a).perp_dot(aside), weights, window);
        }
        for ((place, &node), area) in (0..).zip(&soft.nodes).zip(&self.nodes) {
            if area.immersed > 0.0 && world.bodies.motions[node as usize].is_dynamic() {
                let immersion = fluid.immersion(node, list.len(), area.immersed, area.whole, area.size);
                let waterline = self.waterlines.len()..self.waterlines.len() + 1;
                self.waterlines.push([Vec2::ZERO, area.waterline]);
                list.push(Immersion { depth: depth(point(place), window), waterline, ..immersion });
            }
        }
    }

    /// `weights` gives the barycentric coordinates of a point of `polygon`, which has this `area`.
    fn share_out<const N: usize>(
        &mut self,
        nodes: [u32; N],
        polygon: &[DVec2],
        area: f64,
        weights: impl Fn(DVec2) -> [f64; N],
        window: &Polygon,
    ) {
        if area <= 0.0 {
            return;
        }
        nodes.iter().for_each(|&node| self.nodes[node as usize].whole += area / N as f64);
        let Some(clipped) = self.clipper.clip(polygon.iter().copied(), &window.0) else { return };
        let (immersed, size) = (Moments::of_polygon(clipped), clipped.bounds().size());
        for (node, weight) in nodes.into_iter().zip(weights(immersed.center)).filter(|_| immersed.mass > 0.0)
        {
            let (node, weight) = (&mut self.nodes[node as usize], weight.clamp(0.0, 1.0));
            node.immersed += weight * immersed.mass;
            node.size += size * weight as f32;
        }
        for [from, to] in self.clipper.cuts() {
            for (node, weight) in nodes.into_iter().zip(weights(from.midpoint(to))) {
                self.nodes[node as usize].waterline += ((to - from) * weight.clamp(0.0, 1.0)).as_vec2();
            }
        }
    }
}
