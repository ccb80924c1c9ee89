//! Input that is too tangled is refused early. Allocations stand for the work done, since no test is timed.

use allocation_counter::measure;
use kerf2d::{Body, Nib, Shape, Stroke, Vec2, World, vec2};

use crate::matter_support::alone;
use crate::random_calls::noise;
use crate::support::space;

/// Anywhere in a square of 10 m.
fn jumps(count: usize) -> Vec<Vec2> {
    let coordinate = |bytes: &[u8]| f32::from(u16::from_le_bytes([bytes[0], bytes[1]])) / 6553.6 - 5.0;
    noise(3, 4 * count).chunks(4).map(|bytes| vec2(coordinate(bytes), coordinate(&bytes[2..]))).collect()
}

fn add(world: &mut World, shape: impl Into<Shape>) -> kerf2d::Result<()> {
    world.add_body(Body::dynamic().with(shape.into())).map(drop)
}

#[test]
fn a_hopeless_scribble_is_refused_early_and_in_little_memory() {
    let points = jumps(100_000);
    for (nib, width) in [(Nib::Round, 0.1), (Nib::Box, 0.1), (Nib::Round, 0.001)] {
        let mut answer = Ok(());
        let used = measure(|| answer = add(&mut space(), Stroke::new(&points, width).nib(nib)));
        assert!(answer.unwrap_err().to_string().contains("crosses itself too often"));
        assert!(used.bytes_max < 20 << 20 && used.count_total < 200_000, "{used:?}");
    }
}

#[test]
fn a_scribble_that_fills_its_area_is_accepted() {
    let (world, body) = alone(Stroke::new(&jumps(1000), 0.5).nib(Nib::Round));
    assert!((90.0..110.0).contains(&world.body(body).unwrap().mass()));
}

/// Goes round `corners` again and again, and misses each by up to `shake`.
fn retraced(corners: &[Vec2], laps: usize, shake: f32) -> Vec<Vec2> {
    let misses = jumps(laps * corners.len());
    corners.iter().cycle().zip(misses).map(|(&corner, miss)| corner + miss * (shake / 5.0)).collect()
}

#[test]
fn an_outline_that_is_traced_many_times_is_untangled_in_little_memory() {
    let kite = [vec2(0.9, 0.1), vec2(-0.1, 0.7), vec2(-0.9, -0.1), vec2(0.1, -0.7)];
    for shake in [0.0, 5e-8, 1e-7, 3e-7, 1e-6, 1e-5] {
        for laps in [16, 40] {
            let mut world = space();
            let used = measure(|| add(&mut world, Shape::polygon(&retraced(&kite, laps, shake))).unwrap());
            let mass = world.bodies().next().unwrap().mass();
            assert!((mass - 1.28).abs() < 1e-3, "{mass} after {laps} laps that shake by {shake}");
            assert!(used.bytes_max < 2 << 20, "{used:?} after {laps} laps that shake by {shake}");
        }
    }
}

#[test]
fn the_slivers_of_a_tangle_are_outlined_in_little_memory() {
    let (corners, order) = (jumps(10), noise(5, 500));
    let tangle = Vec::from_iter(order.iter().map(|&byte| corners[usize::from(byte) % corners.len()]));
    let (world, body) = alone(Shape::polygon(&retraced(&tangle, 1, 6e-5)));
    let body = world.body(body).unwrap();
    let fixture = body.fixtures().next().unwrap();
    let used = measure(|| assert!(fixture.outline().count() > 0));
    let twice_area = |points: &[Vec2]| -> f32 {
        points.iter().zip(points.iter().cycle().skip(1)).map(|(a, &b)| a.perp_dot(b)).sum()
    };
    let area = fixture.outline().map(twice_area).sum::<f32>() / 2.0;
    assert!((area - body.mass()).abs() < 0.05, "{area} against {}", body.mass());
    assert!(used.bytes_max < 8 << 20, "{used:?}");
}

#[test]
fn edges_that_coincide_exactly_are_no_tangle() {
    let bow_tie = [vec2(-1.0, -0.7), vec2(1.0, 0.7), vec2(1.0, -0.7), vec2(-1.0, 0.7)];
    let (world, body) = alone(Shape::polygon(&retraced(&bow_tie, 400, 0.0)));
    assert!((world.body(body).unwrap().mass() - 1.4).abs() < 1e-3);
}

#[test]
fn hundreds_of_edges_that_cross_side_by_side_are_refused_early() {
    let zigzag = retraced(&[vec2(-3.0, -2.0), vec2(3.0, 2.0)], 300, 1e-3);
    let mut answer = Ok(());
    let used = measure(|| answer = add(&mut space(), Shape::polygon(&zigzag)));
    assert!(answer.unwrap_err().to_string().contains("too tangled"));
    assert!(used.bytes_max < 40 << 20, "{used:?}");
}

#[test]
fn a_hopeless_blade_is_refused_and_cuts_nothing() {
    let (mut world, _) = alone(Shape::rect(8.0, 8.0));
    let before = world.state_hash();
    assert!(world.slice(&jumps(100_000)).unwrap_err().to_string().contains("simpler"));
    assert_eq!(world.state_hash(), before);
}
