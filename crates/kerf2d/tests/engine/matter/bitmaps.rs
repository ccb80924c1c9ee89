//! Bodies that are traced from pixels.

use std::f32::consts::PI;

use kerf2d::{Bitmap, Body, Settings, Shape, Vec2, World, vec2};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::random_calls::noise;
use crate::support::*;

fn ring(side: usize, inner: f32) -> Bitmap {
    let middle = Vec2::splat(side as f32 / 2.0);
    let radius = |x: usize, y: usize| (vec2(x as f32, y as f32) + 0.5).distance(middle) / middle.x;
    Bitmap::from_fn(side, side, |x, y| (inner..1.0).contains(&radius(x, y))).unwrap()
}

/// Value noise with features of about `grain` pixels, the top row first.
fn mask([width, height]: [usize; 2], grain: usize, level: f32, seed: u64) -> Vec<Vec<bool>> {
    let values = noise(seed, (width + 2) * (height + 2));
    let value = |x: usize, y: usize| f32::from(values[y * (width + 2) + x]) / 255.0;
    let pixel = |x: usize, y: usize| {
        let ([i, j], [u, v]) =
            ([x, y].map(|at| at / grain), [x, y].map(|at| (at % grain) as f32 / grain as f32));
        let row = |j| value(i, j) * (1.0 - u) + value(i + 1, j) * u;
        row(j) * (1.0 - v) + row(j + 1) * v > level
    };
    (0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect()
}

#[test]
fn rows_run_from_the_top_and_holes_islands_and_corners_stay() {
    let rows = ["#####..", "#...#..", "#...#..", "#####..", ".......", ".....##"];
    let (world, body) = alone(Shape::bitmap(Bitmap::from_rows(&rows).unwrap(), 0.5));
    assert_masses(&world, &[4.0]);
    assert_eq!(world.body(body).unwrap().fixtures().next().unwrap().outline().len(), 3);
    assert!(is_solid(&world, vec2(0.01, 2.99)) && is_solid(&world, vec2(3.49, 0.01)));
    assert!(!is_solid(&world, vec2(0.51, 2.49)));
}

#[test]
fn what_is_at_least_half_opaque_is_matter() {
    let rgba = [0, 127, 128, 255].map(|alpha| [255, 255, 255, alpha]).concat();
    assert_eq!(Bitmap::from_rgba(2, 2, &rgba), Bitmap::from_rows(&["..", "##"]));
    let mut pixels = [true, false, true, true].into_iter();
    assert_eq!(Bitmap::from_fn(2, 2, |_, _| pixels.next().unwrap()), Bitmap::from_rows(&["#.", "##"]));
}

#[test]
fn a_traced_disc_rolls_nearly_as_a_true_one_and_has_few_parts() {
    for (side, inner, most_parts) in [(50, 0.0, 1), (200, 0.0, 1), (200, 0.5, 40), (1000, 0.8, 120)] {
        let gravity = Vec2::from_angle(0.25).rotate(Vec2::NEG_Y * 10.0);
        let mut world = World::new(Settings::default().gravity(gravity)).unwrap();
        world.add_body(Body::fixed().at(Vec2::NEG_Y).with(Shape::rect(200.0, 2.0))).unwrap();
        let wheel = drop_in(&mut world, vec2(0.0, 0.01), Shape::bitmap(ring(side, inner), 2.0 / side as f32));
        assert_near(area(&world, wheel) / (PI * (1.0 - inner * inner)), 1.0, 0.01);
        let parts = part_count(world.body(wheel).unwrap());
        run(&mut world, 120);
        let true_speed = 2.0 * gravity.x / (1.5 + 0.5 * inner * inner);
        let share = world.body(wheel).unwrap().velocity().x / true_speed;
        assert!(share > 0.75 && parts <= most_parts, "{side} pixels: {parts} parts, {share} of the speed");
    }
}

#[test]
fn a_bitmap_can_carve_and_fill() {
    let (mut world, body) = alone(Shape::rect(8.0, 8.0));
    let stamp = Shape::bitmap(Bitmap::from_rows(&["####", "####", "##..", "##.."]).unwrap(), 0.5);
    world.carve(stamp.clone()).unwrap();
    assert_masses(&world, &[61.0]);
    assert_near(world.fill(body, stamp).unwrap(), 3.0, 1e-4);
}

#[test]
fn bad_bitmaps_are_refused() {
    let mut world = space();
    let mut refuse = |cause, bitmap: Result<Bitmap>, cell| {
        assert_refusal(&mut world, cause, |world| {
            world.add_body(Body::fixed().with(Shape::bitmap(bitmap?, cell)))
        });
    };
    refuse("rows of the bitmap is 0", Bitmap::from_rows(&[""; 0]), 1.0);
    refuse("columns of the bitmap is 0", Bitmap::from_rows(&[""]), 1.0);
    refuse("differ in length", Bitmap::from_rows(&["##", "#"]), 1.0);
    refuse("it is empty", Bitmap::from_rows(&["..", ".."]), 1.0);
    refuse("columns of the bitmap is 16385", Bitmap::from_fn(16_385, 1, |_, _| true), 1.0);
    refuse("bytes in the image is 3", Bitmap::from_rgba(1, 1, &[255; 3]), 1.0);
    refuse("side of a pixel", Bitmap::from_rows(&["#"]), 0.0);
    refuse("corners", Bitmap::from_fn(1024, 1024, |x, y| (x + y) % 2 == 0), 1.0);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_line_one_pixel_wide_holds_together(
        turns in prop::collection::vec((any::<bool>(), 1..6usize), 2..40),
    ) {
        let steps = turns.iter().flat_map(|&(is_down, length)| std::iter::repeat_n(is_down, length));
        let pixels: Vec<[usize; 2]> = steps
            .scan([0, 0], |pixel, is_down| {
                pixel[usize::from(is_down)] += 1;
                Some(*pixel)
            })
            .collect();
        let [width, height] = pixels[pixels.len() - 1].map(|last| last + 1);
        let (world, body) = alone(Shape::bitmap(
            Bitmap::from_fn(width, height, |x, y| pixels.contains(&[x, y])).unwrap(),
            0.1,
        ));
        prop_assert_eq!(world.body(body).unwrap().fixtures().next().unwrap().outline().len(), 1);
    }

    #[test]
    fn a_body_covers_its_pixels_and_can_be_cut(
        (size, grain, level, seed) in ([1..70usize, 1..70usize], 1..12usize, 0.2f32..0.7, any::<u64>()),
        cell in magnitudes(0.005..20.0),
    ) {
        let rows = mask(size, grain, level, seed);
        let holds = |x: usize, y: usize| rows.get(y).is_some_and(|row| row.get(x) == Some(&true));
        let pixels = || (0..size[0]).flat_map(|x| (0..size[1]).map(move |y| (x, y)));
        let count = pixels().filter(|&(x, y)| holds(x, y)).count() as f32;
        prop_assume!(count > 0.0);
        let (mut world, body) = alone(Shape::bitmap(Bitmap::from_fn(size[0], size[1], holds).unwrap(), cell));

        let mut edges = 0.0;
        for (x, y) in pixels() {
            let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            let unlike = around.into_iter().filter(|&(i, j)| holds(i, j) != holds(x, y)).count();
            let middle = vec2(x as f32 + 0.507, (size[1] - y) as f32 - 0.503) * cell;
            prop_assert!(unlike > 0 || is_solid(&world, middle) == holds(x, y), "pixel {x}, {y}");
            edges += if holds(x, y) { unlike as f32 } else { 0.0 };
        }
        let found = area(&world, body) / (cell * cell);
        prop_assert!(
            (found - count).abs() < 0.5 + 0.03 * edges,
            "{found} for {count} pixels with {edges} edges"
        );

        let (mass, corner) = (masses(&world)[0], vec2(size[0] as f32, size[1] as f32) * cell);
        world.slice(&[-0.1 * corner, 1.1 * corner]).unwrap();
        prop_assert!((masses(&world).iter().sum::<f32>() / mass - 1.0).abs() < 1e-4);
    }
}
