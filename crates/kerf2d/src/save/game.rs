//! The sections for what games opt into: characters, ignored pairs, and fixtures that report or are edited.

use std::sync::Arc;

use super::event;
use super::event::PartiesRecord;
use crate::error::{Result, require};
use crate::matter::{FixtureData, FixtureId};
use crate::state::{BodyId, CharacterState, Entity, PairFilter, Support, WorldState};

/// Whether it has been moved for the coming step, whether it is airborne, and its ground, load and speeds of
/// sinking.
type CharacterRecord = (BodyId, bool, bool, Option<(Entity, [f32; 3])>);
/// The index of a rigid body or a proxy body, a fixture of it, and its [`options`].
type OptionsRecord = (u32, FixtureId, [bool; 3]);

#[derive(Default)]
pub(super) struct GameSections {
    pub characters: Vec<CharacterRecord>,
    pub ignored_pairs: Vec<[Entity; 2]>,
    /// Of the fixtures that have any.
    pub fixture_options: Vec<OptionsRecord>,
    /// Those that have had their begin event, and still need their end event.
    pub fixture_contacts: Vec<PartiesRecord>,
}

fn options(fixture: &FixtureData) -> [bool; 3] {
    [fixture.has_contact_events, fixture.has_editable_contacts, fixture.is_swept]
}

impl GameSections {
    pub(super) fn new(world: &WorldState) -> Self {
        let bodies = &world.bodies;
        let rigid = bodies.slots.live().iter().filter(|&body| bodies.is_rigid(body));
        let fixtures = rigid
            .flat_map(|body| {
                bodies.solids[body as usize].fixtures().iter().map(move |fixture| (body, fixture))
            })
            .chain(world.soft_bodies.iter().map(|soft| (soft.proxy_body, &soft.material.surface)));
        let character = |&CharacterState { body, is_moved, is_airborne, support }: &CharacterState| {
            (
                body,
                is_moved,
                is_airborne,
                support.map(|Support { entity, load, sinking, own_sinking }| {
                    (entity, [load, sinking, own_sinking])
                }),
            )
        };
        Self {
            characters: world.characters.states.iter().map(character).collect(),
            ignored_pairs: world.pair_filter.ignored(bodies).collect(),
            fixture_options: fixtures
                .map(|(body, fixture)| (body, fixture.id, options(fixture)))
                .filter(|record| record.2.contains(&true))
                .collect(),
            fixture_contacts: world
                .fixture_contacts
                .present
                .iter()
                .copied()
                .map(event::parties_record)
                .collect(),
        }
    }

    /// `world` has its bodies.
    pub(super) fn restore(&self, world: &mut WorldState) -> Result<()> {
        require(self.characters.is_sorted_by(|a, b| a.0 < b.0), "its characters are out of order")?;
        for &(body, is_moved, is_airborne, support) in &self.characters {
            let is_sound = support.is_none_or(|(_, numbers)| numbers.into_iter().all(f32::is_finite));
            require(is_sound, "the load of a character is not finite")?;
            let support = support.map(|(entity, [load, sinking, own_sinking])| Support {
                entity,
                load,
                sinking,
                own_sinking,
            });
            world.characters.states.push(CharacterState { body, is_moved, is_airborne, support });
        }
        for &pair in &self.ignored_pairs {
            PairFilter::resolve(pair, &world.bodies)?;
            world.pair_filter.set_ignored(pair, true);
        }
        for &(body, id, options) in &self.fixture_options {
            require(world.bodies.slots.live().contains(body), "it has a fixture of a body that it lacks")?;
            let set = |fixture: &mut FixtureData| {
                [fixture.has_contact_events, fixture.has_editable_contacts, fixture.is_swept] = options;
            };
            match world.bodies.soft_slot_of(body) {
                Some(slot) => set(&mut world.soft_bodies.data[slot as usize].material.surface),
                None => {
                    let solid = Arc::make_mut(&mut world.bodies.solids[body as usize]);
                    solid.edit_fixture(id, set, &world.tolerances)?;
                    world.sensors.refresh(body, &world.bodies);
                }
            }
        }
        world.fixture_contacts.present = self.fixture_contacts.iter().copied().map(event::parties).collect();
        Ok(())
    }
}
