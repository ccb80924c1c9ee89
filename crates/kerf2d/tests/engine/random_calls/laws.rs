//! Checks that what random calls leave gains no energy, and stays in a closed room. The fuzzer uses it too.
//!
//! The calls make motors, overlaps and other sources of energy, so those are first taken out of a clone.

use kerf2d::{Aabb, Body, BodyId, BodyKind, BodyRef, Convex, Event, Filter, Shape, Vec2, World, vec2};

const DT: f32 = 1.0 / 60.0;
const STEPS: u32 = 90;
/// The gain that is allowed, as a share of the initial energy above the room's lowest point.
const MOST_GAIN: f64 = 0.02;
/// A body is removed if a coordinate, its speed or its spin is past this, where rounding would blur the check.
const RANGE: f32 = 300.0;
const WALL: f32 = 0.02;

pub(crate) fn check(world: &World) {
    let mut world = world.clone();
    // This uses up the forces that were applied for the next step.
    world.step(DT).unwrap();
    remove_energy_sources(&mut world);
    remove_overlaps(&mut world);
    let Some(bounds) = dynamic(&world).map(BodyRef::bounds).reduce(Aabb::union) else { return };
    let inside = bounds.grown(0.5);
    world.add_body(room(inside)).unwrap();

    let floor = Vec2::select(world.gravity().cmpgt(Vec2::ZERO), inside.max, inside.min);
    let initial = energy(&world, floor);
    // Without gravity the initial energy may be zero, so a speed of 1 cm/s is allowed on top.
    let slack: f64 = dynamic(&world).map(|body| 0.5e-4 * f64::from(body.mass())).sum();
    for step in 1..=STEPS {
        world.step(DT).unwrap();
        let now = energy(&world, floor);
        assert!(now <= initial * (1.0 + MOST_GAIN) + slack, "step {step}: {initial} J became {now} J");
        assert!(
            !world.events().iter().any(|event| matches!(event, Event::RanAway(_))),
            "step {step}: ran away"
        );
        // The room is convex, so it holds the centre of mass of whatever it holds.
        for body in dynamic(&world) {
            let center = Aabb::new(body.center(), body.center());
            assert!(inside.grown(WALL).contains(center), "step {step}: {body:?} left {inside:?}");
        }
    }
}

fn dynamic(world: &World) -> impl Iterator<Item = BodyRef<'_>> {
    world.bodies().filter(|body| body.kind() == BodyKind::Dynamic)
}

fn body_ids(world: &World) -> Vec<BodyId> {
    world.bodies().map(BodyRef::id).collect()
}

fn energy(world: &World, floor: Vec2) -> f64 {
    let of_body = |body: BodyRef<'_>| {
        let potential = world.gravity().as_dvec2().dot((floor - body.center()).as_dvec2());
        let linear = 0.5 * body.velocity().as_dvec2().length_squared();
        let angular = 0.5 * f64::from(body.inertia()) * f64::from(body.spin()).powi(2);
        f64::from(body.mass()) * (potential + linear) + angular
    };
    dynamic(world).map(of_body).sum()
}

fn room(inside: Aabb) -> Body {
    let (reach, length) = ((inside.size() + WALL) / 2.0, inside.size() + 2.0 * WALL);
    [-1.0, 1.0].into_iter().fold(Body::fixed().at(inside.center()), |room, side| {
        room.with(Shape::rect(length.x, WALL).at(vec2(0.0, side * reach.y)))
            .with(Shape::rect(WALL, length.y).at(vec2(side * reach.x, 0.0)))
    })
}

fn remove_energy_sources(world: &mut World) {
    world.remove_pair_filter();
    world.set_gravity(world.gravity().clamp_length_max(RANGE)).unwrap();
    for blade in Vec::from_iter(world.blades().map(|blade| blade.id())) {
        world.remove_blade(blade).unwrap();
    }
    for joint in Vec::from_iter(world.joints().map(|joint| joint.id())) {
        world.remove_joint(joint).unwrap();
    }
    for soft in Vec::from_iter(world.soft_bodies().map(|soft| soft.id())) {
        world.remove_body(soft).unwrap();
    }
    for id in body_ids(world) {
        if is_passive(world.body(id).unwrap()) {
            make_plain(world, id);
        } else {
            world.remove_body(id).unwrap();
        }
    }
}

/// A chain is not, since it lifts what enters it from behind. It has no area.
fn is_passive(body: BodyRef<'_>) -> bool {
    let extremes = [body.bounds().min, body.bounds().max, body.velocity(), Vec2::splat(body.spin())];
    body.kind() != BodyKind::Kinematic
        && body.is_enabled()
        && body.fixtures().len() > 0
        && body.fixtures().all(|fixture| fixture.area() > 0.0)
        && extremes.iter().all(|extreme| extreme.abs().max_element() <= RANGE)
}

/// Makes a body fall like any other, and block everything from every side.
fn make_plain(world: &mut World, id: BodyId) {
    let mut body = world.body_mut(id).unwrap();
    body.set_gravity_scale(1.0).unwrap();
    // The shards of a static body would bring their height with them.
    body.set_brittleness(None).unwrap();
    body.wake();
    for fixture in Vec::from_iter(body.as_ref().fixtures().map(|fixture| fixture.id())) {
        let mut fixture = body.fixture_mut(fixture).unwrap();
        // A body with no matter has no inertia, so nothing slows its spin, and its centre may lie outside it.
        if fixture.as_ref().density() == 0.0 {
            fixture.set_density(1.0).unwrap();
        }
        fixture.set_conveyor_speed(0.0).unwrap();
        fixture.set_restitution(fixture.as_ref().restitution().min(1.0)).unwrap();
        fixture.set_one_way(None).unwrap();
        fixture.set_sensor(false);
        fixture.set_filter(Filter::default());
    }
}

/// One body at a time, so that the last of a cluster stays.
fn remove_overlaps(world: &mut World) {
    let mut found = Vec::new();
    for id in body_ids(world) {
        let body = world.body(id).unwrap();
        // A part that is too small to be a probe cannot be shown to be clear.
        let is_clear = |part| {
            let query = world.query().ignoring(id);
            let asked =
                world.probe(shape(part)).and_then(|probe| query.overlapping(&probe, body.pose(), &mut found));
            asked.is_ok() && found.is_empty()
        };
        if body.kind() == BodyKind::Dynamic
            && !body.fixtures().flat_map(|fixture| fixture.parts()).all(is_clear)
        {
            world.remove_body(id).unwrap();
        }
    }
}

fn shape(part: &Convex) -> Shape {
    match Vec::from_iter(part.vertices())[..] {
        [center] => Shape::circle(part.radius()).at(center),
        [a, b] => Shape::capsule(a, b, part.radius()),
        ref points => Shape::polygon(points).rounded(part.radius()),
    }
}
