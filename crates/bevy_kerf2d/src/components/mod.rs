//! What a game puts on its entities.

mod body;
mod collider;
mod joint;
mod material;
mod soft_body;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

pub use body::*;
pub use collider::Collider;
pub(crate) use collider::ShapeChanged;
pub use joint::Joint;
pub use material::*;
pub use soft_body::SoftBody;

/// Declares a copy of some of an entity's components, to compare with later or to put back.
macro_rules! component_set {
    ($(#[$doc:meta])* $name:ident, $bundle:ident, $changed:ident { $($field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq)]
        pub(crate) struct $name {
            $(pub(crate) $field: Option<$type>,)*
        }

        pub(crate) type $bundle = ($($type,)*);

        /// A query for each component skips the tables that lack it, where one `Or` would ask of every row.
        #[derive(SystemParam)]
        pub(crate) struct $changed<'w, 's> {
            $($field: Query<'w, 's, Entity, Changed<$type>>,)*
        }

        impl $changed<'_, '_> {
            pub(crate) fn iter(&self) -> impl Iterator<Item = Entity> {
                std::iter::empty()$(.chain(&self.$field))*
            }
        }

        impl $name {
            pub(crate) fn read(entity: EntityRef) -> Self {
                Self { $($field: entity.get().cloned(),)* }
            }

            pub(crate) fn write(&self, entity: &mut EntityWorldMut) {
                $(write_component(entity, self.$field.as_ref());)*
            }
        }
    };
}

component_set! {
    /// The components that describe a body, apart from its motion.
    BodyComponents, BodyBundle, ChangedBodies {
        rigid: RigidBody,
        soft: SoftBody,
        mass: Mass,
        gravity_scale: GravityScale,
        linear_damping: LinearDamping,
        angular_damping: AngularDamping,
        rotation_locked: RotationLocked,
        disabled: RigidBodyDisabled,
        bullet: Bullet,
        cuttable: Cuttable,
        brittle: Brittle,
    }
}

component_set! {
    /// The components that describe the material of a collider or a soft body.
    MaterialComponents, MaterialBundle, ChangedMaterials {
        density: ColliderDensity,
        friction: Friction,
        restitution: Restitution,
        layers: CollisionLayers,
        sensor: Sensor,
        one_way: OneWay,
    }
}

impl BodyComponents {
    pub(crate) fn is_cuttable(&self) -> bool {
        let by_default = self.rigid == Some(RigidBody::Dynamic) || self.soft.is_some();
        self.cuttable.map_or(by_default, |cuttable| cuttable.0)
    }
}

impl MaterialComponents {
    /// Fills the gaps in a child collider's material from that of its body.
    pub(crate) fn or(&self, body: &Self) -> Self {
        Self {
            density: self.density.or(body.density),
            friction: self.friction.or(body.friction),
            restitution: self.restitution.or(body.restitution),
            layers: self.layers.or(body.layers),
            ..self.clone()
        }
    }
}

/// Inserts or removes a component, unless it is already as it should be.
pub(crate) fn write_component<C>(entity: &mut EntityWorldMut, value: Option<&C>)
where
    C: Component + Clone + PartialEq,
{
    if entity.is_spawned() && entity.get::<C>() != value {
        match value {
            Some(value) => entity.insert(value.clone()),
            None => entity.remove::<C>(),
        };
    }
}
