//! Says why a text is not JSON.

use serde::de::IgnoredAny;

use super::encoding::error_after;
use crate::error::{Error, Result, quoted};

const UNCLOSED: &str =
    "text lacks its closing quote, or has a line break, tab or other control character in it";

pub(super) fn check(document: &str) -> Result<()> {
    serde_json::from_str(document).map(|IgnoredAny| ()).map_err(|error| explain(document, &error))
}

fn explain(document: &str, error: &serde_json::Error) -> Error {
    if error.is_eof() {
        return error_after(document.trim_end(), "not valid JSON: the file ends too early");
    }
    // Serde counts columns in bytes, and an editor counts characters.
    let line_start: usize =
        document.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let place = document.floor_char_boundary((line_start + error.column()).saturating_sub(1));
    let (before, rest) = document.split_at(place);
    let cause = match (cause_of(error), usual_slip(before, rest)) {
        (cause, _) if cause.starts_with("control character") => UNCLOSED.into(),
        (_, Some(slip)) => slip.into(),
        (cause, None) => format!("{cause}, at {}", quoted(first_word(rest))),
    };
    error_after(before, format_args!("not valid JSON: {cause}"))
}

/// Names what people write by habit from other languages, or save in the wrong encoding.
fn usual_slip(before: &str, rest: &str) -> Option<&'static str> {
    match rest.chars().next()? {
        '}' | ']' if before.trim_end().ends_with(',') => Some("a trailing comma is not allowed"),
        '\0' => Some("the file looks like UTF-32, or UTF-16 without a byte-order mark: save it as UTF-8"),
        '/' | '#' => Some("comments are not allowed"),
        '\'' | '“' | '”' | '‘' => Some("text must be in straight double quotes"),
        _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => Some("numbers must be finite"),
        _ => None,
    }
}

/// It has at least the first character, which may be one that cannot be seen.
fn first_word(text: &str) -> &str {
    let end = text.char_indices().skip(1).find(|(_, character)| !character.is_alphanumeric());
    end.map_or(text, |(end, _)| &text[..end])
}

/// The message without serde's position.
pub(super) fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
