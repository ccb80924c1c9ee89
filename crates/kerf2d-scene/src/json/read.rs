//! Walks a JSON text one level at a time.

use std::fmt::Display;

use super::Value;
use super::encoding::error_after;
use super::syntax::{self, cause_of};
use crate::error::{Error, Result, quoted};
use crate::limits::{MAX_KEYS, MAX_LIST_LENGTH};

/// One value, still unread, in a document whose syntax is sound.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a str,
    /// A part of `document`.
    pub text: &'a str,
}

impl<'a> Node<'a> {
    /// Checks the syntax of the whole document.
    pub(crate) fn root(document: &'a str) -> Result<Self> {
        syntax::check(document).map(|()| Self { document, text: document.trim_ascii() })
    }

    pub(crate) fn error(self, cause: impl Display) -> Error {
        let offset = self.text.as_ptr().addr() - self.document.as_ptr().addr();
        error_after(&self.document[..offset], cause)
    }

    pub(crate) fn expected(self, wanted: impl Display) -> Error {
        let found = match self.text.as_bytes() {
            [b'{', ..] => "an object".into(),
            [b'[', ..] => "a list".into(),
            [b'"', ..] => format!("the text {}", quoted(self.text.trim_matches('"'))),
            _ => self.text.chars().take(40).collect(),
        };
        self.error(format_args!("expected {wanted}, found {found}"))
    }

    pub(crate) fn string(self) -> Result<String> {
        if !self.text.starts_with('"') {
            return Err(self.expected("text in double quotes"));
        }
        serde_json::from_str(self.text).map_err(|error| self.error(cause_of(&error)))
    }

    pub(crate) fn items(self, wanted: &str) -> Result<Vec<Self>> {
        if !self.text.starts_with('[') {
            return Err(self.expected(wanted));
        }
        let items = Vec::from_iter(self.parts().take(MAX_LIST_LENGTH + 1));
        if items.len() > MAX_LIST_LENGTH {
            return Err(self.error(format_args!("a list may have {MAX_LIST_LENGTH} items at most")));
        }
        Ok(items)
    }

    pub(crate) fn object(self) -> Result<Object<'a>> {
        if !self.text.starts_with('{') {
            return Err(self.expected("an object in braces"));
        }
        let (mut entries, mut parts) = (Vec::<(String, Self)>::new(), self.parts());
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            let word = key.string()?;
            if entries.iter().any(|(earlier, _)| *earlier == word) {
                return Err(key.error(format_args!("the key {} is given twice", quoted(&word))));
            }
            if entries.len() == MAX_KEYS {
                return Err(self.error(format_args!("an object may have {MAX_KEYS} keys at most")));
            }
            entries.push((word, value));
        }
        Ok(Object { node: self, entries, known: Vec::new() })
    }

    /// The `name` of this value, if it has one, to tell the user which item of a list is meant.
    pub(crate) fn name(self) -> String {
        self.object().and_then(|mut object| object.take("name", None)).unwrap_or_default()
    }

    /// The items of a list, or the keys and values of an object by turns.
    fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = self.text[1..self.text.len() - 1].trim_ascii();
        std::iter::from_fn(move || {
            let (part, after) = rest.split_at(end_of_first_value(rest));
            rest = after.get(1..).unwrap_or_default();
            (!part.is_empty()).then(|| Self { text: part.trim_ascii(), ..self })
        })
    }
}

/// The place of the first comma or colon that lies in no brackets and no quotes.
fn end_of_first_value(text: &str) -> usize {
    let (mut bytes, mut depth, mut is_quoted) = (text.bytes().enumerate(), 0_usize, false);
    while let Some((place, byte)) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' => _ = bytes.next(),
            _ if is_quoted => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b',' | b':' if depth == 0 => return place,
            _ => {}
        }
    }
    text.len()
}

/// An object whose keys are being asked for. One that nobody asks for is an error.
pub(crate) struct Object<'a> {
    node: Node<'a>,
    entries: Vec<(String, Node<'a>)>,
    known: Vec<&'static str>,
}

impl<'a> Object<'a> {
    pub(crate) fn get(&mut self, key: &'static str) -> Option<Node<'a>> {
        self.known.push(key);
        self.entries.iter().find(|(given, _)| given == key).map(|&(_, node)| node)
    }

    /// The value of `key`, which must be there unless it has a default.
    pub(crate) fn take<T: Value>(&mut self, key: &'static str, default: Option<T>) -> Result<T> {
        match self.get(key) {
            Some(node) => T::read(node).map_err(|error| error.under(key)),
            None => default.ok_or_else(|| self.missing(key)),
        }
    }

    /// Lists what was given, since the usual cause is a slip in the key's spelling.
    pub(crate) fn missing(&self, key: &str) -> Error {
        let given: Vec<_> = self.entries.iter().map(|(given, _)| quoted(given)).collect();
        self.node.error(format_args!("the key {key:?} is missing from [{}]", given.join(", ")))
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self.entries.iter().find(|(given, _)| !self.known.contains(&given.as_str())) {
            Some((key, node)) => Err(node.error(format_args!(
                "unknown key {}; the keys here are {}",
                quoted(key),
                self.known.join(", ")
            ))),
            None => Ok(()),
        }
    }
}
