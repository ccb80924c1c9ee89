//! The engine keeps the hard laws.

use kerf2d_laws::{Family, Law, check};
use rayon::prelude::*;

#[test]
fn rigid_scenes_gain_no_energy_and_lose_no_body() {
    let violations = |seed| {
        let verdicts = check(&Family::Rigid.generate(seed), &[Law::Energy, Law::Containment]).unwrap();
        assert!(verdicts.iter().all(|verdict| verdict.figure().is_some()), "seed {seed} was not judged");
        let broken = verdicts.iter().filter_map(|verdict| verdict.violation());
        Vec::from_iter(broken.map(|violation| format!("seed {seed}: {violation}")))
    };
    let all: Vec<_> = (0..36_u64).into_par_iter().flat_map_iter(violations).collect();
    assert!(all.is_empty(), "{}", all.join("\n"));
}
