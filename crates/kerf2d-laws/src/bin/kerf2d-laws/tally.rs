//! Counts the verdicts on one law over all scenes.

use std::fmt;

use kerf2d_laws::{Figure, Law, Verdict};

use crate::case::Case;

pub(crate) struct Tally {
    pub law: Law,
    pub broken: usize,
    held: usize,
    still_moving: usize,
    not_applicable: usize,
    worst: Option<(Figure, Case)>,
}

impl Tally {
    pub(crate) fn new(law: Law) -> Self {
        Self { law, broken: 0, held: 0, still_moving: 0, not_applicable: 0, worst: None }
    }

    pub(crate) fn add(&mut self, case: &Case, verdict: &Verdict) {
        *match verdict {
            Verdict::NotApplicable => &mut self.not_applicable,
            Verdict::StillMoving => &mut self.still_moving,
            Verdict::Held(_) => &mut self.held,
            Verdict::Broken(_) => &mut self.broken,
        } += 1;
        if let Some(figure) = verdict.figure().filter(|figure| !figure.is_zero())
            && self.worst.as_ref().is_none_or(|(worst, _)| figure > *worst)
        {
            self.worst = Some((figure, case.clone()));
        }
    }

    pub(crate) const HEADER: &str = "law          broken    held  moving     n/a  worst";
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { law, broken, held, still_moving, not_applicable, worst } = self;
        write!(out, "{law:<11}{broken:>8}{held:>8}{still_moving:>8}{not_applicable:>8}")?;
        worst.iter().try_for_each(|(figure, case)| write!(out, "  {figure} ({case})"))
    }
}
