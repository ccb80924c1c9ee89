//! Slicing, carving and shattering.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Isometry2d, Vec2};
use kerf2d::{Carving, Filter};

use crate::components::{Collider, CollisionLayers};
use crate::error::{PhysicsError, Result};
use crate::events::{Cut, CutCause};
use crate::links::entity_of;
use crate::math::{to_bevy, to_engine};
use crate::physics::Physics;

/// Cuts rigid and soft bodies, in the world frame. A call that fails has cut nothing.
///
/// Each piece is a new entity, with a clone of every component of its parent that is `Clone`, and its
/// observers. Those arrive with the system's commands, and so does each [`Cut`] as an event.
#[derive(SystemParam)]
pub struct Cutter<'w, 's> {
    physics: ResMut<'w, Physics>,
    commands: Commands<'w, 's>,
}

/// What [`Cutter::slice_with`] cuts. By default that is every [`Cuttable`](crate::Cuttable) body.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SliceOptions {
    layers: Option<CollisionLayers>,
}

impl SliceOptions {
    /// Cuts only what a collider with these layers would meet.
    pub fn with_layers(self, layers: CollisionLayers) -> Self {
        Self { layers: Some(layers) }
    }
}

impl Cutter<'_, '_> {
    /// Cuts each [`Cuttable`](crate::Cuttable) body that a blade along `path` passes right through.
    pub fn slice(&mut self, path: &[Vec2]) -> Result<Vec<Cut>> {
        self.slice_with(path, &SliceOptions::default())
    }

    /// [`slice`](Self::slice), with options.
    pub fn slice_with(&mut self, path: &[Vec2], options: &SliceOptions) -> Result<Vec<Cut>> {
        let cuts = match options.layers {
            Some(layers) => self.physics.engine.slice_only(&path_of(path), Filter::from(layers))?,
            None => self.physics.engine.slice(&path_of(path))?,
        };
        Ok(self.adopt(cuts, CutCause::Slice))
    }

    /// Takes a shape out of each [`Cuttable`](crate::Cuttable) body that it overlaps.
    pub fn carve(&mut self, shape: &Collider, at: impl Into<Isometry2d>) -> Result<Vec<Cut>> {
        let shape = shape.shape(Affine2::from(at.into()))?;
        let cuts = self.physics.engine.carve(Carving::new(shape).soft(true))?;
        Ok(self.adopt(cuts, CutCause::Carve))
    }

    /// Breaks a body into about `pieces` shards, finer near `point`. The same seed breaks it in the same way.
    pub fn shatter(&mut self, body: Entity, point: Vec2, pieces: usize, seed: u64) -> Result<Cut> {
        let handle = self.physics.handle(body)?;
        let cut = self.physics.engine.shatter_entity(handle, to_engine(point), pieces, seed)?;
        self.adopt(vec![cut], CutCause::Shatter).pop().ok_or(PhysicsError::NoBody(body))
    }

    fn adopt(&mut self, cuts: Vec<kerf2d::Cut>, cause: CutCause) -> Vec<Cut> {
        let adopt = |cut: kerf2d::Cut| {
            let mut spawn = || self.commands.spawn_empty().id();
            let mut division =
                self.physics.divide(entity_of(cut.user_data), &cut.pieces, cause, &mut spawn)?;
            division.cut.faces = cut.faces.iter().map(|face| face.map(to_bevy)).collect();
            let cut = division.cut.clone();
            self.commands.queue(move |world: &mut World| {
                division.spawn_pieces(world);
                division.finish(world);
            });
            Some(cut)
        };
        cuts.into_iter().filter_map(adopt).collect()
    }
}

fn path_of(points: &[Vec2]) -> Vec<kerf2d::Vec2> {
    points.iter().copied().map(to_engine).collect()
}
