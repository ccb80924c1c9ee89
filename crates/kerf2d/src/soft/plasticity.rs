//! Perfect plasticity by return mapping: after each step, a spring that is strained past the yield strain
//! takes the natural length at which it is just at it. That only ever takes energy out.
//!
//! The whole area and the rest coordinates do not change, so the material flows without shrinking and its texture
//! goes with it.

use glam::{Mat2, Vec2};

use super::fabric::{Fabric, edges_of, undirected};
use crate::geometry::{Tree, area_of};
use crate::math::{Aabb, max, min};
use crate::state::{Bodies, Fibre, JointKind, Joints, Tissue, Tissues};

/// A spring yields only at this many times the yield strain, or one that rests there would never sleep.
const OVERSTRAIN: f32 = 1.05;

fn bounded(stretch: f32) -> f32 {
    min(max(stretch, *Fibre::PLASTIC_STRETCHES.start()), *Fibre::PLASTIC_STRETCHES.end())
}

/// The plastic stretch that leaves a spring of this whole `stretch` within `strain` of its natural length.
fn returned(plastic_stretch: f32, stretch: f32, strain: f32) -> f32 {
    bounded(min(max(plastic_stretch, stretch / (1.0 + strain)), stretch * (1.0 + strain)))
}

/// Follows the move.
pub(crate) fn yield_soft_bodies(bodies: &Bodies, joints: &mut Joints, tissues: &mut Tissues) {
    for slot in 0..tissues.tissues.len() {
        let tissue = &tissues.tissues[slot];
        let is_moving = bodies.stepped.contains(tissue.shell) && bodies.awake.contains(tissue.shell);
        if let Some(strain) = tissue.flesh.yield_strain.filter(|_| is_moving) {
            let mut mesh = std::mem::take(&mut tissues.tissues[slot].mesh);
            for fibre in mesh.braces.iter_mut().chain(&mut mesh.strands) {
                yield_spring(bodies, joints, tissues, slot, fibre, strain);
            }
            tissues.tissues[slot].mesh = mesh;
            for place in 0..tissues.tissues[slot].joined.len() {
                yield_grip(bodies, joints, tissues.tissues[slot].joined[place], strain);
            }
        }
    }
}

fn yield_spring(
    bodies: &Bodies,
    joints: &mut Joints,
    tissues: &Tissues,
    slot: usize,
    fibre: &mut Fibre,
    strain: f32,
) {
    let tissue = &tissues.tissues[slot];
    let ends = tissue.bodies_at(fibre.ends);
    let [a, b] = ends.map(|end| bodies.motions[end as usize].center);
    let stretch = a.distance(b) / tissue.rest_length(fibre);
    if returned(fibre.plastic_stretch, stretch, OVERSTRAIN * strain) == fibre.plastic_stretch {
        return;
    }
    fibre.plastic_stretch = returned(fibre.plastic_stretch, stretch, strain);
    let length = tissue.natural_length(fibre);
    for place in 0..joints.neighbours.of(ends[0]).len() {
        let near = joints.neighbours.of(ends[0])[place];
        let joint = &joints.records[near.tie as usize].joint;
        if near.body == ends[1] && joint.is_inner && joint.kind == JointKind::Distance {
            joints.adjust(near.tie, |joint| joint.rest = Some(length));
        }
    }
}

/// Lets each neighbour's place in a grip follow it, or the grip would undo a dent beside a joint.
fn yield_grip(bodies: &Bodies, joints: &mut Joints, node: u32, strain: f32) {
    let pose = bodies.motions[node as usize].pose();
    for place in 0..joints.neighbours.of(node).len() {
        let near = joints.neighbours.of(node)[place];
        let joint = &joints.records[near.tie as usize].joint;
        let is_own = joints.linkages[near.tie as usize].bodies[0] == node;
        if is_own && joint.is_inner && joint.kind == JointKind::Drive {
            let seen = pose.to_model(bodies.motions[near.body as usize].center);
            let (offset, most) = (joint.anchors[0] - seen, strain * joint.anchors[0].length());
            if offset.length() > OVERSTRAIN * most {
                let anchor = seen + offset * (most / offset.length());
                joints.adjust(near.tie, |joint| joint.anchors[0] = anchor);
            }
        }
    }
}

impl Fabric {
    /// The plastic dilatation of this piece of `parent`, whose fabric was `before`.
    ///
    /// A dent moves area from one part of a body to another. A piece keeps what it has, since its pressure would
    /// otherwise snap it back to its area at rest.
    pub(super) fn inherited_dilatation(&self, parent: &Tissue, before: &Self) -> f32 {
        let elastic = before.area() / parent.rim.rest_area;
        let plastic = self.area() / self.whole_rest_area() / elastic;
        if self.mesh.braces.iter().any(Fibre::has_yielded) && elastic > 0.0 && plastic > 0.0 {
            (plastic - 1.0).clamp(*Tissue::DILATATIONS.start(), *Tissue::DILATATIONS.end())
        } else {
            parent.plastic_dilatation
        }
    }

    /// As it is now.
    fn area(&self) -> f32 {
        let area = |triangle: &[u32; 3]| area_of(triangle.map(|node| self.knots[node as usize].position));
        self.mesh.triangles.iter().map(area).sum()
    }

    /// Gives the springs of a remeshed fabric the plastic stretch that their material had `before`.
    ///
    /// A new spring may cross triangles that flowed in different ways. It is left no more strained than the
    /// springs that it replaces, or a cut would load it.
    pub(super) fn inherit_plastic_stretch(&mut self, before: &Self) {
        if !before.mesh.braces.iter().any(Fibre::has_yielded) {
            return;
        }
        let field = StretchField::new(before);
        let mut sums = vec![(0.0, 0.0); self.mesh.braces.len()];
        for &triangle in &self.mesh.triangles {
            let Some(old) = field.triangle_at(self.rests(triangle).into_iter().sum::<Vec2>() / 3.0) else {
                continue;
            };
            for edge in edges_of(triangle) {
                let [a, b] = self.rests(edge);
                if let Ok(place) =
                    self.mesh.braces.binary_search_by_key(&undirected(edge), |brace| brace.ends)
                {
                    let ([least, most], now) = (field.elastic_range(old), self.stretch(edge));
                    let stretch = min(max(field.stretch(old, b - a), now / most), now / least);
                    sums[place] = (sums[place].0 + bounded(stretch), sums[place].1 + 1.0);
                }
            }
        }
        for (brace, (sum, count)) in self.mesh.braces.iter_mut().zip(sums).filter(|(_, sum)| sum.1 > 0.0) {
            brace.plastic_stretch = sum / count;
        }
    }

    /// The present length of an edge, over that at rest.
    fn stretch(&self, edge: [u32; 2]) -> f32 {
        let [a, b] = edge.map(|node| self.knots[node as usize].position);
        a.distance(b) / self.rest_length(edge)
    }

    fn rests<const N: usize>(&self, nodes: [u32; N]) -> [Vec2; N] {
        nodes.map(|node| self.knots[node as usize].rest)
    }
}

/// Plastic stretch over the rest coordinates. The three sides of a triangle give it in every direction.
struct StretchField<'a> {
    fabric: &'a Fabric,
    triangles: Tree,
    /// By their undirected ends, sorted.
    stretches: Vec<([u32; 2], f32)>,
}

impl<'a> StretchField<'a> {
    fn new(fabric: &'a Fabric) -> Self {
        let bounds = fabric.mesh.triangles.iter().map(|&triangle| Aabb::around(fabric.rests(triangle)));
        let braces = fabric.mesh.braces.iter();
        let mut stretches: Vec<_> =
            braces.map(|brace| (undirected(brace.ends), brace.plastic_stretch)).collect();
        stretches.sort_by_key(|&(ends, _)| ends);
        Self { fabric, triangles: (0..).zip(bounds).collect(), stretches }
    }

    /// `vector` as multiples of the two sides that leave the triangle's first corner.
    fn along_sides(&self, triangle: [u32; 3], vector: Vec2) -> Vec2 {
        let [a, b, c] = self.fabric.rests(triangle);
        Mat2::from_cols(b - a, c - a).inverse() * vector
    }

    /// The one in which `point` lies deepest.
    fn triangle_at(&self, point: Vec2) -> Option<[u32; 3]> {
        let mut near = Vec::new();
        self.triangles
            .query(Aabb::new(point, point), |index| near.push(self.fabric.mesh.triangles[index as usize]));
        let depth = |triangle: [u32; 3]| {
            let weights = self.along_sides(triangle, point - self.fabric.rests(triangle)[0]);
            min(min(weights.x, weights.y), 1.0 - weights.x - weights.y)
        };
        near.into_iter()
            .filter(|&t| depth(t).is_finite())
            .max_by(|&a, &b| depth(a).total_cmp(&depth(b)).then(a.cmp(&b)))
    }

    fn of_edge(&self, edge: [u32; 2]) -> f32 {
        let place = self.stretches.binary_search_by_key(&undirected(edge), |&(ends, _)| ends);
        place.map_or(1.0, |place| self.stretches[place].1)
    }

    /// The least and the greatest length of a side over its natural length. The range includes 1.
    fn elastic_range(&self, triangle: [u32; 3]) -> [f32; 2] {
        let stretches = edges_of(triangle).map(|edge| self.fabric.stretch(edge) / self.of_edge(edge));
        [max(stretches.into_iter().fold(1.0, min), f32::MIN_POSITIVE), stretches.into_iter().fold(1.0, max)]
    }

    /// By the law of cosines, in the triangle whose sides have their natural lengths.
    fn stretch(&self, triangle: [u32; 3], direction: Vec2) -> f32 {
        let [ab, bc, ca] = edges_of(triangle).map(|edge| {
            let length = self.of_edge(edge) * self.fabric.rest_length(edge);
            length * length
        });
        let Vec2 { x, y } = self.along_sides(triangle, direction);
        let squared = (x * x * ab + y * y * ca + x * y * (ab + ca - bc)) / direction.length_squared();
        if squared.is_finite() { bounded(max(squared, 0.0).sqrt()) } else { 1.0 }
    }
}
