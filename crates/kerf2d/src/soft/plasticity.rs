//! Perfect plasticity by return mapping: after each step, a spring that is strained past the yield strain
//! takes the natural length at which it is just at it. That only ever takes energy out.
//!
//! The whole area and the rest coordinates do not change, so the material flows without shrinking and its
//! texture goes with it.

use glam::{Mat2, Vec2};

use super::editable_mesh::{EditableMesh, edges_of, undirected};
use crate::geometry::{Tree, area_of};
use crate::math::{Aabb, max, min};
use crate::state::{Bodies, JointKind, Joints, SoftBodies, SoftBodyData, SpringEdge};
use crate::store::SharedSort;

/// A spring yields only at this many times the yield strain, or one that rests there would never sleep.
const OVERSTRAIN: f32 = 1.05;

fn bounded(stretch: f32) -> f32 {
    min(max(stretch, *SpringEdge::PLASTIC_STRETCHES.start()), *SpringEdge::PLASTIC_STRETCHES.end())
}

/// The plastic stretch that leaves a spring of this whole `stretch` within `strain` of its natural length.
fn returned(plastic_stretch: f32, stretch: f32, strain: f32) -> f32 {
    bounded(min(max(plastic_stretch, stretch / (1.0 + strain)), stretch * (1.0 + strain)))
}

/// It runs after position integration.
pub(crate) fn yield_soft_bodies(bodies: &Bodies, joints: &mut Joints, soft_bodies: &mut SoftBodies) {
    for slot in 0..soft_bodies.data.len() {
        let soft = &soft_bodies.data[slot];
        let is_moving = bodies.stepped.contains(soft.proxy_body) && bodies.awake.contains(soft.proxy_body);
        if let Some(strain) = soft.material.yield_strain.filter(|_| is_moving) {
            let mut mesh = std::mem::take(&mut soft_bodies.data[slot].mesh);
            for spring_edge in mesh.triangle_edges.iter_mut().chain(&mut mesh.strands) {
                yield_spring(bodies, joints, soft_bodies, slot, spring_edge, strain);
            }
            soft_bodies.data[slot].mesh = mesh;
            for place in 0..soft_bodies.data[slot].joined.len() {
                yield_attachment(bodies, joints, soft_bodies.data[slot].joined[place], strain);
            }
        }
    }
}

fn yield_spring(
    bodies: &Bodies,
    joints: &mut Joints,
    soft_bodies: &SoftBodies,
    slot: usize,
    spring_edge: &mut SpringEdge,
    strain: f32,
) {
    let soft = &soft_bodies.data[slot];
    let ends = soft.bodies_at(spring_edge.ends);
    let [a, b] = ends.map(|end| bodies.motions[end as usize].center);
    let stretch = a.distance(b) / soft.rest_length(spring_edge);
    if returned(spring_edge.plastic_stretch, stretch, OVERSTRAIN * strain) == spring_edge.plastic_stretch {
        return;
    }
    spring_edge.plastic_stretch = returned(spring_edge.plastic_stretch, stretch, strain);
    let length = soft.natural_length(spring_edge);
    for place in 0..joints.neighbours.of(ends[0]).len() {
        let near = joints.neighbours.of(ends[0])[place];
        let joint = &joints.records[near.edge as usize].joint;
        if near.body == ends[1] && joint.is_inner && joint.kind == JointKind::Distance {
            joints.adjust(near.edge, |joint| joint.rest = Some(length));
        }
    }
}

/// Lets each neighbour's place in an attachment frame follow it, or the frame would undo a dent beside a
/// joint.
fn yield_attachment(bodies: &Bodies, joints: &mut Joints, node: u32, strain: f32) {
    let pose = bodies.motions[node as usize].pose();
    for place in 0..joints.neighbours.of(node).len() {
        let near = joints.neighbours.of(node)[place];
        let joint = &joints.records[near.edge as usize].joint;
        let is_own = joints.rows[near.edge as usize].bodies[0] == node;
        if is_own && joint.is_inner && joint.kind == JointKind::Drive {
            let local_position = pose.to_model(bodies.motions[near.body as usize].center);
            let (offset, most) = (joint.anchors[0] - local_position, strain * joint.anchors[0].length());
            if offset.length() > OVERSTRAIN * most {
                let anchor = local_position + offset * (most / offset.length());
                joints.adjust(near.edge, |joint| joint.anchors[0] = anchor);
            }
        }
    }
}

impl EditableMesh {
    /// The plastic dilatation of this piece of `parent`, whose editable mesh was `before`.
    ///
    /// A dent moves area from one part of a body to another. A piece keeps what it has, since its pressure
    /// would otherwise snap it back to its area at rest.
    pub(super) fn inherited_dilatation(&self, parent: &SoftBodyData, before: &Self) -> f32 {
        let elastic = before.area() / parent.boundary.rest_area;
        let plastic = self.area() / self.whole_rest_area() / elastic;
        if self.mesh.triangle_edges.iter().any(SpringEdge::has_yielded) && elastic > 0.0 && plastic > 0.0 {
            (plastic - 1.0).clamp(*SoftBodyData::DILATATIONS.start(), *SoftBodyData::DILATATIONS.end())
        } else {
            parent.plastic_dilatation
        }
    }

    /// As it is now.
    fn area(&self) -> f32 {
        let area = |triangle: &[u32; 3]| area_of(triangle.map(|node| self.vertices[node as usize].position));
        self.mesh.triangles.iter().map(area).sum()
    }

    /// Gives the springs of a remeshed body the plastic stretch that their material had `before`.
    ///
    /// A new spring may cross triangles that flowed in different ways. It is left no more strained than the
    /// springs that it replaces, or a cut would load it.
    pub(super) fn inherit_plastic_stretch(&mut self, before: &Self) {
        if !before.mesh.triangle_edges.iter().any(SpringEdge::has_yielded) {
            return;
        }
        let field = StretchField::new(before);
        let mut sums = vec![(0.0, 0.0); self.mesh.triangle_edges.len()];
        for &triangle in &self.mesh.triangles {
            let Some(old) = field.triangle_at(self.rests(triangle).into_iter().sum::<Vec2>() / 3.0) else {
                continue;
            };
            for edge in edges_of(triangle) {
                let [a, b] = self.rests(edge);
                if let Ok(place) =
                    self.mesh.triangle_edges.binary_search_by_key(&undirected(edge), |other| other.ends)
                {
                    let ([least, most], now) = (field.elastic_range(old), self.stretch(edge));
                    let stretch = min(max(field.stretch(old, b - a), now / most), now / least);
                    sums[place] = (sums[place].0 + bounded(stretch), sums[place].1 + 1.0);
                }
            }
        }
        for (edge, (sum, count)) in
            self.mesh.triangle_edges.iter_mut().zip(sums).filter(|(_, sum)| sum.1 > 0.0)
        {
            edge.plastic_stretch = sum / count;
        }
    }

    /// The present length of an edge, over that at rest.
    fn stretch(&self, edge: [u32; 2]) -> f32 {
        let [a, b] = edge.map(|node| self.vertices[node as usize].position);
        a.distance(b) / self.rest_length(edge)
    }

    fn rests<const N: usize>(&self, nodes: [u32; N]) -> [Vec2; N] {
        nodes.map(|node| self.vertices[node as usize].rest)
    }
}

/// Plastic stretch over the rest coordinates. The three sides of a triangle give it in every direction.
struct StretchField<'a> {
    editable: &'a EditableMesh,
    triangles: Tree,
    /// By their undirected ends, sorted.
    stretches: Vec<([u32; 2], f32)>,
}

impl<'a> StretchField<'a> {
    fn new(editable: &'a EditableMesh) -> Self {
        let bounds = editable.mesh.triangles.iter().map(|&triangle| Aabb::around(editable.rests(triangle)));
        let triangle_edges = editable.mesh.triangle_edges.iter();
        let mut stretches: Vec<_> =
            triangle_edges.map(|edge| (undirected(edge.ends), edge.plastic_stretch)).collect();
        stretches.shared_sort_by_key(|&(ends, _)| ends);
        Self { editable, triangles: (0..).zip(bounds).collect(), stretches }
    }

    /// `vector` as multiples of the two sides that leave the triangle's first corner.
    fn along_sides(&self, triangle: [u32; 3], vector: Vec2) -> Vec2 {
        let [a, b, c] = self.editable.rests(triangle);
        Mat2::from_cols(b - a, c - a).inverse() * vector
    }

    /// The one in which `point` lies deepest.
    fn triangle_at(&self, point: Vec2) -> Option<[u32; 3]> {
        let mut near = Vec::new();
        self.triangles
            .query(Aabb::new(point, point), |index| near.push(self.editable.mesh.triangles[index as usize]));
        let depth = |triangle: [u32; 3]| {
            let weights = self.along_sides(triangle, point - self.editable.rests(triangle)[0]);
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
        let stretches = edges_of(triangle).map(|edge| self.editable.stretch(edge) / self.of_edge(edge));
        [max(stretches.into_iter().fold(1.0, min), f32::MIN_POSITIVE), stretches.into_iter().fold(1.0, max)]
    }

    /// By the law of cosines, in the triangle whose sides have their natural lengths.
    fn stretch(&self, triangle: [u32; 3], direction: Vec2) -> f32 {
        let [ab, bc, ca] = edges_of(triangle).map(|edge| {
            let length = self.of_edge(edge) * self.editable.rest_length(edge);
            length * length
        });
        let Vec2 { x, y } = self.along_sides(triangle, direction);
        let squared = (x * x * ab + y * y * ca + x * y * (ab + ca - bc)) / direction.length_squared();
        if squared.is_finite() { bounded(max(squared, 0.0).sqrt()) } else { 1.0 }
    }
}
