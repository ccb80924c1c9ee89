//! How values cross between JavaScript and Rust.

mod error;
mod handles;
pub(crate) mod host;
mod input;
mod output;
mod scalars;

pub(crate) use error::{Error, Result};
pub(crate) use handles::{AnyBody, Handle, Key};
pub(crate) use input::{Arguments, FromJs, Input, Options, given};
pub(crate) use output::{ToJs, list, name, object};
pub(crate) use scalars::{Bits, Callback};
