//! Values to and from bytes, in postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) enum SectionError {
    /// A later release wrote it.
    Unknown,
    Damaged,
}

pub(super) fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every list knows its length")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SectionError> {
    postcard::from_bytes(bytes).map_err(|_| SectionError::Damaged)
}
