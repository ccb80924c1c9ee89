//! Constructors for the values of a scene file, whose types cannot be written as literals outside their crate.

use kerf2d::Vec2;
use kerf2d_scene::format::{Action, ActionKind, Body, Capsule, Circle, Fixture, Polygon, Rect, Shape};

/// The default value, once `edit` has changed it.
pub(super) fn with<T: Default>(edit: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    edit(&mut value);
    value
}

pub(super) fn rect(size: Vec2, center: Vec2, angle: f32) -> Shape {
    Shape::Box(with(|rect: &mut Rect| (rect.size, rect.center, rect.angle) = (size, center, angle)))
}

pub(super) fn circle(radius: f32, center: Vec2) -> Shape {
    Shape::Circle(with(|circle: &mut Circle| (circle.radius, circle.center) = (radius, center)))
}

pub(super) fn capsule(a: Vec2, b: Vec2, radius: f32) -> Shape {
    Shape::Capsule(with(|capsule: &mut Capsule| (capsule.a, capsule.b, capsule.radius) = (a, b, radius)))
}

pub(super) fn polygon(points: Vec<Vec2>) -> Shape {
    Shape::Polygon(with(|polygon: &mut Polygon| polygon.points = points))
}

pub(super) fn body(name: &str, shapes: impl IntoIterator<Item = Shape>) -> Body {
    let fixtures = shapes.into_iter().map(|shape| with(|fixture: &mut Fixture| fixture.shape = shape));
    with(|body: &mut Body| (body.name, body.shapes) = (name.into(), fixtures.collect()))
}

pub(super) fn action(step: u32, kind: ActionKind) -> Action {
    with(|action: &mut Action| (action.step, action.kind) = (step, kind))
}
