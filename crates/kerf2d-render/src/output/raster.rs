//! Antialiased pixels, drawn on the CPU.

use std::collections::HashMap;

use glam::{Affine2, DVec2, Vec2};
use tiny_skia::{
    self as skia, FillRule, FilterQuality, LineCap, LineJoin, Path, PathBuilder, Pixmap, SpreadMode,
};

use super::warp::{facets, sprite_to_screen};
use crate::color::{Color, Pen};
use crate::image::Image;
use crate::list::clip::ClipBox;
use crate::list::{Area, DrawList, Item, Paint};

/// A wider pen, in logical pixels, is drawn as this. It is twice the side of the largest image.
const MOST_WIDTH: f32 = 32_768.0;

impl DrawList {
    /// The picture as an image of the viewport's physical size. It needs the `raster` feature.
    pub fn to_image(&self) -> Image {
        let viewport = self.camera().viewport();
        let [width, height] = viewport.physical_size();
        let mut canvas = Canvas {
            pixmap: Pixmap::new(width, height).expect("a viewport has a valid size"),
            to_physical: skia::Transform::from_scale(viewport.display_scale(), viewport.display_scale()),
            screen: ClipBox { min: DVec2::ZERO, max: viewport.size().as_dvec2() },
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
    /// In logical pixels.
    screen: ClipBox,
    textures: HashMap<Image, Pixmap>,
}

impl Canvas {
    fn draw(&mut self, item: &Item) {
        match item {
            Item::Area(area) => self.area(area),
            Item::Line { points, pen } => self.stroke(&[points], Affine2::IDENTITY, false, *pen),
            Item::Mesh { image, texels, indices } => {
                for (corners, to_screen) in facets(image, texels, indices) {
                    if let Some(path) = self.path(&[corners], Affine2::IDENTITY, true, 0.0) {
                        // Smoothed triangles would let the background through where they meet.
                        self.texture(&path, image, to_screen, false);
                    }
                }
            }
            Item::Name { .. } => {}
        }
    }

    fn area(&mut self, area: &Area) {
        let inside = || self.path(&area.region.rings, area.to_screen, true, 0.0);
        match &area.paint {
            Paint::Fill(color) => {
                let Some(path) = inside() else { return };
                self.pixmap.fill_path(&path, &solid(*color), FillRule::Winding, self.to_physical, None);
            }
            Paint::Sprite(sprite) => {
                let Some(path) = inside() else { return };
                self.texture(&path, sprite.image(), sprite_to_screen(sprite, area), true);
            }
            Paint::Edge(pen) => {
                let (lines, closed) = area.outline();
                self.stroke(lines, area.to_screen, closed, *pen);
            }
        }
    }

    fn stroke(&mut self, lines: &[impl AsRef<[Vec2]>], to_screen: Affine2, closed: bool, pen: Pen) {
        let (width, line_cap, line_join) = (pen.width.min(MOST_WIDTH), LineCap::Round, LineJoin::Round);
        let Some(path) = self.path(lines, to_screen, closed, 0.5 * width) else { return };
        let stroke = skia::Stroke { width, line_cap, line_join, ..Default::default() };
        self.pixmap.stroke_path(&path, &solid(pen.color), &stroke, self.to_physical, None);
    }

    /// What lies within `reach` of the screen, and a little more. The rasteriser's fixed-point numbers overflow on
    /// a path that goes far beyond that.
    fn path(
        &self,
        lines: &[impl AsRef<[Vec2]>],
        to_screen: Affine2,
        closed: bool,
        reach: f32,
    ) -> Option<Path> {
        let (mut builder, to_screen) = (PathBuilder::new(), to_screen.as_daffine2());
        let near = self.screen.grown(f64::from(reach + 16.0 / self.to_physical.sx));
        for line in lines {
            let points = Vec::from_iter(
                line.as_ref().iter().map(|point| to_screen.transform_point2(point.as_dvec2())),
            );
            for stretch in if closed { vec![near.ring(points)] } else { near.line(&points) } {
                let mut points = stretch.iter().map(|point| point.as_vec2());
                let Some(start) = points.next() else { continue };
                builder.move_to(start.x, start.y);
                points.for_each(|point| builder.line_to(point.x, point.y));
                if closed {
                    builder.close();
                }
            }
        }
        builder.finish()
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
