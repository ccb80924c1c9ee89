//! The engine, tested through its public API.

mod rigid;
mod support;
