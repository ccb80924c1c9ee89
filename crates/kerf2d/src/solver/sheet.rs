//! The edges of a step, in *sheets* that threads list and deal side by side.
//!
//! A sheet takes a fixed range of joints or of pairs, so the order of edges is that of their sources.

use std::ops::{Index, IndexMut, Range};

use glam::Vec2;

use super::edge::{Edge, Kind, Method};
use super::forest::Forest;
use super::step::rigid_hertz;
use crate::state::{Layout, Link, LinkKind, WorldState};
use crate::store::{BLOCK, BitSet, Threads};

/// How many blocks of joints or pairs a sheet takes.
const BLOCKS: usize = 16;

/// A spring that swings less than this in a substep is soft enough to be solved once, with no relaxing.
const SOFT_CYCLES_A_SUBSTEP: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct EdgeId {
    pub sheet: u32,
    pub place: u32,
}

/// Two members that are of one island, and how many constraints that brings. They may be the same.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub members: [u32; 2],
    pub weight: u32,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub edges: Vec<Edge>,
    pub ties: Vec<Tie>,
    /// The members that are held by a moving kinematic body.
    pub carried: Vec<u32>,
    /// The shells of the awake soft bodies that have a skin.
    pub shells: Vec<u32>,
    /// Whether any link is more than a spring of a soft body.
    pub has_firm_links: bool,
}

/// The sheets of joints come first, then those of rigid pairs, and last the one of all skins.
#[derive(Default)]
pub(super) struct Edges {
    /// Those past `of_pairs.end` are kept for their memory.
    sheets: Vec<Sheet>,
    /// The blocks of sources that each sheet but the last takes. Those that all sleep have no sheet.
    blocks: Vec<Range<usize>>,
    of_pairs: Range<usize>,
}

impl Edges {
    /// `forest` tells which bodies are members.
    pub(super) fn list(&mut self, world: &WorldState, forest: &Forest, threads: Threads) {
        self.blocks.clear();
        self.of_pairs = self.cover(&world.joints.active)..self.cover(&world.pairs.active);
        let Self { sheets, blocks, of_pairs } = self;
        sheets.resize_with(sheets.len().max(of_pairs.end + 1), Sheet::default);
        threads.each(&mut sheets[..=of_pairs.end], |index, sheet| {
            sheet.clear();
            match blocks.get(index).cloned() {
                Some(blocks) if index < of_pairs.start => sheet.add_joints(blocks, world, forest),
                Some(blocks) => sheet.add_contacts(blocks, world, forest),
                None => sheet.add_skins(world, forest),
            }
        });
    }

    /// Plans sheets for the `active` sources. Returns how many there are by now.
    fn cover(&mut self, active: &BitSet) -> usize {
        let runs = (0..).step_by(BLOCKS).zip(active.words().chunks(BLOCKS));
        let busy = runs.filter(|(_, words)| words.iter().fold(0, |any, word| any | word) != 0);
        self.blocks.extend(busy.map(|(first, words)| first..first + words.len()));
        self.blocks.len()
    }

    pub(super) fn sheets(&self) -> &[Sheet] {
        &self.sheets[..=self.of_pairs.end]
    }

    pub(super) fn of_joint(&self, source: u32) -> impl ExactSizeIterator<Item = EdgeId> + use<> {
        let sheets = 0..self.of_pairs.start;
        let is_before = |blocks: &Range<usize>| blocks.end * BLOCK <= source as usize;
        let sheet = sheets.start + self.blocks[sheets.clone()].partition_point(is_before);
        let edges = if sheet < sheets.end { &self.sheets[sheet].edges[..] } else { &[] };
        let first = edges.partition_point(|edge| edge.source < source);
        let count = edges[first..].iter().take_while(|edge| edge.source == source).count();
        (first..first + count).map(move |place| EdgeId { sheet: sheet as u32, place: place as u32 })
    }
}

impl Index<EdgeId> for Edges {
    type Output = Edge;

    #[inline]
    fn index(&self, id: EdgeId) -> &Edge {
        &self.sheets[id.sheet as usize].edges[id.place as usize]
    }
}

impl IndexMut<EdgeId> for Edges {
    #[inline]
    fn index_mut(&mut self, id: EdgeId) -> &mut Edge {
        &mut self.sheets[id.sheet as usize].edges[id.place as usize]
    }
}

impl Sheet {
    fn clear(&mut self) {
        self.edges.clear();
        self.ties.clear();
        self.carried.clear();
        self.shells.clear();
        self.has_firm_links = false;
    }

    fn add_joints(&mut self, blocks: Range<usize>, world: &WorldState, forest: &Forest) {
        let soft_hertz = SOFT_CYCLES_A_SUBSTEP * world.settings.substeps as f32 / world.dt;
        let rigid_hertz = rigid_hertz(world);
        let kind = |link: &Link| match link.kind {
            LinkKind::Distance if link.hertz < soft_hertz && link.is_plain() => {
                if link.is_inner {
                    Kind::NodeSpring
                } else {
                    Kind::Spring
                }
            }
            LinkKind::Distance if link.is_inner && link.hertz >= rigid_hertz => Kind::StiffSpring,
            LinkKind::Distance => Kind::Distance,
            LinkKind::Turn => Kind::Turn,
            LinkKind::Slide => Kind::Slide,
            LinkKind::Pin => Kind::Pin,
            LinkKind::Gear => Kind::Gear,
            LinkKind::Pulley => Kind::Pulley,
        };
        for joint in world.joints.active.within(blocks) {
            let linkage = &world.joints.linkages[joint as usize];
            let is_inner = linkage.links.first().is_some_and(|link| link.is_inner);
            if !(is_inner && forest.has(linkage.bodies[0]) && forest.has(linkage.bodies[1])) {
                self.tie(linkage.bodies, if is_inner { 0 } else { linkage.links.len() }, world, forest);
            }
            self.edges.extend(linkage.links.iter().enumerate().map(|(item, link)| {
                let is_firm = !link.is_inner || link.hertz >= rigid_hertz;
                self.has_firm_links |= is_firm;
                let method = if is_firm { Method::Undecided } else { Method::Iterative };
                Edge { method, ..Edge::new(kind(link), linkage.bodies, joint, item) }
            }));
        }
    }

    fn add_contacts(&mut self, blocks: Range<usize>, world: &WorldState, forest: &Forest) {
        const KINDS: [[Kind; 2]; 2] =
            [[Kind::GroundedOnePoint, Kind::GroundedTwoPoints], [Kind::OnePoint, Kind::TwoPoints]];
        for index in blocks.flat_map(|block| world.pairs.in_contact(block)) {
            let (pair, places) = (&world.pairs.pairs[index as usize], world.pairs.contacts.places(index));
            if pair.layout == Layout::Skin {
                continue;
            }
            let Some(are_both) = self.tie(pair.bodies, places.len(), world, forest) else { continue };
            let edge = |place: usize, has_two_points: bool| {
                let kind = KINDS[usize::from(are_both)][usize::from(has_two_points)];
                Edge { is_watched: !pair.is_touching, ..Edge::new(kind, pair.bodies, index, place) }
            };
            if pair.layout == Layout::Several {
                let contacts = places.zip(world.pairs.contacts.of(index));
                self.edges.extend(contacts.map(|(place, contact)| edge(place, contact.len == 2)));
            } else {
                self.edges.push(edge(places.start, pair.layout == Layout::TwoPoints));
            }
        }
    }

    /// Notes that `count` constraints join two bodies. Returns whether both are members, or nothing if
    /// neither is.
    #[inline(always)]
    pub(super) fn tie(
        &mut self,
        [a, b]: [u32; 2],
        count: usize,
        world: &WorldState,
        forest: &Forest,
    ) -> Option<bool> {
        let (member, holder) = match (forest.has(a), forest.has(b)) {
            (true, true) => {
                self.ties.push(Tie { members: [a, b], weight: count as u32 });
                return Some(true);
            }
            (true, false) => (a, &world.bodies.motions[b as usize]),
            (false, true) => (b, &world.bodies.motions[a as usize]),
            (false, false) => return None,
        };
        self.ties.push(Tie { members: [member; 2], weight: count as u32 });
        if holder.velocity != Vec2::ZERO || holder.spin != 0.0 {
            self.carried.push(member);
        }
        Some(false)
    }
}
