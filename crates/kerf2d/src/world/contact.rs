//! Reading a contact.

use std::fmt;

use glam::Vec2;

use crate::state::{Contact, MotionState, Party, SkinContact, WorldState, fixtures_of};

/// A place where two convex parts, or a skin and anything, touch or all but touch, as the latest step left
/// it.
#[derive(Clone, Copy)]
pub struct ContactRef<'a> {
    state: &'a WorldState,
    bodies: [u32; 2],
    contact: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Parts(&'a Contact),
    Skin(&'a SkinContact),
}

impl<'a> ContactRef<'a> {
    /// None unless the pair touches.
    pub(super) fn of_pair(state: &'a WorldState, index: u32) -> impl Iterator<Item = Self> {
        let (pairs, row) = (&state.pairs, index as usize);
        let of_skin = pairs.skin_contacts.get(row).into_iter().flatten().map(Source::Skin);
        let contacts = pairs.contacts.of(index).iter().map(Source::Parts).chain(of_skin);
        let pair = &pairs.pairs[row];
        contacts.filter(|_| pair.is_touching).map(move |contact| Self { state, bodies: pair.bodies, contact })
    }

    /// The two sides.
    pub fn parties(self) -> [Party; 2] {
        let fixtures = match self.contact {
            Source::Parts(contact) => fixtures_of(&self.state.bodies, self.bodies, contact),
            Source::Skin(contact) => self.state.soft_bodies.fixtures_of(contact, &self.state.bodies),
        };
        self.state.bodies.parties(self.bodies, fixtures)
    }

    /// The unit normal in the world, from the first party to the second.
    pub fn normal(self) -> Vec2 {
        match self.contact {
            Source::Parts(contact) => contact.world_normal(self.motions()),
            Source::Skin(contact) => contact.pair_normal(),
        }
    }

    /// Its one or two points in the world.
    pub fn points(self) -> impl ExactSizeIterator<Item = Vec2> + 'a {
        let count = if let Source::Parts(contact) = self.contact { contact.points().len() } else { 1 };
        (0..count).map(move |point| match self.contact {
            Source::Parts(contact) => contact.world_point(&contact.points[point], self.motions()),
            Source::Skin(contact) => contact.point,
        })
    }

    /// The impulse on the second party, friction included, over the latest step in which it was awake.
    /// Divide by `dt` for the force.
    pub fn impulse(self) -> Vec2 {
        let [normal_impulse, friction_impulse] = match self.contact {
            Source::Parts(contact) => [&contact.loads.total_normal, &contact.loads.total_friction],
            Source::Skin(contact) => contact.totals.each_ref(),
        };
        self.normal() * normal_impulse.get() + self.normal().perp() * friction_impulse.get()
    }

    fn motions(self) -> [&'a MotionState; 2] {
        self.bodies.map(|body| &self.state.bodies.motions[body as usize])
    }
}

impl fmt::Debug for ContactRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ContactRef")
            .field("parties", &self.parties())
            .field("impulse", &self.impulse())
            .finish_non_exhaustive()
    }
}
