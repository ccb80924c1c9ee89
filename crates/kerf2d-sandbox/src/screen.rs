//! Turns sheets into pixels, with the window library.

use std::collections::HashMap;

use kerf2d::Aabb;
use kerf2d_render::{Batch, Color, Image};
use macroquad::prelude::{self as mq, Font, Texture2D};

use crate::Result;
use crate::ui::{Align, Label, Sheet, Weight};

pub(crate) fn configuration() -> macroquad::conf::Conf {
    let mut conf = macroquad::conf::Conf::from(mq::Conf {
        window_title: "kerf2d sandbox".into(),
        window_width: 1280,
        window_height: 800,
        high_dpi: true,
        ..Default::default()
    });
    (conf.draw_call_vertex_capacity, conf.draw_call_index_capacity) =
        (Batch::CAPACITY + 1, Batch::CAPACITY + 1);
    conf
}

pub(crate) struct Screen {
    regular: Font,
    bold: Font,
    /// The sandbox has a few images, and keeps them for good.
    textures: HashMap<Image, Texture2D>,
    /// How many of the window library's units make a logical pixel. It is 1 except in a browser.
    scale: f32,
}

impl Screen {
    pub(crate) fn new() -> Result<Self> {
        let (regular, bold) = (notosans::REGULAR_TTF, notosans::BOLD_TTF);
        let (regular, bold) = (mq::load_ttf_font_from_bytes(regular)?, mq::load_ttf_font_from_bytes(bold)?);
        Ok(Self { regular, bold, textures: HashMap::new(), scale: 1.0 })
    }

    pub(crate) fn draw(&mut self, sheets: &[Sheet]) {
        self.scale = sheets[0].list.camera().viewport().display_scale() / mq::screen_dpi_scale();
        // Measuring adds new glyphs to a font's atlas. If that grew later, it would replace a texture in use.
        for label in sheets.iter().flat_map(|sheet| &sheet.labels) {
            self.width(label);
        }
        mq::clear_background(color(sheets[0].list.background()));
        for sheet in sheets {
            sheet.list.to_triangles().iter().for_each(|batch| self.batch(batch));
            sheet.pictures.iter().for_each(|(area, image)| self.picture(*area, image));
            sheet.labels.iter().for_each(|label| self.label(label));
        }
    }

    fn batch(&mut self, batch: &Batch) {
        let vertex = |vertex: &kerf2d_render::Vertex| mq::Vertex {
            position: (mq::Vec2::from(vertex.position) * self.scale).extend(0.0),
            uv: vertex.uv.into(),
            color: vertex.color,
            normal: mq::Vec4::ZERO,
        };
        mq::draw_mesh(&mq::Mesh {
            vertices: batch.vertices().iter().map(vertex).collect(),
            indices: batch.indices().to_vec(),
            texture: batch.image().map(|image| self.texture(image)),
        });
    }

    fn picture(&mut self, area: Aabb, image: &Image) {
        let area = Aabb::new(area.min * self.scale, area.max * self.scale);
        let size =
            mq::DrawTextureParams { dest_size: Some(area.size().to_array().into()), ..Default::default() };
        mq::draw_texture_ex(&self.texture(image), area.min.x, area.min.y, mq::WHITE, size);
    }

    fn label(&self, label @ Label { text, at, align, style }: &Label) {
        let (at, (font, font_size)) = (*at * self.scale, self.font(label));
        let left = at.x
            - match align {
                Align::Left => 0.0,
                Align::Center => self.width(label) / 2.0,
                Align::Right => self.width(label),
            };
        let baseline = at.y + 0.36 * f32::from(font_size);
        let params =
            mq::TextParams { font: Some(font), font_size, color: color(style.color), ..Default::default() };
        mq::draw_text_ex(text, left.round(), baseline.round(), params);
    }

    fn width(&self, label: &Label) -> f32 {
        let (font, size) = self.font(label);
        mq::measure_text(&label.text, Some(font), size, 1.0).width
    }

    fn font(&self, Label { style, .. }: &Label) -> (&Font, u16) {
        let font = if style.weight == Weight::Bold { &self.bold } else { &self.regular };
        (font, (f32::from(style.size) * self.scale).round() as u16)
    }

    fn texture(&mut self, image: &Image) -> Texture2D {
        let [width, height] = image.size().map(|side| side as u16);
        self.textures
            .entry(image.clone())
            .or_insert_with(|| Texture2D::from_rgba8(width, height, image.rgba()))
            .clone()
    }
}

fn color(color: Color) -> mq::Color {
    color.rgba().into()
}
