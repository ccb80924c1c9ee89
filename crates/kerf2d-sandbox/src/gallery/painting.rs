//! The gallery's sprites. They are painted by formula when they are first shown, so the sandbox needs no files.

use std::sync::LazyLock;

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_render::palette::{AMBER, CORAL, INK, LEAF, PAPER, PLUM, SKY, SLATE, TEAL};
use kerf2d_render::{Color, Image, Sprite};

/// Sizes in metres.
pub(super) const CANVAS: Vec2 = vec2(18.0, 12.0);
pub(super) const SMALL_CANVAS: Vec2 = vec2(7.5, 5.0);
pub(super) const EARTH: Vec2 = vec2(40.0, 12.0);
pub(super) const MELON_RADIUS: f32 = 1.4;
pub(super) const ORANGE_RADIUS: f32 = 0.9;

pub(super) static PAINTING: LazyLock<Sprite> = LazyLock::new(|| painting(CANVAS));
pub(super) static SMALL_PAINTING: LazyLock<Sprite> = LazyLock::new(|| painting(SMALL_CANVAS));
pub(super) static STRATA: LazyLock<Sprite> = LazyLock::new(strata);
pub(super) static FACE: LazyLock<Sprite> = LazyLock::new(face);
pub(super) static MELON: LazyLock<Sprite> = LazyLock::new(|| fruit(MELON_RADIUS, LEAF, CORAL, INK));
pub(super) static ORANGE: LazyLock<Sprite> =
    LazyLock::new(|| fruit(ORANGE_RADIUS, AMBER.mix(CORAL, 0.5), AMBER, PAPER));

/// A cross-section, with a ring of seeds.
fn fruit(radius: f32, rind: Color, flesh: Color, seed: Color) -> Sprite {
    const SECTOR: f32 = std::f32::consts::TAU / 9.0;
    paint(Aabb::new(Vec2::ZERO, Vec2::ZERO).grown(radius), 64.0, |point, pixel| {
        let nearest_seed = Vec2::from_angle((point.to_angle() / SECTOR).round() * SECTOR) * 0.48 * radius;
        let pith = cover(rind, PAPER, point.length() - 0.88 * radius, pixel);
        let inside = cover(pith, flesh, point.length() - 0.8 * radius, pixel);
        cover(inside, seed, point.distance(nearest_seed) - 0.06 * radius, pixel)
    })
}

/// A sunset over hills.
fn painting(size: Vec2) -> Sprite {
    paint(Aabb::new(-size / 2.0, size / 2.0), 44.0, |point, pixel| sunset(point / size.y, pixel / size.y))
}

/// Wavy bands of soil.
fn strata() -> Sprite {
    let soil = AMBER.mix(CORAL, 0.35);
    paint(Aabb::new(vec2(-EARTH.x / 2.0, 0.0), EARTH * vec2(0.5, 1.0)), 24.0, |Vec2 { x, y }, pixel| {
        (1..7_u8).map(f32::from).fold(soil.mix(PAPER, 0.45), |color, band| {
            let top = 9.6 - 1.45 * band + 0.4 * (0.35 * x + 1.9 * band).sin() + 0.12 * (1.1 * x - band).sin();
            cover(color, soil.mix(PAPER, 0.4 - 0.15 * band).mix(INK, 0.06 * (band - 1.0)), y - top, pixel)
        })
    })
}

/// Two eyes, on a capsule whose origin is under its feet.
fn face() -> Sprite {
    paint(Aabb::new(vec2(-0.5, 0.6), vec2(0.5, 1.6)), 96.0, |point, pixel| {
        let from_eye = vec2(point.x.abs() - 0.19, point.y - 1.12).length();
        cover(
            cover(Color::WHITE.faded(0.0), Color::WHITE, from_eye - 0.15, pixel),
            INK,
            from_eye - 0.075,
            pixel,
        )
    })
}

/// The picture is 1 high and 1.5 wide, about the origin.
fn sunset(point @ Vec2 { x, y }: Vec2, pixel: f32) -> Color {
    let sky = AMBER.mix(CORAL, 3.2 * y + 0.15).mix(PLUM, 2.6 * (y - 0.17));
    let from_sun = point.distance(vec2(0.24, 0.1));
    let mut color = cover(sky.mix(PAPER, 0.45 - 1.3 * from_sun), PAPER, from_sun - 0.13, pixel);
    let ranges = [
        PLUM.mix(CORAL, 0.25).mix(SLATE, 0.25),
        SKY.mix(SLATE, 0.55),
        TEAL.mix(SLATE, 0.45),
        TEAL.mix(INK, 0.7),
    ];
    for (range, shade) in (0_u8..).map(f32::from).zip(ranges) {
        let peak = |pitch: f32| ((x * pitch + 0.37 * range + 0.1).rem_euclid(1.0) - 0.5).abs() / pitch;
        let ridge = -0.08 - 0.11 * range + (0.7 - 0.14 * range) * peak(1.7 + 0.3 * range) + 0.2 * peak(7.3);
        color = cover(color, shade.mix(PAPER, 0.7 * (ridge - y)), y - ridge, pixel);
    }
    cover(color, Color::WHITE, (vec2(0.75, 0.5) - point.abs()).min_element() - 0.03, pixel)
}

/// Lays `top` over `under` where `distance` is negative, with an edge one `pixel` wide.
fn cover(under: Color, top: Color, distance: f32, pixel: f32) -> Color {
    under.mix(top, 0.5 - distance / pixel)
}

/// `color` is given a point of the model frame, and the size of a pixel there.
fn paint(bounds: Aabb, pixels_per_meter: f32, color: impl Fn(Vec2, f32) -> Color) -> Sprite {
    let (size, pixel) = ((bounds.size() * pixels_per_meter).round().as_uvec2(), pixels_per_meter.recip());
    let point = |x: u32, y: u32| {
        vec2(bounds.min.x + (x as f32 + 0.5) * pixel, bounds.max.y - (y as f32 + 0.5) * pixel)
    };
    let image = Image::from_fn(size.x, size.y, |x, y| color(point(x, y), pixel));
    image.and_then(|image| Sprite::new(image, bounds)).expect("the sizes above are sound")
}
