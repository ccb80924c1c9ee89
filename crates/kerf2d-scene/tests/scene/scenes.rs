use kerf2d::{BodyKind, Vec2};
use kerf2d_scene::scenes::{BENCHMARKS, doodle, handwriting, medley};
use kerf2d_scene::{Playback, Scene};

#[test]
fn scenes_survive_being_written_and_read() {
    for scene in BENCHMARKS.iter().map(|benchmark| benchmark.scene(30)).chain([medley()]) {
        assert_eq!(Scene::from_json(scene.to_json()), Ok(scene));
    }
}

#[test]
fn benchmarks_have_about_the_size_that_is_asked_for() {
    for benchmark in BENCHMARKS {
        let scene = benchmark.scene(benchmark.full_size());
        let share = (scene.bodies.len() + scene.soft_bodies.len()) as f32 / benchmark.full_size() as f32;
        assert!((share - 1.0).abs() < 0.02, "{}", benchmark.name());
    }
}

#[test]
fn nothing_falls_out_of_a_benchmark() {
    for (benchmark, size) in BENCHMARKS.iter().flat_map(|benchmark| [(benchmark, 0), (benchmark, 40)]) {
        let mut playback = Playback::new(&benchmark.scene(size)).unwrap();
        (0..120).for_each(|_| playback.step().unwrap());
        let mut moving = playback.world().bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        assert!(moving.all(|body| body.velocity().y > -19.0), "{}", benchmark.name());
        assert!(playback.world().soft_bodies().all(|body| body.center().y > 0.0), "{}", benchmark.name());
    }
}

#[test]
fn doodles_differ_and_keep_within_their_reach() {
    assert_ne!(doodle(1), doodle(2));
    for points in (0..200).map(doodle) {
        assert!((20..=100).contains(&points.len()) && points.iter().all(|point| point.length() <= 2.25));
    }
}

#[test]
fn letters_go_from_left_to_right_and_spaces_leave_a_gap() {
    let starts =
        |text| handwriting(text, 1.0).iter().map(|letter| letter.strokes[0][0]).collect::<Vec<Vec2>>();
    assert_eq!(starts("abcdefghijklmnopqrstuvwxyz").len(), 26);
    assert!(starts("nnn").is_sorted_by(|a, b| a.x < b.x));
    assert!(starts("n n")[1].x > starts("nn")[1].x + 0.5);
}

#[test]
fn the_medley_cuts_strokes_and_soft_bodies() {
    let scene = medley();
    let mut playback = Playback::new(&scene).unwrap();
    (0..scene.steps).for_each(|_| playback.step().unwrap());
    let (world, is) = (playback.world(), |user_data, name| playback.name(user_data) == name);
    let rigid = |name| playback.bodies_named(name).count();
    let soft = |name| world.soft_bodies().filter(|body| is(body.user_data(), name)).count();
    let counts = [rigid("scribble"), rigid("pane"), soft("wheel"), soft("jelly")];
    assert!(counts.iter().zip([16, 1, 6, 1]).all(|(&now, at_first)| now > at_first), "{counts:?}");
    assert!(world.bodies().all(|body| body.center().is_finite() && body.center().y > -2.0));
}

#[test]
fn every_shard_of_the_rubble_is_one_convex_part_with_no_short_edge() {
    let rubble = BENCHMARKS.iter().find(|benchmark| benchmark.name() == "rubble").unwrap();
    let playback = Playback::new(&rubble.scene(rubble.full_size())).unwrap();
    for shard in playback.world().bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
        assert_eq!(shard.part_count(), 1);
        let corners =
            Vec::from_iter(shard.fixtures().flat_map(|f| f.parts()).flat_map(|part| part.vertices()));
        assert!(corners.iter().zip(corners.iter().cycle().skip(1)).all(|(a, b)| a.distance(*b) > 0.04));
    }
}
