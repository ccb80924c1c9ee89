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

#[test]
fn a_hopeless_blade_is_refused_and_cuts_nothing() {
    let (mut world, _) = alone(Shape::rect(8.0, 8.0));
    let before = world.state_hash();
    assert!(world.slice(&jumps(100_000)).unwrap_err().to_string().contains("simpler"));
    assert_eq!(world.state_hash(), before);
}
