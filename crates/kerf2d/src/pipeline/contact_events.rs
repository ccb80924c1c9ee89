//! Turns the solver's reports of contacts into events.

use crate::state::{Bodies, Event, Events, Impact, Pairs, fixtures_of};

/// A contact that touched in this step, and either is new or struck hard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactReport {
    pub pair: u32,
    /// In the table of contacts.
    pub place: u32,
    pub point: u8,
    /// Zero unless it was an impact.
    pub speed: f32,
}

pub(crate) fn report_contacts(
    bodies: &Bodies,
    pairs: &mut Pairs,
    events: &mut Events,
    reports: &mut [ContactReport],
) {
    reports.sort_unstable_by_key(|report| (report.pair, report.place, report.point));
    for of_pair in reports.chunk_by(|a, b| a.pair == b.pair) {
        let hardest =
            of_pair.iter().fold(of_pair[0], |best, &next| if next.speed > best.speed { next } else { best });
        let index = hardest.pair as usize;
        let (pair, contact) = (pairs.pairs[index].bodies, pairs.contacts.at(hardest.pair, hardest.place));
        let fixtures = fixtures_of(bodies, pair, contact);
        let parties = bodies.parties(pair, fixtures);
        if !std::mem::replace(&mut pairs.pairs[index].is_touching, true) {
            pairs.first_fixtures[index] = fixtures;
            events.push(Event::ContactBegan(parties));
        }
        if hardest.speed > 0.0 {
            let motions = pair.map(|body| &bodies.motions[body as usize]);
            let point = contact.world_point(&contact.points[usize::from(hardest.point)], motions);
            let normal = contact.world_normal(motions);
            let contacts = pairs.contacts.of(hardest.pair).iter();
            let impulse = contacts.map(|contact| contact.loads.total_normal.get()).sum();
            events.push(Event::Impact(Impact::new(parties, point, normal, hardest.speed, impulse)));
        }
    }
}
