//! The value and the Jacobian of each kind of scalar joint row.

use fearless_simd::{Simd, prelude::*};

use super::anchors::Anchors;
use super::body_pair::{Impulse, Poses};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, splat, wide_vec};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::StepContext;
use crate::state::JointRow;

#[derive(Clone, Copy)]
pub(in crate::solver) struct WideJacobian<S: Simd> {
    pub value: Wide<S>,
    pub axis: WideVec<S>,
    pub angular_jacobian: [Wide<S>; 2],
}

impl<S: Simd> WideJacobian<S> {
    #[inline(always)]
    pub(super) fn impulse(&self, amount: Wide<S>) -> Impulse<S> {
        Impulse {
            linear: self.axis * amount,
            angular: [self.angular_jacobian[0] * amount, self.angular_jacobian[1] * amount],
        }
    }

    /// The warm start repeats an impulse along the `old` Jacobian. This correction turns it to the present
    /// one.
    #[inline(always)]
    pub(super) fn correction_since(&self, old: Self, amount: Wide<S>) -> Impulse<S> {
        let angular_jacobian = [
            self.angular_jacobian[0] - old.angular_jacobian[0],
            self.angular_jacobian[1] - old.angular_jacobian[1],
        ];
        Self { axis: self.axis - old.axis, angular_jacobian, ..old }.impulse(amount)
    }
}

pub(in crate::solver) trait Measure: Send + Sync + 'static {
    /// Whether the axis has unit length. If not, it is zero.
    const IS_LINEAR: bool = true;

    /// What [`Self::evaluate`] needs of a joint row's own `axis`.
    #[inline(always)]
    fn reference<S: Simd>(axis: WideVec<S>, _: &Poses<S>) -> WideVec<S> {
        axis
    }

    fn evaluate<S: Simd>(
        reference: WideVec<S>,
        anchors: &Anchors<S>,
        displacements: &[Twist<S>; 2],
    ) -> WideJacobian<S>;
}

pub(in crate::solver) struct DistanceMeasure;

impl Measure for DistanceMeasure {
    #[inline(always)]
    fn evaluate<S: Simd>(_: WideVec<S>, anchors: &Anchors<S>, _: &[Twist<S>; 2]) -> WideJacobian<S> {
        distance(anchors)
    }
}

#[inline(always)]
pub(super) fn distance<S: Simd>(anchors: &Anchors<S>) -> WideJacobian<S> {
    let value = anchors.gap.length();
    let axis = anchors.gap * value.inverse_or_zero();
    // Anchors that coincide may part in any direction.
    let axis = wide_vec(value.simd_gt(0.0).select(axis.x, splat(value.simd, 1.0)), axis.y);
    WideJacobian { value, axis, angular_jacobian: [anchors.arms[0].cross(axis), anchors.arms[1].cross(axis)] }
}

pub(in crate::solver) struct SlideMeasure;

impl Measure for SlideMeasure {
    /// The axis in the world as the step begins.
    #[inline(always)]
    fn reference<S: Simd>(axis: WideVec<S>, poses: &Poses<S>) -> WideVec<S> {
        poses.rotations[0].rotate(axis)
    }

    #[inline(always)]
    fn evaluate<S: Simd>(
        reference: WideVec<S>,
        anchors: &Anchors<S>,
        displacements: &[Twist<S>; 2],
    ) -> WideJacobian<S> {
        let axis = WideVec::from_angle(displacements[0].angular).rotate(reference);
        WideJacobian {
            value: anchors.gap.dot(axis),
            axis,
            angular_jacobian: [(anchors.arms[0] + anchors.gap).cross(axis), anchors.arms[1].cross(axis)],
        }
    }
}

pub(in crate::solver) struct TurnMeasure;

impl Measure for TurnMeasure {
    const IS_LINEAR: bool = false;

    /// In `x`, the angle as the step begins.
    #[inline(always)]
    fn reference<S: Simd>(axis: WideVec<S>, poses: &Poses<S>) -> WideVec<S> {
        let turn = poses.rotations[0].rotate(axis).unrotate(poses.rotations[1]);
        wide_vec(turn.angle(), axis.y)
    }

    #[inline(always)]
    fn evaluate<S: Simd>(reference: WideVec<S>, _: &Anchors<S>, [a, b]: &[Twist<S>; 2]) -> WideJacobian<S> {
        let simd = reference.x.simd;
        WideJacobian {
            value: reference.x + (b.angular - a.angular),
            axis: WideVec::zero(simd),
            angular_jacobian: [splat(simd, 1.0); 2],
        }
    }
}

/// Its datum has in `x` the coordinate as the step begins, and in `y` the ratio.
pub(in crate::solver) struct GearMeasure;

impl Measure for GearMeasure {
    const IS_LINEAR: bool = false;

    #[inline(always)]
    fn evaluate<S: Simd>(reference: WideVec<S>, _: &Anchors<S>, [a, b]: &[Twist<S>; 2]) -> WideJacobian<S> {
        let simd = reference.x.simd;
        WideJacobian {
            value: reference.x + (b.angular + reference.y * a.angular),
            axis: WideVec::zero(simd),
            angular_jacobian: [-reference.y, splat(simd, 1.0)],
        }
    }
}

/// Replaces the angle in `x` for the joint rows that count turns, which the bodies' rotations cannot give.
#[inline(always)]
pub(super) fn count_turns<S: Simd>(
    reference: WideVec<S>,
    joint_rows: &[&JointRow; LANES],
    constraints: &[ConstraintRef; LANES],
    step: &StepContext,
) -> WideVec<S> {
    if !joint_rows.iter().any(|joint_row| joint_row.counts_turns) {
        return reference;
    }
    let angles = each_lane(
        #[inline(always)]
        |lane| match joint_rows[lane].counts_turns && !constraints[lane].is_padding {
            true => step.world.joints.counted_angle(constraints[lane].source, &step.world.bodies) as f32,
            false => reference.x[lane],
        },
    );
    wide_vec(Wide::load_array(reference.x.simd, angles), reference.y)
}
