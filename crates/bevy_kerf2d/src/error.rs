//! Why a component or a call is refused.

use std::fmt;

use bevy_ecs::prelude::*;

pub(crate) type Result<T = ()> = std::result::Result<T, PhysicsError>;

/// Why a component or a call was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PhysicsError {
    /// The engine refused a number or a shape.
    Engine(kerf2d::Error),
    /// The entity is not a body, or has not been [synchronised](crate::PhysicsSystems::Sync) yet.
    NoBody(Entity),
    /// The body went too far or too fast, and was [disabled](crate::RigidBodyDisabled).
    RanAway,
    /// The request makes no sense, for this reason. The wording may change.
    Invalid(&'static str),
}

impl From<kerf2d::Error> for PhysicsError {
    fn from(error: kerf2d::Error) -> Self {
        Self::Engine(error)
    }
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(error) => error.fmt(f),
            Self::NoBody(entity) => write!(f, "entity {entity} is missing or is not a body"),
            Self::RanAway => f.write_str("it went too far or too fast, and was disabled"),
            Self::Invalid(why) => f.write_str(why),
        }
    }
}

impl std::error::Error for PhysicsError {}

/// A bad component or a body that ran away. It is also logged. What a bad component describes is left out, or
/// stays as it last was.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsWarning {
    /// What has the component.
    pub entity: Entity,
    /// The entity's name, if it has one.
    pub name: Option<Name>,
    /// What is wrong.
    pub cause: PhysicsError,
}

impl fmt::Display for PhysicsWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "entity {} ({name}): {}", self.entity, self.cause),
            None => write!(f, "entity {}: {}", self.entity, self.cause),
        }
    }
}

pub(crate) fn warn(world: &mut World, entity: Entity, cause: PhysicsError) {
    let warning = PhysicsWarning { entity, name: world.get(entity).cloned(), cause };
    log::warn!("{warning}");
    world.write_message(warning);
}
