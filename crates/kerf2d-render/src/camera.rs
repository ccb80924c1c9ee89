//! From the world to the screen, and back.

use std::ops::RangeInclusive;

use glam::{DAffine2, DMat2, DVec2, Vec2, vec2};
use kerf2d::Aabb;

use crate::error::{Result, check_finite, check_range};
use crate::frames::{ScreenPoint, Transform, WorldPoint};
use crate::viewport::{Fit, View, Viewport};

/// Pixels per metre. Zooming stops at these ends, so the way back from the screen always exists.
const SCALES: RangeInclusive<f32> = 1e-9..=1e9;

/// Says which part of the world the screen shows.
///
/// ```
/// use kerf2d_render::{Camera, Fit, ScreenPoint, View, Viewport, WorldPoint};
///
/// let mut camera = Camera::new(Viewport::new(800.0, 600.0)?, View::new(0.0, 40.0, -5.0, 25.0), Fit::Stretch)?;
/// assert_eq!(camera.to_screen(WorldPoint::new(3.0, 20.0)), ScreenPoint::new(60.0, 100.0));
///
/// let pointer = ScreenPoint::new(60.0, 100.0);
/// camera.zoom(pointer, 2.0)?;
/// assert_eq!(camera.to_world(pointer), WorldPoint::new(3.0, 20.0));
/// # Ok::<(), kerf2d_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    viewport: Viewport,
    center: DVec2,
    /// Pixels per metre along the screen's axes. A negative one mirrors.
    scale: DVec2,
    angle: f32,
}

impl Camera {
    /// A camera that shows `view` on `viewport`.
    ///
    /// # Errors
    /// As [`Self::fit`].
    pub fn new(viewport: Viewport, view: impl Into<View>, fit: Fit) -> Result<Self> {
        let mut camera = Self { viewport, center: DVec2::ZERO, scale: DVec2::ONE, angle: 0.0 };
        camera.fit(view, fit)?;
        Ok(camera)
    }

    /// Shows `view`, upright.
    ///
    /// # Errors
    /// If the view is not finite, has no area, or needs a scale outside 1e-9 to 1e9 pixels per metre.
    pub fn fit(&mut self, view: impl Into<View>, fit: Fit) -> Result<()> {
        let view = view.into();
        view.check()?;
        let stretched = self.viewport.size().as_dvec2() / view.span().as_dvec2();
        let scale = match fit {
            Fit::Stretch => stretched,
            Fit::KeepAspect => stretched.signum() * stretched.abs().min_element(),
        };
        for scale in scale.abs().as_vec2().to_array() {
            check_range("the view's scale in pixels per metre", scale, SCALES)?;
        }
        *self = Self { center: view.center().as_dvec2(), scale, angle: 0.0, ..*self };
        Ok(())
    }

    /// The map from the world to the screen.
    pub fn transform(&self) -> Transform<WorldPoint, ScreenPoint> {
        let linear = self.linear();
        Transform::new(DAffine2::from_mat2_translation(linear, self.middle() - linear * self.center))
    }

    /// Where a point of the world is drawn.
    pub fn to_screen(&self, point: WorldPoint) -> ScreenPoint {
        self.transform().apply(point)
    }

    /// What lies under a point of the screen, such as the pointer.
    pub fn to_world(&self, point: ScreenPoint) -> WorldPoint {
        WorldPoint(self.under(point).as_vec2())
    }

    /// The least upright box of the world that holds all that is shown.
    pub fn visible_bounds(&self) -> Aabb {
        let size = self.viewport.size();
        let diagonal = |a, b| Aabb::new(self.to_world(ScreenPoint(a)).0, self.to_world(ScreenPoint(b)).0);
        diagonal(Vec2::ZERO, size).union(diagonal(vec2(size.x, 0.0), vec2(0.0, size.y)))
    }

    /// Drags the world, so that what lay under `from` lies under `to`.
    ///
    /// # Errors
    /// If a point is not finite.
    pub fn pan(&mut self, from: ScreenPoint, to: ScreenPoint) -> Result<()> {
        check_finite("the pan", to.0 - from.0)?;
        self.put(self.under(from), to);
        Ok(())
    }

    /// Magnifies by `factor`, and leaves what lies under `about` where it is.
    ///
    /// # Errors
    /// If the point is not finite, or the factor is not a positive number.
    pub fn zoom(&mut self, about: ScreenPoint, factor: f32) -> Result<()> {
        check_finite("the point to zoom about", about.0)?;
        check_range("the zoom factor", factor, f32::MIN_POSITIVE..=f32::MAX)?;
        let least = f64::from(*SCALES.start()) / self.scale.abs().min_element();
        let most = f64::from(*SCALES.end()) / self.scale.abs().max_element();
        let held = self.under(about);
        self.scale *= f64::from(factor).max(least).min(most);
        self.put(held, about);
        Ok(())
    }

    /// Turns the camera counter-clockwise by `angle` radians, and leaves what lies under `about` where it is.
    ///
    /// # Errors
    /// If the point or the angle is not finite.
    pub fn rotate(&mut self, about: ScreenPoint, angle: f32) -> Result<()> {
        check_finite("the point to rotate about", about.0)?;
        check_finite("the angle", Vec2::splat(angle))?;
        let held = self.under(about);
        self.angle = (self.angle + angle) % std::f32::consts::TAU;
        self.put(held, about);
        Ok(())
    }

    /// Eases the centre towards `target` over a frame of `dt` seconds.
    ///
    /// The gap halves every `half_life` seconds, at any frame rate. A half-life of 0 goes there at once.
    ///
    /// # Errors
    /// If the target is not finite, or a time is negative or not finite.
    pub fn follow(&mut self, target: WorldPoint, half_life: f32, dt: f32) -> Result<()> {
        check_finite("the target", target.0)?;
        check_range("the half-life", half_life, 0.0..=f32::MAX)?;
        check_range("dt", dt, 0.0..=f32::MAX)?;
        let gap_left = if half_life > 0.0 { f64::from(-dt / half_life).exp2() } else { 0.0 };
        self.center = target.0.as_dvec2().lerp(self.center, gap_left);
        Ok(())
    }

    /// Takes a new window size or display scale. The centre and the pixels per metre stay.
    pub fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// The screen that is drawn to.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The point at the middle of the screen.
    pub fn center(&self) -> WorldPoint {
        WorldPoint(self.center.as_vec2())
    }

    /// How far the camera is turned counter-clockwise, in radians.
    pub fn angle(&self) -> f32 {
        self.angle
    }

    /// How many logical pixels a metre takes. For a stretched view it is the larger of the two scales.
    pub fn pixels_per_meter(&self) -> f32 {
        self.scale.abs().max_element() as f32
    }

    /// Zooms about the centre until a metre takes so many logical pixels.
    ///
    /// # Errors
    /// If `pixels` is not from 1e-9 to 1e9.
    pub fn set_pixels_per_meter(&mut self, pixels: f32) -> Result<()> {
        check_range("the scale in pixels per metre", pixels, SCALES)?;
        self.zoom(ScreenPoint(self.middle().as_vec2()), pixels / self.pixels_per_meter())
    }

    fn linear(&self) -> DMat2 {
        DMat2::from_diagonal(self.scale * DVec2::new(1.0, -1.0)) * DMat2::from_angle(f64::from(-self.angle))
    }

    fn middle(&self) -> DVec2 {
        self.viewport.size().as_dvec2() / 2.0
    }

    fn under(&self, point: ScreenPoint) -> DVec2 {
        self.center + self.linear().inverse() * (point.0.as_dvec2() - self.middle())
    }

    /// Moves the camera so that `point` of the world is drawn at `place`.
    fn put(&mut self, point: DVec2, place: ScreenPoint) {
        self.center += point - self.under(place);
    }
}
