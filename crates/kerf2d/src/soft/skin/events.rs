//! Turns the solved contacts of skins into events.

use crate::state::{Bodies, Event, Events, Impact, Pairs, SkinContact, SoftBodies};
use crate::tolerances::Tolerances;

/// It runs after the solver.
pub(crate) fn report_skins(
    bodies: &Bodies,
    pairs: &mut Pairs,
    soft_bodies: &SoftBodies,
    events: &mut Events,
    tolerances: &Tolerances,
) {
    for index in pairs.skinned.iter().filter(|&index| pairs.active.contains(index)) {
        let (pair, contacts) = (&mut pairs.pairs[index as usize], &pairs.skin_contacts[index as usize]);
        let touches =
            |contact: &&SkinContact| contact.totals[0].get() > 0.0 || contact.separation <= tolerances.slop;
        let force = |contact: &SkinContact| if contact.totals[0].get() > 0.0 { contact.impact } else { 0.0 };
        let hardest = contacts
            .iter()
            .filter(touches)
            .reduce(|best, next| if force(next) > force(best) { next } else { best });
        let Some(contact) = hardest.filter(|contact| !pair.is_touching || force(contact) > 0.0) else {
            continue;
        };

        let fixtures = soft_bodies.fixtures_of(contact, bodies);
        let parties = [0, 1].map(|side| bodies.party(pair.bodies[side], fixtures[side]));
        if !std::mem::replace(&mut pair.is_touching, true) {
            pairs.first_fixtures[index as usize] = fixtures;
            events.push(Event::ContactBegan(parties));
        }
        if force(contact) > 0.0 {
            let (point, normal, speed) = (contact.point, contact.pair_normal(), contact.impact);
            let impulse = contacts.iter().map(|contact| contact.totals[0].get()).sum();
            events.push(Event::Impact(Impact::new(parties, point, normal, speed, impulse)));
        }
    }
}
