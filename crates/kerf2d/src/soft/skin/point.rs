//! A swept point against a skin: closest points, conservative advancement, winding numbers and ways out.

use glam::Vec2;
use smallvec::SmallVec;

use crate::math::{Aabb, max, min};
use crate::state::{BoundaryEdge, GroupBounds, SoftBodyData, SweptPoint};

/// The most sides of one skin that a node has contacts with: enough for a corner in each of three directions.
/// A strand with close nodes has any number within reach, and all but the nearest add nothing.
const MOST_SIDES: usize = 6;

/// The closest approach of a point to a surface.
#[derive(Clone, Copy)]
pub(super) struct Proximity {
    /// Out of the surface.
    pub normal: Vec2,
    /// How far along a side of a skin.
    pub share: f32,
    pub separation: f32,
    /// How much the separation is forecast to shrink over the step.
    pub closing: f32,
}

/// Where a point will come within `margin` of a convex surface in the step, if it will. `proximity_at` gives
/// its proximity at a time from 0 to 1. A fast point is taken there by conservative advancement, so that a
/// near miss stays a miss.
#[inline]
pub(super) fn advance_to_contact(margin: f32, proximity_at: impl Fn(f32) -> Proximity) -> Option<Proximity> {
    const MOST_ITERATIONS: usize = 4;
    let (mut time, mut near) = (0.0, proximity_at(0.0));
    for iteration in 1.. {
        if near.separation - max(near.closing, 0.0) * (1.0 - time) > margin {
            return None;
        } else if near.separation <= 2.0 * margin || time == 1.0 || iteration == MOST_ITERATIONS {
            break;
        }
        time = min(time + (near.separation - margin) / near.closing, 1.0);
        near = proximity_at(time);
    }
    Some(Proximity { separation: near.separation + near.closing * time, ..near })
}

impl SoftBodyData {
    #[inline]
    fn swept_points_of(&self, side: &BoundaryEdge) -> [SweptPoint; 2] {
        side.ends.map(|end| self.bvh.swept_points[end as usize])
    }

    #[inline]
    pub(super) fn bodies_of(&self, side: &BoundaryEdge) -> [u32; 2] {
        side.ends.map(|end| self.nodes[end as usize])
    }

    /// The unit normal on the right of a side, which for a loop is outwards.
    #[inline]
    pub(super) fn normal_of(&self, side: &BoundaryEdge) -> Vec2 {
        let [a, b] = self.swept_points_of(side);
        (a.start - b.start).perp().normalize_or(Vec2::Y)
    }

    /// The way that the boundary faces at a side's first node, which bisects its corner. It is zero for a
    /// strand.
    #[inline]
    pub(super) fn facing(&self, side: &BoundaryEdge) -> Vec2 {
        let point = |node: u32| self.bvh.swept_points[node as usize].start;
        let Some(before) = side.before else { return Vec2::ZERO };
        let [back, ahead] = [before, side.ends[1]].map(|node| point(node) - point(side.ends[0]));
        (back * ahead.length() - ahead * back.length()).perp().normalize_or_zero()
    }

    /// Visits each node of the boundary that may pass through `area`, once, with a side that it ends.
    #[inline]
    pub(super) fn nodes_in(&self, area: Aabb, mut visit: impl FnMut(usize, &BoundaryEdge)) {
        self.bvh.query(area, |side| {
            let side = &self.boundary.sides[side];
            for end in [0, 1] {
                let node = side.ends[end] as usize;
                if side.owns[end] && self.bvh.swept_points[node].bounds().overlaps(area) {
                    visit(node, side);
                }
            }
        });
    }

    /// Of the sides in `area` that have a `proximity`, the few that are forecast to end the step nearest.
    /// It passes over a group whose `least_separation` is more than theirs, or than `margin`.
    #[inline]
    pub(super) fn nearest_sides<'a>(
        &'a self,
        area: Aabb,
        margin: f32,
        least_separation: impl Fn(&GroupBounds) -> f32,
        mut proximity: impl FnMut(&'a BoundaryEdge) -> Option<Proximity>,
    ) -> SmallVec<[(&'a BoundaryEdge, Proximity); MOST_SIDES]> {
        let rank =
            |(side, near): &(&BoundaryEdge, Proximity)| (near.separation - max(near.closing, 0.0), side.ends);
        let mut nearest = SmallVec::<[_; MOST_SIDES]>::new();
        self.bvh.query_best(area, margin, least_separation, |side| {
            let side = &self.boundary.sides[side];
            if let Some(new) = proximity(side).map(|near| (side, near)) {
                let place = nearest.iter().take_while(|old| rank(old) < rank(&new)).count();
                if place < MOST_SIDES {
                    nearest.truncate(MOST_SIDES - 1);
                    nearest.insert(place, new);
                }
            }
            nearest.get(MOST_SIDES - 1).map_or(margin, |last| rank(last).0)
        });
        nearest
    }

    /// How many times the loops wind round a point: once in the material, and never outside.
    #[inline]
    pub(super) fn winding(&self, point: Vec2) -> i32 {
        let mut winding = 0;
        if !self.boundary.loops.is_empty() && self.bvh.bounds.contains(Aabb { min: point, max: point }) {
            self.bvh.query(Aabb { min: point, max: Vec2::new(f32::MAX, point.y) }, |side| {
                let side = &self.boundary.sides[side];
                let [a, b] = self.swept_points_of(side).map(|swept| swept.start - point);
                let rise = i32::from(b.y > 0.0) - i32::from(a.y > 0.0);
                winding += rise * i32::from(side.before.is_some() && rise as f32 * a.perp_dot(b) > 0.0);
            });
        }
        winding
    }

    /// A point at `time`, against a side that is `thickness` thick.
    #[inline]
    pub(super) fn proximity_at(
        &self,
        side: &BoundaryEdge,
        point: SweptPoint,
        thickness: f32,
        time: f32,
    ) -> Proximity {
        let [a, b] = self.swept_points_of(side);
        let from_a =
            |other: SweptPoint| SweptPoint { start: other.start - a.start, travel: other.travel - a.travel };
        let (end, point) = (from_a(b), from_a(point));
        let (along, to_point) = (end.at(time), point.at(time));
        let share = min(max(to_point.dot(along) / along.length_squared(), 0.0), 1.0);
        let offset = to_point - along * share;
        let distance = offset.length();
        let normal = if distance > 1e-4 * along.abs().max_element() {
            offset / distance
        } else {
            self.normal_of(side)
        };
        Proximity {
            normal,
            share,
            separation: distance - thickness,
            closing: normal.dot(end.travel * share - point.travel),
        }
    }

    /// Where a point outside the material comes to touch a side. A loop has only an outer face, and each
    /// of its corners belongs to the side that leaves it.
    #[inline]
    pub(super) fn collide_point(
        &self,
        side: &BoundaryEdge,
        point: SweptPoint,
        thickness: f32,
        margin: f32,
    ) -> Option<Proximity> {
        let near = advance_to_contact(margin, |time| self.proximity_at(side, point, thickness, time))?;
        let Some(before) = side.before else { return Some(near) };
        let [before, a, b] =
            [before, side.ends[0], side.ends[1]].map(|node| self.bvh.swept_points[node as usize].start);
        let is_in_front = near.normal.perp_dot(b - a) > 0.0;
        // The next side looks at a fast point at another time, and may not claim it.
        let is_fast = near.closing > 2.0 * margin;
        let is_own = match near.share {
            0.0 => near.normal.dot(a - before) >= 0.0 || is_fast && is_in_front,
            1.0 => is_fast && is_in_front,
            _ => is_in_front,
        };
        is_own.then_some(near)
    }

    /// The nearest side of a loop whose normal `is_allowed`, and the way out through it.
    pub(super) fn exit(
        &self,
        point: SweptPoint,
        thickness: f32,
        is_allowed: impl Fn(Vec2) -> bool,
    ) -> Option<(&BoundaryEdge, Proximity)> {
        let whole = self.bvh.bounds.union(point.bounds()).size().max_element();
        let mut reach = max(thickness, whole / 64.0);
        loop {
            let mut best: Option<(&BoundaryEdge, Proximity)> = None;
            self.bvh.query(Aabb::from_center(point.start, Vec2::splat(reach)), |side| {
                let side = &self.boundary.sides[side];
                let near = self.proximity_at(side, point, 0.0, 0.0);
                let is_nearer = best.is_none_or(|(_, best)| near.separation < best.separation);
                if is_nearer && side.before.is_some() && is_allowed(self.normal_of(side)) {
                    best = Some((side, near));
                }
            });
            if reach >= whole || best.is_some_and(|(_, near)| near.separation <= reach) {
                return best.map(|(side, near)| (side, self.through(side, point, near.share, thickness)));
            }
            reach *= 4.0;
        }
    }

    /// A point against the outer face of a side, whichever side of it the point is on.
    pub(super) fn through(
        &self,
        side: &BoundaryEdge,
        point: SweptPoint,
        share: f32,
        thickness: f32,
    ) -> Proximity {
        let ([a, b], normal) = (self.swept_points_of(side), self.normal_of(side));
        let closing = normal.dot(a.travel.lerp(b.travel, share) - point.travel);
        Proximity { normal, share, separation: normal.dot(point.start - a.start) - thickness, closing }
    }

    /// The way out for a point in the material that has only just got in. `facing` is the outward normal of
    /// the point's own surface.
    pub(super) fn shallow_exit(
        &self,
        point: SweptPoint,
        facing: Vec2,
        thickness: f32,
    ) -> Option<(&BoundaryEdge, Proximity)> {
        self.exit(point, thickness, |normal| normal.dot(facing) <= 0.0).filter(|(side, near)| {
            let [a, b] = self.swept_points_of(side);
            -(near.separation + thickness) < max(0.5 * thickness, 0.2 * a.start.distance(b.start))
        })
    }

    /// The way out for a point of something that is deep in the material, and leaves along `escape`.
    pub(super) fn deep_exit(
        &self,
        point: SweptPoint,
        escape: Vec2,
        thickness: f32,
    ) -> Option<(&BoundaryEdge, Proximity)> {
        self.exit(point, thickness, |normal| normal.dot(escape) > 0.5)
            .or_else(|| self.exit(point, thickness, |normal| normal.dot(escape) > 0.0))
    }

    /// The shortest way to take `point` out of the material, or farther from it.
    pub(super) fn escape_for(&self, point: Vec2) -> Vec2 {
        let exit = self.exit(SweptPoint { start: point, travel: Vec2::ZERO }, 0.0, |_| true);
        exit.map_or((point - self.bvh.middle.start).normalize_or(Vec2::Y), |(_, near)| near.normal)
    }

    /// For a point in the material, a node near it and how far it is from the boundary.
    pub(crate) fn depth_of(&self, point: Vec2) -> Option<(u32, f32)> {
        let swept = SweptPoint { start: point, travel: Vec2::ZERO };
        let (side, _) = (self.winding(point) > 0).then(|| self.exit(swept, 0.0, |_| true))??;
        Some((self.bodies_of(side)[0], self.proximity_at(side, swept, 0.0, 0.0).separation))
    }

    pub(super) fn size(&self) -> f32 {
        self.bvh.own_bounds.size().max_element()
    }
}
