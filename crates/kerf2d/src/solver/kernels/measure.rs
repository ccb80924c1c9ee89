//! What a row measures: its value, and how that changes with the bodies' velocities.

use fearless_simd::{Simd, prelude::*};

use super::anchors::Anchors;
use super::body_pair::{Impulse, Poses};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, each_lane, splat, wide_vec};
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Twist;
use crate::solver::step::Step;
use crate::state::JointRow;

#[derive(Clone, Copy)]
pub(in crate::solver) struct WideJacobian<S: Simd> {
    pub value: Wide<S>,
    pub axis: WideVec<S>,
    pub levers: [Wide<S>; 2],
}

impl<S: Simd> WideJacobian<S> {
    #[inline(always)]
    pub(super) fn impulse(&self, amount: Wide<S>) -> Impulse<S> {
        Impulse { linear: self.axis * amount, angular: [self.levers[0] * amount, self.levers[1] * amount] }
    }

    /// The warm start repeats an impulse along the `old` reading. This turns it to the present one.
    #[inline(always)]
    pub(super) fn owed_since(&self, old: Self, amount: Wide<S>) -> Impulse<S> {
        let levers = [self.levers[0] - old.levers[0], self.levers[1] - old.levers[1]];
        Self { axis: self.axis - old.axis, levers, ..old }.impulse(amount)
    }
}

pub(in crate::solver) trait Measure: Send + Sync + 'static {
    /// Whether the axis has unit length. If not, it is zero.
    const IS_LINEAR: bool = true;

    /// What [`Self::read`] needs of a link's own `axis`.
    #[inline(always)]
    fn datum<S: Simd>(axis: WideVec<S>, _: &Poses<S>) -> WideVec<S> {
        axis
    }

    fn read<S: Simd>(datum: WideVec<S>, anchors: &Anchors<S>, shifts: &[Twist<S>; 2]) -> WideJacobian<S>;
}

pub(in crate::solver) struct Distance;

impl Measure for Distance {
    #[inline(always)]
    fn read<S: Simd>(_: WideVec<S>, anchors: &Anchors<S>, _: &[Twist<S>; 2]) -> WideJacobian<S> {
        distance(anchors)
    }
}

#[inline(always)]
pub(super) fn distance<S: Simd>(anchors: &Anchors<S>) -> WideJacobian<S> {
    let value = anchors.gap.length();
    let axis = anchors.gap * value.inverse_or_zero();
    // Anchors that coincide may part in any direction.
    let axis = wide_vec(value.simd_gt(0.0).select(axis.x, splat(value.simd, 1.0)), axis.y);
    WideJacobian { value, axis, levers: [anchors.arms[0].cross(axis), anchors.arms[1].cross(axis)] }
}

pub(in crate::solver) struct Slide;

impl Measure for Slide {
    /// The axis in the world as the step begins.
    #[inline(always)]
    fn datum<S: Simd>(axis: WideVec<S>, poses: &Poses<S>) -> WideVec<S> {
        poses.rotations[0].rotate(axis)
    }

    #[inline(always)]
    fn read<S: Simd>(datum: WideVec<S>, anchors: &Anchors<S>, shifts: &[Twist<S>; 2]) -> WideJacobian<S> {
        let axis = WideVec::from_angle(shifts[0].angular).rotate(datum);
        WideJacobian {
            value: anchors.gap.dot(axis),
            axis,
            levers: [(anchors.arms[0] + anchors.gap).cross(axis), anchors.arms[1].cross(axis)],
        }
    }
}

pub(in crate::solver) struct Turn;

impl Measure for Turn {
    const IS_LINEAR: bool = false;

    /// In `x`, the angle as the step begins.
    #[inline(always)]
    fn datum<S: Simd>(axis: WideVec<S>, poses: &Poses<S>) -> WideVec<S> {
        let turn = poses.rotations[0].rotate(axis).unrotate(poses.rotations[1]);
        let angles = each_lane(
            #[inline(always)]
            |lane| libm::atan2f(turn.y[lane], turn.x[lane]),
        );
        wide_vec(Wide::load_array(axis.x.simd, angles), axis.y)
    }

    #[inline(always)]
    fn read<S: Simd>(datum: WideVec<S>, _: &Anchors<S>, [a, b]: &[Twist<S>; 2]) -> WideJacobian<S> {
        let simd = datum.x.simd;
        WideJacobian {
            value: datum.x + (b.angular - a.angular),
            axis: WideVec::zero(simd),
            levers: [splat(simd, 1.0); 2],
        }
    }
}

/// Its datum has in `x` the coordinate as the step begins, and in `y` the ratio.
pub(in crate::solver) struct Gear;

impl Measure for Gear {
    const IS_LINEAR: bool = false;

    #[inline(always)]
    fn read<S: Simd>(datum: WideVec<S>, _: &Anchors<S>, [a, b]: &[Twist<S>; 2]) -> WideJacobian<S> {
        let simd = datum.x.simd;
        WideJacobian {
            value: datum.x + (b.angular + datum.y * a.angular),
            axis: WideVec::zero(simd),
            levers: [-datum.y, splat(simd, 1.0)],
        }
    }
}

/// Replaces the angle in `x` for the links that count turns, which the bodies' rotations cannot give.
#[inline(always)]
pub(super) fn count_turns<S: Simd>(
    datum: WideVec<S>,
    links: &[&JointRow; LANES],
    constraints: &[ConstraintRef; LANES],
    step: &Step,
) -> WideVec<S> {
    if !links.iter().any(|link| link.counts_turns) {
        return datum;
    }
    let angles = each_lane(
        #[inline(always)]
        |lane| match links[lane].counts_turns && !constraints[lane].is_padding {
            true => step.world.joints.counted_angle(constraints[lane].source, &step.world.bodies) as f32,
            false => datum.x[lane],
        },
    );
    wide_vec(Wide::load_array(datum.x.simd, angles), datum.y)
}
