//! The file of a saved run: a magic word, a CRC-32 of the next line, that line of JSON, and the world.

use kerf2d::World;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const MAGIC: &[u8; 8] = b"kerf2d\0r";

/// All that a run has besides its world.
#[derive(Serialize, Deserialize)]
pub(crate) struct Progress {
    pub steps_taken: u32,
    /// Whether the actions of that step have happened.
    pub has_acted: bool,
    pub names: Vec<String>,
}

pub(crate) fn encode(progress: &Progress, world: &World) -> Result<Vec<u8>> {
    let line = serde_json::to_vec(progress).map_err(Error::new)?;
    Ok([&MAGIC[..], &crc32fast::hash(&line).to_le_bytes(), &line, b"\n", &world.save()].concat())
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(Progress, World)> {
    let refusal = |why| Error::new(format_args!("invalid saved world: {why}"));
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(refusal("it does not start as a saved run of a scene does"));
    }
    let (checksum, line, world) = split(bytes).ok_or_else(|| refusal("it is cut off before its end"))?;
    let progress = serde_json::from_slice(line).ok().filter(|_| crc32fast::hash(line) == checksum);
    Ok((progress.ok_or_else(|| refusal("it is damaged"))?, World::load(world)?))
}

fn split(bytes: &[u8]) -> Option<(u32, &[u8], &[u8])> {
    let (checksum, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    Some((u32::from_le_bytes(*checksum), &rest[..end], &rest[end + 1..]))
}
