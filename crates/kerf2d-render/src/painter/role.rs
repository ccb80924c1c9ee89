//! What decides how a fixture is painted, apart from its shape.

use glam::{Affine2, Vec2};
use kerf2d::FixtureRef;

/// The texture map is read this far from the origin, where rounding hardly tilts it.
const BASELINE: f32 = 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Matter(Source),
    Sensor,
    Fluid,
}

/// Where matter was before it was glued on or scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Source {
    pub glued_from: Option<u64>,
    /// The bits of the map from the model frame to the one that sprites are laid on.
    to_texture: [u32; 6],
}

impl Role {
    pub(super) fn of(fixture: FixtureRef<'_>) -> Self {
        if fixture.is_sensor() {
            return if fixture.fluid().is_some() { Self::Fluid } else { Self::Sensor };
        }
        let origin = fixture.texture_point(Vec2::ZERO);
        let [x, y] = Vec2::AXES.map(|axis| (fixture.texture_point(axis * BASELINE) - origin) / BASELINE);
        Self::Matter(Source::new(fixture.original_user_data(), Affine2::from_cols(x, y, origin)))
    }

    /// For a hash.
    pub(super) fn words(self) -> [u32; 9] {
        let Self::Matter(Source { glued_from, to_texture: [a, b, c, d, e, f] }) = self else {
            return [if self == Self::Sensor { 2 } else { 3 }; 9];
        };
        let from = glued_from.unwrap_or(0);
        [glued_from.is_some().into(), from as u32, (from >> 32) as u32, a, b, c, d, e, f]
    }
}

impl Source {
    pub(super) fn new(glued_from: Option<u64>, to_texture: Affine2) -> Self {
        Self { glued_from, to_texture: to_texture.to_cols_array().map(f32::to_bits) }
    }

    pub(super) fn texture_map(self) -> Affine2 {
        Affine2::from_cols_array(&self.to_texture.map(f32::from_bits))
    }
}
