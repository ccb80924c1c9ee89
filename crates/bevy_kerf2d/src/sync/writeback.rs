//! Writes the engine's motion to components.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use kerf2d::{BodyRef, Event, Rotation, SoftBodyRef};

use super::hierarchy;
use super::motion::{ParentFrame, Synced, settle};
use crate::components::{AngularVelocity, LinearVelocity, TransformInterpolation, write_component};
use crate::links::{Handle, entity_of};
use crate::math::{to_bevy, to_local, to_quat};
use crate::physics::Physics;
use crate::plugin::PhysicsTime;

/// The share of the latest step at which a body truly lies.
const WHOLE_STEP: f32 = 1.0;

/// What the engine knows of a body's motion, in the world frame.
struct Motion {
    position: kerf2d::Vec2,
    /// A soft body has none.
    rotation: Option<Rotation>,
    linear: LinearVelocity,
    angular: AngularVelocity,
}

impl Motion {
    #[inline(always)]
    fn of_rigid(body: BodyRef, share: f32) -> Self {
        let pose = if share < WHOLE_STEP { body.interpolated_pose(share) } else { body.pose() };
        Self {
            position: pose.position,
            rotation: Some(pose.rotation),
            linear: LinearVelocity(to_bevy(body.velocity())),
            angular: AngularVelocity(body.spin()),
        }
    }

    fn of_soft(body: SoftBodyRef, share: f32) -> Self {
        let moment = || body.nodes().map(|node| node.mass() * node.interpolated_position(share));
        Self {
            position: if share < WHOLE_STEP {
                moment().sum::<kerf2d::Vec2>() / body.mass()
            } else {
                body.center()
            },
            rotation: None,
            linear: LinearVelocity(to_bevy(body.velocity())),
            angular: AngularVelocity::default(),
        }
    }

    fn of(engine: &kerf2d::World, handle: Handle, share: f32) -> Option<Self> {
        match handle {
            Handle::Body(id) => Some(Self::of_rigid(engine.body(id).ok()?, share)),
            Handle::SoftBody(id) => Some(Self::of_soft(engine.soft_body(id).ok()?, share)),
            _ => None,
        }
    }

    /// Moves and turns a transform in the plane. Its depth and scale stay.
    #[inline(always)]
    fn place(&self, mut transform: Transform, parent: Option<&ParentFrame>) -> Transform {
        let (mut position, mut rotation) = (to_bevy(self.position), self.rotation.map(to_quat));
        if let Some(ParentFrame(parent)) = parent {
            position = to_local(parent, position);
            rotation = rotation.map(|rotation| parent.rotation.conjugate() * rotation);
        }
        // A parent with a NaN or a scale of zero has no frame to place it in.
        if position.is_finite() {
            transform.translation = position.extend(transform.translation.z);
            transform.rotation = rotation.unwrap_or(transform.rotation);
        }
        transform
    }
}

type Target<'a> = (
    &'a mut Synced,
    &'a mut Transform,
    Option<&'a mut LinearVelocity>,
    Option<&'a mut AngularVelocity>,
    Option<&'a ParentFrame>,
);

/// Writes a component, unless it holds an edit that the engine has yet to see.
#[inline(always)]
fn write<C: PartialEq + Copy>(component: Option<Mut<C>>, synced: &mut C, value: C) {
    if let Some(mut component) = component.filter(|component| **component == *synced) {
        component.set_if_neq(value);
        *synced = value;
    }
}

#[inline(always)]
fn write_motion((mut synced, transform, linear, angular, parent): QueryItem<Target>, motion: Motion) {
    let synced = synced.bypass_change_detection();
    let placed = motion.place(synced.transform, parent);
    write(Some(transform), &mut synced.transform, placed);
    write(linear, &mut synced.linear, motion.linear);
    write(angular, &mut synced.angular, motion.angular);
}

/// The change tick of the latest writeback. No edit of the game's has it.
#[derive(Resource, Default)]
pub(super) struct WrittenAt(pub(super) Tick);

pub(crate) fn write_back(world: &mut World) -> Result {
    // Commands that have just been applied would otherwise share the tick of the next system.
    world.increment_change_tick();
    world.resource_mut::<WrittenAt>().0 = world.change_tick();
    Ok(world.run_system_cached(write_moved)?)
}

fn write_moved(
    physics: Res<Physics>,
    mut targets: Query<Target>,
    nested: Query<(), (With<Synced>, With<ChildOf>)>,
    mut commands: Commands,
) {
    let engine = &physics.engine;
    let mut write_body = |user_data, motion| {
        if let Ok(target) = targets.get_mut(entity_of(user_data)) {
            write_motion(target, motion);
        }
    };
    let just_asleep = engine.events().iter().filter_map(|event| match event {
        Event::FellAsleep(Handle::SoftBody(id)) => engine.soft_body(*id).ok(),
        _ => None,
    });
    for body in engine.soft_bodies().filter(|body| !body.is_asleep()).chain(just_asleep) {
        write_body(body.user_data(), Motion::of_soft(body, WHOLE_STEP));
    }

    // Once most bodies move, going through them all in table order is faster than looking each one up.
    if engine.moved_bodies().nth(physics.links.bodies.len() / 2).is_none() {
        engine
            .moved_bodies()
            .for_each(|body| write_body(body.user_data(), Motion::of_rigid(body, WHOLE_STEP)));
    } else {
        targets.iter_mut().for_each(|target| {
            if let Handle::Body(id) = target.0.handle
                && let Ok(body) = engine.body(id)
            {
                write_motion(target, Motion::of_rigid(body, WHOLE_STEP));
            }
        });
    }
    if !nested.is_empty() {
        commands.run_system_cached(write_nested);
    }
}

type MovedParents<'w, 's> = Query<'w, 's, Entity, (With<Synced>, With<Children>, Changed<Transform>)>;

/// A body does not move with a body above it, so its local transform must make up for that one's motion.
fn write_nested(
    parents: MovedParents,
    children: Query<&Children>,
    bodies: Query<(), With<Synced>>,
    mut commands: Commands,
) {
    let descendants = parents.iter().flat_map(|parent| children.iter_descendants(parent));
    let nested: Vec<_> = descendants.filter(|&entity| bodies.contains(entity)).collect();
    if !nested.is_empty() {
        commands.queue(move |world: &mut World| settle(world, nested));
    }
}

/// Writes a body's motion over whatever its components hold.
pub(super) fn overwrite(world: &mut World, entity: Entity) {
    let physics = world.resource::<Physics>();
    let Some(link) = physics.links.bodies.get(&entity) else { return };
    let Some(motion) = Motion::of(&physics.engine, link.handle, WHOLE_STEP) else { return };
    let parent = hierarchy::parent_frame(world, entity).map(ParentFrame);
    let transform = motion.place(link.local, parent.as_ref());
    let synced = Synced { handle: link.handle, transform, linear: motion.linear, angular: motion.angular };

    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    if let Some(mut linear) = entity.get_mut::<LinearVelocity>() {
        linear.set_if_neq(motion.linear);
    }
    if let Some(mut angular) = entity.get_mut::<AngularVelocity>() {
        angular.set_if_neq(motion.angular);
    }
    entity.insert(synced);
    write_component(&mut entity, parent.as_ref());
    write_component(&mut entity, Some(&transform));
}

type Interpolated<'w, 's> = Query<
    'w,
    's,
    (&'static mut Synced, &'static mut Transform, Option<&'static ParentFrame>),
    With<TransformInterpolation>,
>;

/// How far through the latest step this frame is drawn.
pub(crate) fn interpolation_share(fixed: &Time<Fixed>, time: &PhysicsTime) -> f32 {
    if time.is_paused() { WHOLE_STEP } else { fixed.overstep_fraction() }
}

pub(crate) fn interpolate(
    physics: Res<Physics>,
    fixed: Res<Time<Fixed>>,
    time: Res<PhysicsTime>,
    bodies: Interpolated,
) {
    place_interpolated(&physics, bodies, interpolation_share(&fixed, &time));
}

/// Gives the fixed schedules the true transforms.
pub(crate) fn end_interpolation(physics: Res<Physics>, bodies: Interpolated) {
    place_interpolated(&physics, bodies, WHOLE_STEP);
}

fn place_interpolated(physics: &Physics, mut bodies: Interpolated, share: f32) {
    for (mut synced, transform, parent) in &mut bodies {
        if let Some(motion) = Motion::of(&physics.engine, synced.handle, share) {
            let placed = motion.place(synced.transform, parent);
            write(Some(transform), &mut synced.transform, placed);
        }
    }
}
