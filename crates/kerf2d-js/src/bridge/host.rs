//! The functions of `js/host.ts`. None of them throws.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../js/host.js")]
extern "C" {
    pub(crate) fn refusal(code: &str, path: &str, cause: &str) -> JsValue;

    pub(crate) fn vector(x: f32, y: f32) -> JsValue;
    pub(crate) fn handle(kind: u32, index: u32, generation: u32) -> JsValue;
    #[wasm_bindgen(js_name = knownName)]
    pub(crate) fn known_name(key: f64) -> JsValue;
    #[wasm_bindgen(js_name = learnName)]
    pub(crate) fn learn_name(key: f64, name: &str) -> JsValue;

    #[wasm_bindgen(js_name = newList)]
    pub(crate) fn new_list() -> JsValue;
    pub(crate) fn push(list: &JsValue, item: JsValue);
    #[wasm_bindgen(js_name = newObject)]
    pub(crate) fn new_object() -> JsValue;
    pub(crate) fn put(object: &JsValue, key: JsValue, value: JsValue);

    #[wasm_bindgen(js_name = putArray)]
    pub(crate) fn put_f32s(object: &JsValue, key: JsValue, values: &[f32]);
    #[wasm_bindgen(js_name = putArray)]
    pub(crate) fn put_f64s(object: &JsValue, key: JsValue, values: &[f64]);
    #[wasm_bindgen(js_name = putArray)]
    pub(crate) fn put_u32s(object: &JsValue, key: JsValue, values: &[u32]);
    #[wasm_bindgen(js_name = putHandles)]
    pub(crate) fn put_handles(object: &JsValue, key: JsValue, keys: &[u32]);

    #[wasm_bindgen(js_name = pairCollides)]
    pub(crate) fn pair_collides(a: f64, b: f64) -> bool;
    #[wasm_bindgen(js_name = partyPasses)]
    pub(crate) fn party_passes(party: JsValue) -> bool;
    /// Returns whether the callback ended well, and so whether `edited` was filled.
    #[wasm_bindgen(js_name = editContact)]
    pub(crate) fn edit_contact(contact: JsValue, edited: &mut [f32]) -> bool;
}
