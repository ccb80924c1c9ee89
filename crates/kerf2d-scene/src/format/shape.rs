//! Shapes.

use kerf2d::Vec2;

use crate::json::{record, tagged, words};

tagged! {
    /// The geometry of a fixture, or of what a carve removes.
    pub enum Shape {
        "box" => Box(Rect),
        "circle" => Circle(Circle),
        "capsule" => Capsule(Capsule),
        "polygon" => Polygon(Polygon),
        "chain" => Chain(Chain),
        "stroke" => Stroke(Stroke),
        "bitmap" => Bitmap(Bitmap),
    }
}

record! {
    /// A rectangle.
    pub struct Rect {
        /// The full width and height.
        pub size: Vec2,
        /// Its middle.
        pub center: Vec2 = Vec2::ZERO,
        /// How far it is turned about its middle.
        pub angle: f32 = 0.0,
        /// Grows it by this much on every side, which rounds its corners.
        pub rounding: f32 = 0.0,
    }
}

record! {
    /// A disc.
    pub struct Circle {
        /// Half its width.
        pub radius: f32,
        /// Its middle.
        pub center: Vec2 = Vec2::ZERO,
    }
}

record! {
    /// All points within a radius of a segment.
    pub struct Capsule {
        /// One end of the segment.
        pub a: Vec2,
        /// The other end.
        pub b: Vec2,
        /// Half its thickness.
        pub radius: f32,
    }
}

record! {
    /// All that an outline winds round, less its holes.
    pub struct Polygon {
        /// Any count, in either order. They may be concave or cross themselves.
        pub points: Vec<Vec2>,
        /// The outlines of the holes.
        pub holes: Vec<Vec<Vec2>> = Vec::new(),
        /// Grows it by this much on every side, which rounds its corners. It must be convex.
        pub rounding: f32 = 0.0,
    }
}

record! {
    /// A line without mass that collides on its left side.
    pub struct Chain {
        /// Its corners.
        pub points: Vec<Vec2>,
        /// Whether the last is joined to the first.
        pub closed: bool = false,
    }
}

record! {
    /// The ink that a brush leaves along a path.
    pub struct Stroke {
        /// The path, as the pointer gave it.
        pub points: Vec<Vec2>,
        /// The width of the brush.
        pub width: f32,
        /// The shape of the brush.
        pub nib: Nib = Nib::Box,
        /// Further paths, each drawn after lifting the pen. All are one shape, whose ink weighs once.
        pub more_points: Vec<Vec<Vec2>> = Vec::new(),
        /// Whether each path is closed, and all that it winds round is filled.
        pub filled: bool = false,
    }
}

record! {
    /// A picture, whose lower left corner is the origin.
    pub struct Bitmap {
        /// From the top down, all of one length. `#` is matter, and any other character is none.
        pub rows: Vec<String>,
        /// The side of a pixel.
        pub cell: f32,
    }
}

words! {
    /// The shape of a brush.
    pub enum Nib {
        /// Square ends, which reach half a width past the path.
        #[default]
        "box" => Box,
        /// Round ends and joins.
        "round" => Round,
    }
}
