//! Images fixed to a model frame.

use glam::{Affine2, Vec2, vec2};
use kerf2d::Aabb;

use crate::error::{Error, Result};
use crate::frames::ModelPoint;
use crate::image::Image;

/// An image laid on a body's model frame, or on a soft body's rest coordinates.
///
/// It is shown wherever the body has matter. Pieces keep their parent's frame, so after a cut the same
/// sprite, unchanged, shows the right part on each piece.
///
/// ```
/// use kerf2d::{Aabb, vec2};
/// use kerf2d_render::{Image, ModelPoint, Sprite, palette};
///
/// let stripes = Image::from_fn(64, 32, |x, _| palette::bright(u64::from(x / 8)))?;
/// let sprite = Sprite::new(stripes, Aabb::new(vec2(-2.0, -1.0), vec2(2.0, 1.0)))?;
/// assert_eq!(sprite.texel(ModelPoint::new(0.0, 0.0)), vec2(32.0, 16.0));
/// # Ok::<(), kerf2d_render::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    image: Image,
    bounds: Aabb,
    overhangs: bool,
    /// From the model frame to that of the bounds, and back. They differ on matter that was scaled or glued on.
    maps: [Affine2; 2],
}

impl Sprite {
    /// Lays `image`, upright, over the rectangle `bounds` of the model frame.
    ///
    /// # Errors
    /// If the rectangle is not finite or has no area.
    pub fn new(image: Image, bounds: Aabb) -> Result<Self> {
        if !bounds.size().to_array().iter().all(|side| side.is_normal() && *side > 0.0) {
            return Err(Error::new("a sprite's bounds must be finite and have an area"));
        }
        Ok(Self { image, bounds, overhangs: false, maps: [Affine2::IDENTITY; 2] })
    }

    /// Shows the whole image on a rigid body, even where the body has no matter. That suits a character whose
    /// picture is larger than its capsule, but not something that will be cut.
    #[must_use]
    pub fn overhanging(self) -> Self {
        Self { overhangs: true, ..self }
    }

    /// The picture.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The rectangle of the model frame that the image covers.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Where a point lies in the image, in pixels from its top left corner. For the model frame's origin,
    /// that is the anchor by which another renderer should hold the image.
    pub fn texel(&self, point: ModelPoint) -> Vec2 {
        let [width, height] = self.image.size();
        self.model_to_uv().transform_point2(point.0) * vec2(width as f32, height as f32)
    }

    /// The sprite on matter whose model frame has this map to the frame that it was laid on. `None` if that flattens it.
    pub(crate) fn seen_through(&self, map: Affine2) -> Option<Self> {
        map.matrix2.determinant().is_normal().then(|| Self { maps: [map, map.inverse()], ..self.clone() })
    }

    /// In the model frame.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|uv| self.uv_to_model().transform_point2(uv))
    }

    pub(crate) fn overhangs(&self) -> bool {
        self.overhangs
    }

    /// Texture coordinates run from 0 at the top left to 1 at the bottom right.
    pub(crate) fn model_to_uv(&self) -> Affine2 {
        let top_left = vec2(self.bounds.min.x, self.bounds.max.y);
        Affine2::from_scale(vec2(1.0, -1.0) / self.bounds.size())
            * Affine2::from_translation(-top_left)
            * self.maps[0]
    }

    pub(crate) fn uv_to_model(&self) -> Affine2 {
        let top_left = vec2(self.bounds.min.x, self.bounds.max.y);
        self.maps[1]
            * Affine2::from_translation(top_left)
            * Affine2::from_scale(vec2(1.0, -1.0) * self.bounds.size())
    }
}
