//! Rays, shape casts and overlaps.

use bevy_ecs::entity::{Entities, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Dir2, Isometry2d, Vec2};
use kerf2d::{Party, Pose, Probe};

use crate::components::{Collider, CollisionLayers};
use crate::error::Result;
use crate::math::{to_bevy, to_engine};
use crate::physics::Physics;

/// Asks what lies where, in the world frame. It never names an entity that has been despawned.
///
/// A call fails if a shape is bad, or a number is not finite or is past the engine's limits.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, Physics>,
    entities: &'w Entities,
}

/// What a [`SpatialQuery`] sees. By default that is everything but sensors.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SpatialQueryFilter {
    layers: Option<CollisionLayers>,
    excluded: Vec<Entity>,
    sees_sensors: bool,
}

impl SpatialQueryFilter {
    /// Sees only what is in one of these layers, and collides with at least one layer itself.
    pub fn from_mask(mask: u32) -> Self {
        Self { layers: Some(CollisionLayers::new(u32::MAX, mask)), ..Self::default() }
    }

    /// Does not see these bodies or colliders.
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded.extend(entities);
        self
    }

    /// Sees sensors too.
    pub fn with_sensors(self) -> Self {
        Self { sees_sensors: true, ..self }
    }
}

/// A place on a collider or a soft body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider or the soft body.
    pub entity: Entity,
    /// The body that it belongs to.
    pub body: Entity,
    /// The place, in the world.
    pub point: Vec2,
    /// The unit normal out of it there.
    pub normal: Vec2,
    /// How far the ray or the shape went, or how far off the point is. It is zero from inside.
    pub distance: f32,
}

impl Hit {
    pub(super) fn new(physics: &Physics, hit: kerf2d::Hit) -> Self {
        Self {
            entity: physics.collider_of(hit.party),
            body: physics.body_of(hit.party),
            point: to_bevy(hit.point),
            normal: to_bevy(hit.normal),
            distance: hit.distance,
        }
    }
}

impl SpatialQuery<'_> {
    /// The first thing on a ray.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Option<Hit>> {
        let end = to_engine(origin + direction * max_distance);
        Ok(self.ask(filter, |query| query.ray(to_engine(origin), end))?.map(|hit| self.hit(hit)))
    }

    /// Everything on a ray, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Vec<Hit>> {
        let (end, mut hits) = (to_engine(origin + direction * max_distance), Vec::new());
        self.ask(filter, |query| query.ray_all(to_engine(origin), end, &mut hits))?;
        Ok(hits.into_iter().map(|hit| self.hit(hit)).collect())
    }

    /// The first thing that a shape meets as it slides without turning.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        from: impl Into<Isometry2d>,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Option<Hit>> {
        let (probe, pose) = self.probe(shape, from.into())?;
        let end = pose.position + to_engine(direction * max_distance);
        Ok(self.ask(filter, |query| query.cast(&probe, pose, end))?.map(|hit| self.hit(hit)))
    }

    /// The closest point of anything within `max_distance`.
    pub fn project_point(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Result<Option<Hit>> {
        Ok(self.ask(filter, |query| query.closest(to_engine(point), max_distance))?.map(|hit| self.hit(hit)))
    }

    /// The colliders and soft bodies that hold a point.
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter) -> Result<Vec<Entity>> {
        let mut found = Vec::new();
        self.ask(filter, |query| query.at_point(to_engine(point), &mut found))?;
        Ok(self.colliders(found))
    }

    /// The colliders and soft bodies that a shape overlaps.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        at: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
    ) -> Result<Vec<Entity>> {
        let ((probe, pose), mut found) = (self.probe(shape, at.into())?, Vec::new());
        self.ask(filter, |query| query.overlapping(&probe, pose, &mut found))?;
        Ok(self.colliders(found))
    }

    fn ask<T>(
        &self,
        filter: &SpatialQueryFilter,
        ask: impl FnOnce(kerf2d::Query) -> kerf2d::Result<T>,
    ) -> Result<T> {
        let is_seen = |party| {
            let named = [self.physics.body_of(party), self.physics.collider_of(party)];
            named
                .iter()
                .all(|entity| self.entities.contains_spawned(*entity) && !filter.excluded.contains(entity))
        };
        let query = self.physics.engine.query().sensors(filter.sees_sensors).only(&is_seen);
        Ok(ask(filter.layers.map_or(query, |layers| query.filter(layers.into())))?)
    }

    fn probe(&self, shape: &Collider, at: Isometry2d) -> Result<(Probe, Pose)> {
        let shape = shape.shape(Affine2::from_mat2(at.rotation.into()))?;
        Ok((self.physics.engine.probe(shape)?, Pose::new(to_engine(at.translation), 0.0)))
    }

    fn hit(&self, hit: kerf2d::Hit) -> Hit {
        Hit::new(&self.physics, hit)
    }

    /// A collider that has been cut can have several fixtures, and is named once.
    fn colliders(&self, parties: Vec<Party>) -> Vec<Entity> {
        let mut seen = EntityHashSet::default();
        parties
            .into_iter()
            .map(|party| self.physics.collider_of(party))
            .filter(|&entity| seen.insert(entity))
            .collect()
    }
}
