//! The saved form of a world's settings, and of its handles.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::edit::new_world;
use crate::error::Result;
use crate::state::{Settings, WorldState, check_dt};
use crate::store::Slots;

#[derive(Serialize, Deserialize)]
pub(super) struct SettingsRecord {
    gravity: Option<Vec2>,
    substeps: u32,
    sleep: bool,
    length_unit: f32,
    dt: f32,
}

impl SettingsRecord {
    pub(super) fn new(world: &WorldState) -> Self {
        let Settings { gravity, substeps, sleep, length_unit, simd: _ } = world.settings;
        Self { gravity, substeps, sleep, length_unit, dt: world.dt }
    }

    pub(super) fn empty_world(&self) -> Result<WorldState> {
        let Self { gravity, substeps, sleep, length_unit, dt } = *self;
        let settings = Settings { gravity, substeps, sleep, length_unit, ..Settings::default() };
        settings.check()?;
        check_dt(dt).map(|()| WorldState { dt, ..new_world(settings) })
    }
}

/// Which handles are live, and which are stale.
#[derive(Serialize, Deserialize)]
pub(super) struct Handles {
    /// Of the ground, rigid bodies, soft bodies and nodes.
    pub bodies: Slots,
    pub joints: Slots,
    pub next_fixture: u64,
}

impl Handles {
    pub(super) fn new(world: &WorldState) -> Self {
        Self {
            bodies: world.bodies.slots.clone(),
            joints: world.joints.slots.only(|joint| !world.joints.is_inner(joint)),
            next_fixture: world.bodies.next_fixture,
        }
    }
}
