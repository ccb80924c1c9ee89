//! The members of `Blade`.

use kerf2d::{BladeMut, BladeRef};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Error, Result, ToJs};

pub(crate) fn read(blade: BladeRef, member: &str) -> Result<JsValue> {
    Ok(match member {
        "" => JsValue::UNDEFINED,
        "tip" => blade.tip().to_js(),
        "cutCount" => blade.cut_count().to_js(),
        "userData" => blade.user_data().to_js(),
        _ => return Err(Error::no_member()),
    })
}

pub(crate) fn change(mut blade: BladeMut, member: &str, mut arguments: Arguments) -> Result<JsValue> {
    match member {
        "moveTo" => blade.move_to(arguments.value()?)?,
        "catchUp" => blade.catch_up(),
        _ => return Err(Error::no_member()),
    }
    Ok(JsValue::UNDEFINED)
}
