//! Moves the bodies to where the solver left them.

use glam::{Vec2, Vec3, vec2};

use super::bodies::Winding;
use super::proxy::{Proxy, Risk};
use super::{Dynamics, Motion};
use crate::math::lanes::Quad;
use crate::math::{Pose, max};
use crate::store::{Pool, Shared, Threads};
use crate::tolerances::Tolerances;

/// A body's velocity at the end of a step, and its motion over the step.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Outcome([Shared; 6]);

impl Outcome {
    #[inline]
    pub(crate) fn set(&self, [vx, vy, spin, _]: Quad, [x, y, turn, _]: Quad) {
        self.0.iter().zip([vx, vy, spin, x, y, turn]).for_each(|(slot, value)| slot.set(value));
    }

    #[inline]
    fn get(&self) -> (Vec2, f32, Vec2, f32) {
        let [vx, vy, spin, x, y, turn] = &self.0;
        (vec2(vx.get(), vy.get()), spin.get(), vec2(x.get(), y.get()), turn.get())
    }
}

impl Dynamics {
    /// Prepares for a step of `dt`. One that is much longer than forecast needs larger boxes.
    pub(crate) fn begin_step(&mut self, dt: f32) {
        if dt > 1.25 * std::mem::replace(&mut self.dt, dt) {
            for body in self.bodies.awake.iter() {
                if self.broad_phase.proxies[body as usize].refit(
                    &self.bodies.motions[body as usize],
                    dt,
                    &self.tolerances,
                ) {
                    self.broad_phase.follow(body);
                }
            }
        }
    }

    /// `outcomes` has a row for every awake body, and `mechanism_of` lists those that one was solved directly with.
    pub(crate) fn advance<'a>(
        &mut self,
        outcomes: &[Outcome],
        mechanism_of: impl Fn(u32) -> &'a [u32],
        threads: Threads,
    ) {
        let mut flagged = std::mem::take(&mut *self.flagged);
        let (tolerances, dt, traits) = (&self.tolerances, self.dt, &self.bodies.traits);
        self.bodies.stepped.clone_from(&self.bodies.awake);
        let tables = (&mut self.bodies.motions[..], &mut self.broad_phase.proxies[..]);
        threads.each_member(
            &self.bodies.awake,
            tables,
            &mut flagged,
            &Pool::<()>::default(),
            |body, motion, proxy, ()| {
                let is_bullet = || traits[body as usize].is_bullet;
                proxy.risk = advance_body(motion, proxy, &outcomes[body as usize], is_bullet, dt, tolerances);
                proxy.has_moved = proxy.risk != Risk::RanAway && proxy.refit(motion, dt, tolerances);
                proxy.may_wind = Winding::may_change(proxy.start.rotation, proxy.turn, motion.rotation);
                proxy.has_moved || proxy.risk != Risk::None || proxy.may_wind
            },
        );

        // The trees still hold the boxes that were forecast for this step, which continuous collision needs.
        let mut at_risk = std::mem::take(&mut *self.at_risk);
        let mut proxies = std::mem::take(&mut self.broad_phase.proxies);
        let mut nothing = vec![(); proxies.len()];
        let tables = (&mut proxies[..], &mut nothing[..]);
        threads.each_member(&flagged, tables, &mut at_risk, &Pool::<()>::default(), |body, proxy, (), ()| {
            match proxy.risk {
                Risk::None => false,
                Risk::NearStatic | Risk::Swerved => self.first_static_hit(body, proxy).is_some(),
                Risk::OffCourse | Risk::RanAway => true,
            }
        });
        self.broad_phase.proxies = proxies;
        for body in at_risk.iter() {
            if self.broad_phase.proxies[body as usize].risk == Risk::RanAway {
                self.stop_runaway(body);
            } else if self.clamp_motion(body, mechanism_of(body)) {
                mechanism_of(body).iter().for_each(|&other| flagged.set(other, true));
            }
        }
        for body in flagged.iter() {
            let (row, proxy) = (body as usize, &self.broad_phase.proxies[body as usize]);
            // After continuous collision, which may have taken back some of the turn.
            if proxy.may_wind {
                let rotation = self.bodies.motions[row].rotation;
                self.bodies.windings[row].follow(proxy.start.rotation, proxy.turn, rotation);
            }
            if proxy.has_moved {
                self.broad_phase.follow(body);
            }
        }
        (*self.flagged, *self.at_risk) = (flagged, at_risk);
        self.bodies.forget_forces();
    }
}

#[inline]
fn advance_body(
    motion: &mut Motion,
    proxy: &mut Proxy,
    outcome: &Outcome,
    is_bullet: impl Fn() -> bool,
    dt: f32,
    tolerances: &Tolerances,
) -> Risk {
    let (velocity, spin, travel, turn) = outcome.get();
    let surprise = travel.distance(motion.velocity * dt) + (turn - motion.spin * dt).abs() * motion.reach;
    let center = motion.center + travel;
    proxy.start = Pose { position: motion.center, rotation: motion.rotation };
    // Written so that a NaN fails.
    let is_within = |value: Vec2, limit: f32| (value.x.abs() <= limit) & (value.y.abs() <= limit);
    let is_sane = is_within(center, 2.0 * tolerances.max_coordinate)
        & is_within(velocity, tolerances.max_speed)
        & is_within(vec2(spin, turn), Tolerances::MAX_SPIN);
    if !is_sane {
        (motion.velocity, motion.spin, proxy.turn) = (Vec2::ZERO, 0.0, 0.0);
        return Risk::RanAway;
    }
    if motion.rest_time > 0.0 {
        proxy.start_energy = motion.specific_energy();
    }
    (motion.center, motion.rotation, proxy.turn) = (center, motion.rotation.turned(turn), turn);
    (motion.velocity, motion.spin, motion.need) = (velocity, spin, motion.need.faded());

    // Being pushed out of an overlap moves a body without velocity, and is no rest either.
    let distance = travel.length();
    let speed = max(
        velocity.length() + spin.abs() * motion.outer_radius,
        0.5 * (distance + turn.abs() * motion.outer_radius) / dt,
    );
    // What trembles in one place is at rest too.
    proxy.drift = if motion.rest_time > 0.0 { proxy.drift } else { Vec3::ZERO } + travel.extend(turn);
    let room = tolerances.sleep_drift - proxy.drift.z.abs() * motion.outer_radius;
    let stays = (room > 0.0) & (proxy.drift.truncate().length_squared() < room * room);
    let is_at_rest = (speed < tolerances.sleep_speed) | stays;
    motion.rest_time = if is_at_rest { motion.rest_time + dt } else { 0.0 };

    let safe = max(0.5 * motion.inner_radius, tolerances.speculative);
    let swing = turn.abs() * motion.reach;
    proxy.clearance -= distance + swing;
    match motion.is_dynamic() && proxy.filter.mask != 0 {
        true if surprise > safe || distance + swing > safe && is_bullet() => Risk::OffCourse,
        true if max(surprise, swing * turn.abs()) > tolerances.speculative => Risk::Swerved,
        true if proxy.clearance < 0.0 => Risk::NearStatic,
        _ => Risk::None,
    }
}
