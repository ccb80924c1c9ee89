//! A row of a patch and its bodies, as the linear system holds them.

use glam::DVec3;

/// Vectors are x, y and angular.
pub(super) struct Body {
    pub index: u32,
    pub first_row: usize,
    pub inverse_mass: DVec3,
    pub velocity: DVec3,
    /// The velocity once every impulse is within its bounds.
    pub bounded: DVec3,
    /// The part of the velocity that only closes errors.
    pub lent: DVec3,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Equation {
    pub bodies: [usize; 2],
    pub jacobians: [DVec3; 2],
    /// How much a unit of impulse adds to the rate.
    pub response: f64,
    pub bias: f64,
    /// The rate that each unit of impulse beyond `unstrained` is allowed.
    pub compliance: f64,
    pub unstrained: f64,
    /// What `unstrained` is when the whole error is to be closed.
    pub correcting: f64,
    pub impulse: f64,
    pub least: f64,
    pub most: f64,
}

impl Equation {
    /// The impulse, or the bound that it has passed.
    pub(super) fn bounded(&self) -> f64 {
        within(self.impulse, self.least, self.most)
    }

    /// Makes it a spring that would close its error at the rate `bias`. Of that, only as much as bears
    /// the present load, and `creep` more, is left for real velocity.
    pub(super) fn strain(&mut self, bias: f64, creep: f64) {
        let (more, load) = (creep / self.compliance, self.impulse);
        let (least, most) = if load < 0.0 { (load - more, more) } else { (-more, load + more) };
        self.correcting = -bias / self.compliance;
        self.unstrained = within(self.correcting, least, most);
    }

    /// What is left of the rate.
    pub(super) fn excess(&self, bodies: &[Body]) -> f64 {
        let rate = |end: usize| self.jacobians[end].dot(bodies[self.bodies[end]].bounded);
        rate(0) + rate(1) + self.bias + self.compliance * (self.bounded() - self.unstrained)
    }

    pub(super) fn lightness(&self, bodies: &[Body]) -> f64 {
        self.bodies.iter().map(|&body| bodies[body].inverse_mass.x).sum()
    }

    pub(super) fn coupling(&self, other: &Self, bodies: &[Body]) -> f64 {
        let mut sum = 0.0;
        for (&body, jacobian) in self.bodies.iter().zip(self.jacobians) {
            if let Some(end) = other.bodies.iter().position(|&shared| shared == body) {
                sum += (jacobian * bodies[body].inverse_mass).dot(other.jacobians[end]);
            }
        }
        sum
    }

    pub(super) fn push(&self, amount: f64, bodies: &mut [Body], velocity: impl Fn(&mut Body) -> &mut DVec3) {
        for (&body, jacobian) in self.bodies.iter().zip(self.jacobians) {
            let change = jacobian * bodies[body].inverse_mass * amount;
            *velocity(&mut bodies[body]) += change;
        }
    }
}

/// Unlike `clamp`, it takes a NaN without a panic.
fn within(value: f64, least: f64, most: f64) -> f64 {
    match value {
        _ if value < least => least,
        _ if value > most => most,
        _ => value,
    }
}
