//! Predicts the error that Gauss-Seidel passes would leave in a joint row, scaled to 1 where it starts to
//! show.
//!
//! A row over 1 is *strained*. Its *give* is its stretch under load, and its *swing* is `(ωh)²` of its
//! geometric stiffness.

use crate::math::{max, min};
use crate::solver::constraint::ConstraintRef;
use crate::solver::step::StepContext;
use crate::state::{JointRow, MotionState, RowKind};
use crate::store::AtomicF32;

/// The share of its lighter body's size by which a joint row may give.
const STRETCH: f32 = 0.004;
/// The radians by which a lock may give, and a limit or a motor. The errors of locks add up along a beam.
const BEND: [f32; 2] = [0.002, 0.01];
/// The square of the radians that a body may swing in a substep on the tension in its arm or span, for long.
/// At 1 it is close to unstable.
const SWING: f32 = 0.25;
/// A load that turns with an arm flexes the joint row's damper. At this much give for each length of arm and
/// each second, times the radians turned, that takes about 0.2% of the speed in a second.
const FLEXING: f32 = 0.015;
/// From this ratio of masses or of inertias on, a joint row is strained before it has a load, since a step
/// later is too late.
const MAX_MASS_RATIO: f32 = 24.0;
/// A joint row is strained if a contact of one of its bodies needs more than this many times the world's
/// substeps.
const HEAVY_CONTACT: f32 = 4.0;
/// So many stiff rows on one light body overshoot each other.
const CROWD: f32 = 5.0;
/// An island of this size allows twice the give, which keeps a heap of ragdolls fast.
const LARGE_ISLAND: f32 = 500.0;
/// Only the direct solver stops a body at its ground point, so a pulley is always a little strained.
const PULLEY: f32 = 1.1;

/// A give counts once it has lasted so many seconds, since most impacts are over before a direct solve could
/// help.
const DELAY: f32 = 0.25;
/// One of this many times its bound counts at once, or the joint rows would spring back and throw their
/// bodies.
const IMPACT_FACTOR: f32 = 16.0;
/// A lasting give counts until it has been under `1 / MARGIN` of its bound for `HOLD` seconds. A direct solve
/// that came and went with the load would let a bridge sag and lift it again, for ever.
const HOLD: f32 = 0.5;
const MARGIN: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct PredictedError {
    /// The error that does no harm while it is brief.
    lasting: f32,
    /// The error that cannot wait, such as a swing that could make the passes unstable.
    urgent: f32,
}

impl PredictedError {
    /// `island_size` counts bodies and constraints.
    #[inline(always)]
    pub(super) fn of(constraint: &ConstraintRef, island_size: usize, step: &StepContext) -> Self {
        let (joint_row, bodies) = (step.row_of(constraint), [constraint.bodies[0], constraint.bodies[1]]);
        if joint_row.kind == RowKind::Pulley {
            return Self { lasting: 0.0, urgent: PULLEY };
        }
        let motions @ [a, b] = bodies.map(|body| &step.world.bodies.motions[body as usize]);
        let latest = if joint_row.kind == RowKind::Pin {
            l1_norm(&joint_row.last_force)
        } else {
            joint_row.last_force[0].get().abs()
        };
        // A motor will strike its limit with at least its own force.
        let predicted =
            if joint_row.has_limits() && joint_row.speed != 0.0 { joint_row.motor_force } else { 0.0 };
        let share = LARGE_ISLAND / (LARGE_ISLAND + island_size as f32);
        let impulse = max(max(latest, predicted), l1_norm(&joint_row.force)) * step.h * share;
        // What hangs from the ground cannot give way to an impact, as a free ragdoll does.
        let impact_factor = if a.is_dynamic() && b.is_dynamic() { IMPACT_FACTOR } else { 1.0 };
        let is_rigid = joint_row.hertz >= step.rigid_hertz;
        // A spring is meant to stretch, so that is no error.
        let mut sag = if is_rigid || !joint_row.is_plain() { step.rigid_joint.sag(impulse) } else { 0.0 };
        if joint_row.is_inner {
            sag *= 1.0 - (step.rigid_hertz / joint_row.hertz) * (step.rigid_hertz / joint_row.hertz);
        }
        if joint_row.is_angular() {
            let ratio =
                if joint_row.kind == RowKind::Gear { joint_row.axis.y * joint_row.axis.y } else { 1.0 };
            let give = sag * (ratio * a.inverse_inertia + b.inverse_inertia) / BEND[usize::from(!is_rigid)];
            return Self { lasting: give, urgent: if is_rigid { give } else { give / impact_factor } };
        }
        let (tolerances, inverse_effective_mass) = (&step.world.tolerances, a.inverse_mass + b.inverse_mass);
        let lighter = usize::from(b.inverse_mass >= a.inverse_mass);
        let (span, arms) = span_and_arms(joint_row, constraint.source, motions, step);
        let size = max(max(2.0 * motions[lighter].outer_radius, span), tolerances.speculative);
        let give = sag * inverse_effective_mass / min(STRETCH * size, tolerances.most_sag);

        let (mut transverse_inverse_mass, mut mass_ratio) =
            (if span > 0.0 { inverse_effective_mass / span } else { 0.0 }, 0.0);
        let mut whirl = 0.0;
        for (motion, arm) in motions.into_iter().zip(arms).filter(|(motion, _)| motion.inverse_mass > 0.0) {
            let turning = arm * motion.inverse_inertia;
            transverse_inverse_mass = max(transverse_inverse_mass, turning);
            let leverage = arm * turning / motion.inverse_mass;
            mass_ratio = max(mass_ratio, leverage);
            whirl = max(whirl, (motion.spin * motion.spin * motion.spin).abs() * min(leverage, 1.0));
        }
        let swing = impulse * step.h * transverse_inverse_mass;
        let (light, heavy) = (motions[lighter].inverse_mass, motions[1 - lighter].inverse_mass);
        if heavy > 0.0 {
            mass_ratio = max(mass_ratio, light / heavy);
        }
        let crowd = |end: usize| {
            step.world.joints.neighbours.of(bodies[end]).len() as f32 * motions[end].inverse_mass
        };
        let crowding =
            max(crowd(0), crowd(1)) / inverse_effective_mass * crowding_share(joint_row, is_rigid, step);
        // The substeps that a contact has asked for tell of a heavy body before its load has come.
        let weight = a.need.max(b.need).count() as f32 * share / (HEAVY_CONTACT * step.substeps as f32);
        let predicted =
            max(max(mass_ratio / MAX_MASS_RATIO, crowding), if joint_row.is_inner { 0.0 } else { weight });
        let urgent = max(max(give / impact_factor, swing), predicted);
        let flexing = if is_rigid { step.rigid_joint.sag(whirl * step.h * share) / FLEXING } else { 0.0 };
        Self { lasting: max(max(give, flexing), swing / SWING), urgent }
    }

    pub(super) fn worst(self) -> f32 {
        max(self.lasting, self.urgent)
    }

    /// Whether [`Self::record`] would change nothing, and return false.
    #[inline]
    pub(super) fn is_calm(self, joint_row: &JointRow) -> bool {
        (self.worst() <= 1.0) & (joint_row.strained_time.get() == -DELAY)
    }

    /// Advances the joint row's record of how long it has given way. Returns whether it is to be solved
    /// directly.
    ///
    /// The record is stored with `DELAY` subtracted. So a new row has no delay to wait out, since a load from
    /// the start is no impact.
    #[inline]
    pub(super) fn record(self, joint_row: &JointRow, dt: f32) -> bool {
        let before = joint_row.strained_time.get() + DELAY;
        let time = match self.lasting * if before > DELAY { MARGIN } else { 1.0 } > 1.0 {
            true if before + dt > DELAY => DELAY + HOLD,
            true => before + dt,
            false => max(before - dt, 0.0),
        };
        joint_row.strained_time.set(time - DELAY);
        time > DELAY || self.urgent > 1.0
    }
}

/// The length of a distance row, or zero for any other, and the moment arm on each body.
#[inline]
fn span_and_arms(
    joint_row: &JointRow,
    joint: u32,
    motions: [&MotionState; 2],
    step: &StepContext,
) -> (f32, [f32; 2]) {
    let (world, arms) =
        (step.world, [0, 1].map(|end| joint_row.anchors[end].distance(motions[end].local_center)));
    let apart = || {
        let [from, to] = world.joints.world_anchors(joint, &world.bodies);
        from.distance(to)
    };
    match joint_row.kind {
        RowKind::Distance => (apart(), arms),
        RowKind::Slide => (0.0, [arms[0] + apart(), arms[1]]),
        _ => (0.0, arms),
    }
}

/// The strain that each joint row like this one adds to a light body that they share.
fn crowding_share(joint_row: &JointRow, is_rigid: bool, step: &StepContext) -> f32 {
    if is_rigid || !joint_row.is_plain() {
        return 1.0 / CROWD;
    }
    let swing = std::f32::consts::TAU * joint_row.hertz * step.h;
    let stiffness = swing * (2.0 * joint_row.damping + swing);
    // Explicit springs are stable while their squared swings add up to under 4.
    max(stiffness / (1.0 + stiffness) / CROWD, 0.5 * swing * swing)
}

#[inline]
fn l1_norm(force: &[AtomicF32; 2]) -> f32 {
    force[0].get().abs() + force[1].get().abs()
}
