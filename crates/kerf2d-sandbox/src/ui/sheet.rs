//! Shapes, pictures and text for the window to draw.

use std::f32::consts::FRAC_PI_2;

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_render::{Color, DrawList, Image, Pen, ScreenPoint, palette};

/// Its parts are drawn in the order of its fields. Places are in logical pixels.
pub(crate) struct Sheet {
    pub list: DrawList,
    pub pictures: Vec<(Aabb, Image)>,
    pub labels: Vec<Label>,
}

pub(crate) struct Label {
    pub text: String,
    /// Its y is the middle of a capital letter.
    pub at: Vec2,
    pub align: Align,
    pub style: Style,
}

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub size: u16,
    pub weight: Weight,
    pub color: Color,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

impl Style {
    pub(super) const HEADING: Self = Self { size: 24, weight: Weight::Bold, color: palette::INK };
    pub(super) const LEAD: Self = Self { size: 16, weight: Weight::Regular, color: palette::SLATE };
    pub(super) const STRONG: Self = Self { size: 14, weight: Weight::Bold, color: palette::INK };
    pub(super) const BODY: Self = Self { size: 14, weight: Weight::Regular, color: palette::INK };
    pub(super) const SMALL: Self = Self { size: 12, weight: Weight::Regular, color: palette::SLATE };

    pub(super) const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(super) const fn size(self, size: u16) -> Self {
        Self { size, ..self }
    }

    /// Small text is set closer, since it is used where room is short.
    pub(super) fn line_height(self) -> f32 {
        f32::from(self.size) + if self.size < 16 { 4.0 } else { 7.0 }
    }
}

impl Sheet {
    pub(crate) fn new(list: DrawList) -> Self {
        Self { list, pictures: Vec::new(), labels: Vec::new() }
    }

    pub(super) fn text(&mut self, text: impl Into<String>, at: Vec2, align: Align, style: Style) {
        self.labels.push(Label { text: text.into(), at, align, style });
    }

    /// `left` is the middle of the block's left side.
    pub(super) fn lines(&mut self, lines: Vec<String>, left: Vec2, style: Style) {
        let middle = (lines.len() as f32 - 1.0) / 2.0;
        for (row, line) in lines.into_iter().enumerate() {
            self.text(line, left + Vec2::Y * (row as f32 - middle) * style.line_height(), Align::Left, style);
        }
    }

    pub(super) fn fill(&mut self, area: Aabb, rounding: f32, color: Color) {
        self.list.polygon(rounded(area, rounding), color);
    }

    /// A white panel with a fine edge, over a slight shadow.
    pub(super) fn card(&mut self, area: Aabb) {
        const ROUNDING: f32 = 10.0;
        let shadow = Aabb::new(area.min + 2.0 * Vec2::Y, area.max + 2.0 * Vec2::Y);
        for spread in [1.0, 2.5, 4.0] {
            self.fill(shadow.grown(spread), ROUNDING + spread, palette::INK.faded(0.03));
        }
        self.fill(area, ROUNDING, Color::WHITE);
        self.list.closed_line(rounded(area, ROUNDING), Pen::new(palette::PAPER.mix(palette::INK, 0.14), 1.0));
    }
}

pub(super) fn area(corner: Vec2, size: Vec2) -> Aabb {
    Aabb::new(corner, corner + size)
}

/// The middles of the left and right sides, so far in.
pub(super) fn ends(area: Aabb, inset: f32) -> [Vec2; 2] {
    [vec2(area.min.x + inset, area.center().y), vec2(area.max.x - inset, area.center().y)]
}

fn rounded(area: Aabb, radius: f32) -> impl Iterator<Item = ScreenPoint> {
    let Aabb { min, max } = area.grown(-radius);
    let chords = if radius > 0.0 { 6 } else { 0 };
    (0_u8..).zip([max, vec2(min.x, max.y), min, vec2(max.x, min.y)]).flat_map(move |(quarter, center)| {
        let way =
            move |chord: u8| Vec2::from_angle((f32::from(quarter) + f32::from(chord) / 6.0) * FRAC_PI_2);
        (0..=chords).map(move |chord| ScreenPoint(center + radius * way(chord)))
    })
}
