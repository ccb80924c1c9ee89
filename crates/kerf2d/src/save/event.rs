//! The saved form of an event: a code for its kind, and the bytes of its fields.
//!
//! A released code keeps its meaning. Its fields may be added to, since a reader skips those that it does not
//! know.

use super::codec::{SectionError, decode, encode};
use crate::matter::FixtureId;
use crate::state::{Entity, Event, Impact, Party};

pub(super) type EventRecord = (u32, Vec<u8>);
pub(super) type PartiesRecord = [(Entity, FixtureId, u64); 2];

const CONTACT_BEGAN: u32 = 1;
const CONTACT_ENDED: u32 = 2;
const IMPACT: u32 = 3;
const JOINT_BROKE: u32 = 4;
const FELL_ASLEEP: u32 = 5;
const WOKE: u32 = 6;
const RAN_AWAY: u32 = 7;
const SENSOR_ENTERED: u32 = 8;
const SENSOR_EXITED: u32 = 9;
const TORE: u32 = 10;
const CAME_LOOSE: u32 = 11;
const FIXTURE_CONTACT_BEGAN: u32 = 12;
const FIXTURE_CONTACT_ENDED: u32 = 13;
const SLICED: u32 = 14;
const SHATTERED: u32 = 15;
const SPLIT_OFF: u32 = 16;
const JOINT_CUT: u32 = 17;

pub(super) fn parties_record(parties: [Party; 2]) -> PartiesRecord {
    parties.map(|Party { entity, fixture, user_data }| (entity, fixture, user_data))
}

pub(super) fn parties(record: PartiesRecord) -> [Party; 2] {
    record.map(|(entity, fixture, user_data)| Party { entity, fixture, user_data })
}

pub(super) fn record(event: &Event) -> EventRecord {
    match *event {
        Event::ContactBegan(both) => (CONTACT_BEGAN, encode(&parties_record(both))),
        Event::ContactEnded(both) => (CONTACT_ENDED, encode(&parties_record(both))),
        Event::Impact(Impact { parties, point, normal, speed, impulse }) => {
            (IMPACT, encode(&(parties_record(parties), point, normal, speed, impulse)))
        }
        Event::JointBroke { joint, entities, user_data } => {
            (JOINT_BROKE, encode(&(joint, entities, user_data)))
        }
        Event::FellAsleep(entity) => (FELL_ASLEEP, encode(&entity)),
        Event::Woke(entity) => (WOKE, encode(&entity)),
        Event::RanAway(entity) => (RAN_AWAY, encode(&entity)),
        Event::SensorEntered(both) => (SENSOR_ENTERED, encode(&parties_record(both))),
        Event::SensorExited(both) => (SENSOR_EXITED, encode(&parties_record(both))),
        Event::Tore { soft_body, point, user_data } => (TORE, encode(&(soft_body, point, user_data))),
        Event::CameLoose { parent, piece, user_data } => (CAME_LOOSE, encode(&(parent, piece, user_data))),
        Event::Sliced { blade, parent, ends, user_data } => {
            (SLICED, encode(&(blade, parent, ends, user_data)))
        }
        Event::Shattered { parent, point, impulse, user_data } => {
            (SHATTERED, encode(&(parent, point, impulse, user_data)))
        }
        Event::SplitOff { parent, piece, user_data } => (SPLIT_OFF, encode(&(parent, piece, user_data))),
        Event::JointCut { joint, entities, point, user_data } => {
            (JOINT_CUT, encode(&(joint, entities, point, user_data)))
        }
        Event::FixtureContactBegan(both) => (FIXTURE_CONTACT_BEGAN, encode(&parties_record(both))),
        Event::FixtureContactEnded(both) => (FIXTURE_CONTACT_ENDED, encode(&parties_record(both))),
    }
}

pub(super) fn restore((code, bytes): &EventRecord) -> Result<Event, SectionError> {
    match *code {
        CONTACT_BEGAN => decode(bytes).map(parties).map(Event::ContactBegan),
        CONTACT_ENDED => decode(bytes).map(parties).map(Event::ContactEnded),
        IMPACT => {
            let without_impulse = |_| decode(bytes).map(|fields| (fields, 0.0));
            let ((both, point, normal, speed), impulse) = decode(bytes).or_else(without_impulse)?;
            Ok(Event::Impact(Impact::new(parties(both), point, normal, speed, impulse)))
        }
        JOINT_BROKE => {
            decode(bytes).map(|(joint, entities, user_data)| Event::JointBroke { joint, entities, user_data })
        }
        FELL_ASLEEP => decode(bytes).map(Event::FellAsleep),
        WOKE => decode(bytes).map(Event::Woke),
        RAN_AWAY => decode(bytes).map(Event::RanAway),
        SENSOR_ENTERED => decode(bytes).map(parties).map(Event::SensorEntered),
        SENSOR_EXITED => decode(bytes).map(parties).map(Event::SensorExited),
        TORE => {
            decode(bytes).map(|(soft_body, point, user_data)| Event::Tore { soft_body, point, user_data })
        }
        CAME_LOOSE => {
            decode(bytes).map(|(parent, piece, user_data)| Event::CameLoose { parent, piece, user_data })
        }
        FIXTURE_CONTACT_BEGAN => decode(bytes).map(parties).map(Event::FixtureContactBegan),
        FIXTURE_CONTACT_ENDED => decode(bytes).map(parties).map(Event::FixtureContactEnded),
        SLICED => decode(bytes).map(|(blade, parent, ends, user_data)| Event::Sliced {
            blade,
            parent,
            ends,
            user_data,
        }),
        SHATTERED => decode(bytes).map(|(parent, point, impulse, user_data)| Event::Shattered {
            parent,
            point,
            impulse,
            user_data,
        }),
        SPLIT_OFF => {
            decode(bytes).map(|(parent, piece, user_data)| Event::SplitOff { parent, piece, user_data })
        }
        JOINT_CUT => decode(bytes).map(|(joint, entities, point, user_data)| Event::JointCut {
            joint,
            entities,
            point,
            user_data,
        }),
        _ => Err(SectionError::Unknown),
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::state::{BladeId, BodyId, JointId, SoftBodyId};
    use crate::store::Key;

    #[test]
    fn every_kind_of_event_keeps_its_code_and_comes_back() {
        let key = |index| Key { index, generation: 7 };
        let (entity, [parent, piece]) =
            (Entity::Body(BodyId(key(1))), [2, 3].map(|index| SoftBodyId(key(index))));
        let both = parties([(entity, FixtureId(4), 5), (parent.into(), FixtureId(6), 8)]);
        let events = [
            Event::ContactBegan(both),
            Event::ContactEnded(both),
            Event::Impact(Impact::new(both, Vec2::X, Vec2::Y, 2.0, 3.0)),
            Event::JointBroke { joint: JointId(key(9)), entities: [entity, Entity::Ground], user_data: 3 },
            Event::FellAsleep(entity),
            Event::Woke(entity),
            Event::RanAway(entity),
            Event::SensorEntered(both),
            Event::SensorExited(both),
            Event::Tore { soft_body: parent, point: Vec2::ONE, user_data: 3 },
            Event::CameLoose { parent, piece, user_data: 3 },
            Event::FixtureContactBegan(both),
            Event::FixtureContactEnded(both),
            Event::Sliced { blade: BladeId(key(1)), parent: entity, ends: [Vec2::X, Vec2::Y], user_data: 3 },
            Event::Shattered { parent: BodyId(key(1)).into(), point: Vec2::ONE, impulse: 2.0, user_data: 3 },
            Event::SplitOff { parent: entity, piece: piece.into(), user_data: 3 },
            Event::JointCut { joint: JointId(key(9)), entities: [entity; 2], point: Vec2::X, user_data: 3 },
        ];
        for (code, event) in (1..).zip(events) {
            let (written, mut bytes) = record(&event);
            // This stands for a field of a later release.
            bytes.push(1);
            assert_eq!((written, restore(&(code, bytes)).ok()), (code, Some(event)));
        }
    }
}
