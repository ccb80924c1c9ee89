//! A node of the tree: up to eight boxes, laid out to be tested at once.

use fearless_simd::{Simd, f32x8, prelude::*};
use glam::{Vec2, vec2};

use crate::math::{Aabb, baseline, max, min};
use crate::store::bits;

pub(crate) const FAN_OUT: usize = 8;

/// One lane of one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place(u32);

impl Place {
    pub(super) const NONE: Self = Self(u32::MAX);

    pub(super) fn new(node: usize, lane: usize) -> Self {
        Self((node * FAN_OUT + lane) as u32)
    }

    pub(super) fn node(self) -> usize {
        self.0 as usize / FAN_OUT
    }

    pub(super) fn lane(self) -> usize {
        self.0 as usize % FAN_OUT
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    min_x: [f32; FAN_OUT],
    min_y: [f32; FAN_OUT],
    max_x: [f32; FAN_OUT],
    max_y: [f32; FAN_OUT],
    /// Items in a leaf, and nodes elsewhere.
    pub(super) children: [u32; FAN_OUT],
    pub(super) parent: Place,
    pub(super) len: u8,
    pub(super) is_leaf: bool,
}

impl Node {
    pub(super) fn new(is_leaf: bool) -> Self {
        let (low, high) = ([f32::INFINITY; FAN_OUT], [f32::NEG_INFINITY; FAN_OUT]);
        let children = [0; FAN_OUT];
        Self {
            min_x: low,
            min_y: low,
            max_x: high,
            max_y: high,
            children,
            parent: Place::NONE,
            len: 0,
            is_leaf,
        }
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> Aabb {
        Aabb { min: vec2(self.min_x[lane], self.min_y[lane]), max: vec2(self.max_x[lane], self.max_y[lane]) }
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, bounds: Aabb) {
        (self.min_x[lane], self.min_y[lane]) = bounds.min.into();
        (self.max_x[lane], self.max_y[lane]) = bounds.max.into();
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        // Adding zero takes away the sign of a zero, on which targets differ.
        let least = |values| f32x8::load_array(baseline().0, values).reduce_min() + 0.0;
        let most = |values| f32x8::load_array(baseline().0, values).reduce_max() + 0.0;
        Aabb {
            min: vec2(least(self.min_x), least(self.min_y)),
            max: vec2(most(self.max_x), most(self.max_y)),
        }
    }

    #[inline]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (u32, Aabb)> + '_ {
        (0..self.len as usize).map(|lane| (self.children[lane], self.get(lane)))
    }

    /// The children whose boxes overlap `area`.
    #[inline(always)]
    pub(crate) fn overlapping(&self, area: Aabb) -> impl Iterator<Item = u32> + '_ {
        let lanes = self.overlapping_lanes(baseline().0, area);
        bits(lanes).map(|lane| self.child(lane as usize))
    }

    /// A bit for each lane whose box overlaps `area`.
    #[inline(always)]
    pub(crate) fn overlapping_lanes<S: Simd>(&self, simd: S, area: Aabb) -> u64 {
        let [min_x, min_y] = [f32x8::load_array(simd, self.min_x), f32x8::load_array(simd, self.min_y)];
        let [max_x, max_y] = [f32x8::load_array(simd, self.max_x), f32x8::load_array(simd, self.max_y)];
        let across = min_x.simd_le(area.max.x) & max_x.simd_ge(area.min.x);
        let overlaps = across & min_y.simd_le(area.max.y) & max_y.simd_ge(area.min.y);
        overlaps.to_bitmask() & ((1 << self.len) - 1)
    }

    #[inline(always)]
    pub(crate) fn child(&self, lane: usize) -> u32 {
        self.children[lane % FAN_OUT]
    }

    /// The share of `travel` after which `moving` first meets the box in `lane`, if it does (the slab test).
    pub(super) fn entry(&self, lane: usize, moving: Aabb, travel: Vec2) -> Option<f32> {
        let target = self.get(lane);
        let (near, far) = (target.min - moving.max, target.max - moving.min);
        let (mut enter, mut leave) = (0.0, 1.0);
        for axis in 0..2 {
            if travel[axis] != 0.0 {
                let (a, b) = (near[axis] / travel[axis], far[axis] / travel[axis]);
                (enter, leave) = (max(enter, min(a, b)), min(leave, max(a, b)));
            } else if near[axis] > 0.0 || far[axis] < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }
}
