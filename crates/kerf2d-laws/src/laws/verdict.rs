//! What a check finds.

use std::fmt;

use kerf2d::JointKind;
use kerf2d_scene::Playback;

/// What a run showed about one law.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The scene does not meet the law's conditions.
    NotApplicable,
    /// Something was still rolling, rocking, sliding or falling, so it was too early to tell.
    StillMoving,
    /// The law held. The figure is the worst that was measured.
    Held(Figure),
    /// The law was broken.
    Broken(Violation),
}

impl Verdict {
    /// The violation, if the law was broken.
    pub fn violation(&self) -> Option<&Violation> {
        if let Self::Broken(violation) = self { Some(violation) } else { None }
    }

    /// The worst figure that was measured, within the limit or not.
    pub fn figure(&self) -> Option<Figure> {
        match self {
            Self::NotApplicable | Self::StillMoving => None,
            Self::Held(figure) | Self::Broken(Violation { figure, .. }) => Some(*figure),
        }
    }
}

/// A breach of a law.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    /// What went wrong.
    pub fault: Fault,
    /// The step at which it first did. For a law about rest, the last step of the run.
    pub step: u32,
    /// The name of the body. For a gain of energy, the one that had the most kinetic energy at that step.
    pub body: String,
    /// The worst that it became.
    pub figure: Figure,
}

impl Violation {
    pub(super) fn now(playback: &Playback, fault: Fault, user_data: u64, figure: Figure) -> Self {
        Self { fault, step: playback.steps_taken(), body: playback.name(user_data).into(), figure }
    }
}

/// The ways in which a law can be broken.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The total energy rose.
    EnergyGain,
    /// A body left its compartment of the room. The figure is the farthest that it got from it.
    Escape,
    /// A body passed the engine's limit on position or speed.
    RanAway,
    /// A triangle of a soft body stays inside out. The figure is its height.
    InsideOut,
    /// A body stays awake and goes nowhere. The figure is its peak speed.
    Jitter,
    /// A body keeps moving and no energy is lost. The figure is its peak speed.
    PerpetualMotion,
    /// A body at rest drifts when it is kept awake.
    Creep,
    /// A body at rest overlaps another.
    Overlap {
        /// The other's name.
        with: String,
    },
    /// A joint ends past one of its limits. The body is its second, and the figure a share of what is allowed.
    PastLimit {
        /// The kind of joint.
        kind: JointKind,
        /// The length or the angle.
        by: Figure,
    },
    /// What a joint holds rigidly stays apart. The body and the figure are as for a limit.
    Parted {
        /// The kind of joint.
        kind: JointKind,
        /// The length or the angle.
        by: Figure,
    },
}

/// A measurement. The figures of one law are all of one variant, so they can be compared.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Figure {
    /// A share of the scene's energy scale, or of the error that a joint is allowed.
    Share(f64),
    /// In metres.
    Length(f32),
    /// In radians.
    Angle(f32),
    /// In metres a second.
    Speed(f32),
}

impl Figure {
    /// Whether nothing at all was measured.
    pub fn is_zero(self) -> bool {
        matches!(self, Self::Share(0.0) | Self::Length(0.0) | Self::Angle(0.0) | Self::Speed(0.0))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Share(share) => write!(out, "{:.2}%", 100.0 * share),
            Self::Length(f32::INFINITY) => write!(out, "unbounded"),
            Self::Length(metres) if metres < 1.0 => write!(out, "{:.2} mm", 1000.0 * metres),
            Self::Length(metres) => write!(out, "{metres:.1} m"),
            Self::Angle(angle) => write!(out, "{angle:.3} rad"),
            Self::Speed(speed) => write!(out, "{speed:.3} m/s"),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fault, step, body, figure } = self;
        write!(out, "step {step}, {body:?} ")?;
        match fault {
            Fault::EnergyGain => write!(out, "leads a gain of {figure}"),
            Fault::Escape => write!(out, "escapes by {figure}"),
            Fault::RanAway => write!(out, "runs away"),
            Fault::InsideOut => write!(out, "is inside out by {figure}"),
            Fault::Jitter => write!(out, "jitters at {figure}"),
            Fault::PerpetualMotion => write!(out, "keeps moving at {figure}"),
            Fault::Creep => write!(out, "creeps {figure}"),
            Fault::Overlap { with } => write!(out, "overlaps {with:?} by {figure}"),
            Fault::PastLimit { kind, by } => write!(out, "is past the limit of a {kind:?} joint by {by}"),
            Fault::Parted { kind, by } => write!(out, "is off a {kind:?} joint by {by}"),
        }
    }
}
