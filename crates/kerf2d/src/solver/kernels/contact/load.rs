//! Turns eight stored contacts into a batch.

use fearless_simd::{Simd, prelude::*};

use super::block::inverse_determinant;
use super::{ContactBatch, FrictionRow, NormalRow, SurfaceTerms, each_point};
use crate::math::lanes::{Exact, LANES, each_lane, lanes_of, splat, wide_vec};
use crate::solver::bodies::SolverBodies;
use crate::solver::constraint::ConstraintRef;
use crate::solver::gather::Offsets;
use crate::solver::kernels::BounceCandidate;
use crate::solver::kernels::body_pair::BodyPair;
use crate::solver::step::StepContext;
use crate::state::Contact;
use crate::store::bits;

/// How many times faster than forecast a contact may close, as joints speed its bodies up, and still bounce.
const SPEED_MARGIN: f32 = 1.25;

#[inline(always)]
pub(super) fn contacts_of<'a>(
    constraints: &[ConstraintRef; LANES],
    step: &StepContext<'a>,
) -> [&'a Contact; LANES] {
    each_lane(
        #[inline(always)]
        |lane| step.contact_of(&constraints[lane]),
    )
}

impl<S: Simd, const N: usize> ContactBatch<S, N> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
    ) -> Self {
        let contacts = contacts_of(constraints, step);
        let side = |end: usize| {
            Offsets::new(
                #[inline(always)]
                |lane| constraints[lane].bodies[end ^ contacts[lane].reference as usize],
            )
        };
        let (pair, poses) = BodyPair::load(simd, [side(0), side(1)], bodies);
        let [x, y, radius, coefficient] =
            lanes_of!(simd, contacts, |c| [c.normal.x, c.normal.y, c.radius, c.friction]);
        let [lead_x, lead_y, restitution, rolling_arm] =
            lanes_of!(simd, contacts, |c| [c.lead.x, c.lead.y, c.restitution, c.rolling_arm]);
        let forces = lanes_of!(simd, contacts, |c| {
            [c.loads.normal[0].get(), c.loads.normal[1].get(), c.loads.friction.get(), 0.0]
        });
        let has_belt = contacts.iter().fold(0, |any, contact| any | contact.belt_speed.to_bits()) != 0;

        let (normal, zero) = (poses.rotations[0].rotate(wide_vec(x, y)), splat(simd, 0.0));
        let reach = poses.offset + wide_vec(lead_x, lead_y);
        let mut depth = zero;
        let points: [NormalRow<S>; N] = each_point(
            #[inline(always)]
            |i| {
                let [x, y, offset, _] = lanes_of!(simd, contacts, |c| [
                    c.points[i].arm.x,
                    c.points[i].arm.y,
                    c.points[i].offset,
                    c.points[i].separation
                ]);
                let arm = poses.rotations[1].rotate(wide_vec(x, y));
                let (angular_jacobian, separation) = (
                    [(reach + arm).cross(normal), arm.cross(normal)],
                    (poses.offset + arm).dot(normal) - offset,
                );
                // Friction acts at the nearer point: the other may be far from touching.
                depth = if i == 0 { arm.dot(normal) } else { depth.at_most(arm.dot(normal)) };
                let effective_mass =
                    pair.inverse_effective_mass(angular_jacobian, angular_jacobian).inverse_or_zero();
                NormalRow {
                    angular_jacobian,
                    effective_mass,
                    impulse: forces[i] * step.h,
                    separation,
                    initial_separation: separation,
                    total_impulse: zero,
                }
            },
        );
        let angular_jacobian = [reach.dot(normal) + depth - radius, depth - radius];
        let friction = FrictionRow {
            angular_jacobian,
            effective_mass: pair.inverse_effective_mass(angular_jacobian, angular_jacobian).inverse_or_zero(),
            coefficient,
            impulse: forces[2] * step.h,
            total_impulse: zero,
        };

        let (first, last) = (&points[0], &points[N - 1]);
        let coupling = if N == 2 {
            pair.inverse_effective_mass(first.angular_jacobian, last.angular_jacobian)
        } else {
            zero
        };
        let couplings = [coupling * first.effective_mass, coupling * last.effective_mass];

        Self {
            pair,
            normal,
            points,
            couplings,
            inverse_determinant: inverse_determinant(couplings),
            softness: if constraints[0].kind.is_grounded() { step.grounded_contact } else { step.contact },
            were_unloaded: each_point(
                #[inline(always)]
                |i| forces[i].simd_eq(0.0).to_bitmask() as u8,
            ),
            has_extras: has_belt || (restitution + rolling_arm).simd_gt(0.0).any_true(),
            friction,
            surface: None,
        }
    }

    #[inline(always)]
    pub(super) fn add_extras(
        &mut self,
        constraints: &[ConstraintRef; LANES],
        bodies: &SolverBodies,
        step: &StepContext,
        bouncy: &mut Vec<BounceCandidate>,
    ) {
        let (simd, contacts) = (self.pair.simd(), contacts_of(constraints, step));
        let [restitution, rolling_arm, belt_speed, rolling] = lanes_of!(simd, contacts, |c| {
            [c.restitution, c.rolling_arm, c.belt_speed, c.loads.rolling.get()]
        });
        if (rolling_arm + belt_speed.abs()).simd_gt(0.0).any_true() {
            let rolling_impulse = rolling_arm.simd_gt(0.0).select(rolling * step.h, splat(simd, 0.0));
            self.surface = Some(SurfaceTerms { belt_speed, rolling_arm, rolling_impulse });
        }
        if restitution.simd_gt(0.0).any_true() {
            let ([a, b], substeps) = (self.pair.gather(&bodies.external_dv), step.substeps as f32);
            let pulls = [a.linear.dot(self.normal) * substeps, b.linear.dot(self.normal) * substeps];
            let normal_jv = self.normal_jv(&self.pair.gather(&bodies.initial_velocities));
            let speed = (pulls[0] - pulls[1]).at_least(0.0) - normal_jv[0].at_most(normal_jv[N - 1]);
            // The impact solver bounces what would rebound at over twice the speed that external forces add
            // in a step. This test is a little wider, but admits no resting contact.
            let is_fast = (speed * restitution).simd_gt(pulls[0].abs().at_least(pulls[1].abs()) * 1.5)
                & speed.simd_gt(step.world.tolerances.bounce_speed);
            let gap = self.points[0].separation.at_most(self.points[N - 1].separation);
            let soonest = gap / (speed * (step.h * SPEED_MARGIN));
            let lanes =
                bits((is_fast & soonest.simd_lt(substeps)).to_bitmask()).map(|lane| lane as usize % LANES);
            for lane in lanes.filter(|&lane| !constraints[lane].is_padding) {
                let ConstraintRef { source, item, .. } = constraints[lane];
                bouncy.push(BounceCandidate { pair: source, place: item, substep: soonest[lane] as u32 });
            }
        }
    }
}
