//! Putting islands to sleep, and waking them.
//!
//! No island is stored. Dynamic bodies that share a contact, a joint or a soft body are always awake or asleep
//! together, and waking one floods along those ties.

use super::broad_phase::Layer;
use super::{BodyKind, Dynamics, Event, Layout, LinkKind};

/// How long every body of an island must have been at rest, in seconds.
const TIME_TO_SLEEP: f32 = 0.5;
/// Energy that grows by less than this share in a second is steady.
const LEAST_GROWTH: f32 = 0.05;

impl Dynamics {
    /// Wakes the body's island, and starts the body's wait for sleep anew.
    pub(crate) fn wake(&mut self, body: u32) {
        self.bodies.motions[body as usize].rest_time = 0.0;
        self.rouse(body);
    }

    pub(crate) fn wake_all(&mut self) {
        self.bodies.slots.live().clone().iter().for_each(|body| self.wake(body));
    }

    /// Wakes the body's island if it sleeps.
    #[inline]
    pub(super) fn rouse(&mut self, body: u32) {
        if self.bodies.is_asleep(body) {
            self.flood_from(body);
        }
    }

    /// Wakes every dynamic body that has a contact or a joint with this one.
    pub(super) fn wake_neighbours(&mut self, body: u32) {
        let mut held: Vec<u32> = self.held_by(body).collect();
        held.sort_unstable();
        held.into_iter().for_each(|other| self.wake(other));
    }

    /// The dynamic bodies that share an island with this one directly.
    pub(crate) fn held_by(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let touching = self
            .pairs
            .neighbours
            .of(body)
            .iter()
            .filter(|near| self.pairs.pairs[near.tie as usize].has_contacts());
        let all = touching.chain(self.joints.neighbours.of(body)).map(|neighbour| neighbour.body);
        all.chain(self.soft_parts_with(body))
            .filter(|&other| self.bodies.motions[other as usize].is_dynamic())
    }

    /// The shell of a free node, or the nodes of a shell.
    fn soft_parts_with(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let (bodies, whole) = (&self.bodies, self.bodies.whole(body));
        let shell = (whole != body && bodies.motions[body as usize].is_dynamic()).then_some(whole);
        // In the middle of an edit, a shell may have no list yet, or one with nodes that have gone.
        let slot = bodies.tissue_of(body).filter(|_| whole == body);
        let tissue = slot.and_then(|slot| self.tissues.tissues.get(slot as usize));
        let nodes = tissue.into_iter().flat_map(|tissue| &tissue.nodes).copied();
        shell.into_iter().chain(
            nodes.filter(move |&node| bodies.slots.live().contains(node) && bodies.whole(node) == body),
        )
    }

    fn flood_from(&mut self, first: u32) {
        let mut island = std::mem::take(&mut *self.queue);
        let mut awake = std::mem::take(&mut self.bodies.awake);
        island.clear();
        island.push(first);
        awake.insert(first);
        let mut next = 0;
        while let Some(&body) = island.get(next) {
            island.extend(
                self.held_by(body)
                    .filter(|&other| self.bodies.traits[other as usize].is_enabled && awake.insert(other)),
            );
            next += 1;
        }
        self.bodies.awake = awake;

        island.sort_unstable();
        for &body in &island {
            let motion = &mut self.bodies.motions[body as usize];
            motion.rest_time = 0.0;
            self.broad_phase.place(body, Some(Layer::Awake));
            for neighbour in self.pairs.neighbours.of(body) {
                self.pairs.active.insert(neighbour.tie);
            }
            self.joints.refresh_activity(body, &self.bodies);
            if !self.bodies.is_node(body) {
                self.events.push(Event::Woke(self.bodies.entity(body)));
            }
        }
        *self.queue = island;
    }

    /// `island_of` gives the same body for all of one island of this step.
    pub(crate) fn sleep_islands(
        &mut self,
        island_of: impl Fn(u32) -> u32,
        carried: impl Iterator<Item = u32>,
    ) {
        if !self.settings.sleep {
            return;
        }
        for body in carried {
            self.bodies.motions[body as usize].rest_time = 0.0;
        }
        let (restless, mut sleepers) = (&mut *self.flagged, std::mem::take(&mut *self.queue));
        restless.clear();
        sleepers.clear();
        // Bodies that were woken after the solve belong to no island yet, and stay awake.
        for body in self.bodies.stepped.iter().filter(|&body| self.bodies.awake.contains(body)) {
            let motion = &self.bodies.motions[body as usize];
            let is_at_rest = match motion.kind {
                BodyKind::Kinematic => motion.velocity == glam::Vec2::ZERO && motion.spin == 0.0,
                _ => motion.rest_time >= TIME_TO_SLEEP,
            };
            if is_at_rest {
                sleepers.push(body);
            } else {
                restless.insert(island_of(body));
            }
        }
        sleepers.retain(|&body| !restless.contains(island_of(body)));
        for &body in &sleepers {
            if self.is_driven(body) || self.is_coasting(body) {
                self.bodies.motions[body as usize].rest_time = 0.0;
                self.flagged.insert(island_of(body));
            }
        }
        sleepers.retain(|&body| !self.flagged.contains(island_of(body)));
        sleepers.sort_unstable_by_key(|&body| (island_of(body), body));
        for island in sleepers.chunk_by(|&a, &b| island_of(a) == island_of(b)) {
            if self.is_gathering_speed(island) {
                self.flagged.insert(island_of(island[0]));
            }
        }
        sleepers.retain(|&body| !self.flagged.contains(island_of(body)));
        sleepers.sort_unstable();
        sleepers.iter().for_each(|&body| self.put_to_sleep(body));
        *self.queue = sleepers;
    }

    /// Whether the kinetic energy of these bodies grew in the latest step, as it does in each step of a fall
    /// from balance, however slow. What only trembles loses energy in every other, and sleeps then.
    fn is_gathering_speed(&self, island: &[u32]) -> bool {
        let (mut mass, mut energy, mut gain) = (0.0, 0.0, 0.0);
        for &body in island.iter().filter(|&&body| !self.bodies.is_shell(body)) {
            let motion = &self.bodies.motions[body as usize];
            let (own, now) =
                (if motion.is_dynamic() { 1.0 / motion.inverse_mass } else { 0.0 }, motion.specific_energy());
            (mass, energy) = (mass + own, energy + own * now);
            gain += own * (now - self.broad_phase.proxies[body as usize].start_energy);
        }
        gain > LEAST_GROWTH * self.dt * energy
            && 2.0 * energy > mass * self.tolerances.still_speed * self.tolerances.still_speed
    }

    /// Whether the body moves, and nothing could ever slow it. Sleep would take its momentum.
    fn is_coasting(&self, body: u32) -> bool {
        let pushes = |pair: u32| {
            self.pairs.pairs[pair as usize].layout == Layout::Skin
                || self.pairs.contacts.of(pair).iter().any(|contact| contact.loads.total_normal.get() > 0.0)
        };
        self.bodies.motions[body as usize].velocity.length() > self.tolerances.still_speed
            && self.bodies.drives[body as usize].linear_damping == 0.0
            && self.joints.neighbours.of(body).is_empty()
            && !self.bodies.is_shell(body)
            && !self.pairs.neighbours.of(body).iter().any(|near| pushes(near.tie))
    }

    /// Whether a motor or a conveyor is getting somewhere with the body, however slowly.
    fn is_driven(&self, body: u32) -> bool {
        /// Below this share of its speed, a motor has stalled.
        const STALLED: f32 = 0.1;
        let motion = &self.bodies.motions[body as usize];
        let follows = |own: f32, driven: f32| driven != 0.0 && own.abs() > STALLED * driven.abs();
        let speed = motion.velocity.length() + motion.spin.abs() * motion.outer_radius;
        let joints = self.joints.neighbours.of(body).iter();
        let mut links = joints.flat_map(|joint| &self.joints.linkages[joint.tie as usize].links);
        let pairs = self.pairs.neighbours.of(body).iter();
        let mut contacts = pairs.flat_map(|pair| self.pairs.contacts.of(pair.tie));
        contacts.any(|contact| follows(speed, contact.belt_speed))
            || links.any(|link| match link.kind {
                LinkKind::Turn | LinkKind::Gear => follows(motion.spin, link.speed),
                LinkKind::Pin => follows(speed, link.axis.length()),
                LinkKind::Slide | LinkKind::Distance | LinkKind::Pulley => follows(speed, link.speed),
            })
    }

    fn put_to_sleep(&mut self, body: u32) {
        let motion = &mut self.bodies.motions[body as usize];
        (motion.velocity, motion.spin) = (glam::Vec2::ZERO, 0.0);
        self.bodies.awake.remove(body);
        self.broad_phase.place(body, Some(Layer::Asleep));
        for neighbour in self.pairs.neighbours.of(body) {
            if !self.bodies.awake.contains(neighbour.body) {
                self.pairs.active.remove(neighbour.tie);
            }
        }
        self.joints.refresh_activity(body, &self.bodies);
        if !self.bodies.is_node(body) {
            self.events.push(Event::FellAsleep(self.bodies.entity(body)));
        }
    }
}
