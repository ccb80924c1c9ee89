//! What the durable part has gained since version 1, as tagged sections.
//!
//! A later release adds state by adding a section, with no new version. A released tag keeps its meaning and its
//! layout. An empty section is not written, and one that is missing reads as empty, so a file opens in every
//! release that has the features which it uses. Version 1 is a file with no sections.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::tissue::Plasticity;
use crate::dynamics::bodies::Winding;
use crate::dynamics::{Dynamics, JointKind};

const WINDINGS: u32 = 1;
const START_ANGLES: u32 = 2;
const TRANSMISSIONS: u32 = 3;
const PLASTICITY: u32 = 4;

/// Each section's tag and bytes.
type Encoded = BTreeMap<u32, Vec<u8>>;

pub(crate) enum SectionError {
    /// A later release wrote it.
    Unknown,
    Damaged,
}

/// What a gear or a pulley has that other joints do not.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Transmission {
    pub ratio: f32,
    pub grounds: [Vec2; 2],
}

/// Each is keyed by the index of a body or a joint.
#[derive(Default)]
pub(crate) struct Sections {
    /// Those that are not zero.
    pub(super) windings: BTreeMap<u32, Winding>,
    /// Of the user's joints.
    pub(super) start_angles: BTreeMap<u32, [f64; 2]>,
    pub(super) transmissions: BTreeMap<u32, Transmission>,
    /// By the slot of a soft body.
    pub(super) plasticity: BTreeMap<u32, Plasticity>,
}

impl Sections {
    pub(crate) fn new(world: &Dynamics) -> Self {
        let windings =
            world.bodies.slots.live().iter().map(|body| (body, world.bodies.windings[body as usize]));
        let joints = || {
            let outer = world.joints.slots.live().iter().filter(|&joint| !world.joints.is_inner(joint));
            outer.map(|joint| (joint, &world.joints.records[joint as usize]))
        };
        let tissues = world.tissues.slots.live().iter().zip(world.tissues.iter());
        Self {
            plasticity: tissues.filter_map(|(slot, tissue)| Some((slot, Plasticity::new(tissue)?))).collect(),
            windings: windings.filter(|&(_, winding)| winding != Winding::default()).collect(),
            start_angles: joints().map(|(index, record)| (index, record.start_angles)).collect(),
            transmissions: joints()
                .map(|(index, record)| (index, &record.joint))
                .filter(|(_, joint)| matches!(joint.kind, JointKind::Gear | JointKind::Pulley))
                .map(|(index, joint)| (index, Transmission { ratio: joint.ratio, grounds: joint.grounds }))
                .collect(),
        }
    }

    pub(crate) fn encode(&self) -> Encoded {
        let sections = [
            (WINDINGS, encode(&self.windings)),
            (START_ANGLES, encode(&self.start_angles)),
            (TRANSMISSIONS, encode(&self.transmissions)),
            (PLASTICITY, encode(&self.plasticity)),
        ];
        sections.into_iter().filter_map(|(tag, bytes)| Some((tag, bytes?))).collect()
    }

    pub(crate) fn decode(encoded: &Encoded) -> Result<Self, SectionError> {
        let mut sections = Self::default();
        for (&tag, bytes) in encoded {
            match tag {
                WINDINGS => sections.windings = decode(bytes)?,
                START_ANGLES => sections.start_angles = decode(bytes)?,
                TRANSMISSIONS => sections.transmissions = decode(bytes)?,
                PLASTICITY => sections.plasticity = decode(bytes)?,
                _ => return Err(SectionError::Unknown),
            }
        }
        Ok(sections)
    }
}

fn encode<T: Serialize>(section: &BTreeMap<u32, T>) -> Option<Vec<u8>> {
    (!section.is_empty()).then(|| postcard::to_allocvec(section).expect("a map knows its length"))
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SectionError> {
    postcard::from_bytes(bytes).map_err(|_| SectionError::Damaged)
}
