//! Shapes, strokes and bitmaps.

use kerf2d::{Bitmap, Nib, Shape, Stroke, Vec2};

use crate::bridge::{Error, FromJs, Input, Options, Result, given};

type Path = Vec<Vec2>;

impl FromJs<'_> for Shape {
    fn from_js(input: Input) -> Result<Self> {
        input.options(shape)
    }
}

pub(super) fn shape(options: &Options) -> Result<Shape> {
    let kind = options.type_among(&["box", "circle", "capsule", "polygon", "chain", "stroke", "bitmap"])?;
    let points = || options.require::<Path>("points");
    let shape = match kind {
        "box" => {
            let size: Vec2 = options.require("size")?;
            given!(Shape::rect(size.x, size.y), options, { "rounding" => rounded })
        }
        "circle" => Shape::circle(options.require("radius")?),
        "capsule" => Shape::capsule(options.require("a")?, options.require("b")?, options.require("radius")?),
        "polygon" => {
            let holes: Vec<Path> = options.get("holes")?.unwrap_or_default();
            given!(Shape::polygon_with_holes(&points()?, &holes), options, { "rounding" => rounded })
        }
        "chain" if options.get("closed")? == Some(true) => Shape::closed_chain(&points()?),
        "chain" => Shape::chain(&points()?),
        "stroke" => {
            let first = Stroke::new(&points()?, options.require("width")?);
            let first = given!(first, options, { "nib" => nib, "filled" => filled });
            let more: Vec<Path> = options.get("morePoints")?.unwrap_or_default();
            more.iter().fold(first, |stroke, path| stroke.and(path)).into()
        }
        _ => Shape::bitmap(bitmap(options)?, options.require("cell")?),
    };
    Ok(match kind {
        "box" | "circle" => given!(shape, options, { "center" => at, "angle" => angle }),
        _ => given!(shape, options, { "offset" => at, "angle" => angle }),
    })
}

fn bitmap(options: &Options) -> Result<Bitmap> {
    match (options.get::<Vec<&str>>("rows")?, options.get("image")?) {
        (Some(rows), None) => Ok(Bitmap::from_rows(&rows)?),
        (None, Some(bitmap)) => Ok(bitmap),
        _ => Err(Error::invalid("a bitmap must have either rows or an image")),
    }
}

impl FromJs<'_> for Bitmap {
    fn from_js(input: Input) -> Result<Self> {
        input.options(|image| {
            Ok(Self::from_rgba(image.require("width")?, image.require("height")?, image.require("data")?)?)
        })
    }
}

impl FromJs<'_> for Nib {
    fn from_js(input: Input) -> Result<Self> {
        Ok([Self::Box, Self::Round][input.one_of(&["box", "round"])?])
    }
}
