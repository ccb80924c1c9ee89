//! The engine keeps the hard laws.

use kerf2d_laws::{Family, Law, Verdict, check};
use rayon::prelude::*;

/// Each law must apply to every scene, but rigidity and inversion, since some have only springs and ropes.
fn assert_holds(family: Family, laws: &[Law]) {
    let violations = |seed| {
        let verdicts = check(&family.generate(seed), laws).unwrap();
        let is_judged = |(law, verdict): (&Law, &Verdict)| {
            verdict.figure().is_some() || matches!(law, Law::Rigidity | Law::Inversion)
        };
        assert!(laws.iter().zip(&verdicts).all(is_judged), "seed {seed} was not judged");
        let broken = verdicts.iter().filter_map(|verdict| verdict.violation());
        Vec::from_iter(broken.map(|violation| format!("seed {seed}: {violation}")))
    };
    let all: Vec<_> = (0..36_u64).into_par_iter().flat_map_iter(violations).collect();
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn rigid_scenes_gain_no_energy_and_lose_no_body() {
    assert_holds(Family::Rigid, &[Law::Energy, Law::Containment]);
}

#[test]
fn jointed_scenes_gain_no_energy_and_stay_together() {
    assert_holds(Family::Jointed, &[Law::Energy, Law::Containment, Law::Rigidity]);
}

/// In one scene the two must allow for the same arcs. In the other, whole Newton steps cycle.
#[test]
fn a_strong_drive_beside_another_joint_gains_no_energy() {
    for seed in [51470, 50700] {
        let verdicts = check(&Family::Jointed.generate(seed), &[Law::Energy]).unwrap();
        assert!(matches!(verdicts[0], Verdict::Held(_)), "seed {seed}: {:?}", verdicts[0]);
    }
}

#[test]
fn motors_stop_at_their_limits() {
    assert_holds(Family::Motorised, &[Law::Containment, Law::Limits]);
}

#[test]
fn soft_scenes_gain_no_energy_lose_nothing_and_end_right_side_out() {
    assert_holds(Family::Soft, &[Law::Energy, Law::Containment, Law::Inversion]);
}
