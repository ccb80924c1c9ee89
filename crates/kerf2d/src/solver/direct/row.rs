//! One coordinate of a link in a mechanism, and its law in each kind of solve.
//!
//! What is rigid is a Kelvin-Voigt element: a very stiff spring beside a damper. Without any give, a taut bridge
//! would have no solution. The spring's state is its own *load*, and not the coordinate's error, so an error
//! that no load explains stores no energy. Projection removes that.

use std::f64::consts::TAU;

use super::law::{Bound, ImpulseLaw, Line, Piece};
use super::system::Equation;
use crate::solver::coordinate::Coordinate;
use crate::solver::slack::TAKE_UP_RATE;
use crate::solver::step::{RIGID_DAMPING, Step};
use crate::state::{JointRow, RowKind};

/// The stiffness for each unit of the mechanism's mass, in 1/s². Its whole weight stretches a joint by 0.3 µm.
const STIFFNESS: f64 = 3e7;
/// The rate at which the spring takes a load over from the damper, in 1/s.
const CREEP_RATE: f64 = 60.0;
/// A spring within a soft body keeps its own stiffness up to this frequency, where it is about as stiff as a lock.
const INNER_RIGID_HERTZ: f32 = 1e4;
/// A motor reaches its bound when it is this far from its speed, for each unit of length.
const MOTOR_SLIP: f64 = 0.01;

/// The unit of a coordinate, and how firmly a mechanism holds it.
#[derive(Clone, Copy, Default)]
pub(super) struct Scale {
    /// The impulse of the damper for each unit of rate.
    drag: f64,
    /// The impulse of the spring for each unit of stretch.
    stiffness: f64,
    slip: f64,
    /// A smaller error is left alone.
    tolerance: f64,
    /// How far a unit of the coordinate moves matter.
    pub length: f64,
}

impl Scale {
    /// For a mechanism of this `mass`, in which a unit of the coordinate moves matter by `length`.
    pub(super) fn new(mass: f64, length: f64, step: &Step) -> Self {
        let (h, tolerances) = (f64::from(step.h), &step.world.tolerances);
        let stiffness = STIFFNESS * mass * length * length * h;
        Self {
            drag: stiffness * (1.0 / CREEP_RATE).max(2.0 * h),
            stiffness,
            slip: MOTOR_SLIP * f64::from(tolerances.unit) / length,
            tolerance: f64::from(tolerances.least_sag) / length,
            length,
        }
    }

    /// An error as a share of what is tolerated.
    pub(super) fn share(&self, error: f64) -> f64 {
        error.abs() / self.tolerance
    }

    /// A shorter span has no direction to speak of.
    pub(super) fn least_span(&self) -> f64 {
        self.tolerance
    }
}

#[derive(Clone, Copy)]
enum RowSpring {
    None,
    Lock,
    /// `h·k`, and `h·c`, to which the θ-method adds.
    Soft {
        stiffness: f64,
        drag: f64,
    },
}

/// Loads and bounds are impulses over a substep.
pub(super) struct DirectRow {
    pub coordinate: Coordinate,
    pub scale: Scale,
    pub value: f64,
    /// What the value will gain in this substep beyond its rate, as the bodies turn.
    pub curvature: f64,
    /// The impulse, smoothed over `1 / CREEP_RATE`.
    pub load: f64,
    /// The sum over the substeps so far.
    pub total: f64,
    /// The piece of its law and its impulse, while projection has the equation.
    pub kept: (Piece, f64),
    spring: RowSpring,
    rest: f64,
    /// For a stiff spring of a soft body, the part of its error that [bears no load](crate::solver::slack).
    slack: Option<f64>,
    /// From the rest and less the slack, as the substep began.
    error: f64,
    pub speed: f64,
    most_motor: f64,
    most: f64,
    limits: Option<[f64; 2]>,
}

impl DirectRow {
    /// `index` tells a pin's rows apart. `tuned_response` is called only for a spring.
    pub(super) fn new(
        coordinate: Coordinate,
        link: &JointRow,
        index: usize,
        tuned_response: impl FnOnce() -> f32,
        step: &Step,
    ) -> Self {
        let is_mesh_edge = link.is_inner && link.kind == RowKind::Distance;
        let rigid_hertz = if is_mesh_edge { INNER_RIGID_HERTZ } else { step.rigid_hertz };
        let (h, is_rigid) = (f64::from(step.h), link.hertz >= rigid_hertz);
        let spring = if link.hertz == 0.0 {
            RowSpring::None
        } else if is_rigid && link.max_force == f32::INFINITY && !is_mesh_edge {
            RowSpring::Lock
        } else {
            let (hertz, damping) =
                if is_rigid { (rigid_hertz, RIGID_DAMPING) } else { (link.hertz, link.damping) };
            let (omega, response) = (TAU * f64::from(hertz), f64::from(tuned_response()));
            let mass = if response > 0.0 { 1.0 / response } else { 0.0 };
            RowSpring::Soft {
                stiffness: h * mass * omega * omega,
                drag: h * mass * omega * 2.0 * f64::from(damping),
            }
        };
        Self {
            load: f64::from(link.last_force[index].get()) * h,
            spring,
            rest: link.rest.into(),
            speed: link.speed.into(),
            most_motor: f64::from(link.motor_force) * h,
            most: f64::from(link.max_force) * h,
            limits: link.has_limits().then(|| link.limits.map(f64::from)),
            ..Self::free(coordinate)
        }
    }

    fn free(coordinate: Coordinate) -> Self {
        Self {
            coordinate,
            scale: Scale::default(),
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
            most_motor: 0.0,
            most: f64::INFINITY,
            limits: None,
        }
    }

    /// Shares the bound of a drive's pin, which is a circle, between its rows. Each gets the side of a rectangle
    /// within it, of which a corner lies towards the impulse that they want at these `rates`.
    pub(super) fn share_bound(rows: [&mut Self; 2], rates: [f64; 2], most: f64, h: f64) {
        let wanted = [0, 1].map(|axis| {
            let law = rows[axis].drive(h);
            law.spring.at(rates[axis]) + law.motor.at(rates[axis])
        });
        let squares = wanted.map(|part| part * part);
        let (sum, room) = (squares[0] + squares[1], most * most);
        for (row, square) in rows.into_iter().zip(squares) {
            row.most = if sum > room { room * square / sum } else { square + 0.5 * (room - sum) }.sqrt();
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
        if let RowSpring::Soft { stiffness, drag } = &mut self.spring {
            *drag += theta * h * *stiffness;
        }
    }

    pub(super) fn has_motor(&self) -> bool {
        self.most_motor > 0.0 && self.speed != 0.0
    }

    /// Whether a lock or a limit may act on it.
    pub(super) fn is_rigid(&self) -> bool {
        matches!(self.spring, RowSpring::Lock) || self.limits.is_some()
    }

    /// Where it would be without its load.
    fn unstretched(&self) -> f64 {
        self.value + self.load / self.scale.stiffness
    }

    /// The rigid element, which lets the value change by `travel` in the substep.
    fn rigid(&self, travel: f64, h: f64) -> Line {
        Line::through(travel / h, self.load, self.scale.drag)
    }

    /// The law without its limits.
    fn drive(&self, h: f64) -> ImpulseLaw {
        let spring = match self.spring {
            RowSpring::Lock => return ImpulseLaw::linear(self.rigid(-self.curvature, h)),
            RowSpring::None => Line::default(),
            RowSpring::Soft { stiffness, drag } => Line::through(
                if self.most_motor > 0.0 { 0.0 } else { self.speed },
                -stiffness * self.error,
                drag,
            ),
        };
        let mut law = ImpulseLaw { most: self.most, ..ImpulseLaw::linear(spring) };
        if self.most_motor > 0.0 {
            let slope = self.scale.drag.min(self.most_motor / self.scale.slip);
            let held = (self.load - spring.at(self.speed)).max(-self.most_motor).min(self.most_motor);
            (law.motor, law.most_motor) = (Line::through(self.speed, held, slope), self.most_motor);
        }
        law
    }

    /// Leaves its spring no more than this elastic `energy`.
    pub(super) fn slacken(&mut self, energy: f32, h: f64) {
        if let RowSpring::Soft { stiffness, .. } = self.spring {
            let (error, most) = (self.value - self.rest, (2.0 * f64::from(energy) * h / stiffness).sqrt());
            self.slack = Some(error - error.max(-most).min(most));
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
    pub(super) fn solving_law(&self, h: f64) -> ImpulseLaw {
        let mut law = self.drive(h);
        if let Some([lower, upper]) = self.limits.filter(|_| !matches!(self.spring, RowSpring::Lock)) {
            let travels = [(lower - self.unstretched()).min(0.0), (upper - self.unstretched()).max(0.0)];
            law.stops = travels.map(|travel| Some(self.rigid(travel - self.curvature, h)));
        }
        law
    }

    /// Follows the move: the spring takes over some of the impulse that moved the bodies.
    pub(super) fn take_load(&mut self, impulse: f64, h: f64) {
        self.load += (impulse - self.load) * h * self.scale.stiffness / self.scale.drag;
        self.curvature = 0.0;
        self.slack = self.slack.map(|slack| slack * (1.0 - f64::from(TAKE_UP_RATE) * h).max(0.0));
    }

    /// After the bodies have moved. A limit that was reached is now shut, and one that was not lets it go on.
    pub(super) fn relaxing_law(&self, equation: &Equation, h: f64) -> ImpulseLaw {
        let mut law = self.drive(h);
        if let Some(limits) = self.limits.filter(|_| !matches!(self.spring, RowSpring::Lock)) {
            law.stops = Bound::BOTH.map(|side| {
                let gap = side.sign() * (limits[side as usize] - self.unstretched());
                let is_shut = equation.piece == Piece::Stopped(side) || gap <= 0.0;
                is_shut.then(|| self.rigid(0.0, h))
            });
        }
        law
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

    /// How far it is from that, beyond what its load explains.
    pub(super) fn drift(&self) -> f64 {
        let value = self.unstretched();
        self.range().map_or(0.0, |[lower, upper]| value - value.max(lower).min(upper))
    }

    pub(super) fn is_off(&self) -> bool {
        self.drift().abs() > self.scale.tolerance
    }

    /// For displacements in place of velocities.
    pub(super) fn projecting_law(&self) -> ImpulseLaw {
        let towards = |target: f64| Line::through(target - self.unstretched(), 0.0, self.scale.drag);
        match (self.range(), self.spring) {
            (Some([rest, _]), RowSpring::Lock) => ImpulseLaw::linear(towards(rest)),
            (Some(limits), _) => {
                ImpulseLaw { stops: limits.map(towards).map(Some), ..ImpulseLaw::linear(Line::default()) }
            }
            (None, _) => ImpulseLaw::linear(Line::default()),
        }
    }
}
