//! Position integration: moves the bodies to where the solver left them, eight at a time.

mod advance;

use fearless_simd::Simd;

use crate::geometry::RefitScratch;
use crate::math::lanes::{LANES, Quad, each_lane};
use crate::math::{wide, with_token};
use crate::state::{BodyConfig, CcdLevel, MotionState, Proxy, WorldState};
use crate::store::{AtomicF32, BLOCK, BitSet, Block, Pool, Threads, bits, prefetch_row};
use crate::tolerances::Tolerances;
use advance::Advance;

/// How many bodies ahead the loop prefetches.
const AHEAD: usize = 24;

/// A body's velocity at the end of a step, and its motion over the step.
#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Outcome([AtomicF32; 6]);

impl Outcome {
    #[inline]
    pub(crate) fn set(&self, [vx, vy, spin, _]: Quad, [x, y, turn, _]: Quad) {
        self.0.iter().zip([vx, vy, spin, x, y, turn]).for_each(|(slot, value)| slot.set(value));
    }
}

/// The bodies whose move needs continuous collision, a new box in the tree or a count of turns.
#[derive(Default)]
pub(crate) struct MovedBodies {
    pub(super) all: BitSet,
    /// Those with a new fat box.
    refitted: BitSet,
    refit: RefitScratch,
}

/// `outcomes` has a row for every awake body.
pub(crate) fn integrate(
    world: &mut WorldState,
    outcomes: &[Outcome],
    moved: &mut MovedBodies,
    threads: Threads,
) {
    let WorldState { bodies, broad_phase, tolerances, settings, dt, .. } = world;
    bodies.stepped.clone_from(&bodies.awake);
    let tables = (&mut bodies.motions[..], &mut broad_phase.proxies[..]);
    let integrator = Integrator { configs: &bodies.configs, outcomes, tolerances, dt: *dt };
    let (level, no_scratch) = (settings.simd.level(), &Pool::<()>::default());
    threads.each_block::<BLOCK, _, _, _>(&bodies.awake, tables, &mut moved.all, no_scratch, |block, ()| {
        with_token!(level, |simd, _| wide!(simd, integrator.advance_block(simd, block)))
    });
}

struct Integrator<'a> {
    configs: &'a [BodyConfig],
    outcomes: &'a [Outcome],
    tolerances: &'a Tolerances,
    dt: f32,
}

impl Integrator<'_> {
    /// Returns a bit for each of the [`MovedBodies`].
    #[inline(always)]
    fn advance_block<S: Simd>(&self, simd: S, block: Block<MotionState, Proxy>) -> u64 {
        let Block { first, members, a: motions, b: proxies } = block;
        let (outcomes, configs) = (&self.outcomes[first as usize..], &self.configs[first as usize..]);
        let (mut members, mut flags) = (bits(members).map(|row| row as usize), 0);
        while let Some(first_row) = members.next() {
            // Spare lanes repeat the first body.
            let (mut rows, mut count) = ([first_row; LANES], 1);
            for (slot, row) in rows[1..].iter_mut().zip(&mut members) {
                (*slot, count) = (row, count + 1);
            }
            let advance = Advance::new(
                simd,
                each_lane(|lane| &motions[rows[lane]]),
                each_lane(|lane| &proxies[rows[lane]]),
                each_lane(|lane| &outcomes[rows[lane]]),
                self.dt,
                self.tolerances,
            );
            for (lane, &row) in rows.iter().enumerate().take(count) {
                prefetch_row(motions, row + AHEAD);
                prefetch_row(proxies, row + AHEAD);
                prefetch_row(outcomes, row + AHEAD);
                let proxy = &mut proxies[row];
                advance.store(lane, &mut motions[row], proxy, || configs[row].is_bullet);
                flags |=
                    u64::from(proxy.has_moved | (proxy.ccd_level != CcdLevel::None) | proxy.may_wind) << row;
            }
        }
        flags
    }
}

/// Follows continuous collision, which may take back some of a move, and needs the trees as they were
/// forecast.
pub(crate) fn finish_moves(world: &mut WorldState, moved: &mut MovedBodies, threads: Threads) {
    let (WorldState { bodies, broad_phase, .. }, no_scratch) = (world, &Pool::<()>::default());
    let tables = (&mut broad_phase.proxies[..], &mut bodies.windings[..]);
    threads.each_member(&moved.all, tables, &mut moved.refitted, no_scratch, |body, proxy, winding, ()| {
        if proxy.may_wind {
            winding.follow(proxy.start.rotation, proxy.turn, bodies.motions[body as usize].rotation);
        }
        proxy.has_moved
    });
    broad_phase.follow_all(&moved.refitted, &mut moved.refit, threads);
    bodies.forget_forces();
}
