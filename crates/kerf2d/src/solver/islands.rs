//! Lists the constraints of the step, and finds the islands that they tie the awake bodies into.

use std::ops::Range;

use super::edge::{Edge, Kind};
use crate::dynamics::{Dynamics, Layout, Link, LinkKind};

const NONE: u32 = u32::MAX;

/// A spring that swings less than this in a substep is soft enough to be solved once, with no relaxing.
const SOFT_CYCLES_A_SUBSTEP: f32 = 0.1;

#[derive(Default)]
pub(super) struct Islands {
    /// The awake dynamic bodies, ascending.
    pub members: Vec<u32>,
    /// One for each member.
    pub inverse_masses: Vec<f32>,
    pub kinematic: Vec<u32>,
    /// Those held by a moving kinematic body, which must not sleep.
    pub carried: Vec<u32>,
    pub edges: Vec<Edge>,
    /// The shells of the awake soft bodies that have a skin.
    pub shells: Vec<u32>,
    /// The edges of joints, and those of rigid pairs. Each run ascends by source.
    pub links: Range<usize>,
    pub contacts: Range<usize>,
    /// Whether any link is more than a soft spring.
    pub has_firm_links: bool,
    /// A union-find forest whose roots are each island's lowest body. `NONE` for all but members.
    parents: Vec<u32>,
    /// At a root, the number of bodies and constraints in the island.
    weights: Vec<u32>,
}

impl Islands {
    pub(super) fn find(&mut self, world: &Dynamics) {
        self.list_members(world);
        self.edges.clear();
        self.carried.clear();
        self.add_joints(world);
        self.links = 0..self.edges.len();
        self.has_firm_links = self.edges.iter().any(|edge| edge.kind != Kind::Spring);
        self.add_contacts(world);
        self.contacts = self.links.end..self.edges.len();
        self.add_skins(world);
        // A parent is always lower than its child, so one ascending pass leaves every tree flat.
        for &body in &self.members {
            let root = self.parents[self.parents[body as usize] as usize];
            if root != body {
                self.parents[body as usize] = root;
                self.weights[root as usize] += self.weights[body as usize];
            }
        }
    }

    /// The lowest body of a member's island.
    #[inline]
    pub(super) fn root_of(&self, body: u32) -> Option<u32> {
        self.parents.get(body as usize).copied().filter(|&root| root != NONE)
    }

    /// The edges of one joint among the `links`, or of one pair among the `contacts`.
    pub(super) fn edges_of(&self, among: Range<usize>, source: u32) -> Range<usize> {
        let first = among.start + self.edges[among.clone()].partition_point(|edge| edge.source < source);
        first..first + self.edges[first..among.end].iter().take_while(|edge| edge.source == source).count()
    }

    pub(super) fn weight(&self, root: u32) -> usize {
        self.weights[root as usize] as usize
    }

    fn list_members(&mut self, world: &Dynamics) {
        self.members.drain(..).for_each(|body| self.parents[body as usize] = NONE);
        self.inverse_masses.clear();
        self.kinematic.clear();
        self.parents.resize(world.bodies.motions.len(), NONE);
        self.weights.resize(world.bodies.motions.len(), 0);
        for body in world.bodies.awake.iter() {
            let motion = &world.bodies.motions[body as usize];
            if motion.is_dynamic() {
                self.inverse_masses.push(motion.inverse_mass);
                (self.parents[body as usize], self.weights[body as usize]) = (body, 1);
                self.members.push(body);
            } else {
                self.kinematic.push(body);
            }
        }
    }

    fn add_joints(&mut self, world: &Dynamics) {
        let soft_hertz = SOFT_CYCLES_A_SUBSTEP * world.settings.substeps as f32 / world.dt;
        let kind = |link: &Link| match link.kind {
            LinkKind::Distance if link.hertz > 0.0 && link.hertz < soft_hertz => Kind::Spring,
            LinkKind::Distance => Kind::Distance,
            LinkKind::Turn => Kind::Turn,
            LinkKind::Slide => Kind::Slide,
            LinkKind::Pin => Kind::Pin,
        };
        for joint in world.joints.active.iter() {
            let linkage = &world.joints.linkages[joint as usize];
            self.tie(linkage.bodies, linkage.links.len(), world);
            let links = linkage.links.iter().enumerate();
            self.edges.extend(links.map(|(item, link)| Edge::new(kind(link), linkage.bodies, joint, item)));
        }
    }

    fn add_contacts(&mut self, world: &Dynamics) {
        const KINDS: [[Kind; 2]; 2] =
            [[Kind::GroundedOnePoint, Kind::GroundedTwoPoints], [Kind::OnePoint, Kind::TwoPoints]];
        for index in world.pairs.in_contact() {
            let pair = &world.pairs.pairs[index as usize];
            let edge = |kind, item| Edge {
                is_watched: !pair.is_touching,
                ..Edge::new(kind, pair.bodies, index, item)
            };
            match pair.layout {
                Layout::Empty | Layout::Skin => {}
                Layout::OnePoint | Layout::TwoPoints => {
                    if let Some(are_both) = self.tie(pair.bodies, 1, world) {
                        self.edges.push(edge(
                            KINDS[usize::from(are_both)][usize::from(pair.layout == Layout::TwoPoints)],
                            0,
                        ));
                    }
                }
                Layout::Several => {
                    let contacts = &world.pairs.contacts[index as usize];
                    if let Some(are_both) = self.tie(pair.bodies, contacts.len(), world) {
                        let kinds = KINDS[usize::from(are_both)];
                        self.edges.extend(
                            contacts
                                .iter()
                                .enumerate()
                                .map(|(item, contact)| edge(kinds[usize::from(contact.len == 2)], item)),
                        );
                    }
                }
            }
        }
    }

    /// Joins the islands of two bodies by `count` constraints. Returns whether both are members, or
    /// nothing if neither is.
    #[inline(always)]
    pub(super) fn tie(&mut self, [a, b]: [u32; 2], count: usize, world: &Dynamics) -> Option<bool> {
        let (parent_a, parent_b) = (self.parents[a as usize], self.parents[b as usize]);
        let (member, other) = if parent_b == NONE { (a, b) } else { (b, a) };
        self.weights[member as usize] += count as u32;
        if parent_a != NONE && parent_b != NONE {
            if parent_a != parent_b {
                let (root_a, root_b) = (self.climb(a), self.climb(b));
                let root = root_a.min(root_b);
                [root_a, root_b, a, b].into_iter().for_each(|body| self.parents[body as usize] = root);
            }
            return Some(true);
        } else if parent_a == parent_b {
            return None;
        }
        let holder = &world.bodies.motions[other as usize];
        if holder.velocity != glam::Vec2::ZERO || holder.spin != 0.0 {
            self.carried.push(member);
        }
        Some(false)
    }

    #[inline]
    fn climb(&mut self, mut body: u32) -> u32 {
        loop {
            let parent = self.parents[body as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
    }
}
