//! One row of a constraint's Jacobian, for code that takes constraints one at a time.

use glam::{Vec2, Vec3};

use super::bodies::MotionState;

/// `J = [-axes[0], -levers[0], axes[1], levers[1]]`, for the velocities `[v_a, ω_a, v_b, ω_b]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jacobian {
    /// The linear terms. They differ only in a pulley.
    pub axes: [Vec2; 2],
    /// The angular terms: the torque of a unit impulse about each body's centre.
    pub levers: [f32; 2],
}

impl Jacobian {
    /// Of the motion along `axis`, between the ends of two `arms` from the bodies' centres.
    #[inline]
    pub(crate) fn along(axis: Vec2, arms: [Vec2; 2]) -> Self {
        Self { axes: [axis; 2], levers: arms.map(|arm| arm.perp_dot(axis)) }
    }

    /// `J·v`, for the velocities or small motions of the two bodies: x, y and angular.
    #[inline]
    pub(crate) fn dot(self, [a, b]: [Vec3; 2]) -> f32 {
        // The difference comes first, so that a fast motion which the bodies share rounds nothing.
        let linear = (b - a).truncate().dot(self.axes[1]) + a.truncate().dot(self.axes[1] - self.axes[0]);
        linear + b.z * self.levers[1] - a.z * self.levers[0]
    }

    #[inline]
    pub(crate) fn rate(self, motions: [&MotionState; 2]) -> f32 {
        self.dot(motions.map(|motion| motion.velocity.extend(motion.spin)))
    }
}
