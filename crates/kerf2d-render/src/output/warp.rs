//! Places an image for back ends that draw with a matrix, not with texture coordinates.

use glam::{Affine2, UVec2, Vec2};

use crate::image::Image;
use crate::list::Area;
use crate::list::texture::Texel;
use crate::sprite::Sprite;

fn pixels_to_uv(image: &Image) -> Affine2 {
    Affine2::from_scale(UVec2::from(image.size()).as_vec2().recip())
}

/// The map from the pixels of a sprite on an area to the screen.
pub(super) fn sprite_to_screen(sprite: &Sprite, area: &Area) -> Affine2 {
    area.to_screen * sprite.uv_to_model() * pixels_to_uv(sprite.image())
}

/// For each triangle of a mesh, its corners on the screen and the map from the image's pixels to there.
pub(super) fn facets(
    image: &Image,
    texels: &[Texel],
    indices: &[u32],
) -> impl Iterator<Item = ([Vec2; 3], Affine2)> {
    let frame = |[a, b, c]: [Vec2; 3]| Affine2::from_cols(b - a, c - a, a);
    indices.as_chunks().0.iter().filter_map(move |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| texels[index as usize].position);
        let to_uv = frame(triangle.map(|index| texels[index as usize].uv));
        // Trimming to the image's edge leaves triangles with no area.
        let from_uv = to_uv.matrix2.determinant().is_normal().then(|| to_uv.inverse())?;
        let to_screen = frame(corners) * from_uv;
        to_screen.is_finite().then(|| (corners, to_screen * pixels_to_uv(image)))
    })
}
