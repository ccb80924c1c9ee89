//! Reading the tape that `js/tape.ts` writes.

use std::cell::Cell;

use super::error::{Error, Result};

/// The first number of each cell of the tape, in the order of `Tag` in `js/tape.ts`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tag {
    Undefined,
    Null,
    Boolean,
    Number,
    Vector,
    Text,
    Bytes,
    List,
    Object,
    Function,
    Unsupported,
    /// From here on, one for each kind of handle.
    Handle,
}

const TAGS: [(Tag, &str); 12] = [
    (Tag::Undefined, "nothing"),
    (Tag::Null, "null"),
    (Tag::Boolean, "a boolean"),
    (Tag::Number, "a number"),
    (Tag::Vector, "a vector"),
    (Tag::Text, "a string"),
    (Tag::Bytes, "bytes"),
    (Tag::List, "an array"),
    (Tag::Object, "an object"),
    (Tag::Function, "a function"),
    (Tag::Unsupported, "a bigint or a symbol"),
    (Tag::Handle, "a handle"),
];

pub(super) const HANDLE_KINDS: [&str; 5] = ["body", "soft body", "node", "joint", "blade"];

/// Something that an argument can be read as.
pub(crate) trait FromJs<'a>: Sized {
    fn from_js(input: Input<'a>) -> Result<Self>;
}

/// One JavaScript value.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// A tag and two numbers. The cells of what an array or an object holds come next.
    cells: &'a [[f64; 3]],
    bytes: &'a [u8],
}

impl<'a> Input<'a> {
    const UNDEFINED: Self = Self { cells: &[[0.0; 3]], bytes: &[] };

    pub(crate) fn tag(self) -> Tag {
        TAGS[(self.cells[0][0] as usize).min(Tag::Handle as usize)].0
    }

    pub(super) fn handle_kind(self) -> Option<usize> {
        (self.cells[0][0] as usize).checked_sub(Tag::Handle as usize)
    }

    pub(super) fn numbers(self) -> [f64; 2] {
        [self.cells[0][1], self.cells[0][2]]
    }

    /// Those of a string or a byte array.
    pub(super) fn bytes(self) -> &'a [u8] {
        let [start, end] = self.numbers();
        &self.bytes[start as usize..end as usize]
    }

    /// The items of an array, or the keys and values of an object by turns.
    pub(super) fn items(self) -> Arguments<'a> {
        Arguments { cells: &self.cells[1..], bytes: self.bytes }
    }

    pub(crate) fn read<T: FromJs<'a>>(self) -> Result<T> {
        T::from_js(self)
    }

    pub(crate) fn expect(self, tag: Tag) -> Result<Self> {
        if self.tag() == tag { Ok(self) } else { Err(self.mismatch(TAGS[tag as usize].1)) }
    }

    pub(crate) fn mismatch(self, expected: &str) -> Error {
        let found = match (self.tag(), self.handle_kind()) {
            (_, Some(kind)) => format!("the handle of a {}", HANDLE_KINDS[kind]),
            (Tag::Text, _) if self.bytes().len() <= 40 => {
                format!("\"{}\"", String::from_utf8_lossy(self.bytes()))
            }
            (tag, _) => TAGS[tag as usize].1.into(),
        };
        Error::new("wrongType", format!("expected {expected}, but found {found}"))
    }

    /// The place of this string among `names`.
    pub(crate) fn one_of(self, names: &[&str]) -> Result<usize> {
        let place = names.iter().position(|name| self.tag() == Tag::Text && name.as_bytes() == self.bytes());
        place.ok_or_else(|| self.mismatch(&format!("one of \"{}\"", names.join("\", \""))))
    }

    /// Reads an object, and refuses it if `read` did not ask for each of its keys.
    pub(crate) fn options<T>(self, read: impl FnOnce(&Options<'a>) -> Result<T>) -> Result<T> {
        let options = Options::new(self)?;
        let value = read(&options)?;
        options.check_all_read()?;
        Ok(value)
    }
}

/// Values that follow each other on the tape.
#[derive(Clone)]
pub(crate) struct Arguments<'a> {
    cells: &'a [[f64; 3]],
    bytes: &'a [u8],
}

impl<'a> Arguments<'a> {
    pub(crate) fn new(tape: &'a [f64], bytes: &'a [u8]) -> Self {
        Self { cells: tape.as_chunks().0, bytes }
    }

    /// The next one, whose error names it.
    pub(crate) fn named<T: FromJs<'a>>(&mut self, name: &str) -> Result<T> {
        self.value().map_err(|error| error.under(name))
    }

    /// The next one, where the name of the call says enough.
    pub(crate) fn value<T: FromJs<'a>>(&mut self) -> Result<T> {
        self.next().unwrap_or(Input::UNDEFINED).read()
    }

    /// The next one, as [`Input::options`].
    pub(crate) fn options<T>(&mut self, read: impl FnOnce(&Options<'a>) -> Result<T>) -> Result<T> {
        self.next().unwrap_or(Input::UNDEFINED).options(read)
    }
}

impl<'a> Iterator for Arguments<'a> {
    type Item = Input<'a>;

    fn next(&mut self) -> Option<Input<'a>> {
        let &[tag, held, _] = self.cells.first()?;
        let is_nested = [Tag::List as usize, Tag::Object as usize].contains(&(tag as usize));
        let (cells, rest) = self.cells.split_at(if is_nested { 1 + held as usize } else { 1 });
        self.cells = rest;
        Some(Input { cells, bytes: self.bytes })
    }
}

/// An object of at most 64 keys.
pub(crate) struct Options<'a> {
    entries: Arguments<'a>,
    /// A bit for each key that was asked for.
    read: Cell<u64>,
}

impl<'a> Options<'a> {
    fn new(input: Input<'a>) -> Result<Self> {
        Ok(Self { entries: input.expect(Tag::Object)?.items(), read: Cell::new(0) })
    }

    pub(crate) fn get<T: FromJs<'a>>(&self, key: &str) -> Result<Option<T>> {
        self.find(key).map(Input::read).transpose().map_err(|error| error.under(key))
    }

    pub(crate) fn require<T: FromJs<'a>>(&self, key: &str) -> Result<T> {
        self.find(key).unwrap_or(Input::UNDEFINED).read().map_err(|error| error.under(key))
    }

    /// Which of `names` the key `type` has.
    pub(crate) fn type_among(&self, names: &[&'static str]) -> Result<&'static str> {
        let place = self.require::<Input>("type")?.one_of(names).map_err(|error| error.under("type"))?;
        Ok(names[place])
    }

    fn entries(&self) -> impl Iterator<Item = (u32, (Input<'a>, Input<'a>))> {
        let mut entries = self.entries.clone();
        (0..u64::BITS).zip(std::iter::from_fn(move || entries.next().zip(entries.next())))
    }

    #[inline(never)]
    fn find(&self, key: &str) -> Option<Input<'a>> {
        let (place, (_, value)) = self.entries().find(|(_, (name, _))| name.bytes() == key.as_bytes())?;
        self.read.set(self.read.get() | 1 << place);
        Some(value)
    }

    fn check_all_read(&self) -> Result<()> {
        let Some((_, (key, _))) = self.entries().find(|(place, _)| self.read.get() >> place & 1 == 0) else {
            return Ok(());
        };
        let error = Error::new("unknownOption", "there is no such option here".into());
        Err(error.under(&String::from_utf8_lossy(key.bytes())))
    }
}

/// Calls a builder's method for each key that was given, so that the engine's default holds otherwise.
macro_rules! given {
    ($builder:expr, $options:expr, { $($key:literal => $method:ident),* $(,)? }) => {{
        let mut builder = $builder;
        $(if let Some(value) = $options.get($key)? {
            builder = builder.$method(value);
        })*
        builder
    }};
}
pub(crate) use given;
