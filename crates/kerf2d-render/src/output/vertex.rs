//! The layout of a vertex buffer.

use glam::Vec2;

use crate::color::Color;

/// A corner of a triangle. It is laid out as in C, to be copied straight into a vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// On the screen, in logical pixels.
    pub position: [f32; 2],
    /// In the batch's image: 0 at the top left, 1 at the bottom right.
    pub uv: [f32; 2],
    /// Red, green, blue and alpha, not premultiplied. Multiply the image by it.
    pub color: [u8; 4],
}

impl Vertex {
    pub(super) fn new(position: Vec2, uv: Vec2, color: Color) -> Self {
        Self { position: position.to_array(), uv: uv.to_array(), color: color.rgba() }
    }
}
