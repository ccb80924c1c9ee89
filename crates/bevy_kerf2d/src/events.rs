//! What happened. Each event is both a message and an observer event.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

/// Two bodies began to touch. There is one message for the pair, and the observers of each are triggered.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionStart {
    /// One body: for an observer, its own.
    pub entity: Entity,
    /// The other body.
    pub other: Entity,
}

/// Two bodies ceased to touch, or one was despawned or cut apart. It arrives as a [`CollisionStart`] does.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionEnd {
    /// One body: for an observer, its own.
    pub entity: Entity,
    /// The other body.
    pub other: Entity,
}

/// Two bodies met at 1 m/s or more. It arrives as a [`CollisionStart`] does.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// One body: for an observer, its own.
    pub entity: Entity,
    /// The other body.
    pub other: Entity,
    /// The place, in the world.
    pub point: Vec2,
    /// The unit normal, from `entity` to `other`.
    pub normal: Vec2,
    /// How fast they closed along the normal.
    pub speed: f32,
    /// The normal impulse between them in this step.
    pub impulse: f32,
}

/// A body began to overlap a [`Sensor`](crate::Sensor).
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEnter {
    /// The sensor's collider, whose observers are triggered.
    #[event_target]
    pub sensor: Entity,
    /// The body.
    pub visitor: Entity,
}

/// A body left a [`Sensor`](crate::Sensor), or one of the two was despawned or cut apart.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorExit {
    /// The sensor's collider, whose observers are triggered.
    #[event_target]
    pub sensor: Entity,
    /// The body.
    pub visitor: Entity,
}

/// A joint passed its breaking load or was cut. Its [`Joint`](crate::Joint) has been removed.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointBroke {
    /// The joint's entity.
    pub entity: Entity,
    /// What it had joined.
    pub bodies: [Entity; 2],
}

/// A body was sliced, carved, shattered or torn.
///
/// Unless it stayed whole, it is despawned once its observers have run.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// What was cut.
    pub entity: Entity,
    /// What it is now: its new pieces, or itself if it stayed whole, or nothing if it was all carved away.
    pub pieces: Vec<Entity>,
    /// The ends of each stretch of new surface that a [`Cutter`](crate::Cutter) made, in the world.
    pub faces: Vec<[Vec2; 2]>,
    /// What did it.
    pub cause: CutCause,
}

/// What made a [`Cut`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CutCause {
    /// [`Cutter::slice`](crate::Cutter::slice).
    Slice,
    /// [`Cutter::carve`](crate::Cutter::carve).
    Carve,
    /// [`Cutter::shatter`](crate::Cutter::shatter).
    Shatter,
    /// A blow to a [`Brittle`](crate::Brittle) body.
    Fracture,
    /// A soft body passed its [tear strain](crate::SoftBody::tear_strain).
    Tear,
}

pub(crate) fn register(app: &mut App) {
    app.add_message::<CollisionStart>()
        .add_message::<CollisionEnd>()
        .add_message::<Impact>()
        .add_message::<SensorEnter>()
        .add_message::<SensorExit>()
        .add_message::<JointBroke>()
        .add_message::<Cut>();
}

/// Writes an event as a message, and triggers its observers.
pub(crate) fn publish<E>(world: &mut World, event: E)
where
    E: Message + Clone + Event<Trigger<'static>: Default>,
{
    world.write_message(event.clone());
    world.trigger(event);
}
