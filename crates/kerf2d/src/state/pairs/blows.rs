//! The substeps that a contact needs for an impact between bodies of very different mass.

use super::contact::Contact;
use crate::math::{max, min};
use crate::state::bodies::MotionState;
use crate::state::substeps::SubstepNeed;

/// A blow is over at once, so it may sink this many times as far as a load.
const BLOW_SAGS: f32 = 8.0;

/// Below this ratio of masses, the two passes of a substep stop a blow.
const HEAVY: f32 = 4.0;

impl SubstepNeed {
    /// For the blow that `contact` will take in the coming step, if a light body has to stop a heavy one.
    ///
    /// Each pass takes from the heavy body only the momentum that the light one can hold. That acts as a
    /// spring, into which it sinks by `speed · substep · √(ratio / 2)`.
    #[inline]
    pub(crate) fn for_blow(contact: &Contact, motions: [&MotionState; 2], dt: f32) -> Self {
        let [a, b] = motions.map(|motion| motion.inverse_mass);
        if min(a, b) == 0.0 || max(a, b) < HEAVY * min(a, b) {
            return Self::default();
        }
        Self::for_blow_of(max(a, b) / min(a, b), contact, motions, dt)
    }

    /// Likewise, where the heavy body is `ratio` times the light one, and may act through joints.
    pub(crate) fn for_blow_of(ratio: f32, contact: &Contact, motions: [&MotionState; 2], dt: f32) -> Self {
        let travels = contact.points().iter().map(|point| {
            let travel = -contact.normal_jacobian(point, motions).rate(contact.reference.first(motions)) * dt;
            if travel > point.separation { travel } else { 0.0 }
        });
        Self::for_travel(travels.fold(0.0, max), ratio, contact.allowed_sag)
    }

    /// Likewise, where the heavy body would close by `travel` in the step.
    #[inline]
    pub(crate) fn for_travel(travel: f32, ratio: f32, allowed_sag: f32) -> Self {
        let depth = travel * max(0.5 * (ratio - HEAVY), 0.0).sqrt();
        Self::at_least(depth / (BLOW_SAGS * allowed_sag))
    }
}

#[inline]
pub(crate) fn substeps_for_impacts(contacts: &[Contact], motions: [&MotionState; 2], dt: f32) -> SubstepNeed {
    contacts.iter().map(|contact| SubstepNeed::for_blow(contact, motions, dt)).max().unwrap_or_default()
}
