//! Walks a JSON text one level at a time.

use std::fmt::{self, Display};

use serde::Deserializer as _;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Value;
use super::encoding::error_after;
use super::syntax::{self, cause_of};
use crate::error::{Error, Result, quoted};
use crate::limits::MAX_LIST_LENGTH;

/// More than any object of the format has, so that a flood of keys is refused before it is stored.
const MAX_KEYS: usize = 100;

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
        let raw: &RawValue =
            serde_json::from_str(document).map_err(|error| syntax::explain(document, &error))?;
        Ok(Self { document, text: raw.get() })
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
        let items = serde_json::Deserializer::from_str(self.text).deserialize_seq(Items(self));
        items.map_err(|error| self.error(cause_of(&error)))
    }

    pub(crate) fn object(self) -> Result<Object<'a>> {
        if !self.text.starts_with('{') {
            return Err(self.expected("an object in braces"));
        }
        let entries = serde_json::Deserializer::from_str(self.text).deserialize_map(Entries(self));
        let entries = entries.map_err(|error| self.error(cause_of(&error)))?;
        Ok(Object { node: self, entries, known: Vec::new() })
    }

    /// The `name` of this value, if it has one, to tell the user which item of a list is meant.
    pub(crate) fn name(self) -> String {
        self.object().and_then(|mut object| object.take("name", None)).unwrap_or_default()
    }

    fn child(self, raw: &'a RawValue) -> Self {
        Self { text: raw.get(), ..self }
    }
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

struct Items<'a>(Node<'a>);

impl<'a> Visitor<'a> for Items<'a> {
    type Value = Vec<Node<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(raw) = list.next_element()? {
            if items.len() == MAX_LIST_LENGTH {
                return Err(de::Error::custom(format_args!(
                    "a list may have {MAX_LIST_LENGTH} items at most"
                )));
            }
            items.push(self.0.child(raw));
        }
        Ok(items)
    }
}

struct Entries<'a>(Node<'a>);

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Vec<(String, Node<'a>)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut entries = Self::Value::new();
        while let Some((key, raw)) = object.next_entry::<String, _>()? {
            if entries.iter().any(|(earlier, _)| *earlier == key) {
                return Err(de::Error::custom(format_args!("the key {} is given twice", quoted(&key))));
            }
            if entries.len() == MAX_KEYS {
                return Err(de::Error::custom(format_args!("an object may have {MAX_KEYS} keys at most")));
            }
            entries.push((key, self.0.child(raw)));
        }
        Ok(entries)
    }
}
