use kerf2d::{Pose, Vec2, vec2};
use kerf2d_render::{Camera, Fit, ModelPoint, ScreenPoint, Transform, View, Viewport, WorldPoint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn camera(left: f32, right: f32, bottom: f32, top: f32) -> Camera {
    Camera::new(Viewport::new(800.0, 600.0).unwrap(), View::new(left, right, bottom, top), Fit::Stretch)
        .unwrap()
}

#[test]
fn a_view_that_is_not_symmetric_lands_on_the_right_pixels() {
    let camera = camera(0.0, 40.0, -5.0, 25.0);
    assert_eq!(camera.to_screen(WorldPoint::new(3.0, 20.0)), ScreenPoint::new(60.0, 100.0));
    assert_eq!(camera.to_world(ScreenPoint::new(800.0, 600.0)), WorldPoint::new(40.0, -5.0));
    assert_eq!(camera.pixels_per_meter(), 20.0);
}

#[test]
fn a_view_with_y_down_is_mirrored() {
    assert_eq!(
        camera(0.0, 800.0, 600.0, 0.0).to_screen(WorldPoint::new(7.0, 9.0)),
        ScreenPoint::new(7.0, 9.0)
    );
}

#[test]
fn keeping_the_aspect_shows_more_on_two_sides() {
    let mut camera = camera(0.0, 1.0, 0.0, 1.0);
    camera.fit(View::new(0.0, 6.0, 0.0, 6.0), Fit::KeepAspect).unwrap();
    let bounds = camera.visible_bounds();
    assert_eq!((bounds.min, bounds.max), (vec2(-1.0, 0.0), vec2(7.0, 6.0)));
}

#[test]
fn turning_the_camera_left_turns_the_picture_right() {
    let mut camera = camera(-4.0, 4.0, -3.0, 3.0);
    camera.rotate(ScreenPoint::new(400.0, 300.0), std::f32::consts::FRAC_PI_2).unwrap();
    assert!(camera.to_screen(WorldPoint::new(0.0, 1.0)).0.distance(vec2(500.0, 300.0)) < 1e-3);
}

#[test]
fn resizing_keeps_the_centre_and_the_scale() {
    let mut camera = camera(0.0, 40.0, -5.0, 25.0);
    camera.resize(Viewport::scaled(1001.0, 400.0, 1.25).unwrap());
    assert_eq!(camera.to_screen(WorldPoint::new(21.0, 10.0)), ScreenPoint::new(520.5, 200.0));
    assert_eq!(camera.viewport().physical_size(), [1251, 500]);
    assert_eq!(camera.viewport().point_at_physical(vec2(125.0, 50.0)), ScreenPoint::new(100.0, 40.0));
    camera.set_pixels_per_meter(32.0).unwrap();
    assert_eq!(camera.to_screen(WorldPoint::new(21.0, 10.0)), ScreenPoint::new(532.5, 200.0));
}

#[test]
fn following_is_the_same_at_any_frame_rate() {
    for rate in [30, 144] {
        let mut camera = camera(-4.0, 4.0, -3.0, 3.0);
        (0..rate).for_each(|_| camera.follow(WorldPoint::new(8.0, 0.0), 0.5, 1.0 / rate as f32).unwrap());
        assert!((camera.center().0.x - 6.0).abs() < 1e-4);
    }
}

#[test]
fn a_close_view_far_from_the_origin_is_exact() {
    let camera = camera(10_000.0, 10_000.5, 0.0, 0.375);
    assert!((camera.to_screen(WorldPoint::new(10_000.125, 0.0)).0.x - 200.0).abs() < 1e-3);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut camera = camera(0.0, 40.0, -5.0, 25.0);
    let (before, point, nowhere) = (camera, ScreenPoint::default(), ScreenPoint(Vec2::NAN));
    let refusals = [
        (camera.fit(View::new(1.0, 1.0, 0.0, 1.0), Fit::Stretch), "no area"),
        (camera.fit(View::new(0.0, f32::INFINITY, 0.0, 1.0), Fit::Stretch), "finite"),
        (camera.fit(View::new(0.0, 1e-30, 0.0, 1.0), Fit::Stretch), "scale"),
        (camera.zoom(point, 0.0), "zoom factor"),
        (camera.pan(point, nowhere), "pan"),
        (camera.rotate(point, f32::NAN), "angle"),
        (camera.follow(WorldPoint::default(), -1.0, 0.1), "half-life"),
        (Viewport::new(0.0, 600.0).map(drop), "width"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(camera, before);
}

#[test]
fn endless_zooming_stops_at_a_limit() {
    let mut camera = camera(0.0, 40.0, -5.0, 25.0);
    (0..100).for_each(|_| camera.zoom(ScreenPoint::default(), 1e-20).unwrap());
    assert!(camera.to_world(ScreenPoint::new(5.0, 5.0)).0.is_finite());
}

fn vector(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

fn pixel() -> impl Strategy<Value = ScreenPoint> {
    (0.0..800.0_f32, 0.0..600.0_f32).prop_map(|(x, y)| ScreenPoint::new(x, y))
}

/// Off-centre, stretched, mirrored and turned.
fn any_camera() -> impl Strategy<Value = Camera> {
    let span = || prop_oneof![2.0..100.0_f32, -100.0..-2.0_f32];
    (vector(100.0), span(), span(), pixel(), -7.0..7.0_f32).prop_map(
        |(corner, width, height, pivot, angle)| {
            let mut camera = camera(corner.x, corner.x + width, corner.y, corner.y + height);
            camera.rotate(pivot, angle).unwrap();
            camera
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_round_trip_comes_back(camera in any_camera(), pixel in pixel(), position in vector(100.0), angle in -7.0..7.0_f32) {
        let to_world = Transform::from(Pose::new(position, angle));
        let to_screen = to_world.then(camera.transform());
        let world = camera.to_world(pixel);
        let model: ModelPoint = to_screen.inverse().apply(pixel);
        prop_assert!(camera.to_screen(world).0.distance(pixel.0) < 0.05);
        prop_assert!(to_screen.apply(model).0.distance(pixel.0) < 0.05);
        prop_assert!(to_world.apply(model).0.distance(world.0) < 1e-3);
        prop_assert!(to_world.inverse().apply(world).0.distance(model.0) < 1e-3);
        prop_assert!(camera.visible_bounds().grown(1e-3).contains(kerf2d::Aabb::new(world.0, world.0)));
    }

    #[test]
    fn what_is_under_the_cursor_stays_under_it(mut camera in any_camera(), from in pixel(), to in pixel(), factor in 0.1..10.0_f32) {
        let held = camera.to_world(from);
        let scale = camera.pixels_per_meter();
        camera.zoom(from, factor).unwrap();
        camera.rotate(from, factor).unwrap();
        camera.pan(from, to).unwrap();
        prop_assert!(camera.to_world(to).0.distance(held.0) < 1e-3);
        prop_assert!((camera.pixels_per_meter() / scale / factor - 1.0).abs() < 1e-5);
    }
}
