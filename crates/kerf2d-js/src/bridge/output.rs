//! Building JavaScript values.

use kerf2d::Vec2;
use wasm_bindgen::JsValue;

use super::host;

/// Something that a call can answer with.
pub(crate) trait ToJs {
    fn to_js(&self) -> JsValue;
}

/// A string that is decoded only the first time.
pub(crate) fn name(name: &'static str) -> JsValue {
    let key = (name.as_ptr().addr() as u64 | (name.len() as u64) << 32) as f64;
    let known = host::known_name(key);
    if known.is_undefined() { host::learn_name(key, name) } else { known }
}

#[inline(never)]
pub(crate) fn object(entries: &[(&'static str, &dyn ToJs)]) -> JsValue {
    let object = host::new_object();
    entries.iter().for_each(|(key, value)| host::put(&object, name(key), value.to_js()));
    object
}

pub(crate) fn list(items: impl IntoIterator<Item: ToJs>) -> JsValue {
    let list = host::new_list();
    for item in items {
        host::push(&list, item.to_js());
    }
    list
}

impl ToJs for JsValue {
    fn to_js(&self) -> JsValue {
        self.clone()
    }
}

impl ToJs for () {
    fn to_js(&self) -> JsValue {
        JsValue::UNDEFINED
    }
}

impl ToJs for bool {
    fn to_js(&self) -> JsValue {
        (*self).into()
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl ToJs for $number {
            fn to_js(&self) -> JsValue {
                JsValue::from_f64(*self as f64)
            }
        }
    )*};
}

numbers!(f32, u32, u64);

impl ToJs for &'static str {
    fn to_js(&self) -> JsValue {
        name(self)
    }
}

impl ToJs for Vec2 {
    fn to_js(&self) -> JsValue {
        host::vector(self.x, self.y)
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}

impl<T: ToJs> ToJs for [T] {
    fn to_js(&self) -> JsValue {
        list(self.iter().map(T::to_js))
    }
}

impl<T: ToJs> ToJs for [T; 2] {
    fn to_js(&self) -> JsValue {
        self[..].to_js()
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        self[..].to_js()
    }
}
