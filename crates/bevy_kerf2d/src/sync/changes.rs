//! Finds the entities that have changed, in an order that is the same after a rollback.

use bevy_app::App;
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use super::motion::Synced;
use crate::components::{
    AngularVelocity, BodyBundle, BodyChanged, Collider, Joint, LinearVelocity, MaterialBundle,
    MaterialChanged, RigidBody, SoftBody,
};
use crate::physics::Physics;

/// The entities that have gained or lost a component, in the order in which that happened.
///
/// Observers fill it, since `RemovedComponents` forgets when frames pass with no fixed step.
#[derive(Resource, Default)]
struct Pending(EntityIndexSet);

type Simulated = (RigidBody, SoftBody, Collider, Joint);
type Watched = (BodyBundle, MaterialBundle, Collider, Joint, ChildOf);
type IsSimulated = Or<(With<RigidBody>, With<SoftBody>, With<Collider>, With<Joint>)>;
type SettingsChanged = Or<(BodyChanged, MaterialChanged, Changed<Collider>, Changed<Joint>)>;
type MotionChanged = Or<(Changed<Transform>, Changed<LinearVelocity>, Changed<AngularVelocity>)>;
/// What places a collider or a body, or has yet to become one.
type IsFrame = Or<(IsSimulated, With<Children>)>;
type FrameChanged = Or<(Changed<ChildOf>, (Changed<Transform>, Without<Synced>))>;
type Motion<'a> =
    (Entity, &'a Synced, &'a Transform, Option<&'a LinearVelocity>, Option<&'a AngularVelocity>);

pub(crate) fn watch(app: &mut App) {
    app.init_resource::<Pending>().add_observer(note_addition).add_observer(note_removal);
}

fn note_addition(on: On<Add<Simulated>>, mut pending: ResMut<Pending>) {
    pending.0.insert(on.entity);
}

fn note_removal(on: On<Remove<Watched>>, frames: Query<(), IsFrame>, mut pending: ResMut<Pending>) {
    if frames.contains(on.entity) {
        pending.0.insert(on.entity);
    }
}

/// Has an entity looked at in the next sync.
pub(crate) fn mark(world: &mut World, entity: Entity) {
    world.resource_mut::<Pending>().0.insert(entity);
}

/// What has changed since the last call.
pub(super) fn take(world: &mut World) -> Vec<Entity> {
    world.run_system_cached(find_changes).unwrap_or_default()
}

fn find_changes(
    physics: Res<Physics>,
    mut pending: ResMut<Pending>,
    settings: Query<Entity, SettingsChanged>,
    motions: Query<Motion, MotionChanged>,
    frames: Query<Entity, (IsFrame, FrameChanged)>,
    children: Query<&Children>,
    simulated: Query<(), IsSimulated>,
) -> Vec<Entity> {
    // The writeback also marks bodies as changed, so the game's edits are told apart by value.
    let moved = motions.iter().filter_map(|(entity, synced, transform, linear, angular)| {
        (!synced.matches(transform, linear, angular)).then_some(entity)
    });
    let mut edited: Vec<_> = settings.iter().chain(moved).chain(&frames).collect();
    edited.sort_unstable();

    let mut found = std::mem::take(&mut pending.0);
    found.extend(edited);
    let descendants = found.iter().flat_map(|&entity| children.iter_descendants(entity));
    let descendants: Vec<_> = descendants.filter(|&entity| simulated.contains(entity)).collect();
    found.extend(descendants);

    // Entities differ after a rollback, and handles do not. What has none yet stays in order of arrival.
    let links = &physics.links;
    let mut found: Vec<_> = found.into_iter().collect();
    found.retain(|&entity| simulated.contains(entity) || links.contains(entity));
    found.sort_by_cached_key(|&entity| {
        let collider = links.colliders.get(&entity);
        let body = physics.handle(collider.map_or(entity, |link| link.body)).ok();
        let fixture = collider.and_then(|link| link.fixtures.first().copied());
        (body, fixture, links.joints.get(&entity).and_then(|link| link.id))
    });
    found
}
