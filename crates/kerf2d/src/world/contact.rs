//! Reading a contact.

use std::fmt;

use glam::Vec2;

use crate::dynamics::{Contact, Dynamics, Motion, Party};

/// A place where two convex parts touch or all but touch, as the latest step left it.
#[derive(Clone, Copy)]
pub struct ContactRef<'a> {
    dynamics: &'a Dynamics,
    bodies: [u32; 2],
    contact: &'a Contact,
}

impl<'a> ContactRef<'a> {
    /// None unless the pair touches.
    pub(super) fn of_pair(dynamics: &'a Dynamics, index: u32) -> impl Iterator<Item = Self> {
        let pair = &dynamics.pairs.pairs[index as usize];
        let contacts = dynamics.pairs.contacts[index as usize].iter().filter(|_| pair.is_touching);
        contacts.map(move |contact| Self { dynamics, bodies: pair.bodies, contact })
    }

    /// The two sides.
    pub fn parties(self) -> [Party; 2] {
        self.dynamics.parties(self.bodies, self.dynamics.fixtures_of(self.bodies, self.contact))
    }

    /// The unit normal in the world, from the first party to the second.
    pub fn normal(self) -> Vec2 {
        self.contact.world_normal(self.motions())
    }

    /// Its one or two points in the world.
    pub fn points(self) -> impl ExactSizeIterator<Item = Vec2> + 'a {
        self.contact.points().iter().map(move |point| self.contact.world_point(point, self.motions()))
    }

    /// The impulse on the second party, friction included, over the latest step in which it was awake.
    /// Divide by `dt` for the force.
    pub fn impulse(self) -> Vec2 {
        let (normal, impulses) = (self.normal(), &self.contact.impulses);
        normal * impulses.total_normal.get() + normal.perp() * impulses.total_friction.get()
    }

    fn motions(self) -> [&'a Motion; 2] {
        self.bodies.map(|body| &self.dynamics.bodies.motions[body as usize])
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
