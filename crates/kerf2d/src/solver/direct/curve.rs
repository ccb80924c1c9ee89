//! The impulse curve of a row: its impulse as a falling, piecewise linear function of its velocity `J·v`.

/// The impulse `offset - slope·jv`.
#[derive(Clone, Copy, Default)]
pub(super) struct AffineImpulse {
    pub offset: f64,
    pub slope: f64,
}

impl AffineImpulse {
    /// The line that gives `impulse` at `jv`.
    pub(super) fn through(jv: f64, impulse: f64, slope: f64) -> Self {
        Self { offset: impulse + slope * jv, slope }
    }

    #[inline]
    pub(super) fn at(self, jv: f64) -> f64 {
        self.offset - self.slope * jv
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoundSide {
    Lower,
    Upper,
}

impl BoundSide {
    pub(super) const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    pub(super) fn sign(self) -> f64 {
        if self == Self::Lower { -1.0 } else { 1.0 }
    }

    /// Of `-max_impulse..=max_impulse`, the one that `value` is past.
    fn passed(value: f64, max_impulse: f64) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.sign() * value > max_impulse)
    }
}

/// One linear piece of an impulse curve: the row's state in the active set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Regime {
    /// Nothing is at a bound.
    #[default]
    Holding,
    /// The motor is at its greatest force.
    Slipping(BoundSide),
    /// The spring and the motor together are at their greatest force.
    Saturated(BoundSide),
    /// A limit has taken over.
    Stopped(BoundSide),
}

/// `clamp(clamp(spring + clamp(motor, ±max_motor_impulse), ±max_impulse), lower stop, upper stop)`.
#[derive(Clone, Copy)]
pub(super) struct ImpulseCurve {
    pub spring: AffineImpulse,
    pub motor: AffineImpulse,
    pub max_motor_impulse: f64,
    pub max_impulse: f64,
    /// For each [`BoundSide`].
    pub stops: [Option<AffineImpulse>; 2],
}

impl ImpulseCurve {
    pub(super) fn linear(line: AffineImpulse) -> Self {
        Self {
            spring: line,
            motor: AffineImpulse::default(),
            max_motor_impulse: 0.0,
            max_impulse: f64::INFINITY,
            stops: [None; 2],
        }
    }

    pub(super) fn is_linear(&self) -> bool {
        self.max_motor_impulse == 0.0
            && self.max_impulse == f64::INFINITY
            && self.stops.iter().all(Option::is_none)
    }

    /// `None` if it has no such regime.
    #[inline]
    pub(super) fn line(&self, regime: Regime) -> Option<AffineImpulse> {
        let Self { spring, motor, .. } = *self;
        match regime {
            Regime::Holding => Some(AffineImpulse {
                offset: spring.offset + motor.offset,
                slope: spring.slope + motor.slope,
            }),
            Regime::Slipping(side) => {
                Some(AffineImpulse { offset: spring.offset + side.sign() * self.max_motor_impulse, ..spring })
            }
            Regime::Saturated(side) => (self.max_impulse < f64::INFINITY)
                .then(|| AffineImpulse { offset: side.sign() * self.max_impulse, slope: 0.0 }),
            Regime::Stopped(side) => self.stops[side as usize],
        }
    }

    /// The regime that `jv` falls on, and its impulse.
    pub(super) fn at(&self, jv: f64) -> (Regime, f64) {
        let motor = self.motor.at(jv);
        let (mut regime, mut impulse) = match BoundSide::passed(motor, self.max_motor_impulse) {
            Some(side) => (Regime::Slipping(side), self.spring.at(jv) + side.sign() * self.max_motor_impulse),
            None => (Regime::Holding, self.spring.at(jv) + motor),
        };
        if let Some(side) = BoundSide::passed(impulse, self.max_impulse) {
            (regime, impulse) = (Regime::Saturated(side), side.sign() * self.max_impulse);
        }
        for (side, stop) in BoundSide::BOTH.into_iter().zip(self.stops) {
            if let Some(bound) =
                stop.map(|stop| stop.at(jv)).filter(|bound| side.sign() * (impulse - bound) > 0.0)
            {
                (regime, impulse) = (Regime::Stopped(side), bound);
            }
        }
        (regime, impulse)
    }
}
