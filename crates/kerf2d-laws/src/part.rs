//! Convex parts in the world frame, and the signed distance between two by the separating axis test.
//!
//! It shares no code with the engine's collision, so that a fault there cannot hide itself.

use kerf2d::{Aabb, BodyRef, Convex, Pose, SoftBodyRef, Vec2};

/// All points within a radius of a convex core, whose vertices run counter-clockwise.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub vertices: Vec<Vec2>,
    pub radius: f32,
    pub bounds: Aabb,
}

impl Part {
    pub(crate) fn new(convex: &Convex, pose: Pose) -> Self {
        Self::around(convex.vertices().map(|vertex| pose.to_world(vertex)).collect(), convex.radius())
    }

    pub(crate) fn around(vertices: Vec<Vec2>, radius: f32) -> Self {
        let first = Aabb::new(vertices[0], vertices[0]);
        let core = vertices.iter().fold(first, |bounds, &vertex| bounds.union(Aabb::new(vertex, vertex)));
        Self { vertices, radius, bounds: core.grown(radius) }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self::around(self.vertices, self.radius + margin)
    }

    /// Its triangles and strands, each with the skin round it. None may be inside out.
    pub(crate) fn all_of_soft(soft: SoftBodyRef<'_>) -> Vec<Self> {
        let nodes: Vec<_> = soft.nodes().map(|node| node.position()).collect();
        let part = |places: &[u32]| {
            Self::around(places.iter().map(|&place| nodes[place as usize]).collect(), soft.node_radius())
        };
        let triangles = soft.triangles().iter().map(|triangle| part(triangle));
        triangles.chain(soft.strands().map(|ends| part(&ends))).collect()
    }

    pub(crate) fn all_of(body: BodyRef<'_>) -> impl Iterator<Item = Self> {
        solid_parts(body).map(move |convex| Self::new(convex, body.pose()))
    }

    /// The least width in any direction. It is zero for a link of a chain.
    pub(crate) fn thickness(&self) -> f32 {
        let widths = self.faces().map(|(point, normal)| -self.lowest_along(normal, point));
        widths.reduce(f32::min).unwrap_or(0.0) + 2.0 * self.radius
    }

    /// The gap between two parts, or minus the depth of their overlap.
    pub(crate) fn separation(&self, other: &Self) -> f32 {
        let by_faces = self.face_separation(other).into_iter().chain(other.face_separation(self));
        let between_cores = match by_faces.reduce(f32::max) {
            Some(separation) if separation < 0.0 => separation,
            // The nearest features may be two vertices, for which no face gives the distance.
            _ => self.vertex_distance(other).min(other.vertex_distance(self)),
        };
        between_cores - self.radius - other.radius
    }

    /// A point on each face of the core, and its outward normal.
    fn faces(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        edges(&self.vertices).filter_map(|[a, b]| Some((a, (a - b).perp().try_normalize()?)))
    }

    fn lowest_along(&self, direction: Vec2, origin: Vec2) -> f32 {
        self.vertices.iter().map(|&vertex| direction.dot(vertex - origin)).fold(f32::INFINITY, f32::min)
    }

    fn face_separation(&self, other: &Self) -> Option<f32> {
        self.faces().map(|(point, normal)| other.lowest_along(normal, point)).reduce(f32::max)
    }

    fn vertex_distance(&self, other: &Self) -> f32 {
        let distances = self.vertices.iter().map(|&vertex| distance_to_outline(&other.vertices, vertex));
        distances.fold(f32::INFINITY, f32::min)
    }
}

/// The parts of every fixture but sensors, in the model frame.
pub(crate) fn solid_parts(body: BodyRef<'_>) -> impl Iterator<Item = &Convex> {
    body.fixtures().filter(|fixture| !fixture.is_sensor()).flat_map(|fixture| fixture.parts())
}

/// The distance from a body's centre of mass to its farthest point.
pub(crate) fn reach(body: BodyRef<'_>) -> f32 {
    let center = body.pose().to_model(body.center());
    let reaches = solid_parts(body)
        .flat_map(|part| part.vertices().map(move |vertex| vertex.distance(center) + part.radius()));
    reaches.fold(0.0, f32::max)
}

/// The edges of a closed outline.
pub(crate) fn edges(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    outline.iter().zip(outline.iter().skip(1).chain(outline.first())).map(|(&a, &b)| [a, b])
}

pub(crate) fn distance_to_outline(outline: &[Vec2], point: Vec2) -> f32 {
    let to_edge = |[a, b]: [Vec2; 2]| {
        let share = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
        (point - a).distance((b - a) * share.clamp(0.0, 1.0))
    };
    edges(outline).map(to_edge).fold(f32::INFINITY, f32::min)
}

/// Whether a point is inside a closed outline, by the even-odd rule.
pub(crate) fn encloses(outline: &[Vec2], point: Vec2) -> bool {
    let crosses = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}
