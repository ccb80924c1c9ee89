//! Pairs of names whose bodies never collide.

use std::collections::{HashMap, HashSet};

use kerf2d::World;

use super::no_body_named;
use crate::error::Result;
use crate::format::Scene;
use crate::names::Names;

pub(crate) fn set_pair_filter(world: &mut World, scene: &Scene, names: &Names) -> Result<()> {
    if scene.pass_through.is_empty() {
        return Ok(());
    }
    // Each name stands for one number, however many things have it.
    let numbers: HashMap<&str, usize> = names.iter().zip(0..).collect();
    let mut pairs = HashSet::new();
    for (index, pair) in scene.pass_through.iter().enumerate() {
        let unknown = |name| no_body_named(name).in_item(index, "").under("pass_through");
        let [a, b] =
            [&pair.a, &pair.b].map(|name| numbers.get(name.as_str()).copied().ok_or_else(|| unknown(name)));
        let (a, b) = (a?, b?);
        pairs.extend([(a, b), (b, a)]);
    }
    let by_user_data: HashMap<u64, usize> = (1..).zip(names.iter().map(|name| numbers[name])).collect();
    world.set_pair_filter(move |a, b| {
        let pair = by_user_data.get(&a).copied().zip(by_user_data.get(&b).copied());
        pair.is_none_or(|pair| !pairs.contains(&pair))
    });
    Ok(())
}
