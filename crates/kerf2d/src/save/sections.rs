//! The description of a world, as tagged sections.
//!
//! A later release adds state by adding a section, with no new version. A released tag keeps its meaning and
//! its layout. An empty section is not written, and one that is missing reads as empty, so a file opens in
//! every release that has the features which it uses.

use std::collections::BTreeMap;

use super::blade::BladesRecord;
use super::body::{BodyRecord, BrittlenessRecord};
use super::codec::{SectionError, decode, encode};
use super::event::{EventRecord, PartiesRecord};
use super::game::GameSections;
use super::joint::{JointRecord, Transmission};
use super::settings::{Handles, SettingsRecord};
use super::soft_body::{Plasticity, SoftBodyRecord};
use super::{blade, event};
use crate::matter::ExtrasRecord;
use crate::state::{Event, JointKind, Winding, WorldState};

const WINDINGS: u32 = 1;
const START_ANGLES: u32 = 2;
const TRANSMISSIONS: u32 = 3;
const SETTINGS: u32 = 4;
const HANDLES: u32 = 5;
const BODIES: u32 = 6;
const SOFT_BODIES: u32 = 7;
const JOINTS: u32 = 8;
const TOUCHING: u32 = 9;
const SENSOR_OVERLAPS: u32 = 10;
const EVENTS_SHOWN: u32 = 11;
const EVENTS_GATHERED: u32 = 12;
const PLASTICITY: u32 = 13;
const DILATATIONS: u32 = 14;
const CHARACTERS: u32 = 15;
const IGNORED_PAIRS: u32 = 16;
const FIXTURE_OPTIONS: u32 = 17;
const FIXTURE_CONTACTS: u32 = 18;
const BRITTLENESS: u32 = 19;
const FIXTURE_EXTRAS: u32 = 20;
const CUTTABLE_JOINTS: u32 = 21;
const BLADES: u32 = 22;

/// Each section's tag and bytes.
pub(crate) type Encoded = BTreeMap<u32, Vec<u8>>;
/// The bytes of a list, a map or an option with nothing in it.
const EMPTY: &[u8] = &[0];

/// A map is keyed by the index in the handle of a body or a joint, unless it says otherwise.
pub(crate) struct Sections {
    pub(super) settings: SettingsRecord,
    pub(super) handles: Handles,
    /// The rigid ones.
    pub(super) bodies: BTreeMap<u32, BodyRecord>,
    /// In the order in which the world lists them, with a gap where the next would go.
    pub(super) soft_bodies: Vec<Option<SoftBodyRecord>>,
    /// The user's.
    pub(super) joints: BTreeMap<u32, JointRecord>,
    /// The contacts that have had their begin event, and still need their end event.
    pub(super) touching: Vec<PartiesRecord>,
    pub(super) sensor_overlaps: Vec<PartiesRecord>,
    /// Those that are shown, and those that the next step will show.
    pub(super) events: [Vec<Event>; 2],
    /// Those that are not zero.
    pub(super) windings: BTreeMap<u32, Winding>,
    pub(super) start_angles: BTreeMap<u32, [f64; 2]>,
    pub(super) transmissions: BTreeMap<u32, Transmission>,
    /// By the place in `soft_bodies`.
    pub(super) plasticity: BTreeMap<u32, Plasticity>,
    /// Likewise: the plastic dilatations that are not zero.
    pub(super) dilatations: BTreeMap<u32, f32>,
    pub(super) brittleness: BTreeMap<u32, BrittlenessRecord>,
    pub(super) fixture_extras: BTreeMap<u32, Vec<ExtrasRecord>>,
    pub(super) cuttable_joints: Vec<u32>,
    pub(super) blades: BladesRecord,
    pub(super) game: GameSections,
}

impl Sections {
    pub(crate) fn new(world: &WorldState) -> Self {
        let (handles, soft_bodies) = (Handles::new(world), &world.soft_bodies);
        let rigid = || world.bodies.slots.live().iter().filter(|&body| world.bodies.is_rigid(body));
        let soft = (0..)
            .zip(&soft_bodies.data)
            .map(|(slot, soft)| soft_bodies.slots.live().contains(slot).then_some(soft));
        let windings =
            world.bodies.slots.live().iter().map(|body| (body, world.bodies.windings[body as usize]));
        let joints =
            || handles.joints.live().iter().map(|joint| (joint, &world.joints.records[joint as usize]));
        let touching = world
            .pairs
            .slots
            .live()
            .iter()
            .filter_map(|pair| world.pairs.touching_parties(&world.bodies, pair));
        Self {
            settings: SettingsRecord::new(world),
            bodies: rigid().map(|body| (body, BodyRecord::new(world, body))).collect(),
            brittleness: rigid()
                .filter_map(|body| Some((body, BrittlenessRecord::new(world, body)?)))
                .collect(),
            fixture_extras: rigid()
                .map(|body| (body, ExtrasRecord::all_of(&world.bodies.solids[body as usize])))
                .filter(|(_, extras)| !extras.is_empty())
                .collect(),
            cuttable_joints: world.joints.cuttable.iter().collect(),
            blades: blade::record(&world.blades),
            soft_bodies: soft.clone().map(|soft| Some(SoftBodyRecord::new(world, soft?))).collect(),
            joints: joints().map(|(index, _)| (index, JointRecord::new(world, index))).collect(),
            touching: touching.map(event::parties_record).collect(),
            sensor_overlaps: world
                .sensors
                .overlaps
                .present
                .iter()
                .copied()
                .map(event::parties_record)
                .collect(),
            events: [world.events.shown.clone(), world.events.gathered.clone()],
            windings: windings.filter(|&(_, winding)| winding != Winding::default()).collect(),
            start_angles: joints().map(|(index, record)| (index, record.start_angles)).collect(),
            transmissions: joints()
                .map(|(index, record)| (index, &record.joint))
                .filter(|(_, joint)| matches!(joint.kind, JointKind::Gear | JointKind::Pulley))
                .map(|(index, joint)| (index, Transmission { ratio: joint.ratio, grounds: joint.grounds }))
                .collect(),
            dilatations: (0..)
                .zip(soft.clone())
                .filter_map(|(slot, soft)| Some((slot, soft?.plastic_dilatation)))
                .filter(|&(_, dilatation)| dilatation != 0.0)
                .collect(),
            plasticity: (0..)
                .zip(soft)
                .filter_map(|(slot, soft)| Some((slot, Plasticity::new(soft?)?)))
                .collect(),
            game: GameSections::new(world),
            handles,
        }
    }

    pub(crate) fn encode(&self) -> Encoded {
        let [shown, gathered] =
            self.events.each_ref().map(|events| Vec::from_iter(events.iter().map(event::record)));
        let sections = [
            (SETTINGS, encode(&self.settings)),
            (HANDLES, encode(&self.handles)),
            (BODIES, encode(&self.bodies)),
            (SOFT_BODIES, encode(&self.soft_bodies)),
            (JOINTS, encode(&self.joints)),
            (TOUCHING, encode(&self.touching)),
            (SENSOR_OVERLAPS, encode(&self.sensor_overlaps)),
            (EVENTS_SHOWN, encode(&shown)),
            (EVENTS_GATHERED, encode(&gathered)),
            (WINDINGS, encode(&self.windings)),
            (START_ANGLES, encode(&self.start_angles)),
            (TRANSMISSIONS, encode(&self.transmissions)),
            (PLASTICITY, encode(&self.plasticity)),
            (DILATATIONS, encode(&self.dilatations)),
            (BRITTLENESS, encode(&self.brittleness)),
            (FIXTURE_EXTRAS, encode(&self.fixture_extras)),
            (CUTTABLE_JOINTS, encode(&self.cuttable_joints)),
            (BLADES, encode(&self.blades)),
            (CHARACTERS, encode(&self.game.characters)),
            (IGNORED_PAIRS, encode(&self.game.ignored_pairs)),
            (FIXTURE_OPTIONS, encode(&self.game.fixture_options)),
            (FIXTURE_CONTACTS, encode(&self.game.fixture_contacts)),
        ];
        sections.into_iter().filter(|(_, bytes)| bytes != EMPTY).collect()
    }

    /// Whether they describe a world by themselves. If not, they add to the tables of version 1.
    pub(crate) fn stand_alone(encoded: &Encoded) -> bool {
        encoded.contains_key(&SETTINGS)
    }

    pub(crate) fn decode(encoded: &Encoded) -> Result<Self, SectionError> {
        if encoded.keys().any(|tag| !(WINDINGS..=BLADES).contains(tag)) {
            return Err(SectionError::Unknown);
        }
        let section = |tag| encoded.get(&tag).map_or(EMPTY, Vec::as_slice);
        let events = |tag| {
            decode::<Vec<EventRecord>>(section(tag))?.iter().map(event::restore).collect::<Result<_, _>>()
        };
        Ok(Self {
            events: [events(EVENTS_SHOWN)?, events(EVENTS_GATHERED)?],
            settings: decode(section(SETTINGS))?,
            handles: decode(section(HANDLES))?,
            bodies: decode(section(BODIES))?,
            soft_bodies: decode(section(SOFT_BODIES))?,
            joints: decode(section(JOINTS))?,
            touching: decode(section(TOUCHING))?,
            sensor_overlaps: decode(section(SENSOR_OVERLAPS))?,
            windings: decode(section(WINDINGS))?,
            start_angles: decode(section(START_ANGLES))?,
            transmissions: decode(section(TRANSMISSIONS))?,
            plasticity: decode(section(PLASTICITY))?,
            dilatations: decode(section(DILATATIONS))?,
            brittleness: decode(section(BRITTLENESS))?,
            fixture_extras: decode(section(FIXTURE_EXTRAS))?,
            cuttable_joints: decode(section(CUTTABLE_JOINTS))?,
            blades: decode(section(BLADES))?,
            game: GameSections {
                characters: decode(section(CHARACTERS))?,
                ignored_pairs: decode(section(IGNORED_PAIRS))?,
                fixture_options: decode(section(FIXTURE_OPTIONS))?,
                fixture_contacts: decode(section(FIXTURE_CONTACTS))?,
            },
        })
    }
}
