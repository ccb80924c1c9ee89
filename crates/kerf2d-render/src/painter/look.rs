//! How one body is drawn.

use kerf2d::BodyKind;

use crate::color::{Color, Pen, palette};
use crate::sprite::Sprite;

/// The fill, sprite and outline of a body, which are drawn in that order.
///
/// By default a static body is slate, a kinematic one is grey, and any other has the
/// [bright](palette::bright) colour of its user data, which its pieces keep. See
/// [`Painter::paint_with`](crate::Painter::paint_with).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Look<'a> {
    pub(super) fill: Option<Color>,
    pub(super) sprite: Option<&'a Sprite>,
    pub(super) outline: Option<Pen>,
    pub(super) fluid: Option<Color>,
    pub(super) name: Option<&'a str>,
}

impl<'a> Look<'a> {
    pub(super) fn of(kind: BodyKind, user_data: u64) -> Self {
        let fluid = Some(palette::SKY.faded(0.4));
        Self { fill: None, sprite: None, outline: None, fluid, name: None }.color(match kind {
            BodyKind::Static => palette::SLATE,
            BodyKind::Kinematic => palette::MIST,
            _ => palette::bright(user_data),
        })
    }

    /// Fills with `color`, and outlines with a darker shade of it, one pixel wide.
    pub fn color(self, color: Color) -> Self {
        self.fill(Some(color)).outline(Some(Pen::new(color.mix(palette::INK, 0.55), 1.0)))
    }

    /// The colour inside the outline, if any.
    pub fn fill(self, fill: Option<Color>) -> Self {
        Self { fill, ..self }
    }

    /// The pen of the outline, if any. Chains are drawn with it too.
    pub fn outline(self, outline: Option<Pen>) -> Self {
        Self { outline, ..self }
    }

    /// The colour of the body's [fluids](kerf2d::Fixture::fluid), if any. The default is a clear blue.
    pub fn fluid(self, fluid: Option<Color>) -> Self {
        Self { fluid, ..self }
    }

    /// Puts an image on the body.
    pub fn sprite(self, sprite: &'a Sprite) -> Self {
        Self { sprite: Some(sprite), ..self }
    }

    /// A name, which SVG viewers show when the pointer is over the body.
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Washed out, for a body that sleeps.
    pub(super) fn drowsy(self) -> Self {
        Self { fill: self.fill.map(|fill| fill.mix(palette::MIST, 0.75)), ..self }
    }
}
