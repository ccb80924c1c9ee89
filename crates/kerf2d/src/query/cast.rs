//! Ray casts and shape casts.

use glam::Vec2;

use super::builder::Query;
use super::hit::Hit;
use super::obstacle::Obstacle;
use super::penetration::{PairVisitor, PenetrationSearch};
use super::probe::Probe;
use super::union::UnionSurface;
use crate::error::Result;
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max, min};

/// The first of the hits so far, and the distance of the second.
#[derive(Clone, Copy, Default)]
struct FirstHit {
    hit: Option<Hit>,
    next_distance: Option<f32>,
}

impl FirstHit {
    /// Returns the hit's distance.
    fn offer(&mut self, hit: Hit) -> f32 {
        let later = self.hit.map(|first| max(first.distance, hit.distance));
        self.next_distance = later.into_iter().chain(self.next_distance).reduce(min);
        hit.keep_if_first(&mut self.hit)
    }
}

impl Query<'_> {
    /// The first thing on the line from `from` to `to`.
    ///
    /// A ray that starts inside a fixture hits it at a distance of zero, and the normal is the shortest way
    /// out. A chain is hit only from its left.
    #[doc(alias = "raycast", alias = "cast_ray")]
    pub fn ray(&self, from: Vec2, to: Vec2) -> Result<Option<Hit>> {
        let (travel, mut first) = (self.travel(from, to)?, FirstHit::default());
        self.each_along(Aabb::new(from, from), travel, |obstacle| {
            Some(first.offer(self.ray_at(&obstacle, from, travel)?))
        });
        Ok(self.finish(first, travel).map(|hit| self.facing_out(hit)))
    }

    /// Where the [`ray`](Self::ray) first meets each fixture on its whole length, nearest first. One that it
    /// enters from within another gives the normal of its own border.
    pub fn ray_all(&self, from: Vec2, to: Vec2, hits: &mut Vec<Hit>) -> Result<()> {
        let travel = self.travel(from, to)?;
        hits.clear();
        self.each_along(Aabb::new(from, from), travel, |obstacle| {
            hits.extend(self.ray_at(&obstacle, from, travel));
            None
        });
        let mut first = FirstHit::default();
        hits.iter().for_each(|&hit| _ = first.offer(hit));
        hits.sort_unstable_by(|a, b| a.party.cmp(&b.party).then(a.order(b)));
        hits.dedup_by_key(|hit| hit.party);
        hits.sort_unstable_by(Hit::order);
        if let Some(first) = self.finish(first, travel).map(|hit| self.facing_out(hit)) {
            hits.iter_mut().take_while(|hit| hit.distance == 0.0).for_each(|hit| hit.normal = first.normal);
            hits[0] = first;
        }
        Ok(())
    }

    /// The first thing that `probe` meets as its origin slides from `from` to `to`, without turning.
    ///
    /// What it overlaps at the start is hit at a distance of zero, and the normal is the shortest way out.
    /// What it only touches, there or on its way, is not hit unless it moves into it.
    #[doc(alias = "shape cast", alias = "cast_shape", alias = "sweep")]
    pub fn cast(&self, probe: &Probe, from: Pose, to: Vec2) -> Result<Option<Hit>> {
        let tolerances = &self.state.tolerances;
        tolerances.check_pose(from)?;
        let travel = self.travel(from.position, to)?;
        let (direction, union) =
            (travel.normalize_or_zero(), UnionSurface { query: *self, includes: |_: &Obstacle| true });
        let shapes = probe.0.parts().map(|(_, part)| &part.convex);
        let (mut overlapped, mut first) = (None, FirstHit::default());
        for shape in shapes.clone() {
            self.each_along(shape.bounds_at(from), travel, |obstacle| {
                let gap = obstacle.gap(shape, from);
                if gap.width < -tolerances.min_size && obstacle.faces(gap.normal) {
                    return Some(obstacle.hit(0.0, gap).keep_if_first(&mut overlapped));
                }
                let (distance, gap) = obstacle.cast(shape, from, travel, 0.0)?;
                let pose = Pose { position: from.position + direction * distance, ..from };
                let hit = union.correct(obstacle.hit(distance, gap), &obstacle, (shape, pose), travel)?;
                Some(first.offer(hit))
            });
        }
        let facing_out = |hit: Hit| Hit { normal: self.way_out(shapes, from).unwrap_or(hit.normal), ..hit };
        Ok(overlapped.map(facing_out).or_else(|| self.finish(first, travel)))
    }

    /// Only parts that are hit together can form a notch, so a lone hit needs no further look.
    fn finish(&self, FirstHit { hit, next_distance }: FirstHit, travel: Vec2) -> Option<Hit> {
        let hit = hit?;
        let is_tied = next_distance.is_some_and(|next| next <= hit.distance + self.state.tolerances.min_size);
        let union = UnionSurface { query: *self, includes: |_: &Obstacle| true };
        Some(if is_tied && hit.distance > 0.0 { union.correct_in_notch(hit, travel) } else { hit })
    }

    /// Gives a point that is inside something the normal of the nearest true surface.
    pub(super) fn facing_out(&self, hit: Hit) -> Hit {
        if hit.distance > 0.0 {
            return hit;
        }
        // A point would count as outside on any seam. This disc is too wide for a crack between flush parts.
        let disc = Convex::circle(Vec2::ZERO, 0.5 * self.state.tolerances.flush);
        let normal = self.way_out([&disc].into_iter(), Pose { position: hit.point, ..Pose::IDENTITY });
        Hit { normal: normal.unwrap_or(hit.normal), ..hit }
    }

    fn way_out<'s>(&self, shapes: impl Iterator<Item = &'s Convex> + Clone, pose: Pose) -> Option<Vec2> {
        let each_pair = |offsets: Aabb, visit: PairVisitor| {
            for shape in shapes.clone() {
                let bounds = shape.bounds_at(pose);
                self.each_near(
                    Aabb { min: bounds.min + offsets.min, max: bounds.max + offsets.max },
                    |obstacle| {
                        if !obstacle.is_chain || obstacle.faces(obstacle.gap_to_point(bounds.center()).normal)
                        {
                            visit(shape, &obstacle);
                        }
                    },
                );
            }
        };
        let search = PenetrationSearch { pose, each_pair: &each_pair, tolerances: &self.state.tolerances };
        search.run().map(|penetration| penetration.normal)
    }

    fn ray_at(&self, obstacle: &Obstacle, from: Vec2, travel: Vec2) -> Option<Hit> {
        UnionSurface { query: *self, includes: |_: &Obstacle| true }.ray(obstacle, from, travel)
    }

    fn travel(&self, from: Vec2, to: Vec2) -> Result<Vec2> {
        self.state.tolerances.check_point("start", from)?;
        self.state.tolerances.check_point("end", to).map(|()| to - from)
    }
}
