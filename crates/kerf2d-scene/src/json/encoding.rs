//! From the bytes that an editor saved to text.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// Reads UTF-8, with or without a byte-order mark, and UTF-16 with one.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(Error::new("the file is UTF-32: save it as UTF-8"))
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0, 1..=0x7F, ..] | [1..=0x7F, 0, ..] => {
            Err(Error::new("the file looks like UTF-16 without a byte-order mark: save it as UTF-8"))
        }
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => utf8(rest).map(Cow::Borrowed),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        error_after(&before, "the text is not UTF-8: save the file as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| error_after(&text, "the text is not valid UTF-16"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(error_after(&text, "the file ends inside a character")) }
}

/// An error at the character that follows `before`.
pub(super) fn error_after(before: &str, cause: impl std::fmt::Display) -> Error {
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    Error::new(cause).at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
}
