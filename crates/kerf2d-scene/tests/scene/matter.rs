//! The keys of blades, fracture, glue, fill, scale, bitmaps and fluids.

use kerf2d::{Brittleness, Fluid, vec2};
use kerf2d_scene::{Playback, Result, Scene};

const PLANK: &str = r#"{"name": "plank", "shapes": [{"type": "box", "size": [8, 1]}]}"#;

fn scene(bodies: &str, actions: &str) -> Result<Scene> {
    Scene::from_json(format!(r#"{{"gravity": [0, 0], "bodies": [{bodies}], "actions": [{actions}]}}"#))
}

/// Ascending, after so many steps.
fn masses(playback: &mut Playback, steps: u32) -> Vec<f32> {
    (0..steps).for_each(|_| playback.step().unwrap());
    playback.act().unwrap();
    let mut masses: Vec<_> =
        playback.world().bodies().map(|body| (body.mass() * 100.0).round() / 100.0).collect();
    masses.sort_by(f32::total_cmp);
    masses
}

fn masses_after(bodies: &str, actions: &str) -> Vec<f32> {
    let scene = scene(bodies, actions).unwrap();
    assert_eq!(Scene::from_json(scene.to_json()).unwrap(), scene);
    masses(&mut Playback::new(&scene).unwrap(), 0)
}

#[test]
fn options_reach_the_engine_and_are_written_back() {
    let scene = Scene::from_json(
        r#####"{"bodies": [
          {"name": "jar", "breaking_impulse": 5, "shards": 7, "generations": 3, "shard_size": 0.2,
           "shapes": [{"type": "bitmap", "rows": ["##..", "##..", "####", "####"], "cell": 0.5},
                      {"type": "circle", "radius": 9, "fluid": {"density": 2, "drag": 1, "flow": [1, 0],
                       "attraction": {"acceleration": 4, "radius": 3}}}]}],
          "joints": [{"type": "revolute", "b": "jar", "anchor": [0, 0], "cuttable": true}]}"#####,
    )
    .unwrap();
    assert_eq!(Scene::from_json(scene.to_json()).unwrap(), scene);
    let playback = Playback::new(&scene).unwrap();
    let jar = playback.bodies_named("jar").next().unwrap();
    assert_eq!(jar.mass(), 3.0);
    assert_eq!(jar.brittleness(), Some(Brittleness::new(5.0).shards(7).generations(3).shard_size(0.2)));
    assert_eq!(jar.brittleness().map(|read| (read.breaking_impulse, read.shards)), Some((5.0, 7)));
    let fluid = Fluid::new(2.0).drag(1.0).flow(vec2(1.0, 0.0)).attraction(vec2(0.0, 0.0), 4.0, 3.0);
    assert!(jar.fixtures().map(|fixture| fixture.fluid()).eq([None, Some(fluid)]));
    assert_eq!((fluid.drag, fluid.attraction.map(|planet| planet.radius)), (1.0, Some(3.0)));
    assert!(jar.joints().all(|joint| joint.is_cuttable()));
}

#[test]
fn a_swipe_takes_a_step_for_each_leg_and_goes_on_in_a_saved_run() {
    let swipe = r#"{"type": "swipe", "step": 1, "path": [[1, 2], [1, 0.2], [1, -0.2], [1, -2]]}"#;
    let scene = scene(PLANK, swipe).unwrap();
    let mut playback = Playback::new(&scene).unwrap();
    assert_eq!(masses(&mut playback, 3), [8.0]);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("swipe.kerf");
    playback.save_file(&path).unwrap();
    for playback in [&mut Playback::load_file(&path, &scene).unwrap(), &mut playback] {
        assert_eq!(masses(playback, 1), [3.0, 5.0]);
        playback.step().unwrap();
        assert_eq!(playback.world().blades().count(), 0);
    }
}

#[test]
fn a_fill_joins_just_the_pieces_that_it_touches() {
    let groove = |kind, x| {
        format!(
            r#"{{"type": {kind}, "step": 0, "shape": {{"type": "box", "size": [1, 1], "center": [{x}, 0]}}}}"#
        )
    };
    let [left, right] = [-2.5, 1.5].map(|x| groove(r#""carve""#, x));
    assert_eq!(masses_after(PLANK, &format!("{left}, {right}")), [1.0, 2.0, 3.0]);
    let fill = |x| groove(r#""fill", "name": "plank""#, x);
    assert_eq!(masses_after(PLANK, &format!("{left}, {right}, {}", fill(1.5))), [1.0, 6.0]);
    assert_eq!(masses_after(PLANK, &format!("{left}, {right}, {}", fill(-2.5))), [2.0, 5.0]);
}

#[test]
fn glue_and_scale_act_on_everything_of_a_name() {
    let slice = r#"{"type": "slice", "step": 0, "path": [[1, 2], [1, -2]]}"#;
    let scale = r#"{"type": "scale", "step": 0, "name": "plank", "factor": [-1, 2]}"#;
    let glue = r#"{"type": "glue", "step": 0, "name": "plank", "with": "plank"}"#;
    assert_eq!(masses_after(PLANK, &format!("{slice}, {scale}")), [6.0, 10.0]);
    assert_eq!(masses_after(PLANK, &format!("{slice}, {glue}")), [8.0]);
}

#[test]
fn bad_values_are_refused_with_their_place_and_cause() {
    let bitmap = |rows| format!(r#"{{"shapes": [{{"type": "bitmap", "rows": {rows}, "cell": 1}}]}}"#);
    for (bodies, action, words) in [
        (&*bitmap(r###"["##", "#"]"###), "", ["shapes[0]", "differ in length"]),
        (&*bitmap(r#"[".."]"#), "", ["shapes[0]", "it is empty"]),
        (PLANK, r#"{"type": "scale", "step": 9, "name": "plank", "factor": [0, 1]}"#, ["actions[0]", "zero"]),
        (PLANK, r#"{"type": "glue", "step": 0, "name": "plank", "with": "plank"}"#, ["actions[0]", "itself"]),
        (PLANK, r#"{"type": "glue", "step": 9, "name": "plank", "with": "nail"}"#, ["with", "nail"]),
        (PLANK, r#"{"type": "swipe", "step": 9, "path": [[0, 0]]}"#, ["actions[0]", "points in the path"]),
    ] {
        let played = scene(bodies, action).and_then(|scene| Playback::new(&scene)?.act());
        let message = played.unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}
