//! One coordinate of a joint row in a mechanism, and its impulse curve in each kind of solve.
//!
//! A rigid row is a Kelvin-Voigt element: a very stiff spring beside a damper. Without any compliance, a taut
//! bridge would have no solution. The spring's state is its own *load*, and not the coordinate's error, so an
//! error that no load explains stores no energy. Projection removes that error.

use std::f64::consts::TAU;

use super::curve::{AffineImpulse, BoundSide, ImpulseCurve, Regime};
use super::scale::RowScale;
use super::system::Equation;
use crate::solver::coordinate::Coordinate;
use crate::solver::slack::TAKE_UP_RATE;
use crate::solver::step::{RIGID_DAMPING, StepContext};
use crate::state::{JointRow, RowKind};

/// A spring within a soft body keeps its own stiffness up to this frequency, where it is about as stiff as a
/// lock.
const INNER_RIGID_HERTZ: f32 = 1e4;

#[derive(Clone, Copy)]
enum RowSpring {
    None,
    Lock,
    /// `h·k`, and `h·c`, to which the θ-method adds.
    Soft {
        stiffness: f64,
        damping_gain: f64,
    },
}

/// Loads and bounds are impulses over a substep.
pub(super) struct DirectRow {
    pub coordinate: Coordinate,
    pub scale: RowScale,
    pub value: f64,
    /// What the value will gain in this substep beyond its rate, as the bodies turn.
    pub curvature: f64,
    /// The impulse, smoothed over `1 / CREEP_RATE`.
    pub load: f64,
    /// The sum over the substeps so far.
    pub total: f64,
    /// Its regime and impulse, saved while projection uses the equation.
    pub kept: (Regime, f64),
    spring: RowSpring,
    rest: f64,
    /// For a stiff spring of a soft body, the part of its error that [bears no load](crate::solver::slack).
    slack: Option<f64>,
    /// From the rest and less the slack, as the substep began.
    error: f64,
    pub speed: f64,
    max_motor_impulse: f64,
    max_impulse: f64,
    limits: Option<[f64; 2]>,
}

impl DirectRow {
    /// `index` tells a pin's rows apart. `tuned_inverse_mass_of` is called only for a spring.
    pub(super) fn new(
        coordinate: Coordinate,
        joint_row: &JointRow,
        index: usize,
        tuned_inverse_mass_of: impl FnOnce() -> f32,
        step: &StepContext,
    ) -> Self {
        let is_mesh_edge = joint_row.is_inner && joint_row.kind == RowKind::Distance;
        let rigid_hertz = if is_mesh_edge { INNER_RIGID_HERTZ } else { step.rigid_hertz };
        let (h, is_rigid) = (f64::from(step.h), joint_row.hertz >= rigid_hertz);
        let spring = if joint_row.hertz == 0.0 {
            RowSpring::None
        } else if is_rigid && joint_row.max_force == f32::INFINITY && !is_mesh_edge {
            RowSpring::Lock
        } else {
            let (hertz, damping) =
                if is_rigid { (rigid_hertz, RIGID_DAMPING) } else { (joint_row.hertz, joint_row.damping) };
            let (omega, inverse_effective_mass) =
                (TAU * f64::from(hertz), f64::from(tuned_inverse_mass_of()));
            let mass = if inverse_effective_mass > 0.0 { 1.0 / inverse_effective_mass } else { 0.0 };
            RowSpring::Soft {
                stiffness: h * mass * omega * omega,
                damping_gain: h * mass * omega * 2.0 * f64::from(damping),
            }
        };
        Self {
            load: f64::from(joint_row.last_force[index].get()) * h,
            spring,
            rest: joint_row.rest.into(),
            speed: joint_row.speed.into(),
            max_motor_impulse: f64::from(joint_row.motor_force) * h,
            max_impulse: f64::from(joint_row.max_force) * h,
            limits: joint_row.has_limits().then(|| joint_row.limits.map(f64::from)),
            ..Self::free(coordinate)
        }
    }

    fn free(coordinate: Coordinate) -> Self {
        Self {
            coordinate,
            scale: RowScale::default(),
            value: 0.0,
            curvature: 0.0,
            load: 0.0,
            total: 0.0,
            kept: Default::default(),
            spring: RowSpring::None,
            rest: 0.0,
            slack: None,
            error: 0.0,
            speed: 0.0,
            max_motor_impulse: 0.0,
            max_impulse: f64::INFINITY,
            limits: None,
        }
    }

    /// Shares the force bound of a drive's pin, which is a circle, between its two rows. They get the sides
    /// of an inscribed rectangle, with a corner towards the unclamped impulse at these velocities.
    pub(super) fn share_bound(rows: [&mut Self; 2], jvs: [f64; 2], max_impulse: f64, h: f64) {
        let wanted = [0, 1].map(|axis| {
            let curve = rows[axis].drive(h);
            curve.spring.at(jvs[axis]) + curve.motor.at(jvs[axis])
        });
        let squares = wanted.map(|part| part * part);
        let (sum, room) = (squares[0] + squares[1], max_impulse * max_impulse);
        for (row, square) in rows.into_iter().zip(squares) {
            row.max_impulse =
                if sum > room { room * square / sum } else { square + 0.5 * (room - sum) }.sqrt();
        }
    }

    /// Keeps one side of a pulley from running through its ground point, where its pull would reverse.
    pub(super) fn sheave(side: Coordinate, radius: f64) -> Self {
        Self { limits: Some([radius, f64::from(f32::MAX)]), ..Self::free(side) }
    }

    /// `h²·k` of its spring, if that is soft.
    pub(super) fn spring_inertia(&self, h: f64) -> f64 {
        if let RowSpring::Soft { stiffness, .. } = self.spring { h * stiffness } else { 0.0 }
    }

    /// Makes that share of its spring implicit.
    pub(super) fn set_theta(&mut self, theta: f64, h: f64) {
        if let RowSpring::Soft { stiffness, damping_gain } = &mut self.spring {
            *damping_gain += theta * h * *stiffness;
        }
    }

    pub(super) fn has_motor(&self) -> bool {
        self.max_motor_impulse > 0.0 && self.speed != 0.0
    }

    /// Whether a lock, a limit or a motor may act on it. Those must all allow for the same arcs, or two that hold
    /// one thing would fight with their whole force, and that does work.
    pub(super) fn follows_arcs(&self) -> bool {
        matches!(self.spring, RowSpring::Lock) || self.limits.is_some() || self.max_motor_impulse > 0.0
    }

    /// Where it would be without its load.
    fn unstretched(&self) -> f64 {
        self.value + self.load / self.scale.stiffness
    }

    /// The rigid element, which lets the value change by `travel` in the substep.
    fn rigid(&self, travel: f64, h: f64) -> AffineImpulse {
        AffineImpulse::through(travel / h, self.load, self.scale.damping_gain)
    }

    /// The impulse curve without its limits.
    fn drive(&self, h: f64) -> ImpulseCurve {
        let spring = match self.spring {
            RowSpring::Lock => return ImpulseCurve::linear(self.rigid(-self.curvature, h)),
            RowSpring::None => AffineImpulse::default(),
            RowSpring::Soft { stiffness, damping_gain } => AffineImpulse::through(
                if self.max_motor_impulse > 0.0 { 0.0 } else { self.speed },
                -stiffness * self.error,
                damping_gain,
            ),
        };
        let mut curve = ImpulseCurve { max_impulse: self.max_impulse, ..ImpulseCurve::linear(spring) };
        if self.max_motor_impulse > 0.0 {
            let slope = self.scale.damping_gain.min(self.max_motor_impulse / self.scale.slip);
            let held =
                (self.load - spring.at(self.speed)).max(-self.max_motor_impulse).min(self.max_motor_impulse);
            (curve.motor, curve.max_motor_impulse) = (
                AffineImpulse::through(self.speed - self.curvature / h, held, slope),
                self.max_motor_impulse,
            );
        }
        curve
    }

    /// Leaves its spring no more than this elastic `energy`.
    pub(super) fn slacken(&mut self, energy: f32, h: f64) {
        if let RowSpring::Soft { stiffness, .. } = self.spring {
            let (error, max_impulse) =
                (self.value - self.rest, (2.0 * f64::from(energy) * h / stiffness).sqrt());
            self.slack = Some(error - error.max(-max_impulse).min(max_impulse));
        }
    }

    /// If it may have slack.
    pub(super) fn elastic_energy(&self, h: f64) -> Option<f64> {
        let (RowSpring::Soft { stiffness, .. }, Some(slack)) = (self.spring, self.slack) else { return None };
        let error = self.value - self.rest - slack;
        Some(0.5 * stiffness / h * error * error)
    }

    pub(super) fn begin_substep(&mut self) {
        self.error = self.value - self.rest - self.slack.unwrap_or(0.0);
    }

    /// Before the bodies move. A limit lets its gap close within the substep.
    pub(super) fn solve_curve(&self, h: f64) -> ImpulseCurve {
        let mut curve = self.drive(h);
        if let Some([lower, upper]) = self.limits.filter(|_| !matches!(self.spring, RowSpring::Lock)) {
            let travels = [(lower - self.unstretched()).min(0.0), (upper - self.unstretched()).max(0.0)];
            curve.stops = travels.map(|travel| Some(self.rigid(travel - self.curvature, h)));
        }
        curve
    }

    /// Follows the move: the spring takes over some of the impulse that moved the bodies.
    pub(super) fn take_load(&mut self, impulse: f64, h: f64) {
        self.load += (impulse - self.load) * h * self.scale.stiffness / self.scale.damping_gain;
        self.curvature = 0.0;
        self.slack = self.slack.map(|slack| slack * (1.0 - f64::from(TAKE_UP_RATE) * h).max(0.0));
    }

    /// After the bodies have moved. A limit that was reached is now shut, and one that was not lets it go on.
    pub(super) fn relax_curve(&self, equation: &Equation, h: f64) -> ImpulseCurve {
        let mut curve = self.drive(h);
        if let Some(limits) = self.limits.filter(|_| !matches!(self.spring, RowSpring::Lock)) {
            curve.stops = BoundSide::BOTH.map(|side| {
                let gap = side.sign() * (limits[side as usize] - self.unstretched());
                let is_shut = equation.regime == Regime::Stopped(side) || gap <= 0.0;
                is_shut.then(|| self.rigid(0.0, h))
            });
        }
        curve
    }

    /// Where a lock or the limits allow the unstretched value.
    fn range(&self) -> Option<[f64; 2]> {
        let [lower, upper] = self.limits.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
        if let RowSpring::Lock = self.spring {
            Some([self.rest.max(lower).min(upper); 2])
        } else {
            self.limits
        }
    }

    /// How far it is outside [`Self::range`], beyond what its load explains.
    pub(super) fn drift(&self) -> f64 {
        let value = self.unstretched();
        self.range().map_or(0.0, |[lower, upper]| value - value.max(lower).min(upper))
    }

    pub(super) fn has_drifted(&self) -> bool {
        self.drift().abs() > self.scale.tolerance
    }

    /// For displacements in place of velocities.
    pub(super) fn projection_curve(&self) -> ImpulseCurve {
        let towards =
            |target: f64| AffineImpulse::through(target - self.unstretched(), 0.0, self.scale.damping_gain);
        match (self.range(), self.spring) {
            (Some([rest, _]), RowSpring::Lock) => ImpulseCurve::linear(towards(rest)),
            (Some(limits), _) => ImpulseCurve {
                stops: limits.map(towards).map(Some),
                ..ImpulseCurve::linear(AffineImpulse::default())
            },
            (None, _) => ImpulseCurve::linear(AffineImpulse::default()),
        }
    }
}
