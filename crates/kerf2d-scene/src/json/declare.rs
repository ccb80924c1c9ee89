//! Macros that state each key once, with its type and default, for both reading and writing.

/// A struct whose fields are keys. A field without `= default` is required. The field after `..` is a
/// further group of keys in the same object.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$doc:meta])* pub $key:ident: $type:ty $(= $default:expr)?,)*
            $(.. $(#[$group_doc:meta])* pub $group:ident: $group_type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $key: $type,)*
            $($(#[$group_doc])* pub $group: $group_type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($key: Option::unwrap_or_default($crate::json::some!($($default)?)),)*
                    $($group: Default::default(),)*
                }
            }
        }

        impl $crate::json::Keys for $name {
            fn read_keys(object: &mut $crate::json::Object<'_>) -> $crate::Result<Self> {
                Ok(Self {
                    $($key: object.take(stringify!($key), $crate::json::some!($($default)?))?,)*
                    $($group: $crate::json::Keys::read_keys(object)?,)*
                })
            }

            fn write_keys(&self, out: &mut $crate::json::Writer) {
                $(out.entry(stringify!($key), &self.$key, $crate::json::some!($($default)?));)*
                $($crate::json::Keys::write_keys(&self.$group, out);)*
            }
        }
    };
}

/// An enum of records, of which the key `type` picks one.
macro_rules! tagged {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($word:literal => $variant:ident($record:ty),)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`\"type\": \"", $word, "\"`")] $variant($record),)*
        }

        impl Default for $name {
            fn default() -> Self {
                let [first, ..] = [$((|| Self::$variant(Default::default())) as fn() -> Self),*];
                first()
            }
        }

        impl $crate::json::Keys for $name {
            fn read_keys(object: &mut $crate::json::Object<'_>) -> $crate::Result<Self> {
                let tag = object.get("type").ok_or_else(|| object.missing("type"))?;
                match tag.string().as_deref() {
                    $(Ok($word) => <$record>::read_keys(object).map(Self::$variant),)*
                    _ => Err(tag.expected(format_args!("one of {}", [$($word),*].join(", "))).under("type")),
                }
            }

            fn write_keys(&self, out: &mut $crate::json::Writer) {
                out.key("type");
                match self {
                    $(Self::$variant(record) => {
                        out.string($word);
                        record.write_keys(out);
                    })*
                }
            }
        }
    };
}

/// An enum that is written as one of a few words.
macro_rules! words {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $word:literal => $variant:ident,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $crate::json::Value for $name {
            fn read(node: $crate::json::Node<'_>) -> $crate::Result<Self> {
                match node.string().as_deref() {
                    $(Ok($word) => Ok(Self::$variant),)*
                    _ => Err(node.expected(format_args!("one of {}", [$($word),*].join(", ")))),
                }
            }

            fn write(&self, out: &mut $crate::json::Writer) {
                out.string(match self { $(Self::$variant => $word,)* });
            }
        }
    };
}

/// `Some` of its argument, or `None` without one.
macro_rules! some {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

pub(crate) use {record, some, tagged, words};
