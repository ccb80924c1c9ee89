//! Assigns the islands to partitions, each of which is solved by one thread while it is in cache.
//!
//! Small islands that take the same substeps are bundled into one partition. A large one is split across
//! space into several, and a last partition, the *border*, takes the constraints between them. The partitions
//! that depend on each other make a *group*. The plan never depends on the number of threads.

use std::ops::Range;

use super::body_slot::{BodySlot, NO_INDEX, NO_SLOT};
use super::buckets::{BucketHeads, Buckets};
use super::chunk::{ConstraintId, Constraints};
use super::colouring::Colouring;
use super::constraint::{ConstraintKind, ConstraintRef};
use super::direct::MechanismSelection;
use super::island_builder::IslandBuilder;
use super::islands::Islands;
use super::kd_splitter::KdSplitter;
use crate::state::{SubstepNeed, WorldState};
use crate::store::{Pool, Threads};

/// A bundle is closed once it has this many bodies and constraints.
const BUNDLE_WEIGHT: usize = 2000;
/// An island is halved until its parts have no more than this. One that is cut takes no extra substeps.
const PARTITION_WEIGHT: usize = 3000;

#[derive(Default)]
pub(super) struct Partition {
    pub bodies: Vec<u32>,
    /// For each kind, the first constraint of each bucket.
    pub buckets: [Vec<ConstraintId>; ConstraintKind::ALL.len()],
    /// Indices into the selection.
    pub mechanisms: Vec<usize>,
    /// Those of its bodies that are the proxy body of a skin.
    pub proxy_bodies: Vec<u32>,
    /// The bodies of which the border has a copy: their index here, and there.
    pub shared: Vec<[u32; 2]>,
    pub is_border: bool,
    border: u32,
}

/// A partition that is being filled with small islands.
#[derive(Clone, Copy)]
struct Bundle {
    partition: u32,
    weight: usize,
}

/// Partitions that are solved together, with one count of substeps.
pub(super) struct PartitionGroup {
    pub partitions: Range<usize>,
    pub substeps: u32,
}

#[derive(Default)]
pub(super) struct PartitionPlan {
    pub groups: Vec<PartitionGroup>,
    /// Those past `partition_count` are empty, and kept for their memory.
    pub partitions: Vec<Partition>,
    partition_count: usize,
    pub body_slots: Vec<BodySlot>,
    pub selection: MechanismSelection,
    pub colourings: Pool<Colouring>,
    splitter: KdSplitter,
    /// The bodies of the island that is being cut, and the part that each falls in.
    parts: Vec<(u32, usize)>,
    /// One for each chunk.
    buckets: Vec<Buckets>,
    heads: Pool<BucketHeads>,
}

impl PartitionPlan {
    pub(super) fn build(&mut self, islands: &mut Islands, world: &WorldState, threads: Threads) {
        self.clear();
        self.body_slots.resize(world.bodies.motions.len(), NO_SLOT);
        self.selection.choose(islands, world);
        self.assign_islands(&islands.island_builder, world.settings.substeps);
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
        self.assign_constraints(&islands.constraints, threads);
        self.assign_mechanisms(&islands.constraints);
    }

    /// The constraints from one of a partition's [`buckets`](Partition::buckets) on.
    #[inline]
    pub(super) fn bucket(
        &self,
        first: ConstraintId,
        constraints: &Constraints,
    ) -> impl Iterator<Item = ConstraintRef> {
        let (buckets, chunk) =
            (&self.buckets[first.chunk as usize], &constraints.chunks()[first.chunk as usize]);
        buckets.places_from(first.place).map(|place| chunk.constraints[place])
    }

    fn clear(&mut self) {
        for partition in &mut self.partitions[..self.partition_count] {
            partition.bodies.drain(..).for_each(|body| self.body_slots[body as usize] = NO_SLOT);
            partition.buckets.iter_mut().for_each(Vec::clear);
            partition.mechanisms.clear();
            partition.proxy_bodies.clear();
            partition.shared.clear();
        }
        self.partition_count = 0;
        self.groups.clear();
    }

    /// Puts each island whole in the first partition of its group.
    fn assign_islands(&mut self, islands: &IslandBuilder, least_substeps: u32) {
        // The open bundle and its weight, for the world's own substeps and then for each greater count.
        let mut bundles = [Bundle { partition: 0, weight: BUNDLE_WEIGHT }; SubstepNeed::CHOICES];
        for &body in islands.members() {
            let root = islands.root_of(body);
            if root != body {
                self.assign_body(body, self.body_slots[root as usize].partition);
                continue;
            }
            let (weight, mut need) = (islands.weight(root), islands.need(root));
            if need.count() > least_substeps {
                need = need.bounded_by(weight);
            }
            let substeps = need.count().max(least_substeps);
            let partition = if weight > PARTITION_WEIGHT {
                self.open_group(weight.div_ceil(PARTITION_WEIGHT).next_power_of_two() + 1, least_substeps)
            } else {
                let bundle = &mut bundles[if substeps > least_substeps { need.index() } else { 0 }];
                if bundle.weight >= BUNDLE_WEIGHT {
                    *bundle = Bundle { partition: self.open_group(1, substeps), weight: 0 };
                }
                bundle.weight += weight;
                bundle.partition
            };
            self.assign_body(body, partition);
        }
    }

    /// Returns its first partition.
    fn open_group(&mut self, partition_count: usize, substeps: u32) -> u32 {
        let partitions = self.partition_count..self.partition_count + partition_count;
        self.partition_count = partitions.end;
        if self.partitions.len() < partitions.end {
            self.partitions.resize_with(partitions.end, Partition::default);
        }
        for index in partitions.clone() {
            let partition = &mut self.partitions[index];
            (partition.border, partition.is_border) =
                (partitions.end as u32 - 1, partition_count > 1 && index == partitions.end - 1);
        }
        self.groups.push(PartitionGroup { partitions: partitions.clone(), substeps });
        partitions.start as u32
    }

    #[inline]
    fn assign_body(&mut self, body: u32, partition: u32) {
        let bodies = &mut self.partitions[partition as usize].bodies;
        self.body_slots[body as usize] =
            BodySlot { partition, index: bodies.len() as u32, border_index: NO_INDEX };
        bodies.push(body);
    }

    /// Shares the bodies of a large island among the partitions of its group.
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
        parts.drain(..).for_each(|(body, part)| self.assign_body(body, (first + part) as u32));
        self.parts = parts;
    }

    fn assign_constraints(&mut self, constraints: &Constraints, threads: Threads) {
        let (chunks, mut all) = (constraints.chunks(), std::mem::take(&mut self.buckets));
        all.resize_with(all.len().max(chunks.len()), Buckets::default);
        threads.each(&mut all[..chunks.len()], |chunk, buckets| {
            let partition_of = |constraint: &ConstraintRef| self.partition_of(constraint.bodies.into_iter());
            buckets.sort(
                &chunks[chunk].constraints,
                self.partition_count,
                partition_of,
                &mut self.heads.borrow(),
            );
        });
        for (index, (chunk, buckets)) in (0..).zip(chunks.iter().zip(&all)) {
            for bucket in &buckets.buckets {
                let partition = &mut self.partitions[bucket.partition as usize];
                partition.buckets[bucket.kind as usize]
                    .push(ConstraintId { chunk: index, place: bucket.first });
                if partition.is_border {
                    let bodies =
                        buckets.places_from(bucket.first).flat_map(|place| chunk.constraints[place].bodies);
                    bodies.for_each(|body| self.share(body, bucket.partition));
                }
            }
        }
        self.buckets = all;
    }

    fn assign_mechanisms(&mut self, constraints: &Constraints) {
        let selection = std::mem::take(&mut self.selection);
        for mechanism in 0..selection.len() {
            let bodies =
                selection.mechanism(mechanism).iter().flat_map(|&constraint| constraints[constraint].bodies);
            let partition = self.partition_of(bodies.clone());
            self.partitions[partition as usize].mechanisms.push(mechanism);
            if self.partitions[partition as usize].is_border {
                bodies.for_each(|body| self.share(body, partition));
            }
        }
        self.selection = selection;
    }

    /// The partition that has all of `bodies`, or else their border.
    #[inline(always)]
    fn partition_of(&self, bodies: impl Iterator<Item = u32>) -> u32 {
        // `NO_INDEX` is the greatest number and, with one added, the least.
        let partitions = bodies.map(|body| self.body_slots[body as usize].partition);
        let (first, end) = partitions.fold((NO_INDEX, 0), |(first, end), partition| {
            (partition.min(first), partition.wrapping_add(1).max(end))
        });
        if first + 1 == end { first } else { self.partitions[first as usize].border }
    }

    /// Gives the border a copy of a body.
    fn share(&mut self, body: u32, border: u32) {
        let body_slot = &mut self.body_slots[body as usize];
        if body_slot.partition != NO_INDEX && body_slot.border_index == NO_INDEX {
            let copies = &mut self.partitions[border as usize].bodies;
            body_slot.border_index = copies.len() as u32;
            copies.push(body);
            self.partitions[body_slot.partition as usize]
                .shared
                .push([body_slot.index, body_slot.border_index]);
        }
    }
}
