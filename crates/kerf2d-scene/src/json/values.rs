//! Numbers, text, points and lists.

use kerf2d::Vec2;

use super::{Node, Value, Writer};
use crate::error::Result;

impl Value for f32 {
    fn read(node: Node<'_>) -> Result<Self> {
        match node.text.parse::<Self>() {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(node.expected("a number from -3e38 to 3e38")),
            Err(_) => Err(node.expected("a number")),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.literal(self);
    }
}

/// Takes `60.0` and `6e1` for 60, as far as a double holds whole numbers exactly.
fn whole(node: Node<'_>, max: u64) -> Result<u64> {
    const EXACT: f64 = (1_u64 << 53) as f64;
    let spelled_as_float = || {
        let number = node.text.parse::<f64>().ok()?;
        (number.fract() == 0.0 && (0.0..=EXACT).contains(&number)).then_some(number as u64)
    };
    let number = node.text.trim_end_matches(".0").parse().ok().or_else(spelled_as_float);
    number
        .filter(|&number| number <= max)
        .ok_or_else(|| node.expected(format_args!("a whole number from 0 to {max}")))
}

impl Value for u32 {
    fn read(node: Node<'_>) -> Result<Self> {
        whole(node, Self::MAX.into()).map(|number| number as Self)
    }

    fn write(&self, out: &mut Writer) {
        out.literal(self);
    }
}

impl Value for u64 {
    fn read(node: Node<'_>) -> Result<Self> {
        whole(node, Self::MAX)
    }

    fn write(&self, out: &mut Writer) {
        out.literal(self);
    }
}

impl Value for bool {
    fn read(node: Node<'_>) -> Result<Self> {
        node.text.parse().map_err(|_| node.expected("true or false"))
    }

    fn write(&self, out: &mut Writer) {
        out.literal(self);
    }
}

impl Value for String {
    fn read(node: Node<'_>) -> Result<Self> {
        node.string()
    }

    fn write(&self, out: &mut Writer) {
        out.string(self);
    }
}

impl<T: Value + Copy> Value for [T; 2] {
    fn read(node: Node<'_>) -> Result<Self> {
        match node.items("two numbers in brackets")?[..] {
            [first, second] => Ok([T::read(first)?, T::read(second)?]),
            ref items => Err(node.error(format_args!("expected two numbers, found {}", items.len()))),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.literal('[');
        self[0].write(out);
        out.literal(", ");
        self[1].write(out);
        out.literal(']');
    }
}

impl Value for Vec2 {
    fn read(node: Node<'_>) -> Result<Self> {
        Value::read(node).map(Self::from_array)
    }

    fn write(&self, out: &mut Writer) {
        self.to_array().write(out);
    }
}

impl<T: Value> Value for Vec<T> {
    fn read(node: Node<'_>) -> Result<Self> {
        let items = node.items("a list in brackets")?;
        let mut list = Self::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            list.push(T::read(item).map_err(|error| error.in_item(index, &item.name()))?);
        }
        Ok(list)
    }

    fn write(&self, out: &mut Writer) {
        out.list(self);
    }
}

/// `None` is a key left out. `null` is refused, because that is how scripts write a NaN.
impl<T: Value> Value for Option<T> {
    fn read(node: Node<'_>) -> Result<Self> {
        T::read(node).map(Some)
    }

    fn write(&self, out: &mut Writer) {
        if let Some(value) = self {
            value.write(out);
        }
    }
}
