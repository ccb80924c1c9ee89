//! The tools and exhibits of blades, glue, glass and water.

use super::*;

#[test]
fn a_blade_cuts_during_a_pause_and_leaves_nothing_behind() {
    let mut player = Player::with_block(Tool::Slice);
    player.type_keys(" ");
    player.hold(&[(4.0, 1.0), (12.0, 1.0)]);
    assert_eq!(player.loose().len(), 2);
    player.let_go();
    assert_eq!(player.world().blades().count(), 0);
}

#[test]
fn a_blade_cuts_a_string() {
    let mut player = Player::with_block(Tool::Pin);
    player.swipe(&[(8.0, 3.0), (8.0, 12.0)]);
    assert_eq!(player.world().joints().count(), 1);
    player.type_keys("7");
    player.swipe(&[(5.0, 8.0), (11.0, 8.0)]);
    assert!(player.world().joints().count() == 0 && player.sandbox.controls.notice().is_none());
}

#[test]
fn halves_are_glued_and_a_groove_is_mended() {
    let mut player = Player::with_block(Tool::Slice);
    player.type_keys(" ");
    player.swipe(&[(4.0, 2.0), (12.0, 2.0)]);
    player.type_keys("J");
    player.swipe(&[(8.0, 3.0), (8.0, 1.0)]);
    assert!(player.loose().len() == 1 && (player.loose_mass() - 16.0).abs() < 0.01);
    player.type_keys("9");
    player.swipe(&[(8.0, 2.0)]);
    assert!(player.loose_mass() < 15.0);
    player.type_keys("A");
    player.swipe(&[(7.2, 2.5), (8.8, 2.5), (8.8, 2.0), (7.2, 2.0), (7.2, 1.5), (8.8, 1.5)]);
    assert!((player.loose_mass() - 16.0).abs() < 0.01);
}

#[test]
fn a_drag_stretches_a_block_about_its_centre() {
    let mut player = Player::with_block(Tool::Scale);
    player.type_keys(" ");
    player.swipe(&[(8.0, 2.0), (8.0 + 150.0 / player.sandbox.camera.pixels_per_meter(), 2.0)]);
    let bounds = player.loose()[0].bounds();
    assert!(bounds.size().distance(vec2(8.0, 4.0)) < 0.01 && bounds.center().distance(vec2(8.0, 2.0)) < 0.01);
}

#[test]
fn the_vase_stands_until_the_wrecking_ball_is_cut_loose() {
    let mut player = Player::in_exhibit("glass");
    let glass = |player: &Player| player.sandbox.level.playback.bodies_named("glass").count();
    player.wait(60);
    assert_eq!(glass(&player), 4);
    player.type_keys("7");
    player.swipe(&[(9.0, 13.0), (13.0, 13.0)]);
    player.wait(90);
    assert!(glass(&player) > 12);
}

#[test]
fn the_boat_floats_the_iron_sinks_and_the_ball_rides_the_wind() {
    let mut player = Player::in_exhibit("pond");
    player.wait(600);
    let height = |name| player.place_of(name).unwrap().y;
    assert!((height("wood") - 6.0).abs() < 0.5 && height("iron") < 1.0 && height("ball") > 10.5);
}

#[test]
fn the_moon_keeps_its_orbit() {
    let mut player = Player::in_exhibit("planet");
    player.wait(600);
    assert!((player.place_of("iron").unwrap().length() - 11.0).abs() < 0.1);
}
