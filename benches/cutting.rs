//! What it costs to slice, shatter and carve.

mod support;

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use kerf2d::{Body, BodyId, Cut, Entity, Shape, Stroke, Vec2, World, vec2};
use support::crowd;

/// The corners of a zigzag of 30 segments.
fn zigzag() -> Vec<Vec2> {
    (0..=30).map(|i| vec2(0.5 * i as f32, (i % 2) as f32)).collect()
}

fn compound() -> Body {
    let bar = |ends: &[Vec2]| {
        let along = ends[1] - ends[0];
        Shape::rect(along.length() + 0.1, 0.2).at(ends[0].midpoint(ends[1])).angle(along.to_angle())
    };
    zigzag().windows(2).map(bar).fold(Body::dynamic(), Body::with)
}

fn terrain(vertices: u32) -> Body {
    let hill = |i: u32| vec2(0.25 * i as f32, (0.2 * i as f32).sin() + 0.2 * (1.3 * i as f32).sin());
    let base = [vec2(hill(vertices - 1).x, -20.0), vec2(0.0, -20.0)];
    let outline: Vec<Vec2> = (0..vertices).map(hill).chain(base).collect();
    Body::fixed().cuttable(true).with(Shape::polygon(&outline))
}

/// Adds `body`, cuts it and clears away the pieces. Returns how long the cut took.
fn time_cut(world: &mut World, body: &Body, cut: impl Fn(&mut World, BodyId) -> Cut) -> Duration {
    let id = world.add_body(body.clone()).unwrap();
    let start = Instant::now();
    let cut = cut(world, id);
    let taken = start.elapsed();
    assert!(cut.pieces.len() > 1);
    for piece in cut.pieces {
        if let Entity::Body(piece) = piece {
            world.remove_body(piece).unwrap();
        }
    }
    taken
}

fn slices(criterion: &mut Criterion) {
    let stroke = Body::dynamic().with(Stroke::new(&zigzag(), 0.2));
    for (name, body, others) in [
        ("a box", Body::dynamic().at(vec2(7.0, 0.0)).with(Shape::rect(2.0, 2.0)), 0),
        ("a stroke of 30 parts", stroke, 0),
        ("30 fixtures", compound(), 0),
        ("30 fixtures, among 10,000 bodies", compound(), 10_000),
    ] {
        let mut world = crowd(others);
        let slice = |world: &mut World, _| world.slice(&[vec2(7.2, -2.0), vec2(7.3, 3.0)]).unwrap().remove(0);
        criterion.bench_function(&format!("slice/{name}"), |bencher| {
            bencher.iter_custom(|count| (0..count).map(|_| time_cut(&mut world, &body, slice)).sum());
        });
    }
}

fn shatter(criterion: &mut Criterion) {
    let (mut world, pane) = (World::default(), Body::dynamic().with(Shape::rect(4.0, 4.0)));
    let shatter = |world: &mut World, body| world.shatter(body, Vec2::ONE, 30, 7).unwrap();
    criterion.bench_function("shatter/a box into 30", |bencher| {
        bencher.iter_custom(|count| (0..count).map(|_| time_cut(&mut world, &pane, shatter)).sum());
    });
}

fn craters(criterion: &mut Criterion) {
    const CRATERS: u32 = 40;
    for vertices in [1000, 10_000] {
        let mut untouched = World::default();
        untouched.add_body(terrain(vertices)).unwrap();
        let crater = |i: u32| Shape::circle(1.0).at(vec2(20.0 + 5.0 * i as f32, -0.3));
        // A clone shares its geometry until it is first changed, so the first crater is not timed.
        let fresh = || {
            let mut world = untouched.clone();
            world.carve(crater(CRATERS)).unwrap();
            world
        };
        criterion.bench_function(&format!("carve/a crater in {vertices} vertices"), |bencher| {
            bencher.iter_custom(|count| {
                let (mut world, mut taken) = (fresh(), Duration::ZERO);
                for i in (0..CRATERS).cycle().take(count as usize) {
                    let start = Instant::now();
                    assert_eq!(world.carve(crater(i)).unwrap().len(), 1);
                    taken += start.elapsed();
                    if i == CRATERS - 1 {
                        world = fresh();
                    }
                }
                taken
            });
        });
    }
}

criterion_group!(benches, slices, shatter, craters);
criterion_main!(benches);
