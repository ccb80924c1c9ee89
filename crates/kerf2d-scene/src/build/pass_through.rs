//! Pairs of names whose bodies never collide.

use std::collections::{HashMap, HashSet};

use kerf2d::World;

use crate::format::Scene;
use crate::names::Names;

/// The names have been checked.
pub(crate) fn set_pair_filter(world: &mut World, scene: &Scene, names: &Names) {
    if scene.pass_through.is_empty() {
        return;
    }
    // Each name stands for one number, however many things have it.
    let numbers: HashMap<&str, usize> = names.iter().zip(0..).collect();
    let numbered = scene.pass_through.iter().map(|pair| (numbers[&*pair.a], numbers[&*pair.b]));
    let pairs: HashSet<_> = numbered.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    let by_user_data: HashMap<u64, usize> = (1..).zip(names.iter().map(|name| numbers[name])).collect();
    world.set_pair_filter(move |a, b| {
        let pair = by_user_data.get(&a).copied().zip(by_user_data.get(&b).copied());
        pair.is_none_or(|pair| !pairs.contains(&pair))
    });
}
