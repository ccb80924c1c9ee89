//! A character with a weight, on ground that gives.

use kerf2d::{Body, Character, Entity, Event, Joint, Shape, SoftBody, Vec2, World, vec2};

use super::*;

/// Ten planks of 2 kg, which sag to y = 1.5.
fn bridge() -> World {
    let post = |i: u8| vec2(0.8 * f32::from(i) - 4.0, 1.5 + (0.8 * f32::from(i) - 4.0).powi(2) / 32.0);
    let (mut world, mut last) = (floored(), Entity::Ground);
    for i in 0..10 {
        let plank = Body::dynamic().mass(2.0).with(Shape::capsule(post(i), post(i + 1), 0.08));
        let plank = world.add_body(plank).unwrap();
        world.add_joint(last, plank, Joint::revolute(post(i))).unwrap();
        last = plank.into();
    }
    world.add_joint(last, Entity::Ground, Joint::revolute(post(10))).unwrap();
    world
}

fn crates(count: u8) -> World {
    let mut world = floored();
    (0..count).for_each(|i| _ = drop_in(&mut world, vec2(0.2, 0.5 + f32::from(i)), Shape::rect(1.0, 1.0)));
    world
}

fn floored_with_soft(soft_body: SoftBody) -> World {
    let mut world = floored();
    world.add_soft_body(soft_body).unwrap();
    world
}

#[test]
fn it_stands_still_on_whatever_gives() {
    let mattress = || SoftBody::lattice(Shape::rect(4.0, 1.0), 0.5).at(vec2(0.0, 0.6));
    let grounds = [
        ("a crate", crates(1), 1.05, 700.0),
        ("three crates", crates(3), 3.05, 700.0),
        ("a bridge", bridge(), 1.7, 700.0),
        ("a mattress", floored_with_soft(mattress().mass(100.0)), 1.3, 700.0),
        ("a light mattress", floored_with_soft(mattress().mass(4.0)), 1.3, 700.0),
        ("a mattress, with no weight", floored_with_soft(mattress()), 1.3, 0.0),
    ];
    let mut faults = Vec::new();
    for (name, world, height, weight) in grounds {
        for mut hero in heroes(&world, vec2(0.3, height)) {
            hero.character = Character::default().weight(weight);
            hero.walk(0.0, 600);
            let (rest, mut restless) = (hero.feet(), 0);
            for _ in 0..120 {
                let is_on_it = hero.walk(0.0, 1)[0].ground.is_some() && hero.feet().y > 0.2;
                let is_struck = hero.world.events().iter().any(|event| matches!(event, Event::Impact(_)));
                restless += u32::from(!is_on_it || is_struck || hero.feet().distance(rest) > 0.01);
            }
            if restless > 0 || (rest.x - 0.3).abs() > 0.2 {
                faults
                    .push(format!("on {name}, {restless} steps are restless from {rest} to {}", hero.feet()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_spring_under_it_bears_its_whole_weight() {
    let mut world = World::default();
    let pan =
        world.add_body(Body::dynamic().mass(5.0).at(vec2(0.0, -0.1)).with(Shape::rect(2.0, 0.2))).unwrap();
    let slide = Joint::prismatic(vec2(0.0, -0.1), Vec2::Y).spring(kerf2d::Spring::new(5.0, 1.0));
    world.add_joint(Entity::Ground, pan, slide).unwrap();
    let stiffness = 5.0 * (5.0 * std::f32::consts::TAU).powi(2);
    for mut hero in heroes(&world, vec2(0.0, SKIN)) {
        hero.character = Character::default().weight(700.0);
        assert!(is_grounded(&hero.walk(0.0, 240)));
        assert_near(hero.feet().y, SKIN - 750.0 / stiffness, 0.005);
    }
}

#[test]
fn it_walks_over_a_bridge_and_keeps_its_footing() {
    for mut hero in heroes(&bridge(), vec2(-3.2, 2.1)) {
        hero.character = Character::default().weight(700.0);
        hero.walk(0.0, 120);
        let start = hero.feet();
        assert!(is_grounded(&hero.walk(3.0, 120)));
        assert_near(hero.feet().x, start.x + 6.0, 0.4);
    }
}

#[cfg(feature = "serde")]
#[test]
fn its_load_is_cloned_and_saved() {
    let [mut hero, _] = heroes(&bridge(), vec2(0.3, 1.7));
    hero.character = Character::default().weight(700.0);
    hero.walk(0.0, 15);
    let twins =
        [hero.world.clone(), World::load(&hero.world.save()).unwrap()].map(|world| Hero { world, ..hero });
    let strides = hero.walk(1.0, 30);
    for mut twin in twins {
        assert_eq!((twin.walk(1.0, 30), twin.world.state_hash()), (strides.clone(), hero.world.state_hash()));
    }
}
