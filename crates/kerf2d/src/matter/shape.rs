//! Descriptions of shapes, and how each becomes convex parts.

use glam::{DVec2, Vec2, vec2};

use super::MAX_POINTS;
use super::bitmap::Bitmap;
use super::part::{Part, Parts};
use super::placer::Placer;
use super::stroke::Stroke;
use crate::error::{Error, Result, check_count, check_finite, check_range};
use crate::geometry::{Convex, Polygon, Region, as_convex, simplify_loop};
use crate::math::Pose;
use crate::tolerances::Tolerances;

/// A shape in a body's model frame.
///
/// It is checked when it is added to a world: every number must be finite, sizes must be at least
/// 0.1 mm, coordinates at most 1,000 km, and there may be up to a million points.
///
/// ```
/// use kerf2d::{Shape, vec2};
///
/// let ramp = Shape::rect(4.0, 0.2).at(vec2(2.0, 1.0)).angle(0.3);
/// let arrow = Shape::polygon(&[vec2(0.0, 0.0), vec2(-1.0, 1.0), vec2(2.0, 0.0), vec2(-1.0, -1.0)]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Shape {
    form: Form,
    offset: Vec2,
    angle: f32,
    rounding: f32,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Rect { size: Vec2 },
    Capsule { a: Vec2, b: Vec2, radius: f32 },
    Polygon { points: Vec<Vec2>, holes: Vec<Vec<Vec2>> },
    Chain { points: Vec<Vec2>, is_closed: bool },
    Stroke(Stroke),
    Bitmap { bitmap: Bitmap, cell: f32 },
}

impl Shape {
    /// A box of this full width and height, centred on the origin.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::of(Form::Rect { size: vec2(width, height) })
    }

    /// A disc centred on the origin.
    pub fn circle(radius: f32) -> Self {
        Self::capsule(Vec2::ZERO, Vec2::ZERO, radius)
    }

    /// All points within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self::of(Form::Capsule { a, b, radius })
    }

    /// All that an outline winds around. It may run either way, be concave or cross itself, and is
    /// divided exactly into convex parts. A convex one stays one part, however many vertices it has.
    pub fn polygon(points: &[Vec2]) -> Self {
        Self::of(Form::Polygon { points: points.to_vec(), holes: Vec::new() })
    }

    /// A [`polygon`](Self::polygon), less all that any of `holes` winds around.
    pub fn polygon_with_holes(points: &[Vec2], holes: &[impl AsRef<[Vec2]>]) -> Self {
        let holes = holes.iter().map(|hole| hole.as_ref().to_vec()).collect();
        Self::of(Form::Polygon { points: points.to_vec(), holes })
    }

    /// A line with no mass that collides on its left side. So ground runs from left to right.
    pub fn chain(points: &[Vec2]) -> Self {
        Self::of(Form::Chain { points: points.to_vec(), is_closed: false })
    }

    /// A [`chain`](Self::chain) that returns to its first point. Counter-clockwise, it holds things in.
    pub fn closed_chain(points: &[Vec2]) -> Self {
        Self::of(Form::Chain { points: points.to_vec(), is_closed: true })
    }

    /// The pixels of a [`Bitmap`] that hold matter, with their holes and islands. `cell` is the side of a
    /// pixel, and the lower left corner of the picture is the shape's origin.
    ///
    /// Steps of one pixel become slopes, so a drawn wheel rolls, and other corners stay sharp.
    pub fn bitmap(bitmap: Bitmap, cell: f32) -> Self {
        Self::of(Form::Bitmap { bitmap, cell })
    }

    /// Puts the shape's origin at `offset` in the model frame.
    pub fn at(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Turns the shape about its own origin, counter-clockwise by `angle` radians.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Grows a box or a convex polygon by `radius` on every side, which rounds its corners. Other
    /// shapes are refused.
    pub fn rounded(self, radius: f32) -> Self {
        Self { rounding: radius, ..self }
    }

    fn of(form: Form) -> Self {
        Self { form, offset: Vec2::ZERO, angle: 0.0, rounding: 0.0 }
    }

    /// The stroke that this is, if it is one, and where it is placed.
    pub(super) fn as_stroke(&self) -> Option<(&Stroke, Pose)> {
        if let Form::Stroke(stroke) = &self.form {
            Some((stroke, Pose::new(self.offset, self.angle)))
        } else {
            None
        }
    }

    /// Checks the shape, and returns at least one part.
    pub(super) fn parts(&self, tolerances: &Tolerances) -> Result<Parts> {
        tolerances.check_point("offset", self.offset)?;
        check_finite("angle", self.angle)?;
        check_range("rounding radius", self.rounding, 0.0..=tolerances.max_coordinate)?;
        let placer = Placer { pose: Pose::new(self.offset, self.angle), tolerances };
        match &self.form {
            Form::Rect { size } => {
                tolerances.check_size("width", size.x)?;
                tolerances.check_size("height", size.y)?;
                let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
                self.outline_parts(&placer.place(&corners.map(|corner| corner * size))?, &[], tolerances)
            }
            Form::Polygon { points, holes } => {
                check_count("points", points.len(), 3..=MAX_POINTS)?;
                check_count(
                    "points",
                    holes.iter().map(Vec::len).sum::<usize>() + points.len(),
                    3..=MAX_POINTS,
                )?;
                let holes: Vec<_> = holes.iter().map(|hole| placer.place(hole)).collect::<Result<_>>()?;
                self.outline_parts(&placer.place(points)?, &holes, tolerances)
            }
            _ if self.rounding > 0.0 => Err(NOT_ROUNDABLE),
            Form::Capsule { a, b, radius } => {
                tolerances.check_size("radius", *radius)?;
                let mut ends = placer.place(&[*a, *b])?;
                ends.dedup_by(|b, a| a.distance(*b) < tolerances.snap);
                Ok(Parts::one(Convex::from_core(&ends.into_iter().collect(), *radius)))
            }
            Form::Chain { points, is_closed } => {
                check_count("points", points.len(), 2..=MAX_POINTS)?;
                chain_parts(placer.place(points)?, *is_closed, tolerances)
            }
            Form::Stroke(stroke) => stroke.parts(&placer),
            Form::Bitmap { bitmap, cell } => bitmap.parts(*cell, &placer),
        }
    }

    /// Checks the shape, and returns the area that it covers. A chain covers none, and is refused.
    pub(crate) fn region(&self, tolerances: &Tolerances) -> Result<Region> {
        let polygons = self.cell_polygons(tolerances)?;
        let Form::Polygon { points, holes } = &self.form else { return Ok(Region::union(&polygons)) };
        if self.rounding > 0.0 {
            return Ok(Region::union(&polygons));
        }
        let placer = Placer { pose: Pose::new(self.offset, self.angle), tolerances };
        let holes: Vec<_> = holes.iter().map(|hole| placer.place(hole)).collect::<Result<_>>()?;
        Region::new(&placer.place(points)?, &holes)
    }

    /// Checks the shape, and returns convex polygons that cover it. A chain is refused.
    pub(super) fn cell_polygons(&self, tolerances: &Tolerances) -> Result<Vec<Polygon>> {
        let parts = self.area_parts(tolerances)?;
        Ok(parts.list.iter().map(|part| part.cell(tolerances).into_owned().polygon).collect())
    }

    /// [`Self::parts`], but a chain is refused.
    pub(super) fn area_parts(&self, tolerances: &Tolerances) -> Result<Parts> {
        match self.form {
            Form::Chain { .. } => Err(Error::Invalid { what: "shape", why: "a chain has no area" }),
            _ => self.parts(tolerances),
        }
    }

    fn outline_parts(
        &self,
        points: &[DVec2],
        holes: &[Vec<DVec2>],
        tolerances: &Tolerances,
    ) -> Result<Parts> {
        // Rounding to `f32` dents a curve that has many vertices, and each dent would cost a part.
        let reach = points.iter().fold(0.0, |reach, point| point.abs().max_element().max(reach));
        let dent = (2.0 * f64::from(f32::EPSILON) * reach).min(tolerances.snap);
        if let Some(core) = as_convex(points, dent).filter(|_| holes.is_empty()) {
            let convex = Convex::from_core(&core, self.rounding);
            let parts = Parts::one(convex);
            return if has_area(&parts.list, tolerances) { Ok(parts) } else { Err(NO_AREA) };
        }
        let region = Region::new(&simplify_loop(points, dent), holes)?;
        let list: Vec<Part> =
            region.convex_parts().into_iter().map(|part| Part::from_polygon(part, tolerances)).collect();
        if !has_area(&list, tolerances) {
            Err(NO_AREA)
        } else if self.rounding > 0.0 {
            Err(NOT_ROUNDABLE)
        } else {
            Ok(Parts { list, is_connected: region.island_count() == 1 })
        }
    }
}

const NO_AREA: Error = Error::NoArea { what: "polygon" };
const NOT_ROUNDABLE: Error =
    Error::Invalid { what: "rounding radius", why: "only boxes and convex polygons can be rounded" };

fn has_area(parts: &[Part], tolerances: &Tolerances) -> bool {
    parts.iter().any(|part| part.is_thick(tolerances))
}

fn chain_parts(mut points: Vec<DVec2>, is_closed: bool, tolerances: &Tolerances) -> Result<Parts> {
    let first = points[0];
    points.dedup_by(|b, a| a.distance(*b) < tolerances.snap);
    if is_closed {
        while points.pop_if(|last| last.distance(first) < tolerances.snap).is_some() {}
        points.push(first);
    }
    if points.len() < 2 {
        return Err(Error::Invalid { what: "chain", why: "all its points are in one place" });
    }
    let link = |ends: &[DVec2]| Part::new(Convex::from_core(&Polygon(ends.into()), 0.0));
    Ok(Parts { list: points.windows(2).map(link).collect(), is_connected: true })
}

impl From<Stroke> for Shape {
    fn from(stroke: Stroke) -> Self {
        Self::of(Form::Stroke(stroke))
    }
}
