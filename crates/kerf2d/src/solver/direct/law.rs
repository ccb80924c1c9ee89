//! The impulse of a row as a falling, piecewise linear function of its rate.

/// The impulse `offset - slope·rate`.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub offset: f64,
    pub slope: f64,
}

impl Line {
    /// The line that gives `impulse` at `rate`.
    pub(super) fn through(rate: f64, impulse: f64, slope: f64) -> Self {
        Self { offset: impulse + slope * rate, slope }
    }

    #[inline]
    pub(super) fn at(self, rate: f64) -> f64 {
        self.offset - self.slope * rate
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
}

impl Bound {
    pub(super) const BOTH: [Self; 2] = [Self::Lower, Self::Upper];

    pub(super) fn sign(self) -> f64 {
        if self == Self::Lower { -1.0 } else { 1.0 }
    }

    /// Of `-most..=most`, the one that `value` is past.
    fn passed(value: f64, most: f64) -> Option<Self> {
        Self::BOTH.into_iter().find(|side| side.sign() * value > most)
    }
}

/// One linear piece of a law.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Piece {
    /// Nothing is at a bound.
    #[default]
    Holding,
    /// The motor is.
    Slipping(Bound),
    /// The whole drive is.
    Saturated(Bound),
    /// A limit has taken over.
    Stopped(Bound),
}

impl Piece {
    /// Whether it holds the rate more firmly than `other`, or against another limit.
    pub(super) fn is_firmer_than(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Stopped(_), _) | (Self::Holding, Self::Slipping(_) | Self::Saturated(_))
        )
    }
}

/// `clamp(clamp(spring + clamp(motor, ±most_motor), ±most), lower stop, upper stop)`.
#[derive(Clone, Copy)]
pub(super) struct ImpulseLaw {
    pub spring: Line,
    pub motor: Line,
    pub most_motor: f64,
    pub most: f64,
    /// For each [`Bound`].
    pub stops: [Option<Line>; 2],
}

impl ImpulseLaw {
    pub(super) fn linear(line: Line) -> Self {
        Self { spring: line, motor: Line::default(), most_motor: 0.0, most: f64::INFINITY, stops: [None; 2] }
    }

    pub(super) fn is_linear(&self) -> bool {
        self.most_motor == 0.0 && self.most == f64::INFINITY && self.stops.iter().all(Option::is_none)
    }

    /// `None` if it has no such piece.
    #[inline]
    pub(super) fn line(&self, piece: Piece) -> Option<Line> {
        let Self { spring, motor, .. } = *self;
        match piece {
            Piece::Holding => {
                Some(Line { offset: spring.offset + motor.offset, slope: spring.slope + motor.slope })
            }
            Piece::Slipping(side) => {
                Some(Line { offset: spring.offset + side.sign() * self.most_motor, ..spring })
            }
            Piece::Saturated(side) => {
                (self.most < f64::INFINITY).then(|| Line { offset: side.sign() * self.most, slope: 0.0 })
            }
            Piece::Stopped(side) => self.stops[side as usize],
        }
    }

    /// The piece that `rate` falls on, and its impulse.
    pub(super) fn at(&self, rate: f64) -> (Piece, f64) {
        let motor = self.motor.at(rate);
        let (mut piece, mut impulse) = match Bound::passed(motor, self.most_motor) {
            Some(side) => (Piece::Slipping(side), self.spring.at(rate) + side.sign() * self.most_motor),
            None => (Piece::Holding, self.spring.at(rate) + motor),
        };
        if let Some(side) = Bound::passed(impulse, self.most) {
            (piece, impulse) = (Piece::Saturated(side), side.sign() * self.most);
        }
        for (side, stop) in Bound::BOTH.into_iter().zip(self.stops) {
            if let Some(bound) =
                stop.map(|stop| stop.at(rate)).filter(|bound| side.sign() * (impulse - bound) > 0.0)
            {
                (piece, impulse) = (Piece::Stopped(side), bound);
            }
        }
        (piece, impulse)
    }
}
