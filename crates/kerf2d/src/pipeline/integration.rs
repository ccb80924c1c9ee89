//! Position integration: moves the bodies to where the solver left them, and times their rest.

use glam::{Vec2, Vec3, vec2};

use crate::math::lanes::Quad;
use crate::math::{Pose, max};
use crate::state::{Bodies, BroadPhase, CcdLevel, MotionState, Proxy, Winding};
use crate::store::{AtomicF32, BLOCK, BitSet, Block, Pool, Threads, bits, prefetch_row};
use crate::tolerances::Tolerances;

/// How many bodies ahead the loops prefetch.
const AHEAD: usize = 12;

/// A body's velocity at the end of a step, and its motion over the step.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Outcome([AtomicF32; 6]);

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

/// The bodies whose move needs continuous collision, a new box in the tree or a count of turns.
#[derive(Default)]
pub(crate) struct MovedBodies(pub(super) BitSet);

/// `outcomes` has a row for every awake body.
pub(crate) fn integrate(
    bodies: &mut Bodies,
    proxies: &mut [Proxy],
    tolerances: &Tolerances,
    dt: f32,
    outcomes: &[Outcome],
    moved: &mut MovedBodies,
    threads: Threads,
) {
    bodies.stepped.clone_from(&bodies.awake);
    let (tables, configs) = ((&mut bodies.motions[..], proxies), &bodies.configs);
    let no_scratch = &Pool::<()>::default();
    threads.each_block::<BLOCK, _, _, _>(&bodies.awake, tables, &mut moved.0, no_scratch, |block, ()| {
        let Block { first, members, a: motions, b: proxies } = block;
        // Each loop is a long chain of dependent operations. Apart, they are short enough to overlap.
        for (body, row) in bits(members).map(|row| ((first + row) as usize, row as usize)) {
            prefetch_row(motions, row + AHEAD);
            prefetch_row(proxies, row + AHEAD);
            prefetch_row(outcomes, body + AHEAD);
            let (is_bullet, proxy) = (|| configs[body].is_bullet, &mut proxies[row]);
            proxy.ccd_level =
                advance_body(&mut motions[row], proxy, &outcomes[body], is_bullet, dt, tolerances);
        }
        bits(members).fold(0, |flags, row| {
            let (motion, proxy) = (&motions[row as usize], &mut proxies[row as usize]);
            proxy.has_moved = proxy.ccd_level != CcdLevel::RanAway && proxy.refit(motion, dt, tolerances);
            proxy.may_wind = Winding::may_change(proxy.start.rotation, proxy.turn, motion.rotation);
            flags | u64::from(proxy.has_moved | (proxy.ccd_level != CcdLevel::None) | proxy.may_wind) << row
        })
    });
}

/// Follows continuous collision, which may take back some of a move, and needs the trees as they were
/// forecast.
pub(crate) fn finish_moves(bodies: &mut Bodies, broad_phase: &mut BroadPhase, moved: &MovedBodies) {
    let mut later = moved.0.iter().skip(AHEAD);
    for body in moved.0.iter() {
        later.next().inspect(|&later| broad_phase.prefetch_to_follow(later));
        let (row, proxy) = (body as usize, &broad_phase.proxies[body as usize]);
        if proxy.may_wind {
            bodies.windings[row].follow(proxy.start.rotation, proxy.turn, bodies.motions[row].rotation);
        }
        if proxy.has_moved {
            broad_phase.follow(body);
        }
    }
    bodies.forget_forces();
}

#[inline]
fn advance_body(
    motion: &mut MotionState,
    proxy: &mut Proxy,
    outcome: &Outcome,
    is_bullet: impl Fn() -> bool,
    dt: f32,
    tolerances: &Tolerances,
) -> CcdLevel {
    let (velocity, spin, travel, turn) = outcome.get();
    let forecast_error =
        travel.distance(motion.velocity * dt) + (turn - motion.spin * dt).abs() * motion.reach;
    let center = motion.center + travel;
    proxy.start = Pose { position: motion.center, rotation: motion.rotation };
    // Written so that a NaN fails.
    let is_within = |value: Vec2, limit: f32| (value.x.abs() <= limit) & (value.y.abs() <= limit);
    let is_sane = is_within(center, 2.0 * tolerances.max_coordinate)
        & is_within(velocity, tolerances.max_speed)
        & is_within(vec2(spin, turn), Tolerances::MAX_SPIN);
    if !is_sane {
        (motion.velocity, motion.spin, proxy.turn) = (Vec2::ZERO, 0.0, 0.0);
        return CcdLevel::RanAway;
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
        true if forecast_error > safe || distance + swing > safe && is_bullet() => CcdLevel::OffCourse,
        true if max(forecast_error, swing * turn.abs()) > tolerances.speculative => CcdLevel::Swerved,
        true if proxy.clearance < 0.0 => CcdLevel::NearStatic,
        _ => CcdLevel::None,
    }
}
