//! Deals the islands into *cells*, each of which is solved by one thread while it is in cache.
//!
//! Small islands that take the same substeps are bundled into one cell. A large one is cut across space into several, and a last
//! cell, the *border*, takes the constraints between them. The cells that need each other make a
//! *group*. The plan never depends on the number of threads.

use std::ops::Range;

use super::buckets::{Buckets, Heads};
use super::chunk::{ConstraintId, Constraints};
use super::colouring::Colouring;
use super::constraint::{ConstraintRef, Kind};
use super::direct::Selection;
use super::island_builder::IslandBuilder;
use super::islands::Islands;
use super::kd_splitter::KdSplitter;
use crate::state::{SubstepNeed, WorldState};
use crate::store::{Pool, Threads};

/// A bundle is closed once it has this many bodies and constraints.
const BUNDLE_WEIGHT: usize = 2000;
/// An island is halved until its parts have no more than this. One that is cut takes no extra substeps.
const CELL_WEIGHT: usize = 3000;

pub(super) const NOWHERE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Partition {
    pub bodies: Vec<u32>,
    /// For each kind, the first edge of each chain.
    pub buckets: [Vec<ConstraintId>; Kind::ALL.len()],
    /// Indices into the selection.
    pub mechanisms: Vec<usize>,
    /// Those of its bodies that are the proxy body of a skin.
    pub proxy_bodies: Vec<u32>,
    /// The bodies of which the border has a copy: their index here, and there.
    pub shared: Vec<[u32; 2]>,
    pub is_border: bool,
    border: u32,
}

/// Where the plan puts a body. It is all `NOWHERE` for those that the solver does not move.
#[derive(Clone, Copy)]
pub(super) struct BodySlot {
    pub partition: u32,
    pub index: u32,
    pub border_index: u32,
}

const NO_SEAT: BodySlot = BodySlot { partition: NOWHERE, index: NOWHERE, border_index: NOWHERE };

/// Cells that are solved together, with one count of substeps.
pub(super) struct PartitionGroup {
    pub partitions: Range<usize>,
    pub substeps: u32,
}

#[derive(Default)]
pub(super) struct Plan {
    pub groups: Vec<PartitionGroup>,
    /// Those past `cell_count` are empty, and kept for their memory.
    pub partitions: Vec<Partition>,
    cell_count: usize,
    pub body_slots: Vec<BodySlot>,
    pub selection: Selection,
    pub colourings: Pool<Colouring>,
    splitter: KdSplitter,
    /// The bodies of the island that is being cut, and the part that each falls in.
    parts: Vec<(u32, usize)>,
    /// One for each sheet.
    buckets: Vec<Buckets>,
    heads: Pool<Heads>,
}

impl Plan {
    pub(super) fn deal(&mut self, islands: &mut Islands, world: &WorldState, threads: Threads) {
        self.clear();
        self.body_slots.resize(world.bodies.motions.len(), NO_SEAT);
        self.selection.choose(islands, world);
        self.seat_islands(&islands.island_builder, world.settings.substeps);
        for group in 0..self.groups.len() {
            if self.groups[group].partitions.len() > 1 {
                self.cut(self.groups[group].partitions.clone(), world, threads);
            }
        }
        for &proxy_body in islands.constraints.chunks().iter().flat_map(|chunk| &chunk.proxy_bodies) {
            self.partitions[self.body_slots[proxy_body as usize].partition as usize]
                .proxy_bodies
                .push(proxy_body);
        }
        self.deal_edges(&islands.constraints, threads);
        self.deal_mechanisms(&islands.constraints);
    }

    /// The edges from one of a cell's [`buckets`](Partition::buckets) on.
    #[inline]
    pub(super) fn chain(
        &self,
        first: ConstraintId,
        constraints: &Constraints,
    ) -> impl Iterator<Item = ConstraintRef> {
        let (buckets, chunk) =
            (&self.buckets[first.chunk as usize], &constraints.chunks()[first.chunk as usize]);
        buckets.from(first.place).map(|place| chunk.constraints[place])
    }

    fn clear(&mut self) {
        for partition in &mut self.partitions[..self.cell_count] {
            partition.bodies.drain(..).for_each(|body| self.body_slots[body as usize] = NO_SEAT);
            partition.buckets.iter_mut().for_each(Vec::clear);
            partition.mechanisms.clear();
            partition.proxy_bodies.clear();
            partition.shared.clear();
        }
        self.cell_count = 0;
        self.groups.clear();
    }

    /// Puts each island whole in the first cell of its group.
    fn seat_islands(&mut self, islands: &IslandBuilder, least_substeps: u32) {
        // The open bundle and its weight, for the world's own substeps and then for each greater count.
        let mut bundles = [(0, BUNDLE_WEIGHT); SubstepNeed::CHOICES];
        for &body in islands.members() {
            let root = islands.root_of(body);
            if root != body {
                self.body_slot(body, self.body_slots[root as usize].partition);
                continue;
            }
            let (weight, mut need) = (islands.weight(root), islands.need(root));
            if need.count() > least_substeps {
                need = need.bounded_by(weight);
            }
            let substeps = need.count().max(least_substeps);
            let partition = if weight > CELL_WEIGHT {
                self.open_group(weight.div_ceil(CELL_WEIGHT).next_power_of_two() + 1, least_substeps)
            } else {
                let bundle = &mut bundles[if substeps > least_substeps { need.index() } else { 0 }];
                if bundle.1 >= BUNDLE_WEIGHT {
                    *bundle = (self.open_group(1, substeps), 0);
                }
                bundle.1 += weight;
                bundle.0
            };
            self.body_slot(body, partition);
        }
    }

    /// Returns its first cell.
    fn open_group(&mut self, cell_count: usize, substeps: u32) -> u32 {
        let partitions = self.cell_count..self.cell_count + cell_count;
        self.cell_count = partitions.end;
        if self.partitions.len() < partitions.end {
            self.partitions.resize_with(partitions.end, Partition::default);
        }
        for index in partitions.clone() {
            let partition = &mut self.partitions[index];
            (partition.border, partition.is_border) =
                (partitions.end as u32 - 1, cell_count > 1 && index == partitions.end - 1);
        }
        self.groups.push(PartitionGroup { partitions: partitions.clone(), substeps });
        partitions.start as u32
    }

    #[inline]
    fn body_slot(&mut self, body: u32, partition: u32) {
        let bodies = &mut self.partitions[partition as usize].bodies;
        self.body_slots[body as usize] =
            BodySlot { partition, index: bodies.len() as u32, border_index: NOWHERE };
        bodies.push(body);
    }

    /// Shares the bodies of a large island among the cells of its group.
    fn cut(&mut self, partitions: Range<usize>, world: &WorldState, threads: Threads) {
        let (first, border) = (partitions.start, partitions.end - 1);
        // Fat boxes stand still while a pile rests, so the order of solving does too.
        // The nodes in a skin go with their proxy body, since its pressure cannot be shared.
        let place = |body: u32| match &world.broad_phase.proxies[body as usize] {
            proxy if proxy.is_listed => proxy.fat.center(),
            _ => world.broad_phase.proxies[world.bodies.whole(body) as usize].fat.center(),
        };
        self.splitter.fit(&self.partitions[first].bodies, place, border - first);
        let mut parts = std::mem::take(&mut self.parts);
        parts.extend(self.partitions[first].bodies.drain(..).map(|body| (body, 0)));
        let splitter = &self.splitter;
        threads.each(&mut parts, |_, (body, part)| *part = splitter.part_at(place(*body)));
        parts.drain(..).for_each(|(body, part)| self.body_slot(body, (first + part) as u32));
        self.parts = parts;
    }

    fn deal_edges(&mut self, constraints: &Constraints, threads: Threads) {
        let (chunks, mut all) = (constraints.chunks(), std::mem::take(&mut self.buckets));
        all.resize_with(all.len().max(chunks.len()), Buckets::default);
        threads.each(&mut all[..chunks.len()], |chunk, buckets| {
            let cell_of = |constraint: &ConstraintRef| self.cell_of(constraint.bodies.into_iter());
            buckets.link(&chunks[chunk].constraints, self.cell_count, cell_of, &mut self.heads.borrow());
        });
        for (index, (chunk, buckets)) in (0..).zip(chunks.iter().zip(&all)) {
            for chain in &buckets.buckets {
                let partition = &mut self.partitions[chain.partition as usize];
                partition.buckets[chain.kind as usize]
                    .push(ConstraintId { chunk: index, place: chain.first });
                if partition.is_border {
                    let bodies = buckets.from(chain.first).flat_map(|place| chunk.constraints[place].bodies);
                    bodies.for_each(|body| self.share(body, chain.partition));
                }
            }
        }
        self.buckets = all;
    }

    fn deal_mechanisms(&mut self, constraints: &Constraints) {
        let selection = std::mem::take(&mut self.selection);
        for mechanism in 0..selection.len() {
            let bodies =
                selection.mechanism(mechanism).iter().flat_map(|&constraint| constraints[constraint].bodies);
            let partition = self.cell_of(bodies.clone());
            self.partitions[partition as usize].mechanisms.push(mechanism);
            if self.partitions[partition as usize].is_border {
                bodies.for_each(|body| self.share(body, partition));
            }
        }
        self.selection = selection;
    }

    /// The cell that has all of `bodies`, or else their border.
    #[inline(always)]
    fn cell_of(&self, bodies: impl Iterator<Item = u32>) -> u32 {
        // `NOWHERE` is the greatest number and, with one added, the least.
        let partitions = bodies.map(|body| self.body_slots[body as usize].partition);
        let (first, end) = partitions.fold((NOWHERE, 0), |(first, end), partition| {
            (partition.min(first), partition.wrapping_add(1).max(end))
        });
        if first + 1 == end { first } else { self.partitions[first as usize].border }
    }

    /// Gives the border a copy of a body.
    fn share(&mut self, body: u32, border: u32) {
        let body_slot = &mut self.body_slots[body as usize];
        if body_slot.partition != NOWHERE && body_slot.border_index == NOWHERE {
            let copies = &mut self.partitions[border as usize].bodies;
            body_slot.border_index = copies.len() as u32;
            copies.push(body);
            self.partitions[body_slot.partition as usize]
                .shared
                .push([body_slot.index, body_slot.border_index]);
        }
    }
}
