//! Adaptive substepping: how many substeps a body needs to bear its load.
//!
//! A contact is a spring whose stiffness is its effective mass times the square of the substep rate. So a
//! light body gives way under a heavy one, by a quarter as much for each doubling of the substeps. Each body
//! remembers what its contacts have asked for, and an island takes the most that any of its bodies needs.

use crate::math::{max, min};

/// Islands with one count share lanes, so there are few counts.
const COUNTS: [u8; 14] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];

/// The most that an island's substeps times its size may come to, unless the world's own substeps are more.
const MOST_WORK: usize = 16_000;
/// The most to which it may rise. Contacts come and go, and a count that followed them would keep a tight
/// heap from settling.
const MOST_NEW_WORK: usize = 14_000;
/// A small island leaves lanes empty, so it costs as if it had this many more bodies and constraints.
const OVERHEAD: usize = 100;
/// A load is remembered for so many steps. A count that followed each swing of it would keep it rocking.
const HOLD_STEPS: u8 = 20;
/// A contact's load earns so many of those for each step that it lasts, so an impact is soon forgotten.
const HOLD_GAIN: u8 = 5;

/// One of a few counts of substeps. The default asks for no more than the world's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SubstepNeed {
    choice: u8,
    /// How many more steps it lasts before it starts to fall.
    hold: u8,
    /// The count that the load was given when it asked, and zero for a blow.
    given: u8,
}

impl SubstepNeed {
    pub(crate) const CHOICES: usize = COUNTS.len();
    /// A count is kept until one this many times smaller would do, since a change itself shakes the load.
    pub(crate) const HYSTERESIS: f32 = 1.4;

    /// The least that is `count` or more, if any is.
    pub(crate) fn at_least(count: f32) -> Self {
        let choice = COUNTS[..Self::CHOICES - 1].iter().filter(|&&choice| f32::from(choice) < count).count();
        Self { choice: choice as u8, ..Self::default() }
    }

    /// For a load that needs `count` substeps, and was last given `present`.
    pub(crate) fn for_load(count: f32, present: u32) -> Self {
        let count = max(count, min(Self::HYSTERESIS * count, present as f32));
        Self { hold: HOLD_STEPS, given: present.min(u8::MAX.into()) as u8, ..Self::at_least(count) }
    }

    /// Held for a little longer than what its two bodies needed `before`.
    pub(crate) fn held_after(self, before: [Self; 2]) -> Self {
        Self { hold: before[0].hold.max(before[1].hold).saturating_add(HOLD_GAIN).min(HOLD_STEPS), ..self }
    }

    /// As much of it as an island of so many bodies and constraints may have.
    pub(crate) fn bounded_by(self, island_size: usize) -> Self {
        let cost = island_size + OVERHEAD;
        let most = usize::from(self.given).clamp(MOST_NEW_WORK / cost, MOST_WORK / cost);
        let choice = COUNTS[1..].iter().filter(|&&choice| usize::from(choice) <= most).count() as u8;
        Self { choice: self.choice.min(choice), ..self }
    }

    /// Whether an island of that size may have more than `count`.
    #[inline]
    pub(crate) fn allows_more(count: u32, island_size: usize) -> bool {
        (count as usize + 1) * (island_size + OVERHEAD) <= MOST_WORK
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.choice).min(Self::CHOICES - 1)
    }

    pub(crate) fn count(self) -> u32 {
        COUNTS[self.index()].into()
    }

    /// What is left after a step, unless a contact asks again. Of a blow, nothing is.
    #[inline]
    pub(crate) fn faded(self) -> Self {
        if self.given == 0 {
            return Self::default();
        }
        Self {
            choice: self.choice.saturating_sub(u8::from(self.hold == 0)),
            hold: self.hold.saturating_sub(1),
            ..self
        }
    }
}
