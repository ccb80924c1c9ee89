//! Saved worlds: whole, damaged, and from another release.
#![cfg(feature = "serde")]

mod inventory;
mod migration;
mod seal;
mod version_1;
mod version_2;

use kerf2d::{Body, Entity, Event, Joint, Party, Rotation, Shape, SoftBody, World, vec2};

use crate::random_calls::noise;
use crate::showcase::showcase;
use crate::support::*;
use seal::{HEADER_LENGTH, load_and_use, sealed};

fn refusal(bytes: &[u8]) -> String {
    World::load(bytes).unwrap_err().to_string()
}

fn saved_by_another_release(world: &World) -> Vec<u8> {
    let mut payload = world.save().split_off(HEADER_LENGTH);
    let release = env!("CARGO_PKG_VERSION").as_bytes();
    let place = payload.windows(release.len()).position(|bytes| bytes == release).unwrap();
    payload[place] = b'x';
    sealed(&payload)
}

#[test]
fn a_body_that_is_far_from_its_model_origin_opens() {
    for far in [1e3, 1e4, 1e5, 9e5] {
        let mut world = World::default();
        for i in 0..8 {
            let body = Body::dynamic().at(vec2(far, 3.0 * i as f32)).velocity(vec2(i as f32, 1.0));
            world
                .add_body(body.spin(0.3 * (i % 2) as f32).with(Shape::rect(0.5, 0.5).at(vec2(-far, 0.0))))
                .unwrap();
        }
        for _ in 0..20 {
            run(&mut world, 1);
            assert_eq!(World::load(&world.save()).unwrap().state_hash(), world.state_hash());
        }
    }
}

#[track_caller]
fn assert_goes_on_alike(world: &mut World, steps: usize) {
    let mut loaded = World::load(&world.save()).unwrap();
    let read = |world: &World| (world.state_hash(), world.events().to_vec());
    assert_eq!(trace(&mut loaded, steps, read), trace(world, steps, read));
}

#[test]
fn a_loaded_world_goes_on_bit_for_bit() {
    let mut world = showcase();
    assert_eq!(World::load(&world.save()).unwrap().save(), world.save());
    assert_goes_on_alike(&mut world, 60);
}

#[test]
fn a_gear_whose_wheel_is_cut_goes_on_bit_for_bit() {
    let mut world = World::default();
    let [large, small] = [(0.0, 1.0), (3.0, 0.05)].map(|(x, radius)| {
        let wheel = Body::dynamic().at(vec2(x, 0.0)).spin(9.0).with(Shape::circle(radius));
        let wheel = world.add_body(wheel).unwrap();
        world.add_joint(Entity::Ground, wheel, Joint::revolute(vec2(x + 0.3 * radius, 0.0))).unwrap();
        wheel
    });
    world.add_joint(large, small, Joint::gear(2.0)).unwrap();
    assert_eq!(world.slice(&[vec2(0.1, 2.0), vec2(0.1, -2.0)]).unwrap()[0].pieces.len(), 2);
    assert_goes_on_alike(&mut world, 60);
}

#[test]
fn a_jelly_that_is_being_crushed_goes_on_bit_for_bit() {
    let mut world = floored();
    world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 1.0), 0.4).at(vec2(0.0, 0.6)).mass(1.0)).unwrap();
    let hammer = Body::dynamic().at(vec2(0.2, 2.5)).velocity(vec2(0.0, -20.0));
    world.add_body(hammer.with(Shape::rect(1.0, 1.0)).mass(200.0)).unwrap();
    (0..15).for_each(|_| assert_goes_on_alike(&mut world, 2));
}

#[test]
fn skins_that_touch_each_other_go_on_bit_for_bit() {
    let mut world = floored();
    for (x, y) in [(0.0, 0.9), (1.5, 0.9), (0.7, 2.4), (0.9, 2.7)] {
        world.add_soft_body(SoftBody::ring(vec2(x, y), 0.7)).unwrap();
    }
    world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 1.0), 0.5).at(vec2(0.7, 4.3))).unwrap();
    world.add_soft_body(SoftBody::rope(&[vec2(-1.5, 5.2), vec2(3.0, 5.2)], 0.3)).unwrap();
    // At first two rings are tangled. Later the pile has landed, and then its cut pieces are healing.
    for round in 0..6 {
        if round == 3 {
            assert!(!world.slice(&[vec2(0.5, 9.0), vec2(0.9, -1.0)]).unwrap().is_empty());
        }
        run(&mut world, 3);
        let is_soft = |party: &Party| matches!(party.entity, Entity::SoftBody(_));
        assert!(world.contacts().any(|contact| contact.parties().iter().all(is_soft)), "round {round}");
        assert_goes_on_alike(&mut world, 25);
    }
}

/// A node that rods run past on both sides meets each twice. Added one by one, they have another tree than
/// when they are loaded, and so are met in another order.
#[test]
fn a_skin_that_is_run_through_by_rods_goes_on_bit_for_bit() {
    let rope = SoftBody::rope(&[vec2(-1.0, 0.0), vec2(1.0, 0.3), vec2(0.0, 1.0)], 0.5);
    for soft in [SoftBody::ring(vec2(0.3, 0.2), 1.0), rope] {
        let mut world = space();
        let rods = world.add_body(Body::fixed()).unwrap();
        for i in (0..14u8).map(f32::from) {
            let place = Rotation::from_angle(2.4 * i) * vec2(0.3 * i.sqrt(), 0.0);
            world.body_mut(rods).unwrap().add_fixture(Shape::rect(3.0, 0.05).at(place).angle(i)).unwrap();
        }
        world.add_soft_body(soft).unwrap();
        assert_goes_on_alike(&mut world, 20);
    }
}

#[test]
fn a_stale_handle_stays_stale() {
    let mut world = floored();
    let gone = drop_in(&mut world, vec2(0.0, 1.0), Shape::circle(1.0));
    world.remove_body(gone).unwrap();
    let mut loaded = World::load(&world.save()).unwrap();
    let new = drop_in(&mut loaded, vec2(0.0, 1.0), Shape::circle(1.0));
    assert!(new != gone && loaded.body(gone).is_err());
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = showcase().save();
    assert!(refusal(b"{\"bodies\": []}").contains("does not start as"));
    assert!(refusal(&[&good[..8], &[3], &good[9..]].concat()).contains("newer version"));
    for length in (0..good.len()).filter(|length| *length < 40 || length % 97 == 0) {
        assert!(refusal(&good[..length]).contains("cut off"));
    }
    for place in (20..good.len()).step_by(97) {
        let mut damaged = good.clone();
        damaged[place] ^= 1 << (place % 8);
        assert!(refusal(&damaged).contains("damaged"));
    }
}

#[test]
fn without_its_cache_a_world_ends_its_contacts_and_begins_them_again() {
    let mut world = floored();
    let block = drop_in(&mut world, vec2(0.0, 0.5), Shape::rect(1.0, 1.0));
    run(&mut world, 10);
    let mut loaded = World::load(&saved_by_another_release(&world)).unwrap();
    assert_eq!(loaded.state_hash(), world.state_hash());
    run(&mut loaded, 1);
    assert!(matches!(loaded.events(), [Event::ContactEnded(old), Event::ContactBegan(new)] if old == new));
    run(&mut loaded, 60);
    assert_close(loaded.body(block).unwrap().center(), vec2(0.0, 0.5), 0.005);
}

#[test]
fn without_its_cache_a_world_is_whole_and_its_soft_bodies_are_sprung() {
    let mut world = showcase();
    let mut loaded = World::load(&saved_by_another_release(&world)).unwrap();
    assert_eq!(inventory::inventory(&loaded), inventory::inventory(&world));
    run(&mut world, 20);
    run(&mut loaded, 20);
    let [own, other] = [&world, &loaded].map(|world| world.soft_bodies().flat_map(|soft| soft.nodes()));
    own.zip(other).for_each(|(own, other)| assert_close(own.position(), other.position(), 0.02));
}

#[test]
fn a_payload_with_a_true_checksum_and_false_contents_is_refused_or_is_safe() {
    let good = showcase().save().split_off(HEADER_LENGTH);
    let is_refused = |edit: &&[u8]| {
        let mut payload = good.clone();
        payload[usize::from(u16::from_le_bytes([edit[0], edit[1]])) % good.len()] = edit[2];
        load_and_use(&payload).is_err()
    };
    let refused = noise(1, 3 * 300).chunks(3).filter(is_refused).count();
    assert!((30..270).contains(&refused), "{refused}");
}
