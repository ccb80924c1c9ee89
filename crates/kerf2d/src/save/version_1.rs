//! Version 1 of the format, and its migration to sections.
//!
//! It mirrored the tables of the first release: proxy bodies and nodes were bodies, and springs were joints.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;

use super::body::{BodyRecord, Damping, Flags, MISMATCH, State};
use super::event::PartiesRecord;
use super::joint::JointRecord;
use super::sections::Sections;
use super::settings::{Handles, SettingsRecord};
use super::soft_body::{Material, MeshRecord, NodeRecord, SoftBodyRecord};
use crate::error::{Error, Result, require};
use crate::matter::SolidRecord;
use crate::state::{BodyKind, Event, ThicknessRamp};
use crate::store::Slots;

/// Each list has one row for each slot in use.
#[derive(Deserialize)]
pub(crate) struct Version1 {
    settings: SettingsRecord,
    body_slots: Slots,
    bodies: Vec<BodyRow>,
    next_fixture: u64,
    joint_slots: Slots,
    /// Each with whether it is part of a soft body.
    joints: Vec<(JointRecord, bool)>,
    soft_slots: Slots,
    soft_bodies: Vec<SoftBodyRow>,
    touching: Vec<PartiesRecord>,
    sensor_overlaps: Vec<PartiesRecord>,
    events: [Vec<Event>; 2],
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum RoleTag {
    Ground,
    Rigid,
    ProxyBody { slot: u32 },
    Node { proxy_body: u32, place: u32 },
}

#[derive(Deserialize)]
struct BodyRow {
    role: RoleTag,
    kind: BodyKind,
    solid: SolidRecord,
    state: State,
    damping: Damping,
    user_data: u64,
    mass: Option<f32>,
    gyration: Option<f32>,
    flags: Flags,
    _is_listed: bool,
}

#[derive(Deserialize)]
struct SoftBodyRow {
    proxy_body: u32,
    material: Material,
    nodes: Vec<u32>,
    rests: Vec<Vec2>,
    mesh: MeshRecord,
    ramp: Option<ThicknessRamp>,
    _springs_dirty: bool,
}

const LACKS_A_NODE: Error = Error::Invalid { what: "world", why: "a soft body lacks a node" };

impl Version1 {
    pub(crate) fn migrate(self) -> Result<Sections> {
        let counts = [&self.body_slots, &self.joint_slots, &self.soft_slots].map(|slots| slots.live().len());
        require(counts == [self.bodies.len(), self.joints.len(), self.soft_bodies.len()], MISMATCH)?;
        let rows: BTreeMap<u32, BodyRow> = self.body_slots.live().iter().zip(self.bodies).collect();
        let mut soft_bodies = Vec::from_iter((0..self.soft_slots.capacity()).map(|_| None));
        for (slot, soft) in self.soft_slots.live().iter().zip(self.soft_bodies) {
            soft_bodies[slot as usize] = Some(soft.migrate(slot, &rows).ok_or(LACKS_A_NODE)?);
        }
        let rigid = rows.into_iter().filter(|(_, row)| row.role == RoleTag::Rigid);
        let outer = self.joint_slots.live().iter().zip(self.joints).filter(|(_, (_, is_inner))| !is_inner);
        let joints: BTreeMap<_, _> = outer.map(|(index, (record, _))| (index, record)).collect();
        let (windings, start_angles, transmissions, plasticity, dilatations) = Default::default();
        Ok(Sections {
            settings: self.settings,
            handles: Handles {
                joints: self.joint_slots.only(|joint| joints.contains_key(&joint)),
                bodies: self.body_slots,
                next_fixture: self.next_fixture,
            },
            bodies: rigid.map(|(index, row)| (index, row.migrate())).collect(),
            soft_bodies,
            joints,
            touching: self.touching,
            sensor_overlaps: self.sensor_overlaps,
            events: self.events,
            windings,
            start_angles,
            transmissions,
            plasticity,
            dilatations,
            brittleness: Default::default(),
            fixture_extras: Default::default(),
            cuttable_joints: Default::default(),
            blades: Default::default(),
            game: Default::default(),
        })
    }
}

impl BodyRow {
    fn migrate(self) -> BodyRecord {
        let Self { kind, solid, state, damping, user_data, mass, flags, .. } = self;
        BodyRecord { kind, solid, state, damping, user_data, mass, flags }
    }
}

impl SoftBodyRow {
    fn migrate(self, slot: u32, rows: &BTreeMap<u32, BodyRow>) -> Option<SoftBodyRecord> {
        let row = |index: u32, role| rows.get(&index).filter(|row| row.role == role);
        let whole = row(self.proxy_body, RoleTag::ProxyBody { slot })?;
        let node = |(place, &handle): (u32, &u32)| {
            let BodyRow { kind, state, mass, gyration, .. } =
                *row(handle, RoleTag::Node { proxy_body: self.proxy_body, place })?;
            let rest = *self.rests.get(place as usize)?;
            Some(NodeRecord {
                handle,
                rest,
                mass: mass?,
                gyration,
                is_pinned: kind != BodyKind::Dynamic,
                state,
            })
        };
        Some(SoftBodyRecord {
            handle: self.proxy_body,
            nodes: (0..).zip(&self.nodes).map(node).collect::<Option<_>>()?,
            material: self.material,
            mesh: self.mesh,
            ramp: self.ramp,
            is_awake: whole.state.is_awake,
            damping: rows.get(self.nodes.first()?)?.damping,
            user_data: whole.user_data,
            flags: whole.flags,
        })
    }
}
