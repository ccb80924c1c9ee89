//! A loaded world has trees of another shape, and must still give the same answers, bit for bit.
#![cfg(feature = "serde")]

use kerf2d::{Body, BodyId, BodyKind, Character, Fixture, Pose, Shape, SoftBody, Vec2, World, vec2};

use super::level::Dice;
use super::{check_levels, require};

#[test]
fn the_order_of_traversal_never_decides_an_answer() {
    check_levels(0..24, |seed| {
        let (mut world, characters) = heap(&mut Dice::new(seed));
        let mut loaded = World::load(&world.save()).unwrap();
        let mut dice = [Dice::new(!seed), Dice::new(!seed)];
        (0..30).try_for_each(|_| {
            let own = ask(&mut world, &characters, &mut dice[0]);
            let other = ask(&mut loaded, &characters, &mut dice[1]);
            require(own == other, || format!("{own}\nbut once loaded\n{other}"))
        })
    });
}

/// Most are on a grid, so that there are many ties.
fn point(dice: &mut Dice) -> Vec2 {
    let on_grid = vec2(dice.below(9) as f32, dice.below(9) as f32) * 0.5;
    on_grid + if dice.one_in(4) { dice.direction() * 0.25 } else { Vec2::ZERO }
}

fn shape(dice: &mut Dice) -> Shape {
    let [a, b] = [(); 2].map(|()| 0.5 * (1 + dice.below(3)) as f32);
    match dice.below(5) {
        0 => Shape::circle(0.5 * a),
        1 => Shape::capsule(Vec2::X * -a, Vec2::X * a, 0.5 * b),
        2 => Shape::polygon(&[Vec2::ZERO, Vec2::X * a, Vec2::Y * b]),
        _ => Shape::rect(a, b),
    }
}

fn fixture(dice: &mut Dice) -> Fixture {
    let fixture = Fixture::new(shape(dice).at(0.5 * point(dice) - 1.0));
    if dice.one_in(10) { fixture.one_way(Vec2::Y) } else { fixture.sensor(dice.one_in(20)) }
}

/// Bodies and fixtures that overlap, some of which have been removed, and the kinematic bodies that are left.
fn heap(dice: &mut Dice) -> (World, Vec<BodyId>) {
    let mut world = World::default();
    for _ in 0..10 + dice.below(30) {
        let kind = [Body::kinematic, Body::dynamic, Body::fixed, Body::fixed][dice.below(4) as usize];
        let angle = if dice.one_in(4) { 0.25 * std::f32::consts::PI * dice.below(8) as f32 } else { 0.0 };
        let body = kind().at(point(dice)).angle(angle).cuttable(dice.one_in(2)).with(shape(dice));
        let id = world.add_body(body).unwrap();
        let mut body = world.body_mut(id).unwrap();
        let count = if dice.one_in(10) { 20 } else { 0 };
        for added in Vec::from_iter((0..count).map(|_| body.add_fixture(fixture(dice)).unwrap())) {
            if dice.one_in(2) {
                body.remove_fixture(added).unwrap();
            }
        }
    }
    world.add_soft_body(SoftBody::ring(point(dice), 0.5)).unwrap();
    for id in Vec::from_iter(world.bodies().map(|body| body.id()).filter(|_| dice.one_in(3))) {
        world.remove_body(id).unwrap();
    }
    let kinematic = world.bodies().filter(|body| body.kind() == BodyKind::Kinematic);
    let characters = kinematic.map(|body| body.id()).collect();
    (world, characters)
}

/// The answers in words, which tell the signs of zeros apart.
fn ask(world: &mut World, characters: &[BodyId], dice: &mut Dice) -> String {
    let (from, to, probe, mut hits) =
        (point(dice), point(dice), world.probe(shape(dice)).unwrap(), Vec::new());
    let (query, outside) = (world.query(), from + (from - to) * 4.0);
    for start in [from, outside] {
        hits.push([
            query.ray(start, to).unwrap(),
            query.cast(&probe, Pose::new(start, 0.0), to).unwrap(),
            query.closest(start, 9.0).unwrap(),
        ]);
    }
    let stride = characters
        .get(dice.below(12) as usize)
        .map(|&character| world.move_character(character, Character::default(), to - from, 1.0 / 60.0));
    let edit = match dice.below(16) {
        0 => world.slice(&[outside, to + (to - from)]),
        1 => world.carve(shape(dice).at(from)),
        2 => world.blast(from, 2.0, 1.0).map(|()| Vec::new()),
        3..6 => world.step(1.0 / 60.0).map(|()| Vec::new()),
        _ => Ok(Vec::new()),
    };
    format!("{hits:?} {stride:?} {edit:?} {:?} {}", world.events(), world.state_hash())
}
