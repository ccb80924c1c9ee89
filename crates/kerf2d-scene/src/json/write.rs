//! Writes JSON with a line for each top-level key, and for each body, joint and action.

use std::fmt::Display;

use super::Value;

#[derive(Default)]
pub(crate) struct Writer {
    pub text: String,
    depth: usize,
}

impl Writer {
    pub(crate) fn literal(&mut self, literal: impl Display) {
        self.text += &literal.to_string();
    }

    pub(crate) fn string(&mut self, text: &str) {
        self.literal(serde_json::Value::from(text));
    }

    pub(crate) fn object(&mut self, keys: impl FnOnce(&mut Self)) {
        self.text.push('{');
        self.depth += 1;
        keys(self);
        self.depth -= 1;
        self.text += if self.depth == 0 { "\n}\n" } else { "}" };
    }

    pub(crate) fn key(&mut self, key: &str) {
        self.separate((self.depth == 1).then_some("\n  "));
        self.string(key);
        self.text += ": ";
    }

    /// Writes nothing if `value` is the default.
    pub(crate) fn entry<T: Value + PartialEq>(&mut self, key: &str, value: &T, default: Option<T>) {
        if default.as_ref() != Some(value) {
            self.key(key);
            value.write(self);
        }
    }

    pub(crate) fn list<T: Value>(&mut self, items: &[T]) {
        let line_each = self.depth == 1;
        self.text.push('[');
        for item in items {
            self.separate(line_each.then_some("\n    "));
            item.write(self);
        }
        self.text += if line_each { "\n  ]" } else { "]" };
    }

    fn separate(&mut self, new_line: Option<&str>) {
        let first = self.text.ends_with(['{', '[']);
        self.text += if first { "" } else { "," };
        self.text += new_line.unwrap_or(if first { "" } else { " " });
    }
}
