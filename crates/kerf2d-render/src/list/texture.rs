//! Trims what a sprite is shown on to the edges of its image, so that no back end need clamp or repeat.

use glam::Vec2;

use super::region::fan;

/// A place on the screen, and the texture coordinates shown there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Texel {
    pub position: Vec2,
    pub uv: Vec2,
}

/// Whether texture coordinates lie in the image, allowing for rounding.
pub(crate) fn in_image(uv: Vec2) -> bool {
    (uv - 0.5).abs().max_element() <= 0.5001
}

/// The part of a polygon that lies in the image.
pub(crate) fn trim(mut polygon: Vec<Texel>) -> Vec<Texel> {
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let depth = |texel: &Texel| 0.5 - side.dot(texel.uv - 0.5);
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                kept.push(*from);
            }
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let share = depth(from) / (depth(from) - depth(to));
                kept.push(Texel {
                    position: from.position.lerp(to.position, share),
                    uv: from.uv.lerp(to.uv, share),
                });
            }
        }
        polygon = kept;
    }
    polygon
}

/// The parts of the triangles that lie in the image, as vertices and indices.
pub(crate) fn trim_mesh(
    mut texels: Vec<Texel>,
    triangles: impl Iterator<Item = [u32; 3]>,
) -> (Vec<Texel>, Vec<u32>) {
    let mut indices = Vec::new();
    for triangle in triangles {
        let corners = triangle.map(|index| texels[index as usize]);
        if corners.iter().all(|corner| in_image(corner.uv)) {
            indices.extend(triangle);
        } else {
            let polygon = trim(corners.to_vec());
            indices.extend(fan(texels.len() as u32, polygon.len() as u32));
            texels.extend(polygon);
        }
    }
    (texels, indices)
}
