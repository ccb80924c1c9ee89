//! Divides the plane into the compartments that a scene's room and partitions close off.
//!
//! The compartments are the connected regions that are left when the walls are subtracted from the plane.
//! No path leads from one to another, so a point that changes compartment has passed through a wall.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use kerf2d::{Aabb, BodyKind, Vec2, vec2};
use kerf2d_scene::Playback;

use crate::part::{Part, distance_to_outline, edges, encloses};

/// The name of the static body that encloses a scene.
pub(crate) const ROOM: &str = "room";
/// The name of the static bodies that divide the room.
pub(crate) const PARTITION: &str = "partition";

/// Walls grow by this many metres, which gives a chain a width and closes the cracks that rounding leaves.
const MARGIN: f32 = 0.001;

/// A closed region: its outer boundary, and then those of its holes.
pub(crate) struct Compartment(Vec<Vec<Vec2>>);

impl Compartment {
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        self.0.iter().filter(|outline| encloses(outline, point)).count() % 2 == 1
    }

    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        self.0.iter().map(|outline| distance_to_outline(outline, point)).fold(f32::INFINITY, f32::min)
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.0.iter().flatten().copied()
    }
}

pub(crate) struct Room {
    pub compartments: Vec<Compartment>,
    /// The outer boundaries of the walls.
    enclosed: Vec<Vec<Vec2>>,
}

impl Room {
    /// `None` if the scene has no room, or it encloses nothing.
    pub(crate) fn of(playback: &Playback, length_unit: f32) -> Option<Self> {
        let bodies = [ROOM, PARTITION].into_iter().flat_map(|name| playback.bodies_named(name));
        let parts: Vec<_> =
            bodies.filter(|body| body.kind() == BodyKind::Static).flat_map(Part::all_of).collect();
        let solids: Vec<_> = parts.iter().flat_map(|part| polygons(part, MARGIN * length_unit)).collect();
        let Aabb { min, max } = parts.iter().map(|part| part.bounds).reduce(Aabb::union)?.grown(length_unit);
        let plane = vec![to_points(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)])];

        let regions = plane
            .overlay(&solids, OverlayRule::Difference, FillRule::NonZero)
            .into_iter()
            .map(to_compartment);
        let (outside, compartments): (Vec<_>, Vec<_>) =
            regions.partition(|region| region.contains(min + 0.5 * length_unit));
        let enclosed = outside.into_iter().flat_map(|region| region.0.into_iter().skip(1)).collect();
        (!compartments.is_empty()).then_some(Self { compartments, enclosed })
    }

    /// The index of the compartment that holds a point. There is none in a wall, or outside the room.
    pub(crate) fn locate(&self, point: Vec2) -> Option<usize> {
        self.compartments.iter().position(|compartment| compartment.contains(point))
    }

    /// Whether a wall lies wholly between a point and the compartment `home`.
    pub(crate) fn has_left(&self, home: usize, point: Vec2) -> bool {
        match self.locate(point) {
            Some(compartment) => compartment != home,
            None => !self.enclosed.iter().any(|outline| encloses(outline, point)),
        }
    }
}

/// Counter-clockwise polygons that cover a part's core, and lie within about `margin` of the part.
fn polygons(part: &Part, margin: f32) -> impl Iterator<Item = Vec<[f64; 2]>> {
    // The corners of a square of this half width lie within the radius.
    let half_width = part.radius * std::f32::consts::FRAC_1_SQRT_2 + margin;
    let strips = edges(&part.vertices).map(move |[a, b]| {
        let along = (b - a).normalize_or(Vec2::X) * half_width;
        let left = along.perp();
        to_points(&[a - along - left, b + along - left, b + along + left, a - along + left])
    });
    strips.chain((part.vertices.len() > 2).then(|| to_points(&part.vertices)))
}

fn to_points(outline: &[Vec2]) -> Vec<[f64; 2]> {
    outline.iter().map(|point| point.as_dvec2().to_array()).collect()
}

fn to_compartment(outlines: Vec<Vec<[f64; 2]>>) -> Compartment {
    let to_outline = |points: &Vec<[f64; 2]>| points.iter().map(|&[x, y]| vec2(x as f32, y as f32)).collect();
    Compartment(outlines.iter().map(to_outline).collect())
}
