//! Bodies of many parts, which are traced in tiles.

use kerf2d::{Aabb, Body, Fixture, Shape, Vec2, World, vec2};
use kerf2d_render::{Camera, DrawList, Image, Painter, Pen, Sprite, WorldPoint, palette};

use crate::back_ends::{CLEAR, raster_cover, triangle_cover};
use crate::camera::camera;

/// A skyline with a point to each 25 cm, and the corners under it.
fn hills(count: u16) -> Vec<Vec2> {
    let skyline =
        (0..count).map(|i| 0.25 * f32::from(i)).map(|x| vec2(x, (0.3 * x).sin() + 0.2 * (2.1 * x).sin()));
    skyline.chain([vec2(0.25 * f32::from(count), -9.0), vec2(0.0, -9.0)]).collect()
}

fn world_of(body: Body) -> World {
    let mut world = World::default();
    world.add_body(body.cuttable(true)).unwrap();
    assert!(world.bodies().all(|body| body.part_count() > 128));
    world
}

fn painted(painter: &mut Painter, world: &World, camera: &Camera) -> DrawList {
    let mut list = DrawList::new(camera, CLEAR);
    painter.paint_with(world, &mut list, |_, _, look| look.fill(Some(palette::SKY)).outline(Some(PEN)));
    list
}

const PEN: Pen = Pen::new(palette::INK, 2.0);

/// The greatest difference in any channel of any pixel, as it shows over black.
fn difference(lists: [&DrawList; 2]) -> u32 {
    let [first, second] = lists.map(DrawList::to_image);
    let shown = |pixel: &[u8]| {
        [pixel[0], pixel[1], pixel[2], 255].map(|channel| u32::from(channel) * u32::from(pixel[3]) / 255)
    };
    let channels = first.rgba().chunks(4).flat_map(shown).zip(second.rgba().chunks(4).flat_map(shown));
    channels.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn tiles_leave_no_seam_in_the_fill_or_the_outline() {
    let square = |i: u16| Shape::rect(1.0, 1.0).at(vec2(f32::from(i % 32), f32::from(i / 32)) + 0.5);
    let grid = (0..512).map(square).fold(Body::fixed(), Body::with);
    let block = vec![Vec2::ZERO, vec2(32.0, 0.0), vec2(32.0, 16.0), vec2(0.0, 16.0)];
    for (body, outline) in [(Body::fixed().with(Shape::polygon(&hills(1000))), hills(1000)), (grid, block)] {
        for (angle, half) in [(0.0, 20.0), (0.4, 20.0), (0.0, 4.0), (-2.0, 300.0)] {
            let world = world_of(body.clone().angle(angle));
            let pose = world.bodies().next().unwrap().pose();
            let camera = camera(-0.2 * half, 1.8 * half, -0.75 * half, 0.75 * half);
            let points = || outline.iter().map(|&point| WorldPoint(pose.to_world(point)));
            let mut right = DrawList::new(&camera, CLEAR);
            right.polygon(points(), palette::SKY);
            right.closed_line(points(), PEN);
            let difference = difference([&painted(&mut Painter::default(), &world, &camera), &right]);
            assert!(difference < 100, "{difference} at {angle} and {half}");
        }
    }
}

#[test]
fn triangles_sprites_sensors_and_chains_cover_what_they_should() {
    let (camera, sprite) =
        (camera(-20.0, 140.0, -60.0, 60.0), Image::from_fn(2, 2, |_, _| palette::SKY).unwrap());
    let sprite = Sprite::new(sprite, Aabb::new(vec2(10.0, -20.0), vec2(60.0, -4.0))).unwrap();
    let terrain = Fixture::new(Shape::polygon(&hills(500)));
    let area = 25.0
        * world_of(Body::fixed().with(terrain.clone()))
            .bodies()
            .flat_map(|body| body.fixtures())
            .map(|fixture| fixture.area())
            .sum::<f32>();
    let chain = Shape::chain(&Vec::from_iter(
        (0..=200_u8).map(|i| vec2(0.5 * f32::from(i), 3.0 * (0.02 * f32::from(i)).sin())),
    ));
    for (fixture, fill, sprite, pen, right) in [
        (terrain.clone(), Some(palette::SKY.faded(0.8)), None, None, 0.8 * area),
        (terrain.clone().sensor(true), Some(palette::SKY), None, None, 0.25 * area),
        (terrain, None, Some(&sprite), None, 25.0 * 250.0),
        (chain.into(), None, None, Some(Pen::new(palette::INK, 1.0)), 2.0 * 502.0),
    ] {
        let mut list = DrawList::new(&camera, CLEAR);
        Painter::default().paint_with(&world_of(Body::fixed().with(fixture)), &mut list, |_, _, look| {
            sprite.into_iter().fold(look.fill(fill).outline(pen), |look, sprite| look.sprite(sprite))
        });
        for cover in [triangle_cover(&list), raster_cover(&list)] {
            assert!((cover / right - 1.0).abs() < 0.02, "{cover} is not {right}");
        }
    }
}

#[test]
fn a_crater_costs_the_same_in_terrain_of_any_size_and_shows_as_in_a_fresh_picture() {
    let camera = camera(100.0, 180.0, -30.0, 30.0);
    let [small, large] = [2000, 20_000].map(|count| {
        let (mut world, mut painter) =
            (world_of(Body::fixed().with(Shape::polygon(&hills(count)))), Painter::default());
        let whole = world.clone();
        let mut paint = |world: &World| (painted(&mut painter, world, &camera), painter.traced_parts());
        let (before, at_first) = paint(&world);
        world.carve(Shape::circle(1.5).at(vec2(400.0, 1.0))).unwrap();
        assert_eq!(paint(&world).1, 0, "for a crater that is out of view");
        world.carve(Shape::circle(1.5).at(vec2(140.0, 0.0))).unwrap();
        let (after, after_the_crater) = paint(&world);
        assert!(after.to_triangles() == painted(&mut Painter::default(), &world, &camera).to_triangles());
        assert!(raster_cover(&after) < raster_cover(&before) - 50.0);
        assert!(paint(&whole).0.to_triangles() == before.to_triangles());
        assert!(3 * after_the_crater < at_first, "{after_the_crater} of {at_first}");
        [at_first, after_the_crater, after.to_triangles()[0].vertices().len()]
    });
    assert!((0..3).all(|i| 2 * large[i] < 3 * small[i]), "{small:?} and {large:?}");
}
