//! Finds the entities that have changed, in an order that is the same after a rollback.

use bevy_app::App;
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;

use super::motion::Synced;
use super::writeback::WrittenAt;
use crate::components::{
    AngularVelocity, BodyBundle, ChangedBodies, ChangedMaterials, Collider, Joint, LinearVelocity,
    MaterialBundle, RigidBody, SoftBody,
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
/// What places a collider or a body, or has yet to become one.
type IsFrame = Or<(IsSimulated, With<Children>)>;
type FrameMoved = (IsFrame, Changed<Transform>, Without<Synced>);
type MotionEdits<'w, 's, C> = Query<'w, 's, (Entity, Ref<'static, C>, &'static Synced), Changed<C>>;

pub(crate) fn watch(app: &mut App) {
    app.init_resource::<Pending>()
        .init_resource::<WrittenAt>()
        .add_observer(note_addition)
        .add_observer(note_removal);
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

/// The components that the game has changed in place.
#[derive(SystemParam)]
struct Edits<'w, 's> {
    bodies: ChangedBodies<'w, 's>,
    materials: ChangedMaterials<'w, 's>,
    colliders: Query<'w, 's, Entity, Changed<Collider>>,
    joints: Query<'w, 's, Entity, Changed<Joint>>,
    parents: Query<'w, 's, Entity, (IsFrame, Changed<ChildOf>)>,
    frames: Query<'w, 's, Entity, FrameMoved>,
    transforms: MotionEdits<'w, 's, Transform>,
    linear: MotionEdits<'w, 's, LinearVelocity>,
    angular: MotionEdits<'w, 's, AngularVelocity>,
    written_at: Res<'w, WrittenAt>,
}

impl Edits<'_, '_> {
    fn sorted(&self) -> Vec<Entity> {
        let settings =
            self.bodies.iter().chain(self.materials.iter()).chain(&self.colliders).chain(&self.joints);
        let frames = self.parents.iter().chain(&self.frames);
        let motions = self
            .differing(&self.transforms, |synced| &synced.transform)
            .chain(self.differing(&self.linear, |synced| &synced.linear))
            .chain(self.differing(&self.angular, |synced| &synced.angular));

        // A query is much faster under `for_each` than under `next`, which `collect` would use.
        let mut entities = Vec::new();
        settings.chain(frames).chain(motions).for_each(|entity| entities.push(entity));
        entities.sort_unstable();
        entities
    }

    /// The plugin also marks motion as changed. Most of that is known by its tick, and the rest by its value.
    fn differing<C: Component + PartialEq>(
        &self,
        edits: &MotionEdits<C>,
        last: impl Fn(&Synced) -> &C,
    ) -> impl Iterator<Item = Entity> {
        let written_at = self.written_at.0;
        edits.iter().filter_map(move |(entity, now, synced)| {
            (now.last_changed() != written_at && *now != *last(synced)).then_some(entity)
        })
    }
}

fn find_changes(
    physics: Res<Physics>,
    mut pending: ResMut<Pending>,
    edits: Edits,
    children: Query<&Children>,
    simulated: Query<(), IsSimulated>,
) -> Vec<Entity> {
    let mut found = std::mem::take(&mut pending.0);
    found.extend(edits.sorted());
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
