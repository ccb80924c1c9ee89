//! Short ways to write the parts of a scene.

use std::f32::consts::TAU;

use kerf2d::{Rotation, Vec2, vec2};

use crate::format::*;

pub(super) fn slab(size: Vec2, center: Vec2) -> Shape {
    Shape::Box(Rect { size, center, ..Rect::default() })
}

pub(super) fn rect(width: f32, height: f32) -> Shape {
    slab(vec2(width, height), Vec2::ZERO)
}

pub(super) fn circle(radius: f32) -> Shape {
    Shape::Circle(Circle { radius, center: Vec2::ZERO })
}

pub(super) fn capsule(a: Vec2, b: Vec2, radius: f32) -> Shape {
    Shape::Capsule(Capsule { a, b, radius })
}

pub(super) fn polygon(points: Vec<Vec2>) -> Shape {
    Shape::Polygon(Polygon { points, ..Polygon::default() })
}

pub(super) fn stroke(points: Vec<Vec2>, width: f32, nib: Nib) -> Shape {
    Shape::Stroke(Stroke { points, width, nib, ..Stroke::default() })
}

/// The corners of a regular polygon, counter-clockwise.
pub(super) fn regular(sides: u32, radius: f32) -> Vec<Vec2> {
    (0..sides).map(|i| Rotation::from_angle(TAU * i as f32 / sides as f32) * vec2(radius, 0.0)).collect()
}

pub(super) fn body(name: impl Into<String>, position: Vec2, shapes: impl IntoIterator<Item = Shape>) -> Body {
    let shapes = shapes.into_iter().map(|shape| Fixture { shape, ..Fixture::default() }).collect();
    Body { name: name.into(), position, shapes, ..Body::default() }
}

pub(super) fn fixed(name: &str, position: Vec2, shapes: impl IntoIterator<Item = Shape>) -> Body {
    Body { kind: BodyKind::Static, ..body(name, position, shapes) }
}

impl Body {
    pub(super) fn density(mut self, density: f32) -> Self {
        self.material.density = Some(density);
        self
    }

    pub(super) fn friction(mut self, friction: f32) -> Self {
        self.material.friction = Some(friction);
        self
    }
}

/// A slab whose top is at y = 0.
pub(super) fn floor(width: f32) -> Body {
    fixed("floor", vec2(0.0, -1.0), [rect(width, 2.0)])
}

/// A floor at y = 0 between two walls that are `width` apart.
pub(super) fn bin(width: f32, height: f32) -> Body {
    let wall = |side: f32| slab(vec2(2.0, height), vec2(side * (width / 2.0 + 1.0), height / 2.0));
    fixed("bin", Vec2::ZERO, [slab(vec2(width + 4.0, 2.0), Vec2::NEG_Y), wall(-1.0), wall(1.0)])
}

/// Unit boxes, `base` of them in the lowest row, which is centred on `foot`.
pub(super) fn pyramid(base: u32, foot: Vec2) -> impl Iterator<Item = Body> {
    (0..base).flat_map(move |row| {
        let left = foot + vec2(-((base - row - 1) as f32) / 2.0, row as f32 + 0.5);
        (0..base - row).map(move |i| body("box", left + vec2(i as f32, 0.0), [rect(1.0, 1.0)]))
    })
}

/// `count` places in rows of `columns`, going up from the row that is centred on `foot`.
pub(super) fn grid(count: u32, columns: u32, pitch: f32, foot: Vec2) -> impl Iterator<Item = (u32, Vec2)> {
    let middle = (columns - 1) as f32 / 2.0;
    (0..count).map(move |i| (i, foot + vec2((i % columns) as f32 - middle, (i / columns) as f32) * pitch))
}

/// The classic soft wheel: a hub and 12 rim discs of density 0.1, on springs of 4 Hz.
pub(super) fn wheel(center: Vec2, skin: bool) -> SoftBody {
    SoftBody {
        name: "wheel".into(),
        mass: 0.2553,
        node_radius: 0.25,
        friction: 1.0,
        restitution: 0.05,
        layout: Layout::Ring(Ring { center, radius: 1.5625, skin, ..Ring::default() }),
        ..SoftBody::default()
    }
}

pub(super) fn hinge(a: &str, b: &str, anchor: Vec2) -> Joint {
    Joint { a: Some(a.into()), b: b.into(), kind: JointKind::Revolute(Pivot { anchor }), ..Joint::default() }
}

pub(super) fn slice(step: u32, path: &[Vec2]) -> Action {
    Action { step, kind: ActionKind::Slice(Slice { path: path.to_vec(), ..Slice::default() }) }
}
