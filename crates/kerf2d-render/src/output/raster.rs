//! Antialiased pixels, drawn on the CPU.

use std::collections::HashMap;

use glam::{Affine2, Vec2};
use tiny_skia::{
    self as skia, FillRule, FilterQuality, LineCap, LineJoin, Path, PathBuilder, Pixmap, SpreadMode,
};

use super::warp::{facets, sprite_to_screen};
use crate::color::{Color, Pen};
use crate::image::Image;
use crate::list::{Area, DrawList, Item, Paint};

impl DrawList {
    /// The picture as an image of the viewport's physical size. It needs the `raster` feature.
    pub fn to_image(&self) -> Image {
        let viewport = self.camera().viewport();
        let [width, height] = viewport.physical_size();
        let mut canvas = Canvas {
            pixmap: Pixmap::new(width, height).expect("a viewport has a valid size"),
            to_physical: skia::Transform::from_scale(viewport.display_scale(), viewport.display_scale()),
            textures: HashMap::new(),
        };
        canvas.pixmap.fill(skia_color(self.background()));
        self.items.iter().for_each(|item| canvas.draw(item));
        Image::new(width, height, canvas.pixmap.take_demultiplied()).expect("a viewport has a valid size")
    }
}

struct Canvas {
    pixmap: Pixmap,
    to_physical: skia::Transform,
    textures: HashMap<Image, Pixmap>,
}

impl Canvas {
    fn draw(&mut self, item: &Item) {
        match item {
            Item::Area(area) => self.area(area),
            Item::Line { points, pen } => {
                if let Some(path) = path([points.iter().copied()], false) {
                    self.stroke(&path, *pen);
                }
            }
            Item::Mesh { image, texels, indices } => {
                for (corners, to_screen) in facets(image, texels, indices) {
                    if let Some(path) = path([corners], true) {
                        // Smoothed triangles would let the background through where they meet.
                        self.texture(&path, image, to_screen, false);
                    }
                }
            }
            Item::Name { .. } => {}
        }
    }

    fn area(&mut self, area: &Area) {
        let Some(path) = path(area.rings_on_screen(), true) else { return };
        match &area.paint {
            Paint::Fill(color) => {
                self.pixmap.fill_path(&path, &solid(*color), FillRule::Winding, self.to_physical, None)
            }
            Paint::Sprite(sprite) => {
                self.texture(&path, sprite.image(), sprite_to_screen(sprite, area), true)
            }
            Paint::Edge(pen) => self.stroke(&path, *pen),
        }
    }

    fn stroke(&mut self, path: &Path, pen: Pen) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = skia::Stroke { width: pen.width, line_cap, line_join, ..Default::default() };
        self.pixmap.stroke_path(path, &solid(pen.color), &stroke, self.to_physical, None);
    }

    fn texture(&mut self, path: &Path, image: &Image, to_screen: Affine2, anti_alias: bool) {
        let texture = self.textures.entry(image.clone()).or_insert_with(|| premultiplied(image));
        let [a, b, c, d, e, f] = to_screen.to_cols_array();
        let to_screen = skia::Transform::from_row(a, b, c, d, e, f);
        let shader =
            skia::Pattern::new(texture.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, to_screen);
        let paint = skia::Paint { shader, anti_alias, ..Default::default() };
        self.pixmap.fill_path(path, &paint, FillRule::Winding, self.to_physical, None);
    }
}

fn path(lines: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>, closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for line in lines {
        let mut points = line.into_iter();
        let start = points.next()?;
        builder.move_to(start.x, start.y);
        points.for_each(|point| builder.line_to(point.x, point.y));
        if closed {
            builder.close();
        }
    }
    builder.finish()
}

fn premultiplied(image: &Image) -> Pixmap {
    let [width, height] = image.size();
    let mut pixmap = Pixmap::new(width, height).expect("an image has a valid size");
    for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(image.rgba().as_chunks().0)
    {
        *pixel = skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    pixmap
}

fn solid(color: Color) -> skia::Paint<'static> {
    skia::Paint { shader: skia::Shader::SolidColor(skia_color(color)), ..Default::default() }
}

fn skia_color(color: Color) -> skia::Color {
    let [red, green, blue, alpha] = color.rgba();
    skia::Color::from_rgba8(red, green, blue, alpha)
}
