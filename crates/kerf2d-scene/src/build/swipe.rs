//! Swipes, which go on over many steps. Each is a live blade whose user data names its action, so a saved run
//! needs nothing more to go on with one.

use std::collections::BTreeMap;

use kerf2d::{BladeId, Filter, LiveBlade, Vec2, World};

use super::Given;
use crate::format::{ActionKind, Scene, Swipe};

/// The first step and the path of each swipe, by the user data of its blade.
#[derive(Clone, Debug)]
pub(crate) struct Swipes(BTreeMap<u64, (u32, Vec<Vec2>)>);

/// It is never 0, which is what blades have by default.
fn user_data(action_index: usize) -> u64 {
    action_index as u64 + 1
}

pub(super) fn begin(world: &mut World, swipe: &Swipe, action_index: usize) -> kerf2d::Result<()> {
    let blade = LiveBlade::new(swipe.path.first().copied().unwrap_or_default())
        .given(swipe.mask.map(|mask| Filter::new(u32::MAX, mask)), LiveBlade::filter)
        .parting_speed(swipe.parting_speed)
        .user_data(user_data(action_index));
    world.add_blade(blade).map(drop)
}

impl Swipes {
    pub(crate) fn new(scene: &Scene) -> Self {
        let swipes = scene.actions.iter().enumerate().filter_map(|(index, action)| match &action.kind {
            ActionKind::Swipe(swipe) => Some((user_data(index), (action.step, swipe.path.clone()))),
            _ => None,
        });
        Self(swipes.collect())
    }

    /// Gives each blade its move for the coming step, or removes it if it has come to the end of its path.
    pub(crate) fn advance(&self, world: &mut World, steps_taken: u32) -> kerf2d::Result<()> {
        let next_points = world.blades().filter_map(|blade| {
            let (first_step, path) = self.0.get(&blade.user_data())?;
            Some((blade.id(), path.get(steps_taken.checked_sub(*first_step)? as usize + 1).copied()))
        });
        next_points.collect::<Vec<(BladeId, _)>>().into_iter().try_for_each(|(id, point)| match point {
            Some(point) => world.blade_mut(id)?.move_to(point),
            None => world.remove_blade(id),
        })
    }
}
