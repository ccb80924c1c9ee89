//! The stage that tells which fixtures touch those that asked for contact events.

use crate::matter::FixtureId;
use crate::state::{Bodies, Event, Events, PairTracker, Pairs, Party, Sensors, SoftBodies, fixtures_of};
use crate::tolerances::Tolerances;

/// It runs after position integration.
pub(crate) fn report_fixture_contacts(
    bodies: &Bodies,
    pairs: &Pairs,
    soft_bodies: &SoftBodies,
    sensors: &Sensors,
    tolerances: &Tolerances,
    tracker: &mut PairTracker,
    events: &mut Events,
) {
    let key = |parties: &[Party; 2]| parties.map(|party| (party.entity, party.fixture));
    for body in sensors.bearers.iter().filter(|&body| bodies.is_rigid(body)) {
        let solid = &bodies.solids[body as usize];
        for index in pairs.neighbours.of(body).iter().map(|near| near.edge) {
            let pair = &pairs.pairs[index as usize];
            if !pair.is_touching {
                continue;
            }
            let (own, motions) =
                (usize::from(pair.bodies[1] == body), pair.bodies.map(|body| &bodies.motions[body as usize]));
            let mut note = |fixtures: [FixtureId; 2], impulse: f32, separation: f32| {
                let reports = |at: u32| solid.fixtures()[at].has_contact_events;
                if !solid.fixture_index(fixtures[own]).is_ok_and(reports) {
                    return;
                }
                let parties = [own, 1 - own].map(|side| bodies.party(pair.bodies[side], fixtures[side]));
                // As between bodies, a contact ends at a wider gap than it begins, so that it does not
                // flicker.
                let reach =
                    if tracker.holds(&parties, key) { tolerances.speculative } else { tolerances.slop };
                if impulse > 0.0 || separation <= reach {
                    tracker.found.push(parties);
                }
            };
            for contact in pairs.contacts.of(index) {
                for point in contact.points() {
                    let impulse = contact.loads.total_normal.get();
                    note(
                        fixtures_of(bodies, pair.bodies, contact),
                        impulse,
                        contact.separation(point, motions),
                    );
                }
            }
            for contact in pairs.skin_contacts.get(index as usize).into_iter().flatten() {
                note(soft_bodies.fixtures_of(contact, bodies), contact.totals[0].get(), contact.separation);
            }
        }
    }
    tracker.report(key, [Event::FixtureContactBegan, Event::FixtureContactEnded], events);
}
