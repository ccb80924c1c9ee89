//! Scenes and checks that the topics share.

use kerf2d::{Body, BodyId, BodyKind, Fixture, Joint, Settings, Shape, Vec2, World, vec2};
use proptest::test_runner::{Config, RngSeed};

pub(crate) const DT: f32 = 1.0 / 60.0;

/// The same `cases` on every run, with nothing written to disk.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..Config::default()
    }
}

/// A world without gravity.
pub(crate) fn space() -> World {
    World::new(Settings::default().gravity(Vec2::ZERO)).unwrap()
}

/// A world with a wide static slab whose top is y = 0.
pub(crate) fn floored() -> World {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(200.0, 2.0))).unwrap();
    world
}

/// Adds a dynamic body of one fixture.
pub(crate) fn drop_in(world: &mut World, position: Vec2, fixture: impl Into<Fixture>) -> BodyId {
    world.add_body(Body::dynamic().at(position).with(fixture)).unwrap()
}

/// The walls of a square room about the origin: boxes of this `thickness`, or a chain if it is zero.
pub(crate) fn room(side: f32, thickness: f32) -> Body {
    let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
    if thickness == 0.0 {
        return Body::fixed().with(Shape::closed_chain(&corners.map(|corner| corner * side)));
    }
    let (long, out) = (side + 2.0 * thickness, 0.5 * (side + thickness));
    [-out, out].into_iter().fold(Body::fixed(), |room, out| {
        room.with(Shape::rect(long, thickness).at(Vec2::Y * out))
            .with(Shape::rect(thickness, long).at(Vec2::X * out))
    })
}

pub(crate) fn center(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().center()
}

/// Kinetic and potential, of the rigid bodies, with zero at the origin.
pub(crate) fn energy(world: &World) -> f32 {
    let bodies = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    let twice = bodies.map(|body| {
        body.mass() * (body.velocity().length_squared() - 2.0 * world.gravity().dot(body.center()))
            + body.inertia() * body.spin() * body.spin()
    });
    0.5 * twice.sum::<f32>()
}

pub(crate) fn is_all_asleep(world: &World) -> bool {
    world.bodies().all(|body| body.kind() == BodyKind::Static || body.is_asleep())
}

/// The greatest, or zero.
pub(crate) fn worst(values: Vec<f32>) -> f32 {
    values.into_iter().fold(0.0, f32::max)
}

pub(crate) fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
}

/// What `read` gives after each of `steps` steps.
pub(crate) fn trace<T>(world: &mut World, steps: usize, mut read: impl FnMut(&World) -> T) -> Vec<T> {
    let step = |_| {
        world.step(DT).unwrap();
        read(world)
    };
    (0..steps).map(step).collect()
}

/// The indices of the local maxima.
pub(crate) fn peaks(values: &[f32]) -> Vec<usize> {
    (1..values.len() - 1).filter(|&i| values[i - 1] < values[i] && values[i] >= values[i + 1]).collect()
}

#[track_caller]
pub(crate) fn assert_near(value: f32, right: f32, within: f32) {
    assert!((value - right).abs() <= within, "{value} is not {right} ± {within}");
}

#[track_caller]
pub(crate) fn assert_close(value: Vec2, right: Vec2, within: f32) {
    assert!(value.distance(right) <= within, "{value} is not within {within} of {right}");
}

/// Checks that the joint is refused in these words, and that the world stays as it was.
#[track_caller]
pub(crate) fn assert_refused(joint: Joint, cause: &str) {
    let mut world = space();
    let [a, b] = [0.0, 3.0].map(|x| drop_in(&mut world, vec2(x, 0.0), Shape::circle(1.0)));
    let message = world.add_joint(a, b, joint).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
    assert_eq!(world.joints().count(), 0);
}

/// The counter of allocations sees one thread.
pub(crate) fn on_one_thread<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "parallel")]
    let job = || rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(job);
    job()
}
