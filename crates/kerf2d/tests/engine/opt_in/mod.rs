//! What a game may ask for: events of fixtures, swept sensors, ignored pairs and edited contacts.

mod contact_edits;
mod fixture_events;
mod ignored_pairs;
mod swept_sensors;

use kerf2d::{Event, World};

use crate::support::*;

fn events(world: &mut World, steps: usize) -> Vec<Event> {
    trace(world, steps, |world| world.events().to_vec()).concat()
}

/// A clone, and a copy that has been saved and loaded.
fn copies(world: &World) -> Vec<World> {
    vec![
        world.clone(),
        #[cfg(feature = "serde")]
        World::load(&world.save()).unwrap(),
    ]
}
