//! Turns brush marks into a sprite.

use glam::{UVec2, Vec2, vec2};
use kerf2d::Aabb;

use crate::color::Color;
use crate::error::{Error, Result, check_finite, check_range};
use crate::frames::ModelPoint;
use crate::image::{Image, check_size};
use crate::sprite::Sprite;

/// The marks of a round brush, from which a [`Sprite`] is made.
///
/// Give it the same points as the body's stroke. The sprite is then anchored at the body's origin.
///
/// ```
/// use kerf2d_render::{Ink, ModelPoint, palette};
///
/// let tick = [ModelPoint::new(0.0, 1.0), ModelPoint::new(1.0, 0.0), ModelPoint::new(3.0, 3.0)];
/// let sprite = Ink::default().stroke(tick, 0.3, palette::CORAL).to_sprite(32.0)?;
/// let corner = sprite.texel(tick[1]);
/// assert_eq!(sprite.image().pixel(corner.x as u32, corner.y as u32), Some(palette::CORAL));
/// # Ok::<(), kerf2d_render::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ink {
    marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
struct Mark {
    points: Vec<Vec2>,
    width: f32,
    color: Color,
}

impl Ink {
    /// Adds a mark `width` metres wide, without gaps, over the earlier ones. One point makes a dot.
    #[must_use]
    pub fn stroke(mut self, points: impl IntoIterator<Item = ModelPoint>, width: f32, color: Color) -> Self {
        self.marks.push(Mark { points: points.into_iter().map(|point| point.0).collect(), width, color });
        self
    }

    /// Paints the marks on a clear image, with so many pixels to a metre.
    ///
    /// # Errors
    /// If there are no points, a number is not finite, a width or the scale is not positive, or the
    /// image would have a side of over 16,384 pixels.
    pub fn to_sprite(&self, pixels_per_meter: f32) -> Result<Sprite> {
        check_range("the scale in pixels per metre", pixels_per_meter, f32::MIN_POSITIVE..=f32::MAX)?;
        // The clear border keeps filtering from smearing the ink along the image's edge.
        let bounds = self.bounds()?.grown(2.0 / pixels_per_meter);
        let size = (bounds.size() * pixels_per_meter).ceil().as_uvec2();
        check_size(size.x, size.y)?;
        let top_left = vec2(bounds.min.x, bounds.max.y);
        let to_pixels = vec2(pixels_per_meter, -pixels_per_meter);

        let mut pixels = vec![self.marks[0].color.faded(0.0).rgba(); size.element_product() as usize];
        for mark in &self.marks {
            let path: Vec<_> = mark.points.iter().map(|&point| (point - top_left) * to_pixels).collect();
            for (place, cover) in coverage(&path, mark.width * pixels_per_meter / 2.0, size) {
                let pixel = &mut pixels[(place.y * size.x + place.x) as usize];
                *pixel = over(mark.color.faded(cover), Color::from_rgba(*pixel)).rgba();
            }
        }
        let image = Image::new(size.x, size.y, pixels.into_flattened())?;
        Sprite::new(image, Aabb::new(top_left, top_left + size.as_vec2() / to_pixels))
    }

    fn bounds(&self) -> Result<Aabb> {
        let mut bounds: Option<Aabb> = None;
        for mark in &self.marks {
            check_range("the brush's width", mark.width, f32::MIN_POSITIVE..=f32::MAX)?;
            for &point in &mark.points {
                check_finite("a point of the ink", point)?;
                let dab = Aabb::new(point, point).grown(mark.width / 2.0);
                bounds = Some(bounds.map_or(dab, |bounds| bounds.union(dab)));
            }
        }
        bounds.ok_or_else(|| Error::new("the ink has no points"))
    }
}

/// Each pixel that the brush touches, and how much of it is covered. Going over a place twice does not darken it.
fn coverage(path: &[Vec2], radius: f32, image_size: UVec2) -> impl Iterator<Item = (UVec2, f32)> {
    let reach = |points: &[Vec2]| {
        let low = points.iter().copied().fold(Vec2::MAX, Vec2::min) - radius - 1.0;
        let high = points.iter().copied().fold(Vec2::MIN, Vec2::max) + radius + 2.0;
        [low, high].map(|corner| corner.as_uvec2().min(image_size))
    };
    let [corner, end] = reach(path);
    let size = end.saturating_sub(corner);
    let mut cover = vec![0.0_f32; size.element_product() as usize];
    for (&from, &to) in path.iter().zip(path.iter().skip(1).chain(path.last())) {
        let along = to - from;
        for place in places(reach(&[from, to])) {
            let offset = place.as_vec2() + 0.5 - from;
            let share = (offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let pixel = &mut cover[((place.y - corner.y) * size.x + place.x - corner.x) as usize];
            *pixel = pixel.max(radius + 0.5 - offset.distance(along * share));
        }
    }
    places([corner, end]).zip(cover).filter(|&(_, cover)| cover > 0.0)
}

/// The pixels from one corner up to another, row by row.
fn places([low, high]: [UVec2; 2]) -> impl Iterator<Item = UVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| UVec2::new(x, y)))
}

fn over(top: Color, under: Color) -> Color {
    let [top_alpha, under_alpha] = [top, under].map(|color| f32::from(color.rgba()[3]) / 255.0);
    let alpha = top_alpha + under_alpha * (1.0 - top_alpha);
    let [red, green, blue, _] = under.mix(top, top_alpha / alpha.max(f32::MIN_POSITIVE)).rgba();
    Color::from_rgba([red, green, blue, u8::MAX]).faded(alpha)
}
