//! Where the anchors of eight joint rows are, as their bodies move through the step.

use fearless_simd::{Simd, prelude::*};

use super::body_pair::{BodyPair, Poses};
use crate::math::lanes::{LANES, WideVec, each_lane, lanes_of, wide_vec};
use crate::solver::bodies::SolverBodies;
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::{Offsets, Twist};
use crate::solver::step::StepContext;
use crate::state::JointRow;

#[derive(Clone, Copy)]
pub(in crate::solver) struct Anchors<S: Simd> {
    /// From each body's centre to its anchor, in the world.
    pub arms: [WideVec<S>; 2],
    /// From A's anchor to B's.
    pub gap: WideVec<S>,
}

/// What every kernel of joint rows loads first.
#[inline(always)]
pub(super) fn load_rows<'a, S: Simd>(
    simd: S,
    constraints: &[ConstraintRef; LANES],
    bodies: &SolverBodies,
    step: &StepContext<'a>,
) -> ([&'a JointRow; LANES], BodyPair<S>, Poses<S>, Anchors<S>) {
    let joint_rows = each_lane(
        #[inline(always)]
        |lane| step.row_of(&constraints[lane]),
    );
    let offsets =
        [Offsets::new(|lane| constraints[lane].bodies[0]), Offsets::new(|lane| constraints[lane].bodies[1])];
    let (pair, poses) = BodyPair::load(simd, offsets, bodies);
    let [ax, ay, bx, by] =
        lanes_of!(simd, joint_rows, |l| [l.anchors[0].x, l.anchors[0].y, l.anchors[1].x, l.anchors[1].y]);
    let arms = [
        poses.rotations[0].rotate(wide_vec(ax, ay) - poses.local_centers[0]),
        poses.rotations[1].rotate(wide_vec(bx, by) - poses.local_centers[1]),
    ];
    let anchors = Anchors { arms, gap: poses.offset + arms[1] - arms[0] };
    (joint_rows, pair, poses, anchors)
}

impl<S: Simd> Anchors<S> {
    /// Whether every anchor is at its body's centre, as in a soft body, so that turning moves none.
    #[inline(always)]
    pub(super) fn are_centred(&self) -> bool {
        (self.arms[0].dot(self.arms[0]) + self.arms[1].dot(self.arms[1])).simd_eq(0.0).all_true()
    }

    /// The anchors after the bodies have moved by `displacements`.
    #[inline(always)]
    pub(super) fn moved(&self, [a, b]: &[Twist<S>; 2], are_centred: bool) -> Self {
        let gap = self.gap + (b.linear - a.linear);
        if are_centred {
            return Self { gap, ..*self };
        }
        let arms = [
            WideVec::from_angle(a.angular).rotate(self.arms[0]),
            WideVec::from_angle(b.angular).rotate(self.arms[1]),
        ];
        Self { arms, gap: gap + (arms[1] - self.arms[1]) - (arms[0] - self.arms[0]) }
    }
}
