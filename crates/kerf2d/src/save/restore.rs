//! Builds a world from its sections and, if there is one, its cache.

use glam::Vec2;

use super::body::MISMATCH;
use super::cache::Cache;
use super::sections::Sections;
use super::settings::Handles;
use super::{blade, body, event, soft_body};
use crate::edit::fit_proxy_body;
use crate::error::{Result, require};
use crate::state::{Event, GROUND, Joint, JointDefinition, WorldState, validate_world};
use crate::store::Slots;

pub(crate) enum Restored {
    /// It goes on bit for bit.
    Exact(WorldState),
    /// There was no sound cache. Its contacts end and begin afresh, and its soft bodies have no inner joints
    /// yet.
    Described(WorldState),
}

impl Sections {
    /// Refuses whatever would not be safe to step.
    pub(crate) fn restore(self, cache: Option<Cache>) -> Result<Restored> {
        let mut world = self.settings.empty_world()?;
        let Handles { bodies, joints, next_fixture } = &self.handles;
        require(bodies.live().contains(GROUND), "it has no ground")?;
        require(*next_fixture < u64::MAX / 2, "it has had too many fixtures")?;
        world.bodies.next_fixture = *next_fixture;

        let mut loader = body::BodyLoader::new(&mut world, bodies);
        for (&index, record) in &self.bodies {
            let extras = self.fixture_extras.get(&index).map_or(&[][..], Vec::as_slice);
            record.restore(index, self.brittleness.get(&index), extras, &mut loader)?;
        }
        soft_body::restore_all(&mut loader, &self.soft_bodies, &self.plasticity, &self.dilatations)?;
        loader.finish()?;
        for (&body, &winding) in &self.windings {
            require(world.bodies.slots.live().contains(body), "it counts the turns of a body that it lacks")?;
            world.bodies.windings[body as usize] = winding;
        }
        restore_joints(&mut world, joints.clone(), &self)?;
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

/// Fills a new world's store with the user's joints.
fn restore_joints(world: &mut WorldState, slots: Slots, sections: &Sections) -> Result<()> {
    require(slots.live().iter().eq(sections.joints.keys().copied()), MISMATCH)?;
    let unused = JointDefinition::unturned(Joint::weld(Vec2::ZERO));
    (0..slots.capacity() as u32).for_each(|index| world.joints.put(&world.bodies, index, [0; 2], unused));
    world.joints.rigid.clear();
    for (&index, record) in &sections.joints {
        let transmission = sections.transmissions.get(&index).copied().unwrap_or_default();
        record.put(world, index, record.restore(transmission, world)?)?;
        restore_start_angles(world, index, sections.start_angles.get(&index).copied())?;
    }
    for &index in &sections.cuttable_joints {
        require(slots.live().contains(index), MISMATCH)?;
        world.joints.set_cuttable(index, true);
    }
    world.joints.slots = slots;
    Ok(())
}

/// Version 1 counted no turns, so each of its joints starts from its wrapped angle.
fn restore_start_angles(world: &mut WorldState, index: u32, saved: Option<[f64; 2]>) -> Result<()> {
    /// Past any angle that a body can reach, and far from overflow.
    const MOST: f64 = 1e20;
    let WorldState { joints, bodies, .. } = world;
    if let Some(angles) = saved {
        require(angles.iter().all(|angle| angle.abs() <= MOST), "a joint's angle is out of range")?;
        joints.records[index as usize].start_angles = angles;
    } else {
        let [a, b] = joints.rows[index as usize].bodies.map(|body| bodies.unwrapped_angle(body));
        joints.records[index as usize].start_angles = [a, b - f64::from(joints.wrapped_angle(index, bodies))];
        joints.drop_turns_outside_limits(index, bodies);
    }
    Ok(())
}
