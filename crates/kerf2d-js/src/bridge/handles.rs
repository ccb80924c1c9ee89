//! Handles as numbers, which `js/handles.ts` turns into strings.

use std::hash::{Hash, Hasher};

use kerf2d::{BladeId, BodyId, Entity, FixtureId, JointId, NodeId, SoftBodyId};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use super::error::Result;
use super::host;
use super::input::{FromJs, HANDLE_KINDS, Input};
use super::output::ToJs;

/// A handle's kind, as a place in `KINDS` of `js/handles.ts`, its index and its generation.
pub(crate) type Key = [u32; 3];

/// The engine's handles are opaque, but for the form in which they are saved.
fn recode<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let mut buffer = [0; 10];
    let bytes = postcard::to_slice(value, &mut buffer).ok();
    bytes.and_then(|bytes| postcard::from_bytes(bytes).ok()).expect("a handle is 64 bits of integers")
}

/// Takes the index and the generation as a handle hashes them. Unlike [`recode`], it costs nothing for each pose.
struct KeyReader(Key);

impl Hasher for KeyReader {
    fn write_u32(&mut self, word: u32) {
        self.0 = [self.0[1], self.0[2], word];
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a handle is two words")
    }

    fn finish(&self) -> u64 {
        unreachable!("only the words are wanted")
    }
}

pub(crate) trait Handle: Copy {
    fn key(self) -> Key;
}

macro_rules! handles {
    ($($id:ty = $kind:literal),*) => {$(
        impl Handle for $id {
            fn key(self) -> Key {
                let mut key = KeyReader([0, 0, $kind]);
                self.hash(&mut key);
                key.0
            }
        }

        impl ToJs for $id {
            fn to_js(&self) -> JsValue {
                let [kind, index, generation] = self.key();
                host::handle(kind, index, generation)
            }
        }

        impl FromJs<'_> for $id {
            fn from_js(input: Input) -> Result<Self> {
                Ok(recode(&slot(input, $kind)?))
            }
        }
    )*};
}

handles!(BodyId = 0, SoftBodyId = 1, NodeId = 2, JointId = 3, BladeId = 4);

fn slot(input: Input, kind: usize) -> Result<[u32; 2]> {
    if input.handle_kind() == Some(kind) {
        Ok(input.numbers().map(|number| number as u32))
    } else {
        Err(input.mismatch(&format!("the handle of a {}", HANDLE_KINDS[kind])))
    }
}

impl Input<'_> {
    pub(crate) fn is_joint(self) -> bool {
        self.handle_kind() == Some(3)
    }

    pub(crate) fn is_blade(self) -> bool {
        self.handle_kind() == Some(4)
    }
}

/// A rigid or a soft body.
pub(crate) struct AnyBody(pub Entity);

impl FromJs<'_> for AnyBody {
    fn from_js(input: Input) -> Result<Self> {
        match input.handle_kind() {
            Some(1) => Ok(Self(Entity::SoftBody(input.read()?))),
            _ => Ok(Self(Entity::Body(input.read()?))),
        }
    }
}

impl FromJs<'_> for Entity {
    fn from_js(input: Input) -> Result<Self> {
        match input.handle_kind() {
            Some(2) => Ok(Self::Node(input.read()?)),
            _ => Ok(input.read::<AnyBody>()?.0),
        }
    }
}

impl ToJs for Entity {
    fn to_js(&self) -> JsValue {
        match self {
            Self::Body(id) => id.to_js(),
            Self::SoftBody(id) => id.to_js(),
            Self::Node(id) => id.to_js(),
            _ => JsValue::NULL,
        }
    }
}

impl FromJs<'_> for FixtureId {
    fn from_js(input: Input) -> Result<Self> {
        Ok(recode(&input.read::<u64>()?))
    }
}

impl ToJs for FixtureId {
    fn to_js(&self) -> JsValue {
        recode::<u64>(self).to_js()
    }
}
