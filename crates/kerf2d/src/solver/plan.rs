//! Deals the islands into *cells*, each of which is solved by one thread while it is in cache.
//!
//! Small islands that take the same substeps are bundled into one cell. A large one is cut across space into several, and a last
//! cell, the *border*, takes the constraints between them. The cells that need each other make a
//! *group*. The plan never depends on the number of threads.

use std::ops::Range;

use super::chains::{Chains, Heads};
use super::colouring::Colouring;
use super::direct::Selection;
use super::divider::Divider;
use super::edge::{Edge, Kind};
use super::forest::Forest;
use super::islands::Islands;
use super::sheet::{EdgeId, Edges};
use crate::state::{SubstepNeed, WorldState};
use crate::store::{Pool, Threads};

/// A bundle is closed once it has this many bodies and constraints.
const BUNDLE_WEIGHT: usize = 2000;
/// An island is halved until its parts have no more than this. One that is cut takes no extra substeps.
const CELL_WEIGHT: usize = 3000;

pub(super) const NOWHERE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Cell {
    pub bodies: Vec<u32>,
    /// For each kind, the first edge of each chain.
    pub chains: [Vec<EdgeId>; Kind::ALL.len()],
    /// Indices into the selection.
    pub mechanisms: Vec<usize>,
    /// Those of its bodies that are the shell of a skin.
    pub shells: Vec<u32>,
    /// The bodies of which the border has a copy: their index here, and there.
    pub shared: Vec<[u32; 2]>,
    pub is_border: bool,
    border: u32,
}

/// Where the plan puts a body. It is all `NOWHERE` for those that the solver does not move.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub cell: u32,
    pub index: u32,
    pub border_index: u32,
}

const NO_SEAT: Seat = Seat { cell: NOWHERE, index: NOWHERE, border_index: NOWHERE };

/// Cells that are solved together, with one count of substeps.
pub(super) struct Group {
    pub cells: Range<usize>,
    pub substeps: u32,
}

#[derive(Default)]
pub(super) struct Plan {
    pub groups: Vec<Group>,
    /// Those past `cell_count` are empty, and kept for their memory.
    pub cells: Vec<Cell>,
    cell_count: usize,
    pub seats: Vec<Seat>,
    pub selection: Selection,
    pub colourings: Pool<Colouring>,
    divider: Divider,
    /// The bodies of the island that is being cut, and the part that each falls in.
    parts: Vec<(u32, usize)>,
    /// One for each sheet.
    chains: Vec<Chains>,
    heads: Pool<Heads>,
}

impl Plan {
    pub(super) fn deal(&mut self, islands: &mut Islands, world: &WorldState, threads: Threads) {
        self.clear();
        self.seats.resize(world.bodies.motions.len(), NO_SEAT);
        self.selection.choose(islands, world);
        self.seat_islands(&islands.forest, world.settings.substeps);
        for group in 0..self.groups.len() {
            if self.groups[group].cells.len() > 1 {
                self.cut(self.groups[group].cells.clone(), world, threads);
            }
        }
        for &shell in islands.edges.sheets().iter().flat_map(|sheet| &sheet.shells) {
            self.cells[self.seats[shell as usize].cell as usize].shells.push(shell);
        }
        self.deal_edges(&islands.edges, threads);
        self.deal_mechanisms(&islands.edges);
    }

    /// The edges from one of a cell's [`chains`](Cell::chains) on.
    #[inline]
    pub(super) fn chain(&self, first: EdgeId, edges: &Edges) -> impl Iterator<Item = Edge> {
        let (chains, sheet) = (&self.chains[first.sheet as usize], &edges.sheets()[first.sheet as usize]);
        chains.from(first.place).map(|place| sheet.edges[place])
    }

    fn clear(&mut self) {
        for cell in &mut self.cells[..self.cell_count] {
            cell.bodies.drain(..).for_each(|body| self.seats[body as usize] = NO_SEAT);
            cell.chains.iter_mut().for_each(Vec::clear);
            cell.mechanisms.clear();
            cell.shells.clear();
            cell.shared.clear();
        }
        self.cell_count = 0;
        self.groups.clear();
    }

    /// Puts each island whole in the first cell of its group.
    fn seat_islands(&mut self, islands: &Forest, least_substeps: u32) {
        // The open bundle and its weight, for the world's own substeps and then for each greater count.
        let mut bundles = [(0, BUNDLE_WEIGHT); SubstepNeed::CHOICES];
        for &body in islands.members() {
            let root = islands.root_of(body);
            if root != body {
                self.seat(body, self.seats[root as usize].cell);
                continue;
            }
            let (weight, mut need) = (islands.weight(root), islands.need(root));
            if need.count() > least_substeps {
                need = need.bounded_by(weight);
            }
            let substeps = need.count().max(least_substeps);
            let cell = if weight > CELL_WEIGHT {
                self.open_group(weight.div_ceil(CELL_WEIGHT).next_power_of_two() + 1, least_substeps)
            } else {
                let bundle = &mut bundles[if substeps > least_substeps { need.index() } else { 0 }];
                if bundle.1 >= BUNDLE_WEIGHT {
                    *bundle = (self.open_group(1, substeps), 0);
                }
                bundle.1 += weight;
                bundle.0
            };
            self.seat(body, cell);
        }
    }

    /// Returns its first cell.
    fn open_group(&mut self, cell_count: usize, substeps: u32) -> u32 {
        let cells = self.cell_count..self.cell_count + cell_count;
        self.cell_count = cells.end;
        if self.cells.len() < cells.end {
            self.cells.resize_with(cells.end, Cell::default);
        }
        for index in cells.clone() {
            let cell = &mut self.cells[index];
            (cell.border, cell.is_border) = (cells.end as u32 - 1, cell_count > 1 && index == cells.end - 1);
        }
        self.groups.push(Group { cells: cells.clone(), substeps });
        cells.start as u32
    }

    #[inline]
    fn seat(&mut self, body: u32, cell: u32) {
        let bodies = &mut self.cells[cell as usize].bodies;
        self.seats[body as usize] = Seat { cell, index: bodies.len() as u32, border_index: NOWHERE };
        bodies.push(body);
    }

    /// Shares the bodies of a large island among the cells of its group.
    fn cut(&mut self, cells: Range<usize>, world: &WorldState, threads: Threads) {
        let (first, border) = (cells.start, cells.end - 1);
        // Fat boxes stand still while a pile rests, so the order of solving does too.
        // The nodes in a skin go with their shell, since its pressure cannot be shared.
        let place = |body: u32| match &world.broad_phase.proxies[body as usize] {
            proxy if proxy.is_listed => proxy.fat.center(),
            _ => world.broad_phase.proxies[world.bodies.whole(body) as usize].fat.center(),
        };
        self.divider.fit(&self.cells[first].bodies, place, border - first);
        let mut parts = std::mem::take(&mut self.parts);
        parts.extend(self.cells[first].bodies.drain(..).map(|body| (body, 0)));
        let divider = &self.divider;
        threads.each(&mut parts, |_, (body, part)| *part = divider.part_at(place(*body)));
        parts.drain(..).for_each(|(body, part)| self.seat(body, (first + part) as u32));
        self.parts = parts;
    }

    fn deal_edges(&mut self, edges: &Edges, threads: Threads) {
        let (sheets, mut all) = (edges.sheets(), std::mem::take(&mut self.chains));
        all.resize_with(all.len().max(sheets.len()), Chains::default);
        threads.each(&mut all[..sheets.len()], |sheet, chains| {
            let cell_of = |edge: &Edge| self.cell_of(edge.bodies.into_iter());
            chains.link(&sheets[sheet].edges, self.cell_count, cell_of, &mut self.heads.borrow());
        });
        for (index, (sheet, chains)) in (0..).zip(sheets.iter().zip(&all)) {
            for chain in &chains.chains {
                let cell = &mut self.cells[chain.cell as usize];
                cell.chains[chain.kind as usize].push(EdgeId { sheet: index, place: chain.first });
                if cell.is_border {
                    let bodies = chains.from(chain.first).flat_map(|place| sheet.edges[place].bodies);
                    bodies.for_each(|body| self.share(body, chain.cell));
                }
            }
        }
        self.chains = all;
    }

    fn deal_mechanisms(&mut self, edges: &Edges) {
        let selection = std::mem::take(&mut self.selection);
        for mechanism in 0..selection.len() {
            let bodies = selection.mechanism(mechanism).iter().flat_map(|&edge| edges[edge].bodies);
            let cell = self.cell_of(bodies.clone());
            self.cells[cell as usize].mechanisms.push(mechanism);
            if self.cells[cell as usize].is_border {
                bodies.for_each(|body| self.share(body, cell));
            }
        }
        self.selection = selection;
    }

    /// The cell that has all of `bodies`, or else their border.
    #[inline(always)]
    fn cell_of(&self, bodies: impl Iterator<Item = u32>) -> u32 {
        // `NOWHERE` is the greatest number and, with one added, the least.
        let cells = bodies.map(|body| self.seats[body as usize].cell);
        let (first, end) =
            cells.fold((NOWHERE, 0), |(first, end), cell| (cell.min(first), cell.wrapping_add(1).max(end)));
        if first + 1 == end { first } else { self.cells[first as usize].border }
    }

    /// Gives the border a copy of a body.
    fn share(&mut self, body: u32, border: u32) {
        let seat = &mut self.seats[body as usize];
        if seat.cell != NOWHERE && seat.border_index == NOWHERE {
            let copies = &mut self.cells[border as usize].bodies;
            seat.border_index = copies.len() as u32;
            copies.push(body);
            self.cells[seat.cell as usize].shared.push([seat.index, seat.border_index]);
        }
    }
}
