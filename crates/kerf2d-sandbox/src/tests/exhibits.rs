//! The scenes of the gallery.

use super::*;

#[test]
fn every_exhibit_plays_and_keeps_its_things_in_view() {
    for exhibit in EXHIBITS {
        let mut player = Player::in_exhibit(exhibit.name);
        player.wait(if exhibit.name == "pyramid" { 2 } else { 90 });
        assert_eq!(player.sandbox.controls.notice(), None, "{}", exhibit.name);
        let soft = player.world().soft_bodies().map(|body| body.center());
        let lowest = player
            .loose()
            .iter()
            .map(|body| body.center())
            .chain(soft)
            .map(|center| center.y)
            .fold(0.0, f32::min);
        assert!(lowest > exhibit.view.min.y, "{}", exhibit.name);
    }
}

#[test]
fn the_car_drives_and_the_camera_follows() {
    let mut player = Player::in_exhibit("car");
    player.hold_key(Key::Right, 300);
    let car = player.place_of("car").unwrap();
    assert!(car.x > 20.0 && (player.sandbox.camera.center().0.x - car.x).abs() < 6.0, "{car}");
}

#[test]
fn the_hoist_lifts_its_crates_by_the_throw_of_its_crank_and_lowers_them_again() {
    let mut player = Player::in_exhibit("hoist");
    let height = |player: &Player| player.place_of("crate").unwrap().y;
    let start = height(&player);
    // The crank turns at 0.8 rad/s, and its pin is 3.12 m from the axle.
    for lift in [6.24, 0.0] {
        player.wait(236);
        assert!((height(&player) - start - lift).abs() < 0.05, "{}", height(&player) - start);
    }
}

#[test]
fn the_hero_jumps_lands_and_comes_back_after_a_fall() {
    let mut player = Player::in_exhibit("platformer");
    let hero = |player: &Player| player.place_of("hero").unwrap();
    player.wait(30);
    let start = hero(&player);
    player.hold_key(Key::Up, 25);
    assert!(hero(&player).y > start.y + 2.0);
    player.wait(60);
    assert!(hero(&player).distance(start) < 0.05, "{}", hero(&player));
    player.hold_key(Key::Left, 40);
    assert!(hero(&player).x < -18.0);
    player.wait(120);
    assert!(hero(&player).distance(start) < 0.05, "{}", hero(&player));
}

#[test]
fn the_hero_drops_through_the_lift_and_comes_back_when_crushed() {
    let hero = |player: &Player| player.place_of("hero").unwrap();
    let [mut on_the_lift, mut under_the_press] = [vec2(6.0, 0.5), vec2(-1.9, 1.2)].map(|place| {
        let mut player = Player::in_exhibit("platformer");
        let playback = &mut player.sandbox.level.playback;
        let hero = playback.bodies_named("hero").next().unwrap().id();
        playback.world_mut().body_mut(hero).unwrap().set_pose(Pose::new(place, 0.0)).unwrap();
        player.wait(30);
        player
    });
    assert!(hero(&on_the_lift).y > 0.5);
    on_the_lift.hold_key(Key::Down, 2);
    on_the_lift.wait(60);
    assert!(hero(&on_the_lift).y < -1.0, "{}", hero(&on_the_lift));
    under_the_press.wait(90);
    assert!(hero(&under_the_press).x < -16.0, "{}", hero(&under_the_press));
}

#[test]
fn the_hero_takes_the_coin() {
    let mut player = Player::in_exhibit("platformer");
    let playback = &mut player.sandbox.level.playback;
    let hero = playback.bodies_named("hero").next().unwrap().id();
    playback.world_mut().body_mut(hero).unwrap().set_pose(Pose::new(vec2(14.0, 2.4), 0.0)).unwrap();
    assert!(player.place_of("coin").is_some());
    player.hold_key(Key::Right, 30);
    assert_eq!(player.place_of("coin"), None);
}

#[test]
fn a_saved_exhibit_keeps_its_actions_wherever_it_is_loaded() {
    let mut player = Player::in_exhibit("platformer");
    player.type_keys("SG");
    player.click_on(Command::Open(0));
    player.type_keys("L");
    player.wait(240);
    assert!(player.place_of("lift").unwrap().y.abs() < 0.05);
}
