//! What the engine answers, as the objects of `js/types`.

use kerf2d::{Aabb, BodyKind, ContactRef, Cut, Event, Hit, JointKind, Motor, Party, Spring};
use wasm_bindgen::JsValue;

use crate::bridge::{ToJs, list, name, object};

/// Implements [`ToJs`] as an object of these keys.
macro_rules! objects {
    ($($type:ty = |$it:ident| { $($key:ident: $value:expr),* $(,)? })*) => {$(
        impl ToJs for $type {
            fn to_js(&self) -> JsValue {
                let $it = self;
                object(&[$((stringify!($key), &$value)),*])
            }
        }
    )*};
}

objects! {
    Aabb = |area| { min: area.min, max: area.max }
    Spring = |spring| { hertz: spring.hertz, damping: spring.damping }
    Motor = |motor| { speed: motor.speed, max: motor.max }
    Party = |party| { body: party.entity, fixture: party.fixture, userData: party.user_data }
    Cut = |cut| { parent: cut.parent, pieces: cut.pieces, faces: cut.faces, userData: cut.user_data }
    Hit = |hit| {
        body: hit.party.entity,
        fixture: hit.party.fixture,
        userData: hit.party.user_data,
        point: hit.point,
        normal: hit.normal,
        distance: hit.distance,
    }
    ContactRef<'_> = |contact| {
        a: contact.parties()[0],
        b: contact.parties()[1],
        normal: contact.normal(),
        points: list(contact.points()),
        impulse: contact.impulse(),
    }
}

impl ToJs for BodyKind {
    fn to_js(&self) -> JsValue {
        name(match self {
            Self::Static => "static",
            Self::Kinematic => "kinematic",
            Self::Dynamic => "dynamic",
        })
    }
}

impl ToJs for JointKind {
    fn to_js(&self) -> JsValue {
        name(match self {
            Self::Distance => "distance",
            Self::Revolute => "revolute",
            Self::Prismatic => "prismatic",
            Self::Wheel => "wheel",
            Self::Weld => "weld",
            Self::Drive => "drive",
            Self::Gear => "gear",
            Self::Pulley => "pulley",
            _ => "unknown",
        })
    }
}

macro_rules! event {
    ($type:expr, { $($key:ident: $value:expr),* $(,)? }) => {
        object(&[("type", &$type), $((stringify!($key), $value)),*])
    };
}

impl ToJs for Event {
    fn to_js(&self) -> JsValue {
        match self {
            Self::ContactBegan([a, b]) => event!("contactBegan", { a: a, b: b }),
            Self::ContactEnded([a, b]) => event!("contactEnded", { a: a, b: b }),
            Self::FixtureContactBegan([a, b]) => event!("fixtureContactBegan", { a: a, b: b }),
            Self::FixtureContactEnded([a, b]) => event!("fixtureContactEnded", { a: a, b: b }),
            Self::SensorEntered([a, b]) => event!("sensorEntered", { sensor: a, visitor: b }),
            Self::SensorExited([a, b]) => event!("sensorExited", { sensor: a, visitor: b }),
            Self::Impact(impact) => event!("impact", {
                a: &impact.parties[0],
                b: &impact.parties[1],
                point: &impact.point,
                normal: &impact.normal,
                speed: &impact.speed,
                impulse: &impact.impulse,
            }),
            Self::FellAsleep(body) => event!("fellAsleep", { body: body }),
            Self::Woke(body) => event!("woke", { body: body }),
            Self::RanAway(body) => event!("ranAway", { body: body }),
            Self::JointBroke { joint, entities: [a, b], user_data, .. } => {
                event!("jointBroke", { joint: joint, a: a, b: b, userData: user_data })
            }
            Self::JointCut { joint, entities: [a, b], point, user_data, .. } => {
                event!("jointCut", { joint: joint, a: a, b: b, point: point, userData: user_data })
            }
            Self::Tore { soft_body, point, user_data, .. } => {
                event!("tore", { body: soft_body, point: point, userData: user_data })
            }
            Self::CameLoose { parent, piece, user_data, .. } => {
                event!("cameLoose", { parent: parent, piece: piece, userData: user_data })
            }
            Self::Sliced { blade, parent, ends, user_data, .. } => {
                event!("sliced", { blade: blade, parent: parent, ends: ends, userData: user_data })
            }
            Self::Shattered { parent, point, impulse, user_data, .. } => {
                event!("shattered", { parent: parent, point: point, impulse: impulse, userData: user_data })
            }
            Self::SplitOff { parent, piece, user_data, .. } => {
                event!("splitOff", { parent: parent, piece: piece, userData: user_data })
            }
            _ => event!("unknown", {}),
        }
    }
}
