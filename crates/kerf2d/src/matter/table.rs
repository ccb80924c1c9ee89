//! The parts of one body, under indices that edits elsewhere in it do not change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::part::Part;
use crate::geometry::Tree;
use crate::math::Aabb;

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
    parts: Vec<Option<Part>>,
    free: BinaryHeap<Reverse<u32>>,
    tree: Tree,
    /// The bounds of the tree, which the narrow phase asks for with every pair.
    bounds: Aabb,
}

impl Slab {
    fn new(parts: Vec<Option<Part>>) -> Box<Self> {
        let rows = || (0..).zip(&parts);
        let free = rows().filter(|(_, part)| part.is_none()).map(|(index, _)| Reverse(index)).collect();
        let tree: Tree = rows().filter_map(|(index, part)| Some((index, part.as_ref()?.bounds))).collect();
        Box::new(Self { parts, free, bounds: tree.bounds(), tree })
    }

    fn insert(&mut self, part: Part) -> u32 {
        let index = self.free.pop().map_or(self.parts.len() as u32, |Reverse(index)| index);
        self.tree.insert(index, part.bounds);
        match self.parts.get_mut(index as usize) {
            Some(slot) => *slot = Some(part),
            None => self.parts.push(Some(part)),
        }
        index
    }
}

impl PartTable {
    pub(super) fn new(parts: Vec<Option<Part>>) -> Self {
        if parts.iter().flatten().nth(1).is_some() {
            return Self::Many(Slab::new(parts));
        }
        (0..).zip(parts).find_map(|(index, part)| Some(Self::One(index, part?))).unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::One(..) => 1,
            Self::Many(slab) => slab.parts.len() - slab.free.len(),
        }
    }

    /// A number above every index in use.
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
            slab.tree.pack(&mut Vec::new());
        }
        slab.bounds = slab.tree.bounds();
        *self = Self::Many(slab);
        index
    }

    pub(super) fn extend(&mut self, parts: Vec<Part>) {
        if matches!(self, Self::Empty) && parts.len() > 1 {
            *self = Self::new(parts.into_iter().map(Some).collect());
        } else {
            parts.into_iter().for_each(|part| _ = self.insert(part));
        }
    }

    /// `index` must be in use.
    pub(super) fn remove(&mut self, index: u32) -> Part {
        let mut slab = match std::mem::take(self) {
            Self::Many(slab) => slab,
            Self::One(only, part) if only == index => return part,
            _ => unreachable!("the index is in use"),
        };
        let part = slab.parts[index as usize].take().expect("the index is in use");
        slab.tree.remove(index);
        slab.bounds = slab.tree.bounds();
        slab.free.push(Reverse(index));
        *self = if slab.parts.len() - slab.free.len() > 1 { Self::Many(slab) } else { Self::new(slab.parts) };
        part
    }
}
