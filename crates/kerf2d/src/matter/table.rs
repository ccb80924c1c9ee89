//! The parts of one body, under indices that edits elsewhere in it do not change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::part::Part;
use crate::geometry::{Moments, PackScratch, Tree};
use crate::math::{Aabb, min};
use crate::store::{Summaries, is_oversized};

/// A new part takes the lowest free index, so the indices in use are all the state there is.
#[derive(Clone, Debug, Default)]
pub(super) enum PartTable {
    #[default]
    Empty,
    /// Most bodies have one part, and it lives inline.
    One(u32, Part),
    Many(Box<Slab>),
}

#[derive(Clone, Debug)]
pub(super) struct Slab {
    /// The last is in use.
    parts: Vec<Option<Part>>,
    len: usize,
    /// Some may lie past the end.
    free: BinaryHeap<Reverse<u32>>,
    tree: Tree,
    /// The bounds of the tree, which the narrow phase asks for with every pair.
    bounds: Aabb,
    moments: Summaries<Moments>,
    inner_radii: Summaries<f32>,
}

impl Slab {
    fn new(parts: Vec<Option<Part>>) -> Box<Self> {
        let rows = || (0..).zip(&parts);
        let free = rows().filter(|(_, part)| part.is_none()).map(|(index, _)| Reverse(index)).collect();
        let tree: Tree = rows().filter_map(|(index, part)| Some((index, part.as_ref()?.bounds))).collect();
        let (moments, inner_radii) = (Summaries::new(parts.len()), Summaries::new(parts.len()));
        let len = parts.iter().flatten().count();
        Box::new(Self { parts, len, free, bounds: tree.bounds(), tree, moments, inner_radii })
    }

    fn insert(&mut self, part: Part) -> u32 {
        let end = self.parts.len() as u32;
        let index = self.free.pop().map_or(end, |Reverse(index)| index.min(end));
        if index == end {
            self.free.clear();
        }
        self.len += 1;
        self.forget(index);
        self.tree.insert(index, part.bounds);
        match self.parts.get_mut(index as usize) {
            Some(slot) => *slot = Some(part),
            None => self.parts.push(Some(part)),
        }
        index
    }

    fn remove(&mut self, index: u32) -> Part {
        let part = self.parts[index as usize].take().expect("the index is in use");
        while self.parts.pop_if(|last| last.is_none()).is_some() {}
        self.len -= 1;
        self.forget(index);
        self.free.push(Reverse(index));
        self.tree.remove(index);
        self.bounds = self.tree.bounds();
        part
    }

    fn forget(&mut self, index: u32) {
        self.moments.forget(index);
        self.inner_radii.forget(index);
    }
}

impl PartTable {
    pub(super) fn new(mut parts: Vec<Option<Part>>) -> Self {
        if parts.iter().flatten().nth(1).is_some() {
            while parts.pop_if(|last| last.is_none()).is_some() {}
            parts.shrink_to_fit();
            return Self::Many(Slab::new(parts));
        }
        (0..).zip(parts).find_map(|(index, part)| Some(Self::One(index, part?))).unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::One(..) => 1,
            Self::Many(slab) => slab.len,
        }
    }

    /// The least number above every index in use.
    pub(super) fn end(&self) -> u32 {
        match self {
            Self::Empty => 0,
            Self::One(index, _) => index + 1,
            Self::Many(slab) => slab.parts.len() as u32,
        }
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> Option<&Part> {
        match self {
            Self::One(only, part) if *only == index => Some(part),
            Self::Many(slab) => slab.parts.get(index as usize)?.as_ref(),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, index: u32) {
        if let Self::Many(slab) = self {
            slab.parts.get(index as usize).into_iter().for_each(crate::store::prefetch);
        }
    }

    #[inline]
    pub(super) fn only(&self) -> Option<(u32, &Part)> {
        if let Self::One(index, part) = self { Some((*index, part)) } else { None }
    }

    #[inline]
    pub(super) fn tree(&self) -> Option<&Tree> {
        if let Self::Many(slab) = self { Some(&slab.tree) } else { None }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        match self {
            Self::Empty => Aabb::EMPTY,
            Self::One(_, part) => part.bounds,
            Self::Many(slab) => slab.bounds,
        }
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &Part)> + Clone {
        let many = if let Self::Many(slab) = self { &slab.parts[..] } else { &[] };
        self.only()
            .into_iter()
            .chain((0..).zip(many).filter_map(|(index, part)| Some((index, part.as_ref()?))))
    }

    /// The sum of `weigh` over the parts. What it gives for one must stay the same until
    /// [`Self::forget_moments`].
    pub(super) fn moments(&self, weigh: impl Fn(&Part) -> Moments) -> Moments {
        let of_row = |index| self.get(index).map(&weigh).filter(|moments| moments.mass > 0.0);
        let total = match self {
            Self::Many(slab) => slab.moments.total(slab.parts.len(), &of_row, |a, b| a + b),
            _ => self.only().and_then(|(index, _)| of_row(index)),
        };
        total.unwrap_or_default()
    }

    pub(super) fn forget_moments(&mut self, index: u32) {
        if let Self::Many(slab) = self {
            slab.moments.forget(index);
        }
    }

    /// That of the thinnest part.
    pub(super) fn inner_radius(&self) -> Option<f32> {
        let of_row = |index| self.get(index).map(|part| part.convex.inner_radius());
        match self {
            Self::Many(slab) => slab.inner_radii.total(slab.parts.len(), &of_row, min),
            _ => of_row(self.only()?.0),
        }
    }

    pub(super) fn renumber_fixtures(&mut self, new_index: impl Fn(u32) -> u32) {
        let renumber = |part: &mut Part| part.fixture = new_index(part.fixture);
        match self {
            Self::Empty => {}
            Self::One(_, part) => renumber(part),
            Self::Many(slab) => slab.parts.iter_mut().flatten().for_each(renumber),
        }
    }

    pub(super) fn insert(&mut self, part: Part) -> u32 {
        let mut slab = match std::mem::take(self) {
            Self::Empty => {
                *self = Self::One(0, part);
                return 0;
            }
            Self::One(index, only) => Slab::new((0..index).map(|_| None).chain([Some(only)]).collect()),
            Self::Many(slab) => slab,
        };
        let index = slab.insert(part);
        // Packing is linear, so doing it once in as many edits as there are parts is constant work.
        if slab.tree.is_worn(1.0) {
            slab.tree.pack(&mut PackScratch::default());
        }
        slab.bounds = slab.tree.bounds();
        *self = Self::Many(slab);
        index
    }

    /// `index` must be in use.
    pub(super) fn remove(&mut self, index: u32) -> Part {
        let mut slab = match std::mem::take(self) {
            Self::Many(slab) => slab,
            Self::One(only, part) if only == index => return part,
            _ => unreachable!("the index is in use"),
        };
        let part = slab.remove(index);
        let is_kept = slab.len > 1 && !is_oversized(slab.parts.capacity(), slab.parts.len());
        *self = if is_kept { Self::Many(slab) } else { Self::new(slab.parts) };
        part
    }
}
