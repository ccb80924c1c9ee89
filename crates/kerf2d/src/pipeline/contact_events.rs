//! Turns the solver's reports of contacts into events.

use crate::state::{Bodies, Event, Events, Impact, Pairs, fixtures_of};
use crate::store::{prefetch, prefetch_row, prefetch_start_of_row};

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
    let (mut far, mut near) = (reports.iter().skip(10), reports.iter().skip(4));
    for of_pair in reports.chunk_by(|a, b| a.pair == b.pair) {
        for later in far.by_ref().take(of_pair.len()) {
            prefetch_row(&pairs.pairs, later.pair);
            prefetch_start_of_row(&pairs.first_fixtures, later.pair);
            prefetch(pairs.contacts.at(later.pair, later.place));
        }
        for body in
            near.by_ref().take(of_pair.len()).flat_map(|later| pairs.pairs[later.pair as usize].bodies)
        {
            bodies.solids[body as usize].prefetch();
            prefetch_row(&bodies.configs, body);
        }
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
