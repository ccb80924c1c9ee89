use kerf2d_scene::{Playback, Scene};

const BODIES: &str = r#""bodies": [
  {"name": "post", "kind": "static", "shapes": [{"type": "circle", "radius": 0.1}]},
  {"name": "twin", "position": [2, 0], "shapes": [{"type": "box", "size": [1, 1]}]},
  {"name": "twin", "position": [4, 0], "shapes": [{"type": "box", "size": [1, 1]}]},
  {"name": "ball", "position": [6, 0], "density": 3, "shapes": [
    {"type": "box", "size": [1, 1]}, {"type": "box", "size": [1, 1], "center": [1, 0], "density": 1}]}
]"#;

fn start(keys: &str) -> kerf2d_scene::Result<Playback> {
    Playback::new(&Scene::from_json(format!("{{{keys}}}"))?)
}

fn names(playback: &Playback) -> Vec<&str> {
    playback.world().bodies().map(|body| playback.name(body.user_data())).collect()
}

#[test]
fn a_shape_takes_from_its_body_what_it_does_not_give() {
    let playback = start(BODIES).unwrap();
    let ball = playback.world().bodies().last().unwrap();
    assert_eq!((ball.mass(), ball.center().x), (4.0, 6.25));
}

#[test]
fn actions_happen_by_step_whatever_their_order_in_the_file() {
    let actions =
        r#"[{"type": "remove", "step": 2, "name": "post"}, {"type": "remove", "step": 0, "name": "twin"}]"#;
    let mut playback = start(&format!(r#"{BODIES}, "actions": {actions}"#)).unwrap();
    (0..2).for_each(|_| playback.step().unwrap());
    assert_eq!(names(&playback), ["post", "ball"]);
    playback.act().unwrap();
    assert_eq!(names(&playback), ["ball"]);
}

#[test]
fn gears_pulleys_and_wide_limits_are_built_and_written_back() {
    let keys = format!(
        r#"{BODIES}, "joints": [
          {{"type": "gear", "a": "post", "b": "ball", "ratio": -2}},
          {{"type": "pulley", "b": "ball", "anchor_a": [0, 0], "anchor_b": [6, 0], "ground_a": [0, 3], "ground_b": [6, 4]}},
          {{"type": "revolute", "b": "ball", "anchor": [6, 0], "limits": [-20, 40]}}]"#
    );
    let playback = start(&keys).unwrap();
    let joints: Vec<_> =
        playback.world().joints().map(|joint| (joint.ratio(), joint.rest(), joint.limits())).collect();
    assert_eq!(joints, [(Some(-2.0), 0.0, None), (Some(1.0), 7.0, None), (None, 0.0, Some([-20.0, 40.0]))]);
    let scene = Scene::from_json(format!("{{{keys}}}")).unwrap();
    assert_eq!(Scene::from_json(scene.to_json()).unwrap(), scene);
    let message = start(&keys.replace("-2}", "0}")).err().unwrap().to_string();
    assert!(message.contains("joints[0]") && message.contains("gear ratio: it is zero"), "{message}");
}

#[test]
fn values_that_make_no_sense_are_refused_before_the_first_step() {
    for (keys, cause) in [
        (r#""dt": 0"#, "dt"),
        (r#""substeps": 0"#, "substeps"),
        (r#""steps": 4000000000"#, "steps"),
        (r#""length_unit": -1"#, "length unit"),
        (r#""view": {"left": 1, "right": 1, "bottom": 0, "top": 1}"#, "view"),
        (
            r#""joints": [{"type": "weld", "a": "post", "b": "nobody", "anchor": [0, 0]}]"#,
            r#"joints[0].b: no body is named "nobody""#,
        ),
        (
            r#""joints": [{"type": "weld", "a": "twin", "b": "post", "anchor": [0, 0]}]"#,
            r#"joints[0].a: several bodies are named "twin""#,
        ),
        (
            r#""joints": [{"type": "revolute", "a": "post", "b": "ball", "anchor": [0, 0], "limits": [1, -1]}]"#,
            "limit",
        ),
        (
            r#""actions": [{"type": "remove", "step": 500, "name": "bal"}]"#,
            r#"actions[0].name: no body or joint is named "bal""#,
        ),
        (r#""actions": [{"type": "slice", "step": 500, "path": [[0, 0]]}]"#, "actions[0]: the number of"),
        (
            r#""actions": [{"type": "shatter", "step": 500, "name": "ball", "point": [0, 0], "pieces": 1000000000}]"#,
            "pieces",
        ),
    ] {
        let message = start(&format!("{BODIES}, {keys}")).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_action_must_suit_what_it_names() {
    let hinge = r#""joints": [{"type": "revolute", "name": "hinge", "b": "ball", "anchor": [6, 0]}]"#;
    for (keys, cause) in [
        (r#""type": "push", "name": "hinge""#, r#"actions[0].name: no body is named "hinge""#),
        (r#""type": "set_joint", "name": "ball""#, r#"actions[0].name: no joint is named "ball""#),
        (r#""type": "set_joint", "name": "hinge", "limits": [1, -1]"#, "limit"),
        (r#""type": "set_joint", "name": "hinge", "motor": {"speed": 1, "max": -1}"#, "motor"),
    ] {
        let refusal = start(&format!(r#"{BODIES}, {hinge}, "actions": [{{"step": 500, {keys}}}]"#));
        assert!(refusal.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{keys}");
    }
    assert!(
        start(&format!(r#"{BODIES}, {hinge}, "pass_through": [{{"a": "hinge", "b": "ball"}}]"#)).is_err()
    );
}

#[test]
fn an_action_that_suits_a_far_or_heavy_body_is_not_refused() {
    let moon = r#"{"name": "moon", "position": [20000, 0], "mass": 1e17, "shapes": [{"type": "circle", "radius": 1}]}"#;
    for keys in [
        r#""type": "push", "impulse": [1e17, 0]"#,
        r#""type": "set", "position": [20001, 0], "arrive_in": 0.01"#,
    ] {
        let action = format!(r#"{{"step": 0, "name": "moon", {keys}}}"#);
        let mut playback = start(&format!(r#""bodies": [{moon}], "actions": [{action}]"#)).unwrap();
        playback.act().unwrap();
        assert!(playback.bodies_named("moon").next().unwrap().velocity().x > 0.99);
    }
}

#[test]
fn the_shape_at_fault_is_named() {
    let message = start(&BODIES.replace(r#""density": 1"#, r#""density": -1"#)).unwrap_err().to_string();
    assert!(message.starts_with(r#"bodies[3] ("ball").shapes[1]: density"#), "{message}");
}

#[test]
fn pieces_keep_their_parent_s_name() {
    let actions = r#"[{"type": "slice", "step": 0, "path": [[6, -2], [6, 2]]}, {"type": "remove", "step": 1, "name": "ball"}]"#;
    let mut playback = start(&format!(r#"{BODIES}, "actions": {actions}"#)).unwrap();
    playback.act().unwrap();
    assert_eq!(names(&playback), ["post", "twin", "twin", "ball", "ball"]);
    (0..2).for_each(|_| playback.step().unwrap());
    assert_eq!(names(&playback), ["post", "twin", "twin"]);
}

#[test]
fn a_blast_and_a_shift_of_origin_are_actions() {
    let actions = r#"[{"type": "shift_origin", "step": 0, "origin": [1, 0]},
        {"type": "blast", "step": 0, "center": [0, 0], "radius": 2, "strength": 4}]"#;
    let mut playback = start(&format!(r#"{BODIES}, "actions": {actions}"#)).unwrap();
    playback.act().unwrap();
    let twin = playback.world().bodies().nth(1).unwrap();
    assert_eq!((twin.center().x, twin.velocity().x), (1.0, 3.0));
}

#[test]
fn named_pairs_pass_through_each_other() {
    let push =
        r#""gravity": [0, 0], "actions": [{"type": "push", "step": 0, "name": "ball", "impulse": [-20, 0]}]"#;
    let mut playback =
        start(&format!(r#"{BODIES}, {push}, "pass_through": [{{"a": "ball", "b": "twin"}}]"#)).unwrap();
    (0..50).for_each(|_| playback.step().unwrap());
    assert_eq!(playback.world().bodies().last().unwrap().velocity().x, -5.0);
    let message = start(&format!(r#"{BODIES}, "pass_through": [{{"a": "ball", "b": "wall"}}]"#)).unwrap_err();
    assert_eq!(message.to_string(), r#"pass_through[0].b: no body is named "wall""#);
}

#[test]
fn a_soft_body_takes_an_impulse_or_a_velocity_and_refuses_the_rest() {
    let with_action = |keys: &str| {
        let wheel = r#"{"type": "ring", "name": "wheel", "center": [0, 0], "radius": 1, "mass": 2}"#;
        start(&format!(r#""soft_bodies": [{wheel}], "actions": [{{"step": 0, "name": "wheel", {keys}}}]"#))
    };
    for keys in [r#""type": "push", "impulse": [6, 0]"#, r#""type": "set", "velocity": [3, 0]"#] {
        let mut playback = with_action(keys).unwrap();
        playback.act().unwrap();
        assert!((playback.world().soft_bodies().next().unwrap().velocity().x - 3.0).abs() < 1e-5);
    }
    for keys in [r#""type": "soften", "spacing": 1"#, r#""type": "set", "angle": 1"#] {
        assert!(with_action(keys).unwrap_err().to_string().contains("soft body"));
    }
}

const JELLY: &str = r#""soft_bodies": [{"name": "jelly", "type": "lattice", "points": [[-2, -1], [2, -1], [2, 1], [-2, 1]],
    "spacing": 0.5, "density": 2, "yield_strain": 0.1}]"#;

#[test]
fn a_soft_body_is_carved_shattered_hardened_and_softened() {
    let after = |actions: &str| {
        let mut playback = start(&format!(r#"{JELLY}, "actions": [{actions}]"#)).unwrap();
        playback.act().unwrap();
        let (world, rigid) = (playback.world(), playback.bodies_named("jelly").map(|body| body.mass()));
        let mass: f32 = rigid.chain(world.soft_bodies().map(|soft| soft.mass())).sum();
        let strain = world.soft_bodies().next().and_then(|soft| soft.yield_strain());
        (world.soft_bodies().count(), mass.round(), strain)
    };
    let carve = r#""type": "carve", "step": 0, "shape": {"type": "polygon", "points": [[0, -2], [1, -2], [1, 2], [0, 2]]}"#;
    assert_eq!(after(&format!("{{{carve}}}")), (1, 16.0, Some(0.1)));
    assert_eq!(after(&format!(r#"{{{carve}, "soft": true}}"#)), (2, 12.0, Some(0.1)));
    let shatter = r#"{"type": "shatter", "step": 0, "name": "jelly", "point": [0, 0], "pieces": 3}"#;
    assert_eq!(after(shatter), (3, 16.0, Some(0.1)));
    let harden = r#"{"type": "harden", "step": 0, "name": "jelly"}"#;
    assert_eq!(after(harden), (0, 16.0, None));
    let soften = r#"{"type": "soften", "step": 0, "name": "jelly", "spacing": 0.4, "yield_strain": 0.3}"#;
    assert_eq!(after(&format!("{harden}, {soften}")), (1, 16.0, Some(0.3)));
}

#[test]
fn bad_changes_of_state_are_refused_before_the_first_step() {
    for (keys, cause) in [
        (r#""type": "soften", "spacing": 0"#, "spacing"),
        (r#""type": "soften", "spacing": 1, "yield_strain": -1"#, "yield strain"),
        (r#""type": "harden""#, "nothing softens"),
    ] {
        let actions = format!(r#"{BODIES}, "actions": [{{"step": 500, "name": "ball", {keys}}}]"#);
        let message = start(&actions).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let both = start(&JELLY.replace(r#""density""#, r#""mass": 3, "density""#)).unwrap_err().to_string();
    assert!(both.contains("both a mass and a density"), "{both}");
}

#[test]
fn a_short_file_cannot_ask_for_millions_of_nodes() {
    for soft in [
        r#"{"type": "lattice", "points": [[0, 0], [250, 0], [250, 250], [0, 250]], "spacing": 1}"#,
        r#"{"type": "rope", "points": [[0, 0], [900, 0]], "spacing": 0.01}"#,
    ] {
        let message =
            start(&format!(r#""soft_bodies": [{}]"#, [soft; 20].join(","))).unwrap_err().to_string();
        assert!(message.starts_with("soft_bodies: together they would have over 1000000 nodes"), "{message}");
    }
}
