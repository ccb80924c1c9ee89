//! A world as plain data, in two parts.
//!
//! The [`Sections`] describe all that the user put there: bodies, meshes, materials, joints and events. Every later
//! release reads them. The [`Cache`] is whatever else one release needs to go on bit for bit.

mod blade;
mod body;
mod cache;
mod event;
mod game;
mod joint;
mod sections;
mod soft_body;
mod version_1;

pub(crate) use cache::Cache;
pub(crate) use sections::{Encoded, SectionError, Sections};
pub(crate) use version_1::Version1;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::edit::{fit_proxy_body, new_world};
use crate::error::{Result, require};
use crate::state::{Event, GROUND, Settings, WorldState, check_dt, validate_world};
use crate::store::Slots;

#[derive(Serialize, Deserialize)]
struct SettingsRecord {
    gravity: Option<Vec2>,
    substeps: u32,
    sleep: bool,
    length_unit: f32,
    dt: f32,
}

/// Which handles are live, and which are stale.
#[derive(Serialize, Deserialize)]
struct Handles {
    /// Of the ground, rigid bodies, soft bodies and nodes.
    bodies: Slots,
    joints: Slots,
    next_fixture: u64,
}

pub(crate) enum Restored {
    /// It goes on bit for bit.
    Exact(WorldState),
    /// There was no sound cache. Its contacts end and begin afresh, and its soft bodies have no inner joints yet.
    Described(WorldState),
}

impl SettingsRecord {
    fn new(world: &WorldState) -> Self {
        let Settings { gravity, substeps, sleep, length_unit, simd: _ } = world.settings;
        Self { gravity, substeps, sleep, length_unit, dt: world.dt }
    }

    fn empty_world(&self) -> Result<WorldState> {
        let Self { gravity, substeps, sleep, length_unit, dt } = *self;
        let settings = Settings { gravity, substeps, sleep, length_unit, ..Settings::default() };
        settings.check()?;
        check_dt(dt).map(|()| WorldState { dt, ..new_world(settings) })
    }
}

impl Handles {
    fn new(world: &WorldState) -> Self {
        Self {
            bodies: world.bodies.slots.clone(),
            joints: world.joints.slots.only(|joint| !world.joints.is_inner(joint)),
            next_fixture: world.bodies.next_fixture,
        }
    }
}

impl Sections {
    /// Refuses whatever would not be safe to step.
    pub(crate) fn restore(self, cache: Option<Cache>) -> Result<Restored> {
        let mut world = self.settings.empty_world()?;
        let Handles { bodies, joints, next_fixture } = &self.handles;
        require(bodies.live().contains(GROUND), "it has no ground")?;
        require(*next_fixture < u64::MAX / 2, "it has had too many fixtures")?;
        world.bodies.next_fixture = *next_fixture;

        let mut filler = body::Filler::new(&mut world, bodies);
        for (&index, record) in &self.bodies {
            let extras = self.fixture_extras.get(&index).map_or(&[][..], Vec::as_slice);
            record.restore(index, self.brittleness.get(&index), extras, &mut filler)?;
        }
        soft_body::restore_all(&mut filler, &self.soft_bodies, &self.plasticity, &self.dilatations)?;
        filler.finish()?;
        for (&body, &winding) in &self.windings {
            require(world.bodies.slots.live().contains(body), "it counts the turns of a body that it lacks")?;
            world.bodies.windings[body as usize] = winding;
        }
        joint::restore_all(&mut world, joints.clone(), &self)?;
        world.blades = blade::restore(self.blades, &world.tolerances)?;
        self.game.restore(&mut world)?;
        world.sensors.overlaps.present = self.sensor_overlaps.into_iter().map(event::parties).collect();
        [world.events.shown, world.events.gathered] = self.events;
        validate_world(&world)?;
        for slot in 0..world.soft_bodies.data.len() as u32 {
            world.soft_bodies.list_joined(slot, &world.joints);
            fit_proxy_body(&mut world, slot);
        }

        Ok(match cache.and_then(|cache| cache.restore(world.clone()).ok()) {
            Some(exact) => Restored::Exact(exact),
            None => {
                world
                    .events
                    .gathered
                    .extend(self.touching.into_iter().map(event::parties).map(Event::ContactEnded));
                Restored::Described(world)
            }
        })
    }
}
