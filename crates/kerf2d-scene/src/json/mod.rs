//! JSON in and out, with errors that know their place.
//!
//! Serde's derived readers buffer any object that has a `type` key, and then cannot say which key or line
//! was wrong. So `serde_json` only checks the syntax and unescapes text. The document is then split one level at
//! a time, and no tree is ever built.

mod declare;
mod encoding;
mod read;
mod syntax;
mod values;
mod write;

pub(crate) use declare::{record, some, tagged, words};
pub(crate) use encoding::decode;
pub(crate) use read::{Node, Object};
pub(crate) use write::Writer;

use crate::error::Result;

/// Something that can follow a key.
pub(crate) trait Value: Sized {
    fn read(node: Node<'_>) -> Result<Self>;
    fn write(&self, out: &mut Writer);
}

/// A group of keys. Several groups can share one object, such as those of all joints and those of a weld.
pub(crate) trait Keys: Sized {
    fn read_keys(object: &mut Object<'_>) -> Result<Self>;
    fn write_keys(&self, out: &mut Writer);
}

impl<T: Keys> Value for T {
    fn read(node: Node<'_>) -> Result<Self> {
        let mut object = node.object()?;
        let value = Self::read_keys(&mut object)?;
        object.finish()?;
        Ok(value)
    }

    fn write(&self, out: &mut Writer) {
        out.object(|out| self.write_keys(out));
    }
}
