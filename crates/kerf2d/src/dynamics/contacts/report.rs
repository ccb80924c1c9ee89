//! Turns what the solver saw of contacts into events.

use crate::dynamics::{Contact, Dynamics, Event, Impact, Party};
use crate::matter::FixtureId;

/// A contact that touched in this step, and either is new or struck hard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub pair: u32,
    /// In the table of contacts.
    pub place: u32,
    pub point: u8,
    /// Zero unless it was an impact.
    pub speed: f32,
}

impl Dynamics {
    pub(crate) fn report_contacts(&mut self, sightings: &mut [Sighting]) {
        sightings.sort_unstable_by_key(|sighting| (sighting.pair, sighting.place, sighting.point));
        for of_pair in sightings.chunk_by(|a, b| a.pair == b.pair) {
            let hardest = of_pair
                .iter()
                .fold(of_pair[0], |best, &next| if next.speed > best.speed { next } else { best });
            let index = hardest.pair as usize;
            let (bodies, contact) =
                (self.pairs.pairs[index].bodies, self.pairs.contacts.at(hardest.pair, hardest.place));
            let fixtures = self.fixtures_of(bodies, contact);
            let parties = self.parties(bodies, fixtures);
            if !std::mem::replace(&mut self.pairs.pairs[index].is_touching, true) {
                self.pairs.first_fixtures[index] = fixtures;
                self.events.push(Event::ContactBegan(parties));
            }
            if hardest.speed > 0.0 {
                let motions = bodies.map(|body| &self.bodies.motions[body as usize]);
                let point = contact.world_point(&contact.points[usize::from(hardest.point)], motions);
                let normal = contact.world_normal(motions);
                let contacts = self.pairs.contacts.of(hardest.pair).iter();
                let impulse = contacts.map(|contact| contact.loads.total_normal.get()).sum();
                self.events.push(Event::Impact(Impact::new(parties, point, normal, hardest.speed, impulse)));
            }
        }
    }

    pub(super) fn end_contact(&mut self, index: u32) {
        if let Some(parties) = self.touching_parties(index) {
            self.pairs.pairs[index as usize].is_touching = false;
            self.events.push(Event::ContactEnded(parties));
        }
    }

    /// What a pair's contact began with, if it has begun.
    pub(crate) fn touching_parties(&self, index: u32) -> Option<[Party; 2]> {
        let pair = &self.pairs.pairs[index as usize];
        pair.is_touching.then(|| self.parties(pair.bodies, self.pairs.first_fixtures[index as usize]))
    }

    pub(crate) fn fixtures_of(&self, bodies: [u32; 2], contact: &Contact) -> [FixtureId; 2] {
        [0, 1].map(|side| {
            let solid = &self.bodies.solids[bodies[side] as usize];
            solid.fixture_of(solid.part(contact.parts[side])).id
        })
    }

    pub(crate) fn parties(&self, bodies: [u32; 2], fixtures: [FixtureId; 2]) -> [Party; 2] {
        [self.bodies.party(bodies[0], fixtures[0]), self.bodies.party(bodies[1], fixtures[1])]
    }
}
