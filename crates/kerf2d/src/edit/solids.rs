//! Edits to a body's fixtures and parts, and what follows from them for its mass, proxy and contacts.

use std::sync::Arc;

use super::pairs::{drop_contacts_of_lost_parts, invalidate_contacts, renumber_parts};
use super::placement::{invalidate_area, place_proxy};
use super::waking::{wake, wake_neighbours};
use crate::error::Result;
use crate::math::Aabb;
use crate::matter::{Fixture, FixtureId, Solid};
use crate::state::{BodyKind, WorldState};
use crate::tolerances::Tolerances;

pub(crate) fn add_fixture(world: &mut WorldState, index: u32, fixture: &Fixture) -> Result<FixtureId> {
    let id = FixtureId(world.bodies.next_fixture);
    edit_solid(world, index, |solid, tolerances| solid.add_fixture(id, fixture, tolerances))?;
    world.bodies.next_fixture += 1;
    Ok(id)
}

/// `edit` returns the area that it changed, in the model frame, or leaves the solid as it was.
/// For a static body only what is near that area is invalidated.
pub(crate) fn edit_solid(
    world: &mut WorldState,
    index: u32,
    edit: impl FnOnce(&mut Solid, &Tolerances) -> Result<Aabb>,
) -> Result<()> {
    let row = index as usize;
    let changed = edit(Arc::make_mut(&mut world.bodies.solids[row]), &world.tolerances)?;
    follow_solid(world, index, changed);
    Ok(())
}

/// [`edit_solid`], for an edit that cannot fail.
pub(crate) fn change_solid(world: &mut WorldState, index: u32, edit: impl FnOnce(&mut Solid) -> Aabb) {
    let changed = edit(Arc::make_mut(&mut world.bodies.solids[index as usize]));
    follow_solid(world, index, changed);
}

fn follow_solid(world: &mut WorldState, index: u32, changed: Aabb) {
    let row = index as usize;
    let (had_fluid, has_fluid) =
        (world.bodies.fluid_holders.contains(index), world.bodies.solids[row].has_fluid());
    world.bodies.fluid_holders.set(index, has_fluid);
    world.bodies.motions[row].measure(&world.bodies.solids[row], &world.bodies.configs[row]);
    if world.bodies.motions[row].kind != BodyKind::Static {
        if (had_fluid || has_fluid) && !changed.is_empty() {
            invalidate_area(world, changed.placed(world.bodies.motions[row].pose()));
        }
        wake_neighbours(world, index);
        wake(world, index);
        invalidate_contacts(world, index);
    } else if !changed.is_empty() && world.bodies.configs[row].is_enabled {
        invalidate_area(world, changed.placed(world.bodies.motions[row].pose()));
        drop_contacts_of_lost_parts(world, index);
    }
    if let Some(old_indices) = Arc::make_mut(&mut world.bodies.solids[row]).compact_parts() {
        renumber_parts(world, index, &old_indices);
    }
    place_proxy(world, index);
}
