use crate::{BALL, Folder};

#[test]
fn the_report_lists_bodies_in_file_order() {
    let report = Folder::with_scene(BALL).report("");
    let [ground, ball] = [0, 1].map(|index| &report["frames"][0]["bodies"][index]);
    assert_eq!((&report["steps"], &report["frames"][0]["step"]), (&60.into(), &60.into()));
    assert_eq!(
        (&ground["name"], &ball["name"], &ball["fixtures"]),
        (&"ground".into(), &"ball".into(), &1.into())
    );
    assert!((ball["velocity"][1].as_f64().unwrap() + 10.0).abs() < 1e-3);
    assert!((ball["inertia"].as_f64().unwrap() - std::f64::consts::FRAC_PI_2).abs() < 1e-5);
    assert!(report["step_ms"].as_f64().unwrap() >= report["worst_step_ms"].as_f64().unwrap());
}

#[test]
fn every_reports_the_first_step_each_nth_and_the_last_once() {
    let folder = Folder::with_scene(BALL);
    for (flags, steps) in [
        ("--steps 10 --every 4", &[0, 4, 8, 10][..]),
        ("--every 30", &[0, 30, 60]),
        ("--steps 0 --every 1", &[0]),
    ] {
        let report = folder.report(flags);
        let reported: Vec<_> =
            report["frames"].as_array().unwrap().iter().map(|frame| &frame["step"]).collect();
        assert!(reported.into_iter().eq(steps), "{flags}");
    }
}

#[test]
fn a_frame_shows_the_world_after_its_step_s_actions() {
    let folder = Folder::with_scene(&BALL.replacen(
        '{',
        r#"{"actions": [{"type": "remove", "step": 2, "name": "ball"}],"#,
        1,
    ));
    let count = |flags| folder.report(flags)["frames"][0]["bodies"].as_array().unwrap().len();
    assert_eq!([count("--steps 1"), count("--steps 2")], [2, 1]);
}

#[test]
fn the_summary_is_for_people() {
    let summary = Folder::with_scene(BALL).run("--out ball.png");
    assert!(summary.starts_with("step 60: 2 bodies") && summary.ends_with("wrote ball.png\n"), "{summary}");
}
