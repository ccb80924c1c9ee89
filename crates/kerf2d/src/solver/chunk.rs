//! The constraints of a step, in chunks that threads list and assign to partitions in parallel.
//!
//! A chunk covers a fixed range of joints or of pairs, so constraints are in the order of their sources.

use std::ops::{Index, IndexMut, Range};

use glam::Vec2;

use super::buckets::Bucket;
use super::constraint::{ConstraintKind, ConstraintRef, SolveMethod};
use super::island_builder::IslandBuilder;
use super::step::rigid_hertz;
use crate::state::{ContactLayout, JointRow, RowKind, WorldState};
use crate::store::{BLOCK, BitSet, LookAhead, Threads, prefetch_all, prefetch_row};

/// How many blocks of joints or pairs a chunk takes.
const BLOCKS: usize = 16;

/// A spring that swings less than this in a substep is soft enough to be solved once, with no relaxing.
const SOFT_CYCLES_A_SUBSTEP: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct ConstraintId {
    pub chunk: u32,
    pub place: u32,
}

pub(super) struct ConstraintSpan {
    pub chunk: usize,
    pub places: Range<usize>,
}

/// How many of the two bodies of a constraint the solver moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Movable {
    One,
    Both,
}

/// Two members that are of one island, and how many constraints that brings. They may be the same.
#[derive(Clone, Copy)]
pub(super) struct IslandEdge {
    pub members: [u32; 2],
    pub weight: u32,
}

#[derive(Default)]
pub(super) struct ConstraintChunk {
    /// In the order of their sources, until the plan sorts them into `buckets`.
    pub constraints: Vec<ConstraintRef>,
    pub buckets: Vec<Bucket>,
    pub island_edges: Vec<IslandEdge>,
    /// The members that are held by a moving kinematic body.
    pub carried: Vec<u32>,
    /// The proxy bodies of the awake soft bodies that have a skin.
    pub proxy_bodies: Vec<u32>,
    /// Whether any joint row is more than a soft spring of a soft body, and so might be solved directly.
    pub has_direct_candidates: bool,
}

/// The chunks of joints come first, then those of rigid pairs, and last the one of all skins.
#[derive(Default)]
pub(super) struct Constraints {
    /// Those past `of_pairs.end` are kept for their memory.
    chunks: Vec<ConstraintChunk>,
    /// The blocks of sources that each chunk but the last takes. Those that all sleep have no chunk.
    blocks: Vec<Range<usize>>,
    of_pairs: Range<usize>,
}

impl Constraints {
    /// `island_builder` tells which bodies are members.
    pub(super) fn list(&mut self, world: &WorldState, island_builder: &IslandBuilder, threads: Threads) {
        self.blocks.clear();
        self.of_pairs = self.cover(&world.joints.active)..self.cover(&world.pairs.active);
        let Self { chunks, blocks, of_pairs } = self;
        chunks.resize_with(chunks.len().max(of_pairs.end + 1), ConstraintChunk::default);
        threads.each(&mut chunks[..=of_pairs.end], |index, chunk| {
            chunk.clear();
            match blocks.get(index).cloned() {
                Some(blocks) if index < of_pairs.start => chunk.add_joints(blocks, world, island_builder),
                Some(blocks) => chunk.add_contacts(blocks, world, island_builder),
                None => chunk.add_skins(world, island_builder),
            }
        });
    }

    /// Plans chunks for the `active` sources. Returns how many there are by now.
    fn cover(&mut self, active: &BitSet) -> usize {
        let runs = (0..).step_by(BLOCKS).zip(active.words().chunks(BLOCKS));
        let busy = runs.filter(|(_, words)| words.iter().fold(0, |any, word| any | word) != 0);
        self.blocks.extend(busy.map(|(first, words)| first..first + words.len()));
        self.blocks.len()
    }

    pub(super) fn chunks(&self) -> &[ConstraintChunk] {
        &self.chunks[..=self.of_pairs.end]
    }

    pub(super) fn chunks_mut(&mut self) -> &mut [ConstraintChunk] {
        &mut self.chunks[..=self.of_pairs.end]
    }

    pub(super) fn of_joint(&self, source: u32) -> impl ExactSizeIterator<Item = ConstraintId> + use<> {
        let chunks = 0..self.of_pairs.start;
        let is_before = |blocks: &Range<usize>| blocks.end * BLOCK <= source as usize;
        let chunk = chunks.start + self.blocks[chunks.clone()].partition_point(is_before);
        let constraints = if chunk < chunks.end { &self.chunks[chunk].constraints[..] } else { &[] };
        let first = constraints.partition_point(|constraint| constraint.source < source);
        let count = constraints[first..].iter().take_while(|constraint| constraint.source == source).count();
        (first..first + count).map(move |place| ConstraintId { chunk: chunk as u32, place: place as u32 })
    }
}

impl Index<ConstraintId> for Constraints {
    type Output = ConstraintRef;

    #[inline]
    fn index(&self, id: ConstraintId) -> &ConstraintRef {
        &self.chunks[id.chunk as usize].constraints[id.place as usize]
    }
}

impl Index<&ConstraintSpan> for Constraints {
    type Output = [ConstraintRef];

    #[inline]
    fn index(&self, span: &ConstraintSpan) -> &[ConstraintRef] {
        &self.chunks[span.chunk].constraints[span.places.clone()]
    }
}

impl IndexMut<ConstraintId> for Constraints {
    #[inline]
    fn index_mut(&mut self, id: ConstraintId) -> &mut ConstraintRef {
        &mut self.chunks[id.chunk as usize].constraints[id.place as usize]
    }
}

impl ConstraintChunk {
    /// For a loop over a chunk of joint rows.
    #[inline]
    pub(super) fn prefetch_rows_after(&self, place: usize, world: &WorldState) {
        let later = &self.constraints[place..];
        later.get(24).inspect(|constraint| prefetch_row(&world.joints.rows, constraint.source));
        later.get(12).inspect(|row| prefetch_row(&world.joints.rows[row.source as usize].list, row.item));
    }

    fn clear(&mut self) {
        self.constraints.clear();
        self.island_edges.clear();
        self.carried.clear();
        self.proxy_bodies.clear();
        self.has_direct_candidates = false;
    }

    fn add_joints(&mut self, blocks: Range<usize>, world: &WorldState, island_builder: &IslandBuilder) {
        let soft_hertz = SOFT_CYCLES_A_SUBSTEP * world.settings.substeps as f32 / world.dt;
        let rigid_hertz = rigid_hertz(world);
        let kind = |joint_row: &JointRow| match joint_row.kind {
            RowKind::Distance if joint_row.hertz < soft_hertz && joint_row.is_plain() => {
                if joint_row.is_inner { ConstraintKind::NodeSpring } else { ConstraintKind::Spring }
            }
            RowKind::Distance if joint_row.is_inner && joint_row.hertz >= rigid_hertz => {
                ConstraintKind::StiffSpring
            }
            RowKind::Distance => ConstraintKind::Distance,
            RowKind::Turn => ConstraintKind::Turn,
            RowKind::Slide => ConstraintKind::Slide,
            RowKind::Pin if joint_row.hertz >= rigid_hertz && joint_row.max_force == f32::INFINITY => {
                ConstraintKind::Pin
            }
            RowKind::Pin => ConstraintKind::YieldingPin,
            RowKind::Gear => ConstraintKind::Gear,
            RowKind::Pulley => ConstraintKind::Pulley,
        };
        let table = &world.joints.rows[..];
        let fetch = |joint: u32| {
            prefetch_row(table, joint + 12);
            if table[joint as usize].list.spilled() {
                prefetch_all(&table[joint as usize].list);
            }
        };
        for joint in world.joints.active.within(blocks).looking_ahead(8, fetch) {
            let joint_rows = &table[joint as usize];
            let is_inner = joint_rows.list.first().is_some_and(|joint_row| joint_row.is_inner);
            if !(is_inner
                && island_builder.has(joint_rows.bodies[0])
                && island_builder.has(joint_rows.bodies[1]))
            {
                self.add_island_edge(
                    joint_rows.bodies,
                    if is_inner { 0 } else { joint_rows.list.len() },
                    world,
                    island_builder,
                );
            }
            for (item, joint_row) in joint_rows.list.iter().enumerate() {
                let may_be_direct = !joint_row.is_inner || joint_row.hertz >= rigid_hertz;
                self.has_direct_candidates |= may_be_direct;
                let method = if may_be_direct { SolveMethod::Undecided } else { SolveMethod::Iterative };
                let constraint = ConstraintRef::new(kind(joint_row), joint_rows.bodies, joint, item);
                self.constraints.push(ConstraintRef { method, ..constraint });
            }
        }
    }

    fn add_contacts(&mut self, blocks: Range<usize>, world: &WorldState, island_builder: &IslandBuilder) {
        const KINDS: [[ConstraintKind; 2]; 2] = [
            [ConstraintKind::GroundedOnePoint, ConstraintKind::GroundedTwoPoints],
            [ConstraintKind::OnePoint, ConstraintKind::TwoPoints],
        ];
        for block in blocks.looking_ahead(1, |block| world.pairs.prefetch_block(block)) {
            for (index, pair, places) in world.pairs.in_contact(block) {
                let Some(movable) = self.add_island_edge(pair.bodies, places.len(), world, island_builder)
                else {
                    continue;
                };
                let constraint = |place: usize, has_two_points: bool| {
                    let kind = KINDS[movable as usize][usize::from(has_two_points)];
                    ConstraintRef {
                        is_watched: !pair.is_touching,
                        ..ConstraintRef::new(kind, pair.bodies, index, place)
                    }
                };
                if pair.layout == ContactLayout::Several {
                    let contacts = places.zip(world.pairs.contacts.of(index));
                    self.constraints
                        .extend(contacts.map(|(place, contact)| constraint(place, contact.len == 2)));
                } else {
                    self.constraints.push(constraint(places.start, pair.layout == ContactLayout::TwoPoints));
                }
            }
        }
    }

    /// Records that `count` constraints join two bodies. Returns `None` if the solver moves neither.
    #[inline(always)]
    pub(super) fn add_island_edge(
        &mut self,
        [a, b]: [u32; 2],
        count: usize,
        world: &WorldState,
        island_builder: &IslandBuilder,
    ) -> Option<Movable> {
        let (member, holder) = match (island_builder.has(a), island_builder.has(b)) {
            (true, true) => {
                self.island_edges.push(IslandEdge { members: [a, b], weight: count as u32 });
                return Some(Movable::Both);
            }
            (true, false) => (a, &world.bodies.motions[b as usize]),
            (false, true) => (b, &world.bodies.motions[a as usize]),
            (false, false) => return None,
        };
        self.island_edges.push(IslandEdge { members: [member; 2], weight: count as u32 });
        if holder.velocity != Vec2::ZERO || holder.spin != 0.0 {
            self.carried.push(member);
        }
        Some(Movable::One)
    }
}
