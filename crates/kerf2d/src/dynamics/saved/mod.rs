//! A world as plain data, in two parts.
//!
//! The *durable* part is all that the user put there, and every later release reads it. Its records
//! are written by position, so a released one never changes: a new field goes into the [`Sections`], and a new
//! variant goes last. The [`Cache`] is whatever else one release needs to go on bit for bit.

mod body;
mod cache;
mod joint;
mod sections;
mod tissue;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use body::BodyRecord;
pub(crate) use cache::Cache;
use joint::JointRecord;
pub(crate) use sections::{SectionError, Sections};
use tissue::TissueRecord;

use super::{Dynamics, Event, GROUND, Motion, Party, Settings, check_dt, require};
use crate::error::Result;
use crate::store::Slots;

#[derive(Serialize, Deserialize)]
pub(crate) struct Durable {
    gravity: Option<Vec2>,
    substeps: u32,
    sleep: bool,
    length_unit: f32,
    dt: f32,
    body_slots: Slots,
    /// One for each slot in use.
    bodies: Vec<BodyRecord>,
    next_fixture: u64,
    joint_slots: Slots,
    joints: Vec<JointRecord>,
    tissue_slots: Slots,
    tissues: Vec<TissueRecord>,
    /// The contacts that have begun, and so are owed an end.
    touching: Vec<[Party; 2]>,
    sensor_overlaps: Vec<[Party; 2]>,
    events_shown: Vec<Event>,
    events_gathered: Vec<Event>,
}

impl Durable {
    pub(crate) fn new(world: &Dynamics) -> Self {
        let Settings { gravity, substeps, sleep, length_unit, simd: _ } = world.settings;
        Self {
            gravity,
            substeps,
            sleep,
            length_unit,
            dt: world.dt,
            body_slots: world.bodies.slots.clone(),
            bodies: world.bodies.slots.live().iter().map(|body| BodyRecord::new(world, body)).collect(),
            next_fixture: world.bodies.next_fixture,
            joint_slots: world.joints.slots.clone(),
            joints: world.joints.slots.live().iter().map(|joint| JointRecord::new(world, joint)).collect(),
            tissue_slots: world.tissues.slots.clone(),
            tissues: world.tissues.iter().map(TissueRecord::new).collect(),
            touching: world
                .pairs
                .slots
                .live()
                .iter()
                .filter_map(|pair| world.touching_parties(pair))
                .collect(),
            sensor_overlaps: world.sensors.overlaps.clone(),
            events_shown: world.events.shown.clone(),
            events_gathered: world.events.gathered.clone(),
        }
    }

    /// Refuses whatever would not be safe to step. Without a sound cache, contacts end and begin afresh.
    pub(crate) fn restore(self, sections: &Sections, cache: Option<Cache>) -> Result<Dynamics> {
        let Self { gravity, substeps, sleep, length_unit, .. } = self;
        let settings = Settings { gravity, substeps, sleep, length_unit, ..Settings::default() };
        settings.check()?;
        check_dt(self.dt)?;
        let mut world = Dynamics { dt: self.dt, ..Dynamics::new(settings) };
        let counts =
            [&self.body_slots, &self.joint_slots, &self.tissue_slots].map(|slots| slots.live().len());
        require(
            counts == [self.bodies.len(), self.joints.len(), self.tissues.len()],
            "its handles and its contents differ",
        )?;
        require(self.body_slots.live().contains(GROUND), "it has no ground")?;
        require(self.next_fixture < u64::MAX / 2, "it has had too many fixtures")?;

        world.bodies.next_fixture = self.next_fixture;
        body::restore_all(&mut world, self.body_slots, &self.bodies)?;
        for (&body, &winding) in &sections.windings {
            require(world.bodies.slots.live().contains(body), "it counts the turns of a body that it lacks")?;
            world.bodies.windings[body as usize] = winding;
        }
        joint::restore_all(&mut world, self.joint_slots, &self.joints, sections)?;
        tissue::restore_all(&mut world, self.tissue_slots, self.tissues)?;
        for (&slot, plasticity) in &sections.plasticity {
            require(
                world.tissues.slots.live().contains(slot),
                "it has the dents of a soft body that it lacks",
            )?;
            plasticity.restore(&mut world.tissues.tissues[slot as usize])?;
        }
        world.sensors.overlaps = self.sensor_overlaps;
        (world.events.shown, world.events.gathered) = (self.events_shown, self.events_gathered);
        world.validate()?;
        for slot in 0..world.tissues.tissues.len() as u32 {
            world.tissues.list_joined(slot, &world.joints);
            // The shell may be behind nodes that were edited, and must catch up when the original does.
            let shell = world.tissues.tissues[slot as usize].shell as usize;
            let Motion { center, velocity, .. } = world.bodies.motions[shell];
            world.fit_shell(slot);
            (world.bodies.motions[shell].center, world.bodies.motions[shell].velocity) = (center, velocity);
        }

        Ok(cache.and_then(|cache| cache.restore(world.clone()).ok()).unwrap_or_else(|| {
            world.events.gathered.extend(self.touching.into_iter().map(Event::ContactEnded));
            world
        }))
    }
}
