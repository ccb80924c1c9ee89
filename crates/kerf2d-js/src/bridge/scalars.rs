//! Reading numbers, strings, vectors and arrays.

use kerf2d::{Vec2, vec2};

use super::error::{Error, Result};
use super::input::{FromJs, Input, Tag};

/// `Number.MAX_SAFE_INTEGER`.
const MAX_INTEGER: i64 = (1 << 53) - 1;

impl<'a> FromJs<'a> for Input<'a> {
    fn from_js(input: Self) -> Result<Self> {
        Ok(input)
    }
}

impl FromJs<'_> for bool {
    fn from_js(input: Input) -> Result<Self> {
        Ok(input.expect(Tag::Boolean)?.numbers()[0] != 0.0)
    }
}

fn finite(number: f64) -> Result<f32> {
    let error = || Error::new("notFinite", "it must be a finite number, within ±3.4e38".into());
    Some(number as f32).filter(|number| number.is_finite()).ok_or_else(error)
}

impl FromJs<'_> for f32 {
    fn from_js(input: Input) -> Result<Self> {
        finite(input.expect(Tag::Number)?.numbers()[0])
    }
}

fn integer(input: Input, least: i64, most: i64) -> Result<i64> {
    let number = input.expect(Tag::Number)?.numbers()[0];
    let whole =
        Some(number as i64).filter(|&whole| whole as f64 == number && (least..=most).contains(&whole));
    whole.ok_or_else(|| Error::new("outOfRange", format!("it must be a whole number from {least} to {most}")))
}

impl FromJs<'_> for u32 {
    fn from_js(input: Input) -> Result<Self> {
        Ok(integer(input, 0, u32::MAX.into())? as u32)
    }
}

impl FromJs<'_> for usize {
    fn from_js(input: Input) -> Result<Self> {
        Ok(u32::from_js(input)? as usize)
    }
}

impl FromJs<'_> for u64 {
    fn from_js(input: Input) -> Result<Self> {
        Ok(integer(input, 0, MAX_INTEGER)? as u64)
    }
}

/// Thirty-two flags. They may be negative, as the results of JavaScript's bitwise operators are.
pub(crate) struct Bits(pub u32);

impl FromJs<'_> for Bits {
    fn from_js(input: Input) -> Result<Self> {
        Ok(Self(integer(input, i32::MIN.into(), u32::MAX.into())? as u32))
    }
}

/// A function, which stays with the host.
pub(crate) struct Callback;

impl FromJs<'_> for Callback {
    fn from_js(input: Input) -> Result<Self> {
        input.expect(Tag::Function).map(|_| Self)
    }
}

impl<'a> FromJs<'a> for &'a str {
    fn from_js(input: Input<'a>) -> Result<Self> {
        str::from_utf8(input.expect(Tag::Text)?.bytes()).map_err(|_| input.mismatch("Unicode"))
    }
}

impl<'a> FromJs<'a> for &'a [u8] {
    fn from_js(input: Input<'a>) -> Result<Self> {
        Ok(input.expect(Tag::Bytes)?.bytes())
    }
}

impl FromJs<'_> for Vec2 {
    fn from_js(input: Input) -> Result<Self> {
        match (input.tag(), input.numbers()) {
            (Tag::Vector, [x, y]) => Ok(vec2(finite(x)?, finite(y)?)),
            (Tag::List, _) => input.read().map(Vec2::from_array),
            _ => Err(input.mismatch("two numbers, as { x, y } or [x, y]")),
        }
    }
}

impl<'a, T: FromJs<'a>> FromJs<'a> for Option<T> {
    fn from_js(input: Input<'a>) -> Result<Self> {
        if input.tag() == Tag::Null { Ok(None) } else { input.read().map(Some) }
    }
}

impl<'a> Input<'a> {
    /// Reads each item of an array.
    pub(crate) fn each<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for item in self.expect(Tag::List)?.items() {
            values.push(read(item).map_err(|error| error.in_item(values.len()))?);
        }
        Ok(values)
    }
}

impl<'a, T: FromJs<'a>> FromJs<'a> for Vec<T> {
    fn from_js(input: Input<'a>) -> Result<Self> {
        input.each(Input::read)
    }
}

impl<'a, T: FromJs<'a>> FromJs<'a> for [T; 2] {
    fn from_js(input: Input<'a>) -> Result<Self> {
        let mut items = input.expect(Tag::List)?.items();
        let (Some(a), Some(b), None) = (items.next(), items.next(), items.next()) else {
            return Err(Error::new("badCount", "the array must have two items".into()));
        };
        Ok([a.read().map_err(|error| error.in_item(0))?, b.read().map_err(|error| error.in_item(1))?])
    }
}
