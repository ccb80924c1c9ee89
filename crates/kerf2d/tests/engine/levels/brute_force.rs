//! Distances to a union of convex parts, found by trying every part. It shares no code with the engine.

use glam::DVec2;
use kerf2d::{Aabb, BodyRef, Pose, Vec2};

/// All points within a radius of a convex polygon, a segment or a point.
#[derive(Clone)]
struct Part {
    core: Vec<DVec2>,
    radius: f64,
    bounds: [DVec2; 2],
}

#[derive(Clone, Default)]
pub(super) struct Union(Vec<Part>);

impl Union {
    /// In the world, without what is one-way.
    pub(super) fn of<'a>(bodies: impl IntoIterator<Item = BodyRef<'a>>) -> Self {
        Self(bodies.into_iter().flat_map(|body| Self::of_body(body, body.pose()).0).collect())
    }

    pub(super) fn of_body(body: BodyRef<'_>, pose: Pose) -> Self {
        let parts =
            body.fixtures().filter(|fixture| fixture.one_way().is_none()).flat_map(|fixture| fixture.parts());
        let place = |vertex: Vec2| pose.position.as_dvec2() + (pose.rotation * vertex).as_dvec2();
        Self(
            parts.map(|part| Part::new(part.vertices().map(place).collect(), part.radius().into())).collect(),
        )
    }

    pub(super) fn segment(from: Vec2, to: Vec2) -> Self {
        Self(vec![Part::new(vec![from.as_dvec2(), to.as_dvec2()], 0.0)])
    }

    pub(super) fn disc(center: Vec2, radius: f32) -> Self {
        Self(vec![Part::new(vec![center.as_dvec2()], radius.into())])
    }

    pub(super) fn moved(&self, offset: Vec2) -> Self {
        let moved = |part: &Part| {
            Part::new(part.core.iter().map(|point| point + offset.as_dvec2()).collect(), part.radius)
        };
        Self(self.0.iter().map(moved).collect())
    }

    /// The parts that may reach into `area`.
    pub(super) fn near(&self, area: Aabb) -> Self {
        let area = [area.min.as_dvec2(), area.max.as_dvec2()];
        Self(self.0.iter().filter(|part| gap_of_boxes(part.bounds, area) <= 0.0).cloned().collect())
    }

    /// The distance between the two. Where they overlap, it is minus the deepest overlap of two parts.
    pub(super) fn gap(&self, other: &Self) -> f32 {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        let nearer = |least: f64, (a, b): (&Part, &Part)| match gap_of_boxes(a.bounds, b.bounds) < least {
            true => least.min(a.gap(b)),
            false => least,
        };
        pairs.fold(1e9, nearer) as f32
    }

    pub(super) fn gap_to_point(&self, point: Vec2) -> f32 {
        self.gap(&Self::disc(point, 0.0))
    }
}

fn gap_of_boxes(a: [DVec2; 2], b: [DVec2; 2]) -> f64 {
    (a[0] - b[1]).max(b[0] - a[1]).max_element()
}

impl Part {
    fn new(core: Vec<DVec2>, radius: f64) -> Self {
        let (min, max) =
            core.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &point| (min.min(point), max.max(point)));
        Self { core, radius, bounds: [min - radius, max + radius] }
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.core.iter().copied().zip(self.core.iter().copied().cycle().skip(1))
    }

    fn gap(&self, other: &Self) -> f64 {
        let height = [self.height_of(other), other.height_of(self)].into_iter().flatten().reduce(f64::max);
        let of_cores = height.filter(|&height| height < 0.0);
        of_cores.unwrap_or_else(|| self.distance_to_vertices(other).min(other.distance_to_vertices(self)))
            - self.radius
            - other.radius
    }

    /// Above the edge that the other's core is farthest above.
    fn height_of(&self, other: &Self) -> Option<f64> {
        let above = |(start, end): (DVec2, DVec2)| {
            let normal = -(end - start).try_normalize()?.perp();
            other.core.iter().map(|point| normal.dot(point - start)).reduce(f64::min)
        };
        self.edges().filter_map(above).reduce(f64::max)
    }

    fn distance_to_vertices(&self, other: &Self) -> f64 {
        let distance = |(start, end): (DVec2, DVec2), point: DVec2| {
            let share = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
            point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
        };
        self.edges()
            .flat_map(|edge| other.core.iter().map(move |&point| distance(edge, point)))
            .fold(f64::MAX, f64::min)
    }
}
