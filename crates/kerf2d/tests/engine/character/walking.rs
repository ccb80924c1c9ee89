//! Floors, slopes, steps and ceilings.

use kerf2d::{Body, Character, Fixture, Nib, Shape, Stroke, Vec2, World, vec2};

use super::*;

/// It rises from x = 2.
fn ramp(degrees: f32) -> Shape {
    Shape::polygon(&[vec2(2.0, 0.0), vec2(22.0, 0.0), vec2(22.0, 20.0 * degrees.to_radians().tan())])
}

#[test]
fn it_glides_over_tiles_and_stops_at_a_wall() {
    let mut world = World::default();
    for place in (0..12).map(|x| vec2(x as f32, -0.5)).chain([vec2(9.0, 0.5)]) {
        world.add_body(Body::fixed().at(place).with(Shape::rect(1.0, 1.0))).unwrap();
    }
    for mut hero in heroes(&world, Vec2::ZERO) {
        assert!(is_grounded(&hero.walk(4.0, 90)));
        assert_close(hero.feet(), vec2(6.0, SKIN), 1e-3);
        assert_close(hero.walk(4.0, 60)[59].wall.unwrap().normal, -Vec2::X, 1e-4);
        assert_close(hero.feet(), vec2(8.1 - SKIN, SKIN), 1e-3);
    }
}

#[test]
fn it_walks_up_and_down_a_gentle_slope_and_stands_still_on_it() {
    for mut hero in heroes(&floored_with(ramp(40.0)), Vec2::ZERO) {
        assert!(is_grounded(&hero.walk(4.0, 120)));
        let top = hero.feet();
        assert_near(top.x, 8.0, 1e-2);
        hero.walk(0.0, 60);
        assert_close(hero.feet(), top, 1e-3);
        assert!(is_grounded(&hero.walk(-8.0, 60)));
        assert_close(hero.feet(), vec2(0.0, SKIN), 1e-2);
    }
}

#[test]
fn it_cannot_climb_a_steep_slope_and_slides_down_one() {
    let world = floored_with(ramp(50.0));
    for mut hero in heroes(&world, Vec2::ZERO).into_iter().chain(heroes(&world, vec2(5.0, 5.0))) {
        hero.walk(1.0, 180);
        assert!(hero.feet().x < 2.0 && hero.feet().y < 2.0 * SKIN, "{}", hero.feet());
    }
}

#[test]
fn it_climbs_a_low_step_at_any_speed_and_not_a_high_one() {
    for (height, speed) in [(0.28, 0.5), (0.28, 8.0), (0.1, 2.0), (0.33, 0.5), (0.33, 8.0)] {
        let world = floored_with(Shape::rect(10.0, height).at(vec2(6.0, 0.5 * height)));
        for mut hero in heroes(&world, Vec2::ZERO) {
            assert!(is_grounded(&hero.walk(speed, (120.0 / speed) as usize)), "{height} at {speed}");
            match height < 0.3 {
                true => assert_close(hero.feet(), vec2(2.0, height + SKIN), 1e-2),
                false => assert!(hero.feet().x < 0.7 && hero.feet().y < 2.0 * SKIN, "{}", hero.feet()),
            }
        }
    }
}

#[test]
fn it_keeps_to_a_low_drop_and_falls_off_a_high_one() {
    for (height, keeps) in [(0.25, true), (1.0, false)] {
        let world = floored_with(Shape::rect(4.0, height).at(vec2(0.0, 0.5 * height)));
        for mut hero in heroes(&world, vec2(0.0, height)) {
            assert_eq!(is_grounded(&hero.walk(4.0, 90)), keeps);
            assert_near(hero.feet().y, SKIN, 1e-3);
        }
    }
}

#[test]
fn it_jumps_through_a_one_way_platform_and_not_through_a_ceiling() {
    let slab = Fixture::new(Shape::rect(4.0, 0.2).at(vec2(0.0, 2.4)));
    for (slab, rest) in [(slab.clone().one_way(Vec2::Y), 2.5), (slab, 0.0)] {
        for mut hero in heroes(&floored_with(slab), Vec2::ZERO) {
            hero.rise = 8.0;
            hero.walk(0.0, 120);
            assert_close(hero.feet(), vec2(0.0, rest + SKIN), 1e-3);
        }
    }
}

#[test]
fn a_moving_platform_carries_it() {
    for velocity in [vec2(2.0, 3.0), vec2(-1.0, -4.0)] {
        let mut world = World::default();
        world
            .add_body(Body::kinematic().at(vec2(0.0, -0.5)).velocity(velocity).with(Shape::rect(8.0, 1.0)))
            .unwrap();
        for mut hero in heroes(&world, Vec2::ZERO) {
            assert!(is_grounded(&hero.walk(1.0, 120)));
            assert_close(hero.feet(), 2.0 * velocity + vec2(2.0, SKIN), 2e-3);
        }
    }
}

#[test]
fn a_conveyor_carries_it() {
    let belt = Fixture::new(Shape::rect(20.0, 1.0)).conveyor_speed(1.5);
    for mut hero in heroes(&floored_with(belt), vec2(0.0, 0.5)) {
        hero.walk(0.0, 120);
        assert_close(hero.feet(), vec2(3.0, 0.5 + SKIN), 1e-3);
    }
}

#[test]
fn it_pushes_a_crate_only_if_it_is_stronger_than_friction() {
    let mut world = floored();
    // Friction holds it with 18 N.
    let load = drop_in(&mut world, vec2(2.0, 0.5), Shape::rect(3.0, 1.0));
    for (force, x) in [(15.0, 2.0), (200.0, 5.9)] {
        for mut hero in heroes(&world, Vec2::ZERO) {
            hero.character = hero.character.push_force(force);
            hero.walk(2.0, 120);
            assert_near(hero.world.body(load).unwrap().center().x, x, 0.3);
        }
    }
}

#[test]
fn its_weight_tips_a_seesaw() {
    let mut world = World::default();
    let plank = drop_in(&mut world, vec2(0.0, -0.1), Shape::rect(8.0, 0.2));
    let hinge = kerf2d::Joint::revolute(vec2(0.0, -0.1)).limits(-0.2, 0.2);
    let hinge = world.add_joint(kerf2d::Entity::Ground, plank, hinge).unwrap();
    for mut hero in heroes(&world, vec2(2.0, 0.0)) {
        hero.character = hero.character.weight(10.0);
        assert!(is_grounded(&hero.walk(0.0, 90)));
        assert_near(hero.world.joint(hinge).unwrap().coordinate(), -0.2, 0.005);
    }
}

#[test]
fn it_walks_onto_and_over_a_drawn_hill() {
    let hill =
        |i| vec2(1.0 + 0.05 * i as f32, 0.6 - 0.5 * (0.05 * i as f32).cos() + 0.004 * (2.4 * i as f32).sin());
    let points: Vec<_> = (0..=251).map(hill).collect();
    for nib in [Nib::Box, Nib::Round] {
        for mut hero in heroes(&floored_with(Stroke::new(&points, 0.2).nib(nib)), Vec2::ZERO) {
            assert!(is_grounded(&hero.walk(4.0, 240)));
            assert_close(hero.feet(), vec2(16.0, SKIN), 0.05);
        }
    }
}

#[test]
fn without_gravity_it_slides_along_walls() {
    let mut world = space();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(40.0, 2.0))).unwrap();
    for mut hero in heroes(&world, vec2(0.0, 1.0)) {
        for _ in 0..60 {
            hero.rise = -3.0;
            assert_eq!(hero.walk(3.0, 1)[0].ground, None);
        }
        assert_close(hero.feet(), vec2(3.0, SKIN), 1e-3);
    }
}

#[test]
fn only_a_kinematic_body_with_a_shape_can_be_one() {
    let mut world = floored();
    for body in [Body::dynamic().with(Shape::circle(1.0)), Body::kinematic()] {
        let id = world.add_body(body).unwrap();
        assert!(world.move_character(id, Character::default(), Vec2::X, DT).is_err());
    }
}
