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
#[derive(Clone, Debug, Default)]
pub struct Ink {
    marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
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

    /// Paints the marks on a clear image, with `resolution` pixels to a metre.
    ///
    /// # Errors
    /// If there are no points, a number is not finite, a width or the resolution is not positive, or the
    /// image would have a side of over 16,384 pixels.
    pub fn to_sprite(&self, resolution: f32) -> Result<Sprite> {
        check_range("the resolution", resolution, f32::MIN_POSITIVE..=f32::MAX)?;
        // The clear border keeps filtering from smearing the ink along the image's edge.
        let bounds = self.bounds()?.grown(2.0 / resolution);
        let size = (bounds.size() * resolution).ceil().as_uvec2();
        check_size(size.x, size.y)?;
        let top_left = vec2(bounds.min.x, bounds.max.y);
        let to_pixels = vec2(resolution, -resolution);

        let mut pixels = vec![self.marks[0].color.faded(0.0); size.element_product() as usize];
        for mark in &self.marks {
            let path: Vec<_> = mark.points.iter().map(|&point| (point - top_left) * to_pixels).collect();
            for (pixel, cover) in pixels.iter_mut().zip(coverage(&path, mark.width * resolution / 2.0, size))
            {
                if cover > 0.0 {
                    *pixel = over(mark.color.faded(cover), *pixel);
                }
            }
        }
        let image = Image::new(size.x, size.y, pixels.into_iter().flat_map(Color::rgba).collect())?;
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

/// How much of each pixel the brush covers. Going over a place twice does not darken it.
fn coverage(path: &[Vec2], radius: f32, size: UVec2) -> Vec<f32> {
    let mut cover = vec![0.0_f32; size.element_product() as usize];
    for (&from, &to) in path.iter().zip(path.iter().skip(1).chain(path.last())) {
        let low = (from.min(to) - radius - 1.0).as_uvec2();
        let high = (from.max(to) + radius + 2.0).as_uvec2().min(size);
        let along = to - from;
        for y in low.y..high.y {
            for x in low.x..high.x {
                let offset = vec2(x as f32, y as f32) + 0.5 - from;
                let share =
                    (offset.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
                let pixel = &mut cover[(y * size.x + x) as usize];
                *pixel = pixel.max(radius + 0.5 - offset.distance(along * share));
            }
        }
    }
    cover
}

fn over(top: Color, under: Color) -> Color {
    let [top_alpha, under_alpha] = [top, under].map(|color| f32::from(color.rgba()[3]) / 255.0);
    let alpha = top_alpha + under_alpha * (1.0 - top_alpha);
    let [red, green, blue, _] = under.mix(top, top_alpha / alpha.max(f32::MIN_POSITIVE)).rgba();
    Color::from_rgba([red, green, blue, u8::MAX]).faded(alpha)
}
