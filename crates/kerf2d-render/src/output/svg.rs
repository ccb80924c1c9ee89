//! Scalable pictures.

use std::collections::HashMap;
use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Affine2, Vec2};

use super::warp::{facets, sprite_to_screen};
use crate::color::{Color, Pen};
use crate::image::Image;
use crate::list::{Area, DrawList, Item, Paint};

impl DrawList {
    /// The text of an SVG file. A look's name becomes a `<title>`, and each image is embedded once.
    /// It needs the `svg` feature.
    pub fn to_svg(&self) -> String {
        let mut svg = Svg::default();
        svg.document(self).expect("writing to a string cannot fail");
        svg.text
    }
}

#[derive(Default)]
struct Svg {
    text: String,
    images: HashMap<Image, usize>,
    clips: usize,
}

impl Svg {
    fn document(&mut self, list: &DrawList) -> fmt::Result {
        let viewport = list.camera().viewport();
        let (Vec2 { x, y }, [width, height]) = (viewport.size(), viewport.physical_size());
        self.text += r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#;
        write!(self.text, r#"width="{width}" height="{height}" viewBox="0 0 {x} {y}" "#)?;
        writeln!(self.text, r#"stroke-linejoin="round" stroke-linecap="round">"#)?;
        writeln!(self.text, r#"<rect width="{x}" height="{y}" {}/>"#, color("fill", list.background()))?;
        self.items(&list.items)?;
        writeln!(self.text, "</svg>")
    }

    fn items(&mut self, mut items: &[Item]) -> fmt::Result {
        while let Some(item) = items.split_off_first() {
            match item {
                Item::Area(area) => self.area(area)?,
                Item::Line { points, pen } => self.stroke(&path([points.iter().copied()], ""), *pen)?,
                Item::Mesh { image, texels, indices } => {
                    for (corners, to_screen) in facets(image, texels, indices) {
                        self.image(&path([overlapping(corners)], "Z"), image, to_screen)?;
                    }
                }
                Item::Name { name, count } => {
                    writeln!(self.text, "<g><title>{}</title>", escaped(name))?;
                    self.items(items.split_off(..*count).unwrap_or_default())?;
                    writeln!(self.text, "</g>")?;
                }
            }
        }
        Ok(())
    }

    fn area(&mut self, area: &Area) -> fmt::Result {
        let (lines, closed) = match area.paint {
            Paint::Edge(_) => area.outline(),
            _ => (&area.region.rings[..], true),
        };
        let path = path(lines.iter().map(|line| area.on_screen(line)), if closed { "Z" } else { "" });
        match &area.paint {
            Paint::Fill(fill) => writeln!(self.text, r#"<path d="{path}" {}/>"#, color("fill", *fill)),
            Paint::Sprite(sprite) => self.image(&path, sprite.image(), sprite_to_screen(sprite, area)),
            Paint::Edge(pen) => self.stroke(&path, *pen),
        }
    }

    fn stroke(&mut self, path: &str, pen: Pen) -> fmt::Result {
        let (color, width) = (color("stroke", pen.color), pen.width);
        writeln!(self.text, r#"<path d="{path}" fill="none" {color} stroke-width="{width}"/>"#)
    }

    fn image(&mut self, clip_path: &str, image: &Image, to_screen: Affine2) -> fmt::Result {
        let (image, clip) = (self.embed(image)?, self.clips);
        self.clips += 1;
        let matrix = to_screen.to_cols_array().map(|entry| entry.to_string()).join(" ");
        write!(self.text, r#"<clipPath id="clip{clip}"><path d="{clip_path}"/></clipPath>"#)?;
        write!(self.text, r#"<g clip-path="url(#clip{clip})">"#)?;
        writeln!(self.text, r##"<use xlink:href="#image{image}" transform="matrix({matrix})"/></g>"##)
    }

    fn embed(&mut self, image: &Image) -> Result<usize, fmt::Error> {
        if let Some(&number) = self.images.get(image) {
            return Ok(number);
        }
        let (number, [width, height]) = (self.images.len(), image.size());
        self.images.insert(image.clone(), number);
        write!(self.text, r#"<defs><image id="image{number}" width="{width}" height="{height}" "#)?;
        writeln!(
            self.text,
            r#"xlink:href="data:image/png;base64,{}"/></defs>"#,
            BASE64_STANDARD.encode(image.to_png())
        )?;
        Ok(number)
    }
}

fn path(lines: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>, ending: &str) -> String {
    let rounded = |coordinate: f32| (f64::from(coordinate) * 100.0).round() / 100.0;
    let mut data = String::new();
    for line in lines {
        let points: Vec<_> =
            line.into_iter().map(|point| format!("{},{}", rounded(point.x), rounded(point.y))).collect();
        data += &format!("M{}{ending}", points.join(" "));
    }
    data
}

/// Viewers smooth each clip's edge, which leaves a crack between triangles that only just meet.
fn overlapping(corners: [Vec2; 3]) -> [Vec2; 3] {
    let middle = corners.iter().sum::<Vec2>() / 3.0;
    corners.map(|corner| corner + (corner - middle).normalize_or_zero())
}

fn color(attribute: &str, color: Color) -> String {
    let [red, green, blue, alpha] = color.rgba();
    let solid = format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}""##);
    if alpha == u8::MAX {
        solid
    } else {
        format!(r#"{solid} {attribute}-opacity="{:.3}""#, f32::from(alpha) / 255.0)
    }
}

/// Text that stays text, on a terminal too. Characters that XML forbids even when escaped are replaced.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '<' | '>' | '&' | '"' | '\'' | '\t' | '\n' | '\r' | '\x7F'..='\u{9F}' => {
                safe += &format!("&#{};", u32::from(character))
            }
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(character),
        }
    }
    safe
}
