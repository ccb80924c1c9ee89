//! An implicit bounding volume hierarchy over the swept edges of a soft body's boundary, built anew in each
//! step.

use glam::Vec2;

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
    side_count
});

impl Default for BoundaryBvh {
    fn default() -> Self {
        let (swept_points, middle, boxes) = Default::default();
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
            side_count: 0,
        }
    }
}

impl BoundaryBvh {
    pub(crate) fn measure(&mut self, nodes: &[u32], boundary: &Boundary, bodies: &Bodies, dt: f32) {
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
        self.stack_boxes();
    }

    fn stack_boxes(&mut self) {
        let union = |boxes: &[Aabb]| boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        let mut level = 0..self.boxes.len();
        while level.len() > FEW {
            for first in level.clone().step_by(FAN_OUT) {
                self.boxes.push(union(&self.boxes[first..level.end.min(first + FAN_OUT)]));
            }
            level = level.end..self.boxes.len();
        }
        self.bounds = union(&self.boxes[level]);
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
            query_level(&self.boxes, self.side_count, area, &mut visit);
        }
    }
}

/// `boxes` begins with a level of `count`.
fn query_level(boxes: &[Aabb], count: usize, area: Aabb, visit: &mut dyn FnMut(usize)) {
    let (level, above) = boxes.split_at(count);
    let mut try_all =
        |places: std::ops::Range<usize>| places.filter(|&i| level[i].overlaps(area)).for_each(&mut *visit);
    if above.is_empty() {
        return try_all(0..count);
    }
    query_level(above, count.div_ceil(FAN_OUT), area, &mut |group| {
        try_all(group * FAN_OUT..count.min((group + 1) * FAN_OUT))
    });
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
