//! Colours, pens and the default palette.

/// An sRGB colour whose alpha is not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// Opaque white, which leaves a texture as it is.
    pub const WHITE: Self = Self::from_hex(0xFF_FFFF);

    /// The opaque colour written `0xRRGGBB`.
    pub const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// The colour with these red, green, blue and alpha bytes.
    pub const fn from_rgba(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }

    /// The red, green, blue and alpha bytes.
    pub const fn rgba(self) -> [u8; 4] {
        self.0
    }

    /// This colour with its opacity multiplied by `share`, from 0 to 1.
    #[must_use]
    pub fn faded(self, share: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, 0]).mix(self, share)
    }

    /// The colour `share` of the way from this one to `other`, from 0 to 1.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share + 0.5) as u8
        }))
    }
}

/// How a line is drawn. It keeps its width at any zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub(crate) color: Color,
    pub(crate) width: f32,
}

impl Pen {
    /// A pen `width` logical pixels wide. It draws nothing unless that is a positive, finite number.
    pub const fn new(color: Color, width: f32) -> Self {
        Self { color, width }
    }

    pub(crate) fn draws(self) -> bool {
        self.width > 0.0 && self.width.is_finite()
    }
}

/// The colours that bodies and debug layers have by default.
pub mod palette {
    use super::Color;

    /// The background.
    pub const PAPER: Color = Color::from_hex(0xF7_F2E8);
    /// Lines and text.
    pub const INK: Color = Color::from_hex(0x26_2B40);
    /// Static bodies.
    pub const SLATE: Color = Color::from_hex(0x47_4F6B);
    /// Kinematic bodies.
    pub const MIST: Color = Color::from_hex(0xA3_ABC2);
    /// A bright red.
    pub const CORAL: Color = Color::from_hex(0xF0_6A55);
    /// A bright yellow.
    pub const AMBER: Color = Color::from_hex(0xF6_B940);
    /// A bright blue-green.
    pub const TEAL: Color = Color::from_hex(0x2F_B3A0);
    /// A bright blue.
    pub const SKY: Color = Color::from_hex(0x53_97E4);
    /// A bright purple.
    pub const PLUM: Color = Color::from_hex(0xA7_78CF);
    /// A bright green.
    pub const LEAF: Color = Color::from_hex(0x93_C254);

    /// One of the six bright colours, taken in turn.
    pub const fn bright(index: u64) -> Color {
        [LEAF, CORAL, AMBER, TEAL, SKY, PLUM][(index % 6) as usize]
    }
}
