//! Assigns the islands to partitions, each of which is solved by one thread while it is in cache.
//!
//! Small islands that take the same substeps are bundled into one partition. A large one is split across
//! space into several, and a last partition, the *border*, takes the constraints between them. The partitions
//! that depend on each other make a *group*. The plan never depends on the number of threads.

use std::ops::Range;

use super::body_slot::{BodySlot, FIXED, NO_INDEX, NO_SLOT};
use super::buckets::BucketSorter;
use super::chunk::{ConstraintSpan, Constraints};
use super::colouring::Colouring;
use super::constraint::{ConstraintKind, ConstraintRef, SolveMethod};
use super::direct::MechanismSelection;
use super::island_builder::IslandBuilder;
use super::islands::Islands;
use super::kd_splitter::KdSplitter;
use crate::state::{SubstepNeed, WorldState};
use crate::store::{Pool, Threads, prefetch_start_of_row};

/// A bundle is closed once it has this many bodies and constraints.
const BUNDLE_WEIGHT: usize = 2000;
/// An island is halved until its parts have no more than this. One that is cut takes no extra substeps.
const PARTITION_WEIGHT: usize = 3000;

#[derive(Default)]
pub(super) struct Partition {
    pub bodies: Vec<u32>,
    /// For each kind.
    pub buckets: [Vec<ConstraintSpan>; ConstraintKind::ALL.len()],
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
    /// For each body, the index of its copy in the border, or `NO_INDEX`.
    pub border_indices: Vec<u32>,
    pub selection: MechanismSelection,
    pub colourings: Pool<Colouring>,
    splitter: KdSplitter,
    /// The bodies of the island that is being cut, and the part that each falls in.
    uncut: Vec<u32>,
    parts: Vec<u32>,
    sorters: Pool<BucketSorter>,
}

impl PartitionPlan {
    pub(super) fn build(&mut self, islands: &mut Islands, world: &WorldState, threads: Threads) {
        self.clear();
        self.body_slots.resize(world.bodies.motions.len(), NO_SLOT);
        self.border_indices.resize(world.bodies.motions.len(), NO_INDEX);
        self.selection.choose(islands, world, threads);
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
        self.assign_constraints(&mut islands.constraints, threads);
        self.assign_mechanisms();
    }

    fn clear(&mut self) {
        for partition in &mut self.partitions[..self.partition_count] {
            let bodies = partition.bodies.drain(..);
            match partition.is_border {
                true => bodies.for_each(|body| self.border_indices[body as usize] = NO_INDEX),
                false => bodies.for_each(|body| self.body_slots[body as usize] = NO_SLOT),
            }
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
        self.body_slots[body as usize] = BodySlot { partition, index: bodies.len() as u32 };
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
        let (mut bodies, mut parts) = (std::mem::take(&mut self.uncut), std::mem::take(&mut self.parts));
        bodies.append(&mut self.partitions[first].bodies);
        self.splitter.fit(&bodies, place, border - first);
        parts.resize(bodies.len(), 0);
        threads.each(&mut parts, |index, part| {
            bodies
                .get(index + 24)
                .inspect(|&&later| prefetch_start_of_row(&world.broad_phase.proxies, later));
            *part = self.splitter.part_at(place(bodies[index])) as u32;
        });
        bodies.drain(..).zip(&parts).for_each(|(body, part)| self.assign_body(body, first as u32 + part));
        (self.uncut, self.parts) = (bodies, parts);
    }

    fn assign_constraints(&mut self, constraints: &mut Constraints, threads: Threads) {
        let (chunks, body_slots) = (constraints.chunks_mut(), &self.body_slots[..]);
        let partitions = &self.partitions[..];
        let assign = move |constraint: &mut ConstraintRef| match constraint.kind.is_triple() {
            true => assign::<3>(constraint, body_slots, partitions),
            false => assign::<2>(constraint, body_slots, partitions),
        };
        threads.each(chunks, |_, chunk| {
            if chunk.has_direct_candidates && self.selection.len() > 0 {
                chunk.constraints.retain(|constraint| constraint.method != SolveMethod::Direct);
            }
            self.sorters.borrow().sort(
                &mut chunk.constraints,
                &mut chunk.buckets,
                self.partition_count,
                assign,
            );
        });
        for (index, chunk) in chunks.iter_mut().enumerate() {
            for bucket in &chunk.buckets {
                let (partition, places) =
                    (&mut self.partitions[bucket.partition as usize], bucket.places.clone());
                partition.buckets[bucket.kind as usize]
                    .push(ConstraintSpan { chunk: index, places: places.clone() });
                if partition.is_border {
                    for constraint in &mut chunk.constraints[places] {
                        *constraint = constraint.localised(|body| self.share(body, bucket.partition));
                    }
                }
            }
        }
    }

    fn assign_mechanisms(&mut self) {
        let selection = std::mem::take(&mut self.selection);
        for mechanism in 0..selection.len() {
            let bodies = selection.mechanism(mechanism).iter().flat_map(ConstraintRef::bodies).copied();
            let partition = common_partition(bodies.clone().map(|body| self.body_slots[body as usize]))
                .unwrap_or_else(|one| {
                    let border = self.partitions[one as usize].border;
                    bodies.for_each(|body| _ = self.share(body, border));
                    border
                });
            self.partitions[partition as usize].mechanisms.push(mechanism);
        }
        self.selection = selection;
    }

    /// Gives the border a copy of a body that the solver moves. Returns its index there.
    fn share(&mut self, body: u32, border: u32) -> u32 {
        let (BodySlot { partition, index }, border_index) =
            (self.body_slots[body as usize], &mut self.border_indices[body as usize]);
        if partition != NO_INDEX && *border_index == NO_INDEX {
            let copies = &mut self.partitions[border as usize].bodies;
            *border_index = copies.len() as u32;
            copies.push(body);
            self.partitions[partition as usize].shared.push([index, *border_index]);
        }
        *border_index
    }
}

/// Returns the partition of a constraint on `N` bodies. It localises it, unless that is the border, which has
/// no indices yet.
#[inline(always)]
fn assign<const N: usize>(
    constraint: &mut ConstraintRef,
    body_slots: &[BodySlot],
    partitions: &[Partition],
) -> u32 {
    let slots: [BodySlot; N] = std::array::from_fn(|end| body_slots[constraint.bodies[end] as usize]);
    match common_partition(slots) {
        Ok(partition) => {
            let bodies = constraint.bodies.iter_mut().zip(slots);
            bodies.for_each(|(body, slot)| *body = slot.index.min(FIXED + *body));
            partition
        }
        Err(one) => partitions[one as usize].border,
    }
}

/// The partition that has all the movable ones of some bodies, or else one of those that they are in.
#[inline(always)]
fn common_partition(slots: impl IntoIterator<Item = BodySlot>) -> Result<u32, u32> {
    // `NO_INDEX` is the greatest number and, with one added, the least.
    let (mut first, mut end) = (NO_INDEX, 0);
    for BodySlot { partition, .. } in slots {
        (first, end) = (partition.min(first), partition.wrapping_add(1).max(end));
    }
    if first + 1 == end { Ok(first) } else { Err(first) }
}
