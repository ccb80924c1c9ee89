//! Seams, presses, notches, and a start inside the level.

use kerf2d::{Body, Shape, Vec2, World, vec2};

use super::*;

/// Squares of `side` that fill so many columns and rows from a lower left corner.
fn add_tiles(world: &mut World, corner: Vec2, [columns, rows]: [u8; 2], side: f32) {
    for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        let center = corner + (vec2(x.into(), y.into()) + 0.5) * side;
        world.add_body(Body::fixed().at(center).with(Shape::rect(side, side))).unwrap();
    }
}

#[test]
fn it_jumps_along_tiles_or_a_carved_wall_as_along_one_slab() {
    let [mut slab, mut tiled] = [floored(), floored()];
    slab.add_body(Body::fixed().at(vec2(2.0, 4.0)).cuttable(true).with(Shape::rect(2.0, 8.0))).unwrap();
    add_tiles(&mut tiled, vec2(1.0, 0.0), [2, 16], 0.5);
    let mut carved = slab.clone();
    (1..7_u8).for_each(|y| _ = carved.carve(Shape::circle(0.4).at(vec2(1.7, y.into()))).unwrap());
    for (speed, jump) in [(1.0, 6.0), (4.0, 9.0), (9.0, 10.0), (7.0, 7.0)] {
        let [right, others @ ..] = [&slab, &tiled, &carved].map(|world| {
            heroes(world, vec2(0.0, SKIN)).map(|mut hero| {
                hero.rise = jump;
                Vec::from_iter((0..130).map(|_| (hero.walk(speed, 1)[0].ground.is_some(), hero.feet())))
            })
        });
        for other in others {
            for (&(is_grounded, feet), &(should_be, right)) in
                other.iter().flatten().zip(right.iter().flatten())
            {
                assert_eq!(is_grounded, should_be);
                assert_close(feet, right, 1e-3);
            }
        }
    }
}

#[test]
fn a_press_crushes_it_against_a_thin_wall_or_floor_and_never_through() {
    // Each press begins 0.6 m away, and stops 8 cm short.
    let presses = [(vec2(-2.0, 1.5), vec2(1.42, 0.0)), (vec2(-0.55, 3.91), vec2(0.0, -2.33))];
    for ((start, travel), steps) in
        presses.into_iter().flat_map(|press| [3, 20, 120].map(|steps| (press, steps)))
    {
        let mut world = World::default();
        world.add_body(Body::fixed().at(vec2(0.0, -0.1)).with(Shape::rect(20.0, 0.2))).unwrap();
        world.add_body(Body::fixed().at(vec2(0.65, 2.5)).with(Shape::rect(0.3, 5.0))).unwrap();
        let press = world.add_body(Body::kinematic().at(start).with(Shape::rect(2.0, 3.0))).unwrap();
        for mut hero in heroes(&world, vec2(0.0, SKIN)) {
            let [inward, outward] = [travel, -travel].map(|travel| {
                hero.world.body_mut(press).unwrap().set_velocity(travel / (steps as f32 * DT)).unwrap();
                let crushers = hero.walk(0.0, steps).into_iter().map(|stride| stride.crushed_by);
                let crushers = Vec::from_iter(crushers.map(|hit| Some(hit?.party.entity)));
                assert!(hero.feet().x < 0.1 && hero.feet().y > 0.0, "{} for {travel}", hero.feet());
                crushers
            });
            assert_eq!((inward[0].filter(|_| steps > 3), inward[steps - 1]), (None, Some(press.into())));
            assert_eq!(outward[steps - 1], None);
        }
    }
}

#[test]
fn a_wall_that_moves_pushes_it_along_and_crushes_nothing() {
    for speed in [1.0, 40.0] {
        let mut world = floored();
        let wall = Body::kinematic().at(vec2(-1.0, 2.0)).velocity(Vec2::X * speed);
        world.add_body(wall.with(Shape::rect(0.2, 4.0))).unwrap();
        for mut hero in heroes(&world, Vec2::ZERO) {
            assert!(hero.walk(-2.0, 60).iter().all(|stride| stride.crushed_by.is_none()));
            assert_close(hero.feet(), vec2(speed - 0.5 + SKIN, SKIN), 2e-3);
        }
    }
}

#[test]
fn it_leaves_tiles_by_the_shortest_way() {
    let mut world = space();
    add_tiles(&mut world, vec2(-5.0, -8.0), [20, 16], 0.5);
    for (start, end) in [
        (vec2(0.1, -0.6), vec2(0.1, SKIN)),
        (vec2(0.1, -2.9), vec2(0.1, SKIN)),
        (vec2(4.2, -4.0), vec2(5.4 + SKIN, -4.0)),
        (vec2(-1.3, -8.5), vec2(-1.3, -9.8 - SKIN)),
    ] {
        for mut hero in heroes(&world, start) {
            assert_eq!(hero.walk(0.0, 1)[0].crushed_by, None);
            assert_close(hero.feet(), end, 2e-3);
        }
    }
}

#[test]
fn it_rests_in_a_notch_of_any_angle_and_jumps_out() {
    for (left, right) in [
        (50.0_f32, 50.0_f32),
        (70.0, 70.0),
        (80.0, 80.0),
        (83.0, 83.0),
        (87.0, 87.0),
        (60.0, 85.0),
        (88.0, 82.0),
    ] {
        let [left, right] = [-left, right].map(|degrees| vec2(30.0 / degrees.to_radians().tan(), 30.0));
        let outline = [left, Vec2::ZERO, right, right.with_y(-1.0), left.with_y(-1.0)];
        let mut world = World::default();
        world.add_body(Body::fixed().with(Shape::polygon(&outline))).unwrap();
        for mut hero in heroes(&world, vec2(0.2 * (left.x + right.x), 12.0)) {
            hero.walk(0.0, 240);
            let rest = hero.feet();
            assert!(is_grounded(&hero.walk(0.0, 60)), "between {left} and {right}");
            assert_close(hero.feet(), rest, 1e-3);
            hero.rise = 6.0;
            hero.walk(0.0, 35);
            assert_near(hero.feet().y, rest.y + 1.75, 0.05);
        }
    }
}
