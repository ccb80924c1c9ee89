//! How the camera moves over a level.

use std::time::Duration;

use kerf2d::{Aabb, vec2};
use kerf2d_render::{Camera, Fit, ScreenPoint, WorldPoint};

use crate::touch::Pinch;
use crate::{Result, ui};

const ZOOM_PER_NOTCH: f32 = 1.15;
/// In radians.
const TURN_PER_PRESS: f32 = std::f32::consts::TAU / 48.0;
/// In seconds.
const FOLLOW_HALF_LIFE: f32 = 0.25;

/// Fits the level's view into what the controls leave free.
pub(crate) fn fit(camera: &mut Camera, view: Aabb) -> Result {
    let canvas = ui::canvas(camera.viewport());
    camera.fit(view, Fit::KeepAspect)?;
    camera.set_pixels_per_meter((canvas.size() / view.size()).min_element())?;
    Ok(camera.pan(middle(camera), ScreenPoint(canvas.center()))?)
}

pub(crate) fn scroll(camera: &mut Camera, view: Aabb, about: ScreenPoint, notches: f32) -> Result {
    zoom(camera, view, about, ZOOM_PER_NOTCH.powf(notches))
}

pub(crate) fn pinch(camera: &mut Camera, view: Aabb, pinch: &Pinch) -> Result {
    camera.pan(pinch.from, pinch.to)?;
    camera.rotate(pinch.to, pinch.angle)?;
    zoom(camera, view, pinch.to, pinch.scale)
}

/// It stops where tools would be too fine or too coarse for the level.
fn zoom(camera: &mut Camera, view: Aabb, about: ScreenPoint, factor: f32) -> Result {
    let fitted = (camera.viewport().size() / view.size()).min_element();
    let now = camera.pixels_per_meter();
    let wanted = (now * factor).clamp(fitted / 20.0, fitted * 20.0);
    Ok(camera.zoom(about, wanted / now)?)
}

/// `direction` is -1 for left and 1 for right.
pub(crate) fn turn(camera: &mut Camera, direction: f32) -> Result {
    Ok(camera.rotate(middle(camera), direction * TURN_PER_PRESS)?)
}

pub(crate) fn follow_sideways(camera: &mut Camera, focus: WorldPoint, elapsed: Duration) -> Result {
    let target = WorldPoint(vec2(focus.0.x, camera.center().0.y));
    Ok(camera.follow(target, FOLLOW_HALF_LIFE, elapsed.as_secs_f32())?)
}

fn middle(camera: &Camera) -> ScreenPoint {
    ScreenPoint(camera.viewport().size() / 2.0)
}
