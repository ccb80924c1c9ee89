//! `version-2.world` is the showcase with the first sections. Every later release must open it as it is.

use std::collections::BTreeMap;

use kerf2d::{Body, Entity, Joint, JointKind, JointRef, Motor, Shape, Vec2, World, vec2};

use super::seal::{HEADER_LENGTH, sealed};
use super::{refusal, saved_by_another_release};
use crate::support::*;

const FILE: &[u8] = include_bytes!("version-2.world");

type Sections = BTreeMap<u32, Vec<u8>>;

fn split(file: &[u8]) -> (Sections, &[u8]) {
    postcard::take_from_bytes(&file[HEADER_LENGTH..]).unwrap()
}

fn edited(edit: impl FnOnce(&mut Sections)) -> Vec<u8> {
    let (mut sections, records) = split(FILE);
    edit(&mut sections);
    sealed(&[&postcard::to_allocvec(&sections).unwrap(), records].concat())
}

fn joint(world: &World, user_data: u64) -> JointRef<'_> {
    world.joints().find(|joint| joint.user_data() == user_data).unwrap()
}

#[test]
fn it_has_its_turns_gear_and_pulley_and_runs_on() {
    let mut world = World::load(FILE).unwrap();
    let (gear, pulley) = (joint(&world, 203), joint(&world, 204));
    assert_eq!((gear.kind(), gear.ratio()), (JointKind::Gear, Some(0.25)));
    assert_eq!((pulley.kind(), pulley.ratio()), (JointKind::Pulley, Some(2.0)));
    assert_eq!(pulley.ground_points(), Some([vec2(-28.0, 9.0), vec2(-25.0, 9.0)]));
    assert_near(joint(&world, 201).unwrapped_angle(), 11.9, 0.1);
    run(&mut world, 90);
    assert_near(joint(&world, 201).unwrapped_angle(), 20.0, 0.02);
    assert_near(joint(&world, 202).unwrapped_angle(), -5.0, 0.02);
}

#[test]
fn a_section_that_is_unknown_damaged_or_needed_and_missing_is_refused() {
    assert!(refusal(&edited(|sections| _ = sections.insert(1 << 20, vec![1]))).contains("newer version"));
    assert!(refusal(&edited(|sections| _ = sections.get_mut(&2).unwrap().pop())).contains("damaged"));
    assert!(refusal(&edited(|sections| _ = sections.remove(&3))).contains("gear ratio"));
}

#[test]
fn a_world_writes_only_the_sections_that_it_needs() {
    assert_eq!(split(&floored().save()).0, Sections::new());
}

/// Version 1 is the same records with no sections. The limits lie across half a turn from the wrapped angle.
#[test]
fn a_hinge_of_version_1_that_is_pressed_past_half_a_turn_stays_there() {
    let mut world = space();
    let arm = world.add_body(Body::dynamic().angle(1.0).with(Shape::rect(2.0, 0.2))).unwrap();
    let hinge = Joint::revolute(Vec2::ZERO).limits(-1.0, std::f32::consts::PI).motor(Motor::new(5.0, 20.0));
    let hinge = world.add_joint(Entity::Ground, arm, hinge).unwrap();
    run(&mut world, 50);
    assert!(world.joint(hinge).unwrap().coordinate() < -3.0);
    let mut old = sealed(split(&saved_by_another_release(&world)).1);
    old[8] = 1;
    let mut loaded = World::load(&old).unwrap();
    let angles = trace(&mut loaded, 20, |world| world.joint(hinge).unwrap().unwrapped_angle());
    angles.into_iter().for_each(|angle| assert_near(angle, std::f32::consts::PI, 0.02));
}

#[test]
#[ignore = "writes the file for a new section or version of the format"]
fn write_the_showcase() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/showcase.world");
    std::fs::write(path, saved_by_another_release(&crate::showcase::showcase())).unwrap();
    assert!(World::load(&std::fs::read(path).unwrap()).is_ok());
}
