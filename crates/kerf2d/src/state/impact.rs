//! The event of a blow, and its form in users' serde data.

use glam::Vec2;

use super::party::Party;

/// Where and how hard two things struck each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The two sides.
    pub parties: [Party; 2],
    /// The place, in the world.
    pub point: Vec2,
    /// The unit normal, from the first party to the second.
    pub normal: Vec2,
    /// How fast they closed along the normal.
    pub speed: f32,
    /// The normal impulse between the two in this step, in newton seconds. A soft body gives way over several
    /// steps, so for one it is only the start of the blow.
    pub impulse: f32,
}

impl Impact {
    pub(crate) fn new(parties: [Party; 2], point: Vec2, normal: Vec2, speed: f32, impulse: f32) -> Self {
        Self { parties, point, normal, speed, impulse }
    }
}

/// The first release wrote no impulse, and a format that goes by position cannot tell that a field is
/// missing. A speed is always positive, so in such a format a negative one says that an impulse follows.
#[cfg(feature = "serde")]
mod serde_form {
    use serde::de::value::MapAccessDeserializer;
    use serde::de::{Error, MapAccess, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Impact, Party, Vec2};

    const FIELDS: &[&str] = &["parties", "point", "normal", "speed", "impulse"];

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Impact", rename = "Impact")]
    struct Fields {
        parties: [Party; 2],
        point: Vec2,
        normal: Vec2,
        speed: f32,
        #[serde(default)]
        impulse: f32,
    }

    impl Serialize for Impact {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let speed = if serializer.is_human_readable() { self.speed } else { -self.speed.abs() };
            Fields::serialize(&Self { speed, ..*self }, serializer)
        }
    }

    impl<'de> Deserialize<'de> for Impact {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                return Fields::deserialize(deserializer);
            }
            let impact = deserializer.deserialize_struct("Impact", FIELDS, Binary)?;
            Ok(Self { speed: impact.speed.abs(), ..impact })
        }
    }

    struct Binary;

    impl<'de> Visitor<'de> for Binary {
        type Value = Impact;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an impact")
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Impact, A::Error> {
            Fields::deserialize(MapAccessDeserializer::new(fields))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Impact, A::Error> {
            let missing = |field: usize| A::Error::missing_field(FIELDS[field]);
            let parties = fields.next_element()?.ok_or_else(|| missing(0))?;
            let point = fields.next_element()?.ok_or_else(|| missing(1))?;
            let normal = fields.next_element()?.ok_or_else(|| missing(2))?;
            let speed: f32 = fields.next_element()?.ok_or_else(|| missing(3))?;
            let impulse = match speed.is_sign_negative() {
                true => fields.next_element()?.ok_or_else(|| missing(4))?,
                false => 0.0,
            };
            Ok(Impact { parties, point, normal, speed, impulse })
        }
    }
}
