//! The model, world and screen frames, and the maps between them.

use std::marker::PhantomData;

use glam::{Affine2, DAffine2, DVec2, Vec2};
use kerf2d::Pose;

/// A point in one of the three frames: [`ModelPoint`], [`WorldPoint`] or [`ScreenPoint`].
///
/// It is sealed: no other type can implement it.
pub trait Point: Copy + From<Vec2> + Into<Vec2> + sealed::Frame {}

mod sealed {
    pub trait Frame {}
}

macro_rules! point {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $name(pub Vec2);

        impl $name {
            /// The point with these coordinates.
            pub const fn new(x: f32, y: f32) -> Self {
                Self(Vec2::new(x, y))
            }
        }

        impl Point for $name {}

        impl sealed::Frame for $name {}

        impl From<Vec2> for $name {
            fn from(coordinates: Vec2) -> Self {
                Self(coordinates)
            }
        }

        impl From<$name> for Vec2 {
            fn from(point: $name) -> Self {
                point.0
            }
        }
    };
}

point! {
    /// A point fixed to a body, in metres from the body's origin. Shapes and sprites live here.
    ModelPoint
}

point! {
    /// A point of the world, in metres, with y up.
    WorldPoint
}

point! {
    /// A point of the screen, in logical pixels from the top left corner, with y down.
    ScreenPoint
}

/// Takes points of the frame `A` to the frame `B`.
///
/// A body's [`Pose`] converts into one from model to world, and a [`Camera`](crate::Camera) gives one from
/// world to screen.
///
/// ```
/// use kerf2d::{Pose, vec2};
/// use kerf2d_render::{ModelPoint, Transform, WorldPoint};
///
/// let to_world = Transform::from(Pose::new(vec2(3.0, 20.0), 0.0));
/// assert_eq!(to_world.apply(ModelPoint::new(1.0, 0.0)), WorldPoint::new(4.0, 20.0));
/// assert_eq!(to_world.inverse().apply(WorldPoint::new(4.0, 20.0)), ModelPoint::new(1.0, 0.0));
/// ```
///
/// A point of the wrong frame does not compile:
///
/// ```compile_fail,E0308
/// # use kerf2d_render::{ScreenPoint, Transform};
/// Transform::from(kerf2d::Pose::IDENTITY).apply(ScreenPoint::new(1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform<A, B> {
    /// Doubles, since a close view far from the origin subtracts two large products.
    affine: DAffine2,
    frames: PhantomData<fn(A) -> B>,
}

impl<A: Point, B: Point> Transform<A, B> {
    pub(crate) fn new(affine: DAffine2) -> Self {
        Self { affine, frames: PhantomData }
    }

    /// The same point, in the frame `B`.
    pub fn apply(self, point: A) -> B {
        self.affine.transform_point2(point.into().as_dvec2()).as_vec2().into()
    }

    /// The way back.
    #[must_use]
    pub fn inverse(self) -> Transform<B, A> {
        Transform::new(self.affine.inverse())
    }

    /// This transform, followed by `next`.
    #[must_use]
    pub fn then<C: Point>(self, next: Transform<B, C>) -> Transform<A, C> {
        Transform::new(next.affine * self.affine)
    }

    /// The bare matrix, for a shader or another library.
    pub fn matrix(self) -> Affine2 {
        self.affine.as_affine2()
    }
}

impl From<Pose> for Transform<ModelPoint, WorldPoint> {
    fn from(pose: Pose) -> Self {
        let x_axis = DVec2::new(pose.rotation.cos().into(), pose.rotation.sin().into());
        Self::new(DAffine2::from_cols(x_axis, x_axis.perp(), pose.position.as_dvec2()))
    }
}
