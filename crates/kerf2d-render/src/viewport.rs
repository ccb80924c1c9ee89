//! The two rectangles that a camera joins: a part of the world, and the screen.

use glam::{Vec2, vec2};
use kerf2d::Aabb;

use crate::error::{Error, Result, check_finite, check_range};
use crate::frames::ScreenPoint;
use crate::image::MAX_SIDE;

/// The part of the screen that is drawn to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    size: Vec2,
    display_scale: f32,
}

impl Viewport {
    /// A viewport of so many logical pixels, each of which is one physical pixel.
    ///
    /// # Errors
    /// If a side is not from 1 to 16,384.
    pub fn new(width: f32, height: f32) -> Result<Self> {
        Self::scaled(width, height, 1.0)
    }

    /// A viewport of so many logical pixels, each `display_scale` physical pixels wide, such as 1.25.
    ///
    /// # Errors
    /// If the scale is not from 0.1 to 16, or a side is not from 1 to 16,384 physical pixels.
    pub fn scaled(width: f32, height: f32, display_scale: f32) -> Result<Self> {
        check_range("the display scale", display_scale, 0.1..=16.0)?;
        check_range("the width in pixels", width * display_scale, 1.0..=MAX_SIDE as f32)?;
        check_range("the height in pixels", height * display_scale, 1.0..=MAX_SIDE as f32)?;
        Ok(Self { size: vec2(width, height), display_scale })
    }

    /// The width and height in logical pixels.
    pub fn size(self) -> Vec2 {
        self.size
    }

    /// How many physical pixels make a logical one.
    pub fn display_scale(self) -> f32 {
        self.display_scale
    }

    /// The width and height in physical pixels, which is the size of a picture of it.
    pub fn physical_size(self) -> [u32; 2] {
        (self.size * self.display_scale).round().as_uvec2().to_array()
    }

    /// The screen point at a position in physical pixels, as some window libraries report the pointer.
    pub fn point_at_physical(self, position: Vec2) -> ScreenPoint {
        ScreenPoint(position / self.display_scale)
    }
}

/// The world coordinates of the screen's four sides, in metres. An [`Aabb`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    bottom_left: Vec2,
    top_right: Vec2,
}

impl View {
    /// A view with these sides. If `left` is past `right`, or `bottom` past `top`, the picture is mirrored.
    pub const fn new(left: f32, right: f32, bottom: f32, top: f32) -> Self {
        Self { bottom_left: vec2(left, bottom), top_right: vec2(right, top) }
    }

    pub(crate) fn check(self) -> Result<()> {
        check_finite("the view", self.span())?;
        if self.span().cmpeq(Vec2::ZERO).any() {
            return Err(Error::new("the view has no area: left must differ from right, and bottom from top"));
        }
        Ok(())
    }

    pub(crate) fn span(self) -> Vec2 {
        self.top_right - self.bottom_left
    }

    pub(crate) fn center(self) -> Vec2 {
        self.bottom_left + self.span() / 2.0
    }
}

impl From<Aabb> for View {
    fn from(bounds: Aabb) -> Self {
        Self { bottom_left: bounds.min, top_right: bounds.max }
    }
}

/// What to do when a view and the viewport differ in shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// Show exactly the view. Circles may turn into ellipses.
    Stretch,
    /// Show all of the view, and more of the world on two sides.
    KeepAspect,
}
