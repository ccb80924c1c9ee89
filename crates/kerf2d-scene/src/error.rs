//! What is wrong with a scene, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of reading, building or playing a scene.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in a scene or a saved world. It prints as the file, the place and the cause:
///
/// ```text
/// level.json: line 7, column 40: bodies[2] ("crate").shapes[0].radius: expected a number, found null
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Fault {
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
    /// The keys that lead to the fault, innermost first.
    keys: Vec<String>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Fault { cause: cause.to_string(), ..Fault::default() }))
    }

    /// Says which file the fault lies in, for callers who build or play a scene that they read earlier.
    /// An error that already names a file keeps it.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.line_and_column = Some((line, column));
        self
    }

    pub(crate) fn under(mut self, key: &str) -> Self {
        self.0.keys.push(format!(".{key}"));
        self
    }

    pub(crate) fn in_item(mut self, index: usize, name: &str) -> Self {
        let name = if name.is_empty() { String::new() } else { format!(" ({})", quoted(name)) };
        self.0.keys.push(format!("[{index}]{name}"));
        self
    }
}

/// A user's text, cut short and with control characters escaped, so that it is safe on a terminal.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

impl From<kerf2d::Error> for Error {
    fn from(refusal: kerf2d::Error) -> Self {
        Self::new(refusal)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { file, line_and_column, keys, cause } = &*self.0;
        if let Some(file) = file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some((line, column)) = line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        if !keys.is_empty() {
            let path: String = keys.iter().rev().map(String::as_str).collect();
            write!(f, "{}: ", path.trim_start_matches('.'))?;
        }
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}
