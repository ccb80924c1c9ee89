//! Glues, fills and scales bodies, and traces terrain from a bitmap.
//!
//! `cargo run --example reshape [FOLDER]` writes two pictures.

mod picture;

use kerf2d::{Bitmap, Body, Shape, Vec2, World, vec2};
use kerf2d_render::{Layer, Painter, View};

fn main() -> picture::Result {
    edits()?;
    bitmap()
}

/// The upper row is left as it was built.
fn edits() -> picture::Result {
    let mut world = World::default();
    let flag = [(0.0, -1.2), (0.2, -1.2), (0.2, 0.1), (1.6, 0.65), (0.0, 1.2)].map(Vec2::from);
    for (y, is_edited) in [(1.7, false), (-1.7, true)] {
        let mut add =
            |color, x, shape| world.add_body(Body::dynamic().at(vec2(x, y)).user_data(color).with(shape));
        let (handle, head) = (add(0, -6.8, Shape::rect(3.2, 0.7))?, add(1, -5.0, Shape::circle(1.1))?);
        let (wall, flag) = (add(2, 0.0, Shape::rect(3.6, 2.4))?, add(3, 6.5, Shape::polygon(&flag))?);
        world.carve(Shape::circle(1.3).at(vec2(0.0, y + 0.9)))?;
        if is_edited {
            world.glue(handle, head)?;
            world.fill(wall, Shape::rect(3.6, 1.2).at(vec2(0.0, y - 0.1)))?;
            world.scale(flag, vec2(-2.0, 1.0))?;
        }
    }
    picture::save(
        &picture::take(&world, View::new(-9.6, 9.6, -3.4, 3.4), Painter::default())?,
        "reshaping-edits",
    )
}

fn bitmap() -> picture::Result {
    let is_matter = |column: usize, row: usize| {
        let point @ Vec2 { x, y } = vec2(column as f32, row as f32);
        let is_ground = y > 62.0 + 16.0 * (x / 31.0).sin() + 4.0 * (x / 9.0).sin();
        let is_cave = ((point - vec2(150.0, 92.0)) / vec2(2.5, 1.0)).length() < 14.0;
        let is_island = ((point - vec2(240.0, 28.0)) / vec2(2.0, 1.0)).length() < 12.0 && y > 24.0;
        is_ground && !is_cave || is_island
    };
    let mut world = World::default();
    let terrain = Shape::bitmap(Bitmap::from_fn(320, 120, is_matter)?, 0.1);
    world.add_body(Body::fixed().with(terrain))?;
    let mut painter = Painter::default();
    painter.show(Layer::Fixtures, true);
    picture::save(&picture::take(&world, View::new(-0.5, 32.5, -0.3, 11.5), painter)?, "reshaping-bitmap")
}
