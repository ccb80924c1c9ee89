//! The bytes of a saved world.
//!
//! | bytes | what |
//! | --- | --- |
//! | 8 | [`MAGIC`] |
//! | 4 | [`VERSION`], little-endian like the next two |
//! | 8 | the length of the payload |
//! | 8 | its FNV-1a hash |
//! | the rest | the payload, in postcard: the sections, the release that wrote it, and that release's cache |
//!
//! Version 1 has tables in place of the sections, and is migrated. So is a file of version 2 that has those
//! tables after its sections, and no section of settings.

use super::World;
use super::hash::fnv1a;
use crate::error::{Error, Result};
use crate::save::{Cache, Encoded, Restored, SectionError, Sections, Version1};
use crate::soft::build_all_springs;

const MAGIC: &[u8; 8] = b"kerf2d\0w";
/// The version of the format of the sections.
const VERSION: u32 = 2;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

const FOREIGN: Error = refusal("it does not start as one that kerf2d wrote");
const NEWER: Error = refusal("it has a newer version than this release reads: update kerf2d");
const CUT_OFF: Error = refusal("it is cut off before its end");
const DAMAGED: Error = refusal("it is damaged");

const fn refusal(why: &'static str) -> Error {
    Error::Invalid { what: "saved world", why }
}

impl World {
    /// The whole world as bytes, for a file or a network. Needs the `serde` feature.
    ///
    /// It leaves out only the [pair filter](Self::set_pair_filter) and the choice of [`Simd`](crate::Simd).
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let ball = world.add_body(Body::dynamic().with(Shape::circle(0.5)))?;
    /// let loaded = World::load(&world.save())?;
    /// assert_eq!(loaded.body(ball)?.mass(), world.body(ball)?.mass());
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let sections = Sections::new(&self.state).encode();
        let parts = (sections, RELEASE, Cache::new(&self.state));
        let payload = postcard::to_allocvec(&parts).expect("every list knows its length");
        let (length, hash) = (payload.len() as u64, fnv1a(payload.iter().copied()));
        [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &hash.to_le_bytes(), &payload].concat()
    }

    /// The world that [`save`](Self::save) wrote. Its handles name what they did before.
    ///
    /// In the release that saved it, it goes on bit for bit, on any target. A later release has the same
    /// bodies and joints, but finds the contacts afresh: each ends, and begins again.
    ///
    /// # Errors
    /// If the bytes are not a saved world, or are cut off, damaged or of a newer version.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let (encoded, rest) = match payload(bytes)? {
            (1, tables) => (Encoded::new(), tables),
            (_, payload) => postcard::take_from_bytes(payload).map_err(|_| DAMAGED)?,
        };
        let (encoded, cache) = if Sections::stand_alone(&encoded) {
            (encoded, own_cache(rest))
        } else {
            (migrated(rest, encoded)?, None)
        };
        let sections = Sections::decode(&encoded).map_err(|error| match error {
            SectionError::Unknown => NEWER,
            SectionError::Damaged => DAMAGED,
        })?;
        let state = match sections.restore(cache)? {
            Restored::Exact(state) => state,
            Restored::Described(mut state) => {
                build_all_springs(&mut state);
                state
            }
        };
        Ok(Self::with_state(state))
    }
}

/// Nothing if another release wrote it.
fn own_cache(bytes: &[u8]) -> Option<Cache> {
    match postcard::take_from_bytes::<&str>(bytes) {
        Ok((RELEASE, cache)) => postcard::from_bytes(cache).ok(),
        _ => None,
    }
}

/// The sections that say what the `tables` of version 1 do, and `more`.
fn migrated(tables: &[u8], more: Encoded) -> Result<Encoded> {
    let mut encoded = postcard::from_bytes::<Version1>(tables).map_err(|_| DAMAGED)?.migrate()?.encode();
    encoded.extend(more);
    Ok(encoded)
}

/// The version and the payload.
fn payload(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(if MAGIC.starts_with(bytes) { CUT_OFF } else { FOREIGN })?;
    let (version, rest) = rest.split_first_chunk().ok_or(CUT_OFF)?;
    let version = u32::from_le_bytes(*version);
    match version {
        0 => return Err(DAMAGED),
        1..=VERSION => {}
        _ => return Err(NEWER),
    }
    let (length, rest) = rest.split_first_chunk().ok_or(CUT_OFF)?;
    let (hash, payload) = rest.split_first_chunk().ok_or(CUT_OFF)?;
    let (length, hash) = (u64::from_le_bytes(*length), u64::from_le_bytes(*hash));
    match payload.len() as u64 {
        present if present < length => Err(CUT_OFF),
        present if present > length || fnv1a(payload.iter().copied()) != hash => Err(DAMAGED),
        _ => Ok((version, payload)),
    }
}
