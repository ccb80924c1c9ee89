//! An implicit bounding volume hierarchy over the swept edges of a soft body's boundary, built anew in each
//! step.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::boundary::Boundary;
use crate::math::Aabb;
use crate::state::bodies::Bodies;

/// How many boxes one box of the level above holds. Sides that follow each other lie close together,
/// so they need no sorting.
const FAN_OUT: usize = 8;
/// This many boxes are quicker to try one by one.
const FEW: usize = 16;

/// A point, and how far it is forecast to move in the step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SweptPoint {
    pub start: Vec2,
    pub travel: Vec2,
}

impl SweptPoint {
    #[inline]
    pub(crate) fn at(self, time: f32) -> Vec2 {
        self.start + self.travel * time
    }

    #[inline]
    pub(crate) fn bounds(self) -> Aabb {
        Aabb::new(self.start, self.start + self.travel)
    }
}

/// Bounds on the nodes of the sides that one box holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroupBounds {
    starts: Aabb,
    travels: Aabb,
    pub rests: Aabb,
}

impl GroupBounds {
    fn union(self, other: Self) -> Self {
        Self {
            starts: self.starts.union(other.starts),
            travels: self.travels.union(other.travels),
            rests: self.rests.union(other.rests),
        }
    }

    /// No side of the group comes nearer than this to `point` in the step.
    #[inline]
    pub(crate) fn least_distance(&self, point: SweptPoint) -> f32 {
        self.starts.least_distance(point.start) - self.travels.greatest_distance(point.travel)
    }
}

/// A box above the lowest level.
#[derive(Clone, Debug)]
struct Group {
    bounds: GroupBounds,
    /// The places of the boxes that it holds.
    children: Range<usize>,
}

/// It is derived wholly from the nodes. The boxes leave out the skin's thickness.
#[derive(Debug)]
pub(crate) struct BoundaryBvh {
    /// The step that it was measured for, or zero once a node has been edited.
    pub dt: f32,
    pub swept_points: Vec<SweptPoint>,
    /// The mean of the boundary's nodes.
    pub middle: SweptPoint,
    /// Holds the boundary through the step.
    pub bounds: Aabb,
    /// Likewise, as seen from `middle`.
    pub own_bounds: Aabb,
    /// The signed area within the loops.
    pub area: f32,
    /// Whether the boundary bends back far enough to collide with itself.
    pub may_self_collide: bool,
    /// One for each side, and then level after level above those.
    boxes: Vec<Aabb>,
    /// One for each box after those of the sides.
    groups: Vec<Group>,
    /// The places of the top level's boxes.
    top: Range<usize>,
    side_count: usize,
}

crate::store::clone_in_place!(BoundaryBvh {
    dt,
    swept_points,
    middle,
    bounds,
    own_bounds,
    area,
    may_self_collide,
    boxes,
    groups,
    top,
    side_count
});

impl Default for BoundaryBvh {
    fn default() -> Self {
        let (swept_points, middle, boxes, groups) = Default::default();
        let (bounds, own_bounds) = (Aabb::EMPTY, Aabb::EMPTY);
        Self {
            dt: 0.0,
            swept_points,
            middle,
            bounds,
            own_bounds,
            area: 0.0,
            may_self_collide: false,
            boxes,
            groups,
            top: 0..0,
            side_count: 0,
        }
    }
}

impl BoundaryBvh {
    pub(crate) fn measure(
        &mut self,
        nodes: &[u32],
        rests: &[Vec2],
        boundary: &Boundary,
        bodies: &Bodies,
        dt: f32,
    ) {
        /// The concave corners of a loop must turn by about this many radians in all for it to face itself.
        const CONCAVE_TURN: f32 = 1.2;
        self.swept_points.clear();
        self.swept_points.extend(nodes.iter().map(|&node| {
            let motion = &bodies.motions[node as usize];
            SweptPoint { start: motion.center, travel: motion.velocity * dt }
        }));
        self.boxes.clear();
        let (origin, mut sum, mut twice_area, mut turn) =
            (self.swept_points[0].start, SweptPoint::default(), 0.0, 0.0);
        for side in &boundary.sides {
            let [a, b] = side.ends.map(|end| self.swept_points[end as usize]);
            self.boxes.push(a.bounds().union(b.bounds()));
            sum = SweptPoint { start: sum.start + (a.start - origin), travel: sum.travel + a.travel };
            if let Some(before) = side.before {
                twice_area += (a.start - origin).perp_dot(b.start - origin);
                turn += concavity(a.start - self.swept_points[before as usize].start, b.start - a.start);
            }
        }
        let count = boundary.sides.len() as f32;
        self.middle = SweptPoint { start: origin + sum.start / count, travel: sum.travel / count };
        let from_middle = |swept: &SweptPoint| SweptPoint {
            start: swept.start - self.middle.start,
            travel: swept.travel - self.middle.travel,
        };
        self.own_bounds =
            self.swept_points.iter().fold(Aabb::EMPTY, |all, swept| all.union(from_middle(swept).bounds()));
        (self.dt, self.area, self.side_count) = (dt, 0.5 * twice_area, boundary.sides.len());
        self.may_self_collide =
            turn > CONCAVE_TURN || boundary.loops.first() != Some(&(0..boundary.sides.len()));
        self.stack_boxes(rests, boundary);
    }

    fn stack_boxes(&mut self, rests: &[Vec2], boundary: &Boundary) {
        let union = |boxes: &[Aabb]| boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        let of_side = |side: usize| {
            let ends = boundary.sides[side].ends.map(|end| end as usize);
            let [a, b] = ends.map(|end| self.swept_points[end]);
            GroupBounds {
                starts: Aabb::new(a.start, b.start),
                travels: Aabb::new(a.travel, b.travel),
                rests: Aabb::new(rests[ends[0]], rests[ends[1]]),
            }
        };
        self.groups.clear();
        let mut level = 0..self.boxes.len();
        while level.len() > FEW {
            for first in level.clone().step_by(FAN_OUT) {
                let children = first..level.end.min(first + FAN_OUT);
                let of_child = |child: usize| match child.checked_sub(self.side_count) {
                    Some(group) => self.groups[group].bounds,
                    None => of_side(child),
                };
                let bounds = children.clone().skip(1).map(of_child).fold(of_child(first), GroupBounds::union);
                self.boxes.push(union(&self.boxes[children.clone()]));
                self.groups.push(Group { bounds, children });
            }
            level = level.end..self.boxes.len();
        }
        (self.bounds, self.top) = (union(&self.boxes[level.clone()]), level);
    }

    /// Visits, in order, the sides that may pass through `area` in the step.
    #[inline]
    pub(crate) fn query(&self, area: Aabb, mut visit: impl FnMut(usize)) {
        if self.side_count <= FEW {
            // One branch for each hit costs less than one for each box.
            let mut hits =
                self.boxes.iter().rfold(0_u32, |hits, side| hits << 1 | u32::from(side.overlaps(area)));
            while hits != 0 {
                visit(hits.trailing_zeros() as usize);
                hits &= hits - 1;
            }
        } else {
            self.query_level(self.top.clone(), area, &mut visit);
        }
    }

    fn query_level(&self, places: Range<usize>, area: Aabb, visit: &mut dyn FnMut(usize)) {
        for place in places.filter(|&place| self.boxes[place].overlaps(area)) {
            match place.checked_sub(self.side_count) {
                Some(group) => self.query_level(self.groups[group].children.clone(), area, visit),
                None => visit(place),
            }
        }
    }

    /// [`Self::query`] by branch and bound. Groups are taken in the order of their `least_cost`, and are left out
    /// if that is over `cutoff`. Each `visit` returns the cutoff that holds from then on.
    #[inline]
    pub(crate) fn query_best(
        &self,
        area: Aabb,
        cutoff: f32,
        least_cost: impl Fn(&GroupBounds) -> f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        if self.side_count <= FEW {
            self.query(area, |side| _ = visit(side));
        } else {
            self.query_best_level(self.top.clone(), area, cutoff, &least_cost, &mut visit);
        }
    }

    /// Returns the new cutoff.
    fn query_best_level(
        &self,
        places: Range<usize>,
        area: Aabb,
        mut cutoff: f32,
        least_cost: &dyn Fn(&GroupBounds) -> f32,
        visit: &mut dyn FnMut(usize) -> f32,
    ) -> f32 {
        let mut groups = SmallVec::<[(f32, &Group); FEW]>::new();
        for place in places.filter(|&place| self.boxes[place].overlaps(area)) {
            match place.checked_sub(self.side_count).map(|group| &self.groups[group]) {
                Some(group) => {
                    let cost = least_cost(&group.bounds);
                    groups.insert(groups.iter().take_while(|old| old.0 <= cost).count(), (cost, group));
                }
                None => cutoff = visit(place),
            }
        }
        for &(cost, group) in &groups {
            if cost > cutoff {
                break;
            }
            cutoff = self.query_best_level(group.children.clone(), area, cutoff, least_cost, visit);
        }
        cutoff
    }
}

/// About the angle by which a boundary turns inwards from one side to the next.
#[inline]
fn concavity(first: Vec2, second: Vec2) -> f32 {
    match (second.perp_dot(first), first.dot(second)) {
        (..=0.0, _) => 0.0,
        (across, along) if along > across => across / along,
        _ => 2.0,
    }
}
