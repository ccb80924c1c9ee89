//! The showcase, as this version has saved it. Every later release must open these files as they are.

use std::collections::BTreeMap;

use kerf2d::{JointKind, JointRef, World, vec2};

use super::seal::{HEADER_LENGTH, sealed};
use super::{refusal, saved_by_another_release};
use crate::support::*;

const FILE: &[u8] = include_bytes!("version-2-sections.world");
/// It has the tables of version 1, and sections only for what those lack.
const WITH_TABLES: &[u8] = include_bytes!("version-2.world");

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
    [FILE, WITH_TABLES].into_iter().for_each(|file| assert_turns_and_runs_on(World::load(file).unwrap()));
}

fn assert_turns_and_runs_on(mut world: World) {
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
    assert_eq!(Vec::from_iter(split(&floored().save()).0.into_keys()), [4, 5, 6]);
}

#[test]
fn it_has_its_dent() {
    let mut world = World::load(FILE).unwrap();
    let clay = world.soft_bodies().find(|soft| soft.yield_strain() == Some(0.02)).unwrap().id();
    run(&mut world, 60);
    // That is its size in the file. Undented, it is 1.2 m square.
    assert_close(world.soft_body(clay).unwrap().bounds().size(), vec2(1.277, 1.139), 0.005);
}

#[test]
#[ignore = "writes the file for a new section or version of the format"]
fn write_the_showcase() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/showcase.world");
    std::fs::write(path, saved_by_another_release(&crate::showcase::showcase())).unwrap();
    assert!(World::load(&std::fs::read(path).unwrap()).is_ok());
}
