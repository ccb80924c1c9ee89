//! What live blades, fracture, glue, fill, scale, bitmaps and water cost.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use kerf2d::{
    Bitmap, Body, Brittleness, Entity, Fixture, Fluid, Joint, LiveBlade, Settings, Shape, SoftBody, Stroke,
    Vec2, World, vec2,
};

const DT: f32 = 1.0 / 60.0;
const SIDE: usize = 2048;

/// Times `edit` on a fresh clone of `world`.
fn bench_edit<T>(criterion: &mut Criterion, name: &str, world: &World, edit: impl Fn(&mut World) -> T) {
    criterion.bench_function(name, |bencher| {
        bencher.iter_batched_ref(|| world.clone(), &edit, BatchSize::LargeInput)
    });
}

fn space() -> World {
    World::new(Settings::default().gravity(Vec2::ZERO).sleep(false)).unwrap()
}

/// The place of the `i`th thing in rows of 40, which are 1.5 m apart.
fn grid(i: u16) -> Vec2 {
    1.5 * vec2((i % 40).into(), (i / 40).into())
}

/// Rough hills over caves, as an RGBA image.
fn terrain() -> Vec<u8> {
    let pixel = |index: usize| {
        let (x, y) = ((index % SIDE) as f32, (index / SIDE) as f32);
        let surface = 500.0 + 220.0 * (x / 260.0).sin() + 60.0 * (x / 47.0).sin() + 9.0 * (x / 11.0).sin();
        let cave = (x / 90.0 + (y / 130.0).sin()).sin() * (y / 70.0 + (x / 110.0).cos()).sin();
        [90, 60, 30, if y > surface && cave < 0.6 { 255 } else { 0 }]
    };
    (0..SIDE * SIDE).flat_map(pixel).collect()
}

fn blades(criterion: &mut Criterion) {
    let swipe = |world: &mut World| {
        let blade = world.add_blade(LiveBlade::new(vec2(-1.0, 0.1))).unwrap();
        for step in 1..=10_u8 {
            world.blade_mut(blade).unwrap().move_to(vec2(0.2 * f32::from(step) - 1.0, 0.1)).unwrap();
            world.step(DT).unwrap();
        }
        assert!(world.blade(blade).unwrap().cut_count() > 0);
    };
    let mut world = space();
    world.add_body(Body::dynamic().spin(4.0).with(Shape::circle(0.6))).unwrap();
    bench_edit(criterion, "blade/10 steps through a spinning disc", &world, swipe);

    let mut world = space();
    world.add_soft_body(SoftBody::lattice(Shape::circle(0.6), 0.15).node_radius(0.03).spin(4.0)).unwrap();
    bench_edit(criterion, "blade/10 steps through a spinning jelly", &world, swipe);

    let mut world = space();
    for at in (0..1000).map(grid) {
        let load = world.add_body(Body::dynamic().at(at - 0.5 * Vec2::Y).with(Shape::circle(0.2))).unwrap();
        let rope = Joint::distance(at + 0.5 * Vec2::Y, at - 0.5 * Vec2::Y);
        world.add_joint(Entity::Ground, load, rope.cuttable(true)).unwrap();
    }
    bench_edit(criterion, "blade/a slice among 1,000 cuttable ropes", &world, |world| {
        world.slice(&[vec2(-1.0, 0.1), vec2(1.0, 0.1)]).unwrap()
    });
}

fn fracture(criterion: &mut Criterion) {
    let mut world = space();
    world.add_body(Body::fixed().brittle(Brittleness::new(50.0)).with(Shape::rect(0.05, 2.0))).unwrap();
    let rock = Body::dynamic().at(vec2(-0.5, 0.0)).mass(100.0).velocity(vec2(20.0, 0.0));
    world.add_body(rock.with(Shape::circle(0.3))).unwrap();
    bench_edit(criterion, "fracture/the step in which a window breaks", &world, |world| {
        world.step(DT).unwrap();
        assert!(world.bodies().count() > 2);
    });
}

fn reshaping(criterion: &mut Criterion) {
    let zigzag: Vec<Vec2> = (0..=30_u8).map(|i| vec2(0.5 * f32::from(i), f32::from(i % 2))).collect();
    let mut world = space();
    let [a, b] = [0.0, 0.5]
        .map(|x| world.add_body(Body::dynamic().at(Vec2::X * x).with(Stroke::new(&zigzag, 0.2))).unwrap());
    bench_edit(criterion, "glue/two crossing strokes of 30 parts", &world, |world| world.glue(a, b).unwrap());
    bench_edit(criterion, "scale/a stroke of 30 parts", &world, |world| {
        world.scale(a, vec2(-2.0, 1.5)).unwrap()
    });
}

fn bitmaps(criterion: &mut Criterion) {
    let image = terrain();
    let build = |world: &mut World| {
        let bitmap = Bitmap::from_rgba(SIDE, SIDE, &image).unwrap();
        world.add_body(Body::fixed().cuttable(true).with(Shape::bitmap(bitmap, 0.05))).unwrap()
    };
    let mut world = space();
    bench_edit(criterion, "bitmap/2,048 by 2,048 pixels of terrain", &world, build);

    let (ground, crater) = (build(&mut world), Shape::circle(1.0).at(vec2(50.0, 4.0)));
    criterion.bench_function("fill/a crater dug and filled in that terrain", |bencher| {
        bencher.iter(|| {
            world.carve(crater.clone()).unwrap();
            assert!(world.fill(ground, crater.clone()).unwrap() > 3.0);
        });
    });
}

fn water(criterion: &mut Criterion) {
    let mut world = World::new(Settings::default().sleep(false)).unwrap();
    let sea = Fixture::new(Shape::rect(4000.0, 20.0).at(vec2(0.0, -10.0))).fluid(Fluid::new(2.0));
    world.add_body(Body::fixed().with(sea)).unwrap();
    for i in 0..1000_u16 {
        world.add_body(Body::dynamic().at(Vec2::X * 1.5 * f32::from(i)).with(Shape::rect(1.0, 0.5))).unwrap();
    }
    criterion
        .bench_function("water/a step of 1,000 rafts", |bencher| bencher.iter(|| world.step(DT).unwrap()));
}

criterion_group!(benches, blades, fracture, reshaping, bitmaps, water);
criterion_main!(benches);
