//! Mass properties: triangle fans for polygons, summed by the parallel axis theorem.

use std::iter::Sum;
use std::ops::Add;

use glam::{DVec2, Vec2};

use super::arcs::corner_arcs;
use super::convex::Convex;
use super::polygon::Polygon;

/// How much matter there is, and how it is spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MassProperties {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass, in the model frame.
    pub center: Vec2,
    /// The moment of inertia about the centre of mass, in kilograms times length squared.
    pub inertia: f32,
}

/// Mass properties in `f64`. They are kept about their own centre, so distance from the origin costs
/// no precision. Those of a bare shape have its area as their mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub mass: f64,
    pub center: DVec2,
    pub inertia: f64,
}

impl Moments {
    /// From the integrals of 1, r and r², with r measured from `origin`.
    fn about(origin: DVec2, area: f64, first: DVec2, second: f64) -> Self {
        if area <= 0.0 {
            return Self::default();
        }
        let offset = first / area;
        Self { mass: area, center: origin + offset, inertia: second - first.dot(offset) }
    }

    pub(crate) fn of_polygon(polygon: &Polygon) -> Self {
        let origin = polygon.0[0];
        let (mut area, mut first, mut second) = (0.0, DVec2::ZERO, 0.0);
        for pair in polygon.0[1..].windows(2) {
            let (a, b) = (pair[0] - origin, pair[1] - origin);
            let cross = a.perp_dot(b);
            area += cross;
            first += (a + b) * cross;
            second += (a.dot(a) + a.dot(b) + b.dot(b)) * cross;
        }
        Self::about(origin, area / 2.0, first / 6.0, second / 12.0)
    }

    /// The sum of the core, a slab on each edge and a sector at each corner.
    pub(crate) fn of_convex(convex: &Convex) -> Self {
        let (core, r) = (convex.core(), f64::from(convex.radius));
        if r == 0.0 {
            return Self::of_polygon(&core);
        }
        let slabs = core.edges().map(|edge| {
            let (mass, center) =
                (edge.length * r, edge.at(edge.length / 2.0) - edge.direction.perp() * (r / 2.0));
            Self { mass, center, inertia: mass * (edge.length * edge.length + r * r) / 12.0 }
        });
        let sectors = corner_arcs(&core).map(|arc| {
            let (area, first) = (arc.angle * r * r / 2.0, (arc.from - arc.to).perp() * (r * r * r / 3.0));
            Self::about(arc.center, area, first, area * r * r / 2.0)
        });
        slabs.chain(sectors).fold(Self::of_polygon(&core), Add::add)
    }

    /// A negative density gives moments that take these away again.
    pub(crate) fn times(self, density: f32) -> Self {
        let density = f64::from(density);
        Self { mass: self.mass * density, center: self.center, inertia: self.inertia * density }
    }

    pub(crate) fn rounded(self) -> MassProperties {
        let round = |value: f64| value.clamp(0.0, f64::from(f32::MAX)) as f32;
        MassProperties { mass: round(self.mass), center: self.center.as_vec2(), inertia: round(self.inertia) }
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        if mass <= 0.0 {
            return Self::default();
        } else if self.mass == 0.0 {
            return other;
        }
        let (apart, share) = (other.center - self.center, other.mass / mass);
        let inertia = self.inertia + other.inertia + self.mass * share * apart.length_squared();
        Self { mass, center: self.center + apart * share, inertia }
    }
}

impl Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
