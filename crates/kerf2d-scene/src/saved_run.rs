//! The file of a saved run: a magic word, a CRC-32 of the next line, that line of JSON, and the engine's own
//! saved world. The last may also stand alone.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use kerf2d::World;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::file::unreadable;

const MAGIC: &[u8; 8] = b"kerf2d\0r";
/// What this magic word shares with the engine's.
const FAMILY: &[u8; 7] = b"kerf2d\0";

/// All that a run has besides its world.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub steps_taken: u32,
    /// Whether the actions of that step have happened.
    pub has_acted: bool,
    pub names: Vec<String>,
}

pub(crate) fn encode(progress: &Progress, world: &World) -> Vec<u8> {
    let line = serde_json::to_vec(progress).expect("JSON can hold any integer, boolean and string");
    let checksum = crc32fast::hash(&line).to_le_bytes();
    [&MAGIC[..], &checksum, &line, b"\n", &world.save()].concat()
}

/// Whatever was saved must load, so size is no limit. Another kind of file is refused by its first bytes.
pub(crate) fn read(path: &Path) -> Result<(Progress, World)> {
    let (mut file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    file.by_ref().take(FAMILY.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes == FAMILY {
        file.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    decode(&bytes)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(Progress, World)> {
    let Some(rest) = bytes.strip_prefix(MAGIC) else {
        return Ok((Progress::default(), World::load(bytes)?));
    };
    let refusal = |why| Error::new(format_args!("invalid saved world: {why}"));
    let (checksum, line, world) = split(rest).ok_or_else(|| refusal("it is cut off before its end"))?;
    let progress = serde_json::from_slice(line).ok().filter(|_| crc32fast::hash(line) == checksum);
    Ok((progress.ok_or_else(|| refusal("it is damaged"))?, World::load(world)?))
}

fn split(bytes: &[u8]) -> Option<(u32, &[u8], &[u8])> {
    let (checksum, rest) = bytes.split_first_chunk()?;
    let end = rest.iter().position(|&byte| byte == b'\n')?;
    Some((u32::from_le_bytes(*checksum), &rest[..end], &rest[end + 1..]))
}
