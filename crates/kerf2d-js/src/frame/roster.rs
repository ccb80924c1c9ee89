//! Which bodies the other arrays of a frame are about.

use wasm_bindgen::JsValue;

use crate::bridge::{Handle, Key, ToJs, host, name};

#[derive(Default)]
pub(super) struct Roster {
    keys: Vec<Key>,
    user_data: Vec<f64>,
}

impl Roster {
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.user_data.clear();
    }

    pub(super) fn push(&mut self, body: impl Handle, user_data: u64) {
        self.keys.push(body.key());
        self.user_data.push(user_data as f64);
    }

    pub(super) fn copy_to(&self, target: &JsValue) {
        host::put(target, name("count"), (self.keys.len() as u32).to_js());
        host::put_handles(target, name("bodies"), self.keys.as_flattened());
        host::put_f64s(target, name("userData"), &self.user_data);
    }
}
