//! A radial blast.

use glam::Vec2;

use super::World;
use super::target::Target;
use crate::edit::edit_velocity;
use crate::error::{Result, check_finite};
use crate::math::{Aabb, min};
use crate::query::Hit;
use crate::store::SharedSort;

impl World {
    /// Throws the dynamic bodies within `radius` away from `center`, and wakes them.
    ///
    /// Each is struck once, at its nearest point. The impulse is `strength`, in N s/m, times the width that
    /// the body shows to the blast, and fades in a straight line to nothing at `radius`. A negative strength
    /// pulls. Walls give no shelter. A soft body is struck all round its rim.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, Vec2, World, vec2};
    /// # let mut world = World::default();
    /// let block = world.add_body(Body::dynamic().at(vec2(2.5, 0.0)).with(Shape::rect(1.0, 1.0)))?;
    /// world.blast(Vec2::ZERO, 4.0, 10.0)?;
    /// assert!(world.body(block)?.velocity().distance(vec2(5.0, 0.0)) < 1e-3);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is not finite or is out of range, or a body would pass the speed limit. Then none is
    /// struck.
    #[doc(alias = "explode", alias = "radial impulse")]
    pub fn blast(&mut self, center: Vec2, radius: f32, strength: f32) -> Result<()> {
        self.blast_within(center, radius, strength, None)
    }

    /// [`blast`](Self::blast), for the fixtures that meet a [`Filter`](crate::Filter), or for just one body.
    ///
    /// # Errors
    /// As for `blast`, and if the target is stale.
    pub fn blast_only(
        &mut self,
        center: Vec2,
        radius: f32,
        strength: f32,
        target: impl Into<Target>,
    ) -> Result<()> {
        self.blast_within(center, radius, strength, Some(target.into()))
    }

    fn blast_within(
        &mut self,
        center: Vec2,
        radius: f32,
        strength: f32,
        target: Option<Target>,
    ) -> Result<()> {
        let (bodies, tolerances) = (&self.state.bodies, &self.state.tolerances);
        tolerances.check_point("center", center)?;
        tolerances.check_size("radius", radius)?;
        check_finite("strength", strength)?;

        let mut kicks = Vec::new();
        for (body, hit) in self.nearest_points(center, radius, target)? {
            let (motion, solid) = (&bodies.motions[body as usize], &bodies.solids[body as usize]);
            let (point, direction) = match hit.distance > 0.0 {
                true => (hit.point, -hit.normal),
                false => (center, (motion.center - center).normalize_or_zero()),
            };
            let across = motion.rotation.inverse() * direction.perp();
            let width = self.state.soft_bodies.skin_width(&self.state.bodies, body, direction.perp());
            let width =
                min(width.unwrap_or_else(|| solid.extent(across) + solid.extent(-across)), 2.0 * radius);
            let impulse = direction * (strength * width * (1.0 - hit.distance.max(0.0) / radius));
            let velocity = motion.velocity + impulse * motion.inverse_mass;
            let spin = motion.spin + (point - motion.center).perp_dot(impulse) * motion.inverse_inertia;
            tolerances.check_velocity("velocity after the blast", velocity)?;
            tolerances.check_spin("spin after the blast", spin)?;
            kicks.push((body, velocity, spin));
        }
        for (body, velocity, spin) in kicks {
            edit_velocity(&mut self.state, body, |motion| (motion.velocity, motion.spin) = (velocity, spin));
        }
        Ok(())
    }

    /// For each dynamic body within `radius`, ascending. The distance is negative inside it.
    fn nearest_points(&self, center: Vec2, radius: f32, target: Option<Target>) -> Result<Vec<(u32, Hit)>> {
        let (bodies, mut hits) = (&self.state.bodies, Vec::new());
        let (query, only) = match target {
            Some(Target::Matching(filter)) => (self.query().filter(filter), None),
            Some(Target::One(entity)) => (self.query(), bodies.resolve_entity(entity).map(|_| Some(entity))?),
            None => (self.query(), None),
        };
        query.each_near(Aabb::new(center, center).grown(radius), |obstacle| {
            let gap = obstacle.gap_to_point(center);
            if gap.width < radius
                && bodies.motions[obstacle.body as usize].is_dynamic()
                && only.is_none_or(|only| only == obstacle.party.entity)
            {
                hits.push((obstacle.body, obstacle.hit(gap.width, gap)));
            }
        });
        hits.shared_sort_by(|a, b| a.0.cmp(&b.0).then(a.1.order(&b.1)));
        hits.dedup_by_key(|hit| hit.0);
        Ok(hits)
    }
}
