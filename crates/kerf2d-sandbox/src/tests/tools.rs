//! What each tool does to the world.

use super::*;

#[test]
fn ink_is_solid_at_once_and_falls_on_release() {
    let mut player = Player::with_block(Tool::Draw);
    player.hold(&[(-8.0, 9.0), (-2.0, 9.0)]);
    player.wait(30);
    let hit = player.world().query().ray(vec2(-5.0, 12.0), vec2(-5.0, 1.0)).unwrap().unwrap();
    assert!((hit.point.y - 9.17).abs() < 0.05 && player.loose().len() == 1, "{hit:?}");
    player.let_go();
    player.wait(180);
    assert!(player.loose()[1].center().distance(vec2(-5.0, 0.17)) < 0.1);
}

#[test]
fn a_filled_outline_weighs_what_it_encloses() {
    let mut player = Player::with_block(Tool::Fill);
    player.swipe(&SQUARE[..4]);
    assert!((player.loose()[1].mass() - 4.33 * 4.33).abs() < 0.3);
}

#[test]
fn jelly_makes_a_block_of_a_tap_a_lattice_of_an_outline_and_a_rope_of_a_line() {
    let mut player = Player::with_block(Tool::Jelly);
    player.swipe(&[(0.0, 12.0)]);
    player.swipe(&SQUARE);
    player.swipe(&[(2.0, 15.0), (10.0, 14.0)]);
    let areas: Vec<_> = player.world().soft_bodies().map(|body| body.area().round()).collect();
    assert_eq!(areas, [6.0, 16.0, 0.0]);
}

#[test]
fn a_wheel_is_as_large_as_it_is_dragged() {
    let mut player = Player::with_block(Tool::Wheel);
    player.swipe(&[(-5.0, 8.0), (-2.0, 8.0)]);
    let bounds = player.world().soft_bodies().next().unwrap().bounds();
    assert!(
        bounds.size().distance(Vec2::splat(6.0)) < 0.01 && bounds.center().distance(vec2(-5.0, 8.0)) < 0.01
    );
}

#[test]
fn what_is_dragged_follows_the_pointer_and_is_let_go() {
    let mut player = Player::with_block(Tool::Drag);
    player.hold(&[(8.0, 2.0), (-5.0, 10.0)]);
    player.wait(60);
    assert!(player.loose()[0].center().distance(vec2(-5.0, 10.0)) < 0.1);
    player.let_go();
    assert_eq!(player.world().joints().count(), 0);
}

#[test]
fn a_jelly_can_be_lifted() {
    let mut player = Player::with_block(Tool::Jelly);
    player.swipe(&[(0.0, 1.5)]);
    player.type_keys("5");
    player.hold(&[(0.0, 1.5), (-2.0, 4.0), (-5.0, 10.0)]);
    player.wait(120);
    let center = player.world().soft_bodies().next().unwrap().center();
    assert!(center.distance(vec2(-5.0, 10.0)) < 0.7, "it hangs at {center}");
}

#[test]
fn a_pin_and_a_string_hold_until_they_are_erased() {
    for (gesture, anchor) in [(&[(-6.0, 9.0)][..], (-6.0, 9.0)), (&[(-6.0, 9.0), (-6.0, 13.0)], (-6.0, 13.0))]
    {
        let mut player = Player::with_block(Tool::Fill);
        player.type_keys(" ");
        player.swipe(&SQUARE);
        player.type_keys("6");
        player.swipe(gesture);
        player.type_keys(" 0");
        player.wait(90);
        assert!(player.loose()[1].center().distance(vec2(-6.0, 8.0)) < 0.1);
        player.swipe(&[anchor]);
        player.wait(90);
        assert!(player.loose()[1].center().y < 2.5);
    }
}

#[test]
fn a_blade_cuts_as_it_comes_out_and_not_before() {
    let mut player = Player::with_block(Tool::Slice);
    player.swipe(&[(8.0, 6.0), (8.0, 2.0)]);
    assert!(player.loose().len() == 1 && player.sandbox.controls.notice().is_some());
    player.hold(&[(4.0, 1.0), (12.0, 1.0)]);
    let mut masses: Vec<_> = player.loose().iter().map(|body| body.mass().round()).collect();
    masses.sort_by(f32::total_cmp);
    assert_eq!(masses, [4.0, 12.0]);
}

#[test]
fn shattering_keeps_the_mass_and_spares_the_floor() {
    let mut player = Player::with_block(Tool::Shatter);
    player.swipe(&[(0.0, -0.5)]);
    assert_eq!(player.world().bodies().count(), 2);
    player.swipe(&[(7.0, 3.0)]);
    assert!(player.loose().len() > 8 && (player.loose_mass() - 16.0).abs() < 0.01);
}

#[test]
fn carving_digs_a_groove_as_wide_as_the_tool() {
    let mut player = Player::with_block(Tool::Carve);
    player.type_keys(" ");
    player.swipe(&[(4.0, 2.0), (12.0, 2.0)]);
    let width = 48.0 / player.sandbox.camera.pixels_per_meter();
    assert!(player.loose().len() == 2 && (player.loose_mass() - 4.0 * (4.0 - width)).abs() < 0.1);
}

#[test]
fn a_jelly_is_shattered_and_carved_as_a_block_is() {
    let mut player = Player::with_jelly(Tool::Shatter);
    player.swipe(&[(7.0, 3.0)]);
    assert!(player.soft().len() > 8 && (player.soft_mass() - 16.0).abs() < 0.01);

    let mut player = Player::with_jelly(Tool::Carve);
    player.type_keys(" ");
    player.swipe(&[(4.0, 2.0), (12.0, 2.0)]);
    let width = 48.0 / player.sandbox.camera.pixels_per_meter();
    assert!(player.soft().len() == 2 && (player.soft_mass() - 4.0 * (4.0 - width)).abs() < 0.1);
}

#[test]
fn a_block_softens_and_hardens_with_its_mass_and_the_floor_does_not() {
    let mut player = Player::with_jelly(Tool::Soften);
    player.swipe(&[(0.0, -0.5)]);
    assert!(player.loose().is_empty() && (player.soft_mass() - 16.0).abs() < 0.01);
    player.wait(30);
    player.type_keys("H");
    player.swipe(&[(8.0, 2.0)]);
    assert!(player.soft().is_empty() && (player.loose_mass() - 16.0).abs() < 0.01);
}

#[test]
fn a_blow_leaves_a_dent_in_a_block_and_in_a_jelly() {
    for mut player in [Player::with_block(Tool::Dent), Player::with_jelly(Tool::Dent)] {
        player.swipe(&[(8.0, 3.95)]);
        player.wait(180);
        let top = |x| player.world().query().ray(vec2(x, 9.0), vec2(x, 0.0)).unwrap().unwrap().point.y;
        let depth = top(6.7).min(top(9.3)) - top(7.8).min(top(8.0)).min(top(8.2));
        assert!((0.15..1.0).contains(&depth), "{depth}");
    }
}

#[test]
fn the_crash_crumples_the_nose_and_spares_the_tail() {
    let mut player = Player::in_exhibit("crash");
    player.wait(240);
    let car = player.soft()[0];
    let along_the_floor = |x: f32| {
        let distance = |node: &kerf2d::NodeRef<'_>| node.rest_position().distance(vec2(x, 0.3));
        car.nodes().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
    };
    let stretch = |[a, b]: [kerf2d::NodeRef<'_>; 2]| {
        a.position().distance(b.position()) / a.rest_position().distance(b.rest_position())
    };
    let [nose, tail] = [[1.2, 3.2], [-3.1, -1.1]].map(|ends| stretch(ends.map(along_the_floor)));
    assert!(nose < 0.75 && tail > 0.95, "{nose} {tail}");
}

#[test]
fn a_sweep_of_the_eraser_spares_scenery_and_a_click_does_not() {
    let mut player = Player::with_block(Tool::Erase);
    player.swipe(&[(14.0, 6.0), (3.0, -1.0)]);
    assert_eq!((player.loose().len(), player.world().bodies().count()), (0, 1));
    player.swipe(&[(3.0, -1.0)]);
    assert_eq!(player.world().bodies().count(), 0);
}
