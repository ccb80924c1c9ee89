//! From the bytes that an editor saved to text.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// Reads UTF-8, with or without a byte-order mark, and UTF-16 with one.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let cause = format!("the text is not {}: save the file as UTF-8", encoding.name());
        return Err(error_after(before, cause));
    }
    Ok(text)
}

/// An error at the character that follows `before`.
pub(super) fn error_after(before: &str, cause: impl std::fmt::Display) -> Error {
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    Error::new(cause).at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
}
