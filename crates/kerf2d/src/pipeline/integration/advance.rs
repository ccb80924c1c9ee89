//! The move of eight bodies: their new poses and boxes, the time of their rest, and the continuous collision
//! that they need.

use fearless_simd::{Simd, mask32x8, prelude::*};
use glam::{Vec2, vec2, vec3};

use super::Outcome;
use crate::math::lanes::{
    Exact, LANES, Quad, Wide, WideVec, each_lane, from_lanes, lanes_of, splat, wide_vec,
};
use crate::math::{Pose, Rotation};
use crate::state::{CcdLevel, MotionState, Proxy, Refit, WideMotion, Winding};
use crate::tolerances::Tolerances;

/// What is to be stored for each lane.
pub(super) struct Advance {
    /// The centre, cosine and sine.
    poses: [Quad; LANES],
    /// The velocity, spin and reach.
    velocities: [Quad; LANES],
    /// The turn, and the three numbers of the drift.
    drifts: [Quad; LANES],
    rest_times: [f32; LANES],
    start_energies: [f32; LANES],
    clearances: [f32; LANES],
    refit: Refit,
    /// A bit for each lane that is within the limits of position and speed.
    are_sane: u64,
    /// Likewise, for each that earns a [`CcdLevel`]. The fast ones are off course if they are bullets.
    are_near_static: u64,
    have_swerved: u64,
    are_off_course: u64,
    are_fast: u64,
}

/// Written so that a NaN fails.
#[inline(always)]
fn is_within<S: Simd>(value: WideVec<S>, limit: f32) -> mask32x8<S> {
    value.x.abs().simd_le(limit) & value.y.abs().simd_le(limit)
}

#[inline(always)]
fn outcome_part<S: Simd>(simd: S, outcomes: [&Outcome; LANES], part: usize) -> Wide<S> {
    Wide::load_array(simd, each_lane(|lane| outcomes[lane].0[part].get()))
}

impl Advance {
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        motions: [&MotionState; LANES],
        proxies: [&Proxy; LANES],
        outcomes: [&Outcome; LANES],
        dt: f32,
        tolerances: &Tolerances,
    ) -> Self {
        let (old, zero) = (WideMotion::load(simd, motions), splat(simd, 0.0));
        let [inverse_mass, inverse_inertia, ..] = lanes_of!(simd, motions, |m| [
            m.inverse_mass,
            m.inverse_inertia,
            m.local_center.x,
            m.local_center.y
        ]);
        let [_, inner_radius, outer_radius, rest_time] =
            lanes_of!(simd, motions, |m| [m.local_center.y, m.inner_radius, m.outer_radius, m.rest_time]);
        let [drift_x, drift_y, drift_turn, start_energy] =
            lanes_of!(simd, proxies, |p| [p.drift.x, p.drift.y, p.drift.z, p.start_energy]);
        let velocity = wide_vec(outcome_part(simd, outcomes, 0), outcome_part(simd, outcomes, 1));
        let travel = wide_vec(outcome_part(simd, outcomes, 3), outcome_part(simd, outcomes, 4));
        let (spin, turn) = (outcome_part(simd, outcomes, 2), outcome_part(simd, outcomes, 5));
        let (center, rotation) = (old.center + travel, old.rotation.turned(turn));
        let new = WideMotion { center, rotation, velocity, spin, reach: old.reach };
        let is_sane = is_within(center, 2.0 * tolerances.max_coordinate)
            & is_within(velocity, tolerances.max_speed)
            & is_within(wide_vec(spin, turn), Tolerances::MAX_SPIN);

        // Being pushed out of an overlap moves a body without velocity, and is no rest either.
        let (was_at_rest, distance) = (rest_time.simd_gt(0.0), travel.length());
        let speed = (velocity.length() + spin.abs() * outer_radius)
            .at_least((distance + turn.abs() * outer_radius) * 0.5 / dt);
        // What trembles in one place is at rest too.
        let drift = WideVec::select(was_at_rest, wide_vec(drift_x, drift_y), WideVec::zero(simd)) + travel;
        let drift_turn = was_at_rest.select(drift_turn, zero) + turn;
        let room = splat(simd, tolerances.sleep_drift) - drift_turn.abs() * outer_radius;
        let stays = room.simd_gt(0.0) & drift.dot(drift).simd_lt(room * room);
        let is_at_rest = speed.simd_lt(tolerances.sleep_speed) | stays;
        let gyration = inverse_inertia.simd_gt(0.0).select(inverse_mass / inverse_inertia, zero);
        let energy = (old.velocity.dot(old.velocity) + gyration * old.spin * old.spin) * 0.5;

        let forecast_error =
            (travel - old.velocity * splat(simd, dt)).length() + (turn - old.spin * dt).abs() * old.reach;
        let (safe, swing) = ((inner_radius * 0.5).at_least(tolerances.speculative), turn.abs() * old.reach);
        let clearance =
            Wide::load_array(simd, each_lane(|lane| proxies[lane].clearance)) - (distance + swing);
        let swerve = forecast_error.at_least(swing * turn.abs());
        Self {
            poses: from_lanes(simd, [center.x, center.y, rotation.x, rotation.y]),
            velocities: from_lanes(simd, [velocity.x, velocity.y, spin, old.reach]),
            drifts: from_lanes(simd, [turn, drift.x, drift.y, drift_turn]),
            rest_times: is_at_rest.select(rest_time + dt, zero).to_array(),
            start_energies: was_at_rest.select(energy, start_energy).to_array(),
            clearances: clearance.to_array(),
            refit: Refit::new(proxies, &new, outer_radius, dt, tolerances),
            are_sane: is_sane.to_bitmask(),
            are_near_static: clearance.simd_lt(0.0).to_bitmask(),
            have_swerved: swerve.simd_gt(tolerances.speculative).to_bitmask(),
            are_off_course: forecast_error.simd_gt(safe).to_bitmask(),
            are_fast: (distance + swing).simd_gt(safe).to_bitmask(),
        }
    }

    #[inline(always)]
    pub(super) fn store(
        &self,
        lane: usize,
        motion: &mut MotionState,
        proxy: &mut Proxy,
        is_bullet: impl Fn() -> bool,
    ) {
        let has = |lanes: u64| lanes >> lane & 1 != 0;
        proxy.start = Pose { position: motion.center, rotation: motion.rotation };
        if !has(self.are_sane) {
            (motion.velocity, motion.spin, proxy.turn) = (Vec2::ZERO, 0.0, 0.0);
            (proxy.ccd_level, proxy.has_moved, proxy.may_wind) = (CcdLevel::RanAway, false, false);
            return;
        }
        let ([x, y, cos, sin], [along_x, along_y, spin, reach]) = (self.poses[lane], self.velocities[lane]);
        (motion.center, motion.rotation) = (vec2(x, y), Rotation(vec2(cos, sin)));
        (motion.velocity, motion.spin, motion.reach) = (vec2(along_x, along_y), spin, reach);
        (motion.rest_time, motion.need) = (self.rest_times[lane], motion.need.faded());
        let [turn, drift_x, drift_y, drift_turn] = self.drifts[lane];
        (proxy.turn, proxy.drift) = (turn, vec3(drift_x, drift_y, drift_turn));
        (proxy.start_energy, proxy.clearance) = (self.start_energies[lane], self.clearances[lane]);
        proxy.has_moved = self.refit.store(lane, proxy);
        proxy.may_wind = Winding::may_change(proxy.start.rotation, turn, motion.rotation);
        proxy.ccd_level = match motion.is_dynamic() && proxy.filter.mask != 0 {
            true if has(self.are_off_course) || has(self.are_fast) && is_bullet() => CcdLevel::OffCourse,
            true if has(self.have_swerved) => CcdLevel::Swerved,
            true if has(self.are_near_static) => CcdLevel::NearStatic,
            _ => CcdLevel::None,
        };
    }
}
