//! The resource that holds the whole simulation.

use std::fmt;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use kerf2d::{BodyRef, JointRef, Party, SoftBodyRef};

use crate::error::{PhysicsError, Result};
use crate::links::{Handle, Lineage, Links, entity_of};
use crate::math::{to_affine, to_bevy, to_engine, to_quat};

/// The whole state of the simulation, with its map of entities.
///
/// A clone is a snapshot, to which [`restore`](Self::restore) rolls back.
#[derive(Resource)]
pub struct Physics {
    pub(crate) engine: kerf2d::World,
    pub(crate) links: Links,
    /// When components were last read.
    pub(crate) synced_at: Tick,
}

impl Physics {
    pub(crate) fn new(engine: kerf2d::World) -> Self {
        Self { engine, links: Links::default(), synced_at: Tick::default() }
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> Vec2 {
        to_bevy(self.engine.gravity())
    }

    /// Changes gravity, and wakes every body. One that is not finite is refused.
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result {
        Ok(self.engine.set_gravity(to_engine(gravity))?)
    }

    /// A hash of every pose and velocity, to compare between peers.
    pub fn state_hash(&self) -> u64 {
        self.engine.state_hash()
    }

    /// The engine's world, to read. The user data of a body or a joint is the bits of its entity.
    pub fn engine(&self) -> &kerf2d::World {
        &self.engine
    }

    /// The rigid body of an entity, to read its mass, bounds, contacts or whether it sleeps.
    pub fn body(&self, entity: Entity) -> Option<BodyRef<'_>> {
        let Handle::Body(id) = self.handle(entity).ok()? else { return None };
        self.engine.body(id).ok()
    }

    /// The soft body of an entity, to read its nodes.
    pub fn soft_body(&self, entity: Entity) -> Option<SoftBodyRef<'_>> {
        let Handle::SoftBody(id) = self.handle(entity).ok()? else { return None };
        self.engine.soft_body(id).ok()
    }

    /// The centre of mass of a rigid or a soft body, in the world.
    pub fn center_of_mass(&self, entity: Entity) -> Option<Vec2> {
        let of_rigid = self.body(entity).map(BodyRef::center);
        of_rigid.or_else(|| self.soft_body(entity).map(SoftBodyRef::center)).map(to_bevy)
    }

    /// The joint of an entity, to read its coordinate or its load.
    pub fn joint(&self, entity: Entity) -> Option<JointRef<'_>> {
        self.engine.joint(self.links.joints.get(&entity)?.id?).ok()
    }

    pub(crate) fn handle(&self, entity: Entity) -> Result<Handle> {
        self.links.bodies.get(&entity).map(|link| link.handle).ok_or(PhysicsError::NoBody(entity))
    }

    /// The entity of a body, unless its handle is stale.
    pub(crate) fn entity(&self, handle: Handle) -> Option<Entity> {
        let user_data = match handle {
            Handle::Body(id) => self.engine.body(id).ok()?.user_data(),
            Handle::SoftBody(id) => self.engine.soft_body(id).ok()?.user_data(),
            Handle::Node(id) => self.engine.node(id).ok()?.soft_body().user_data(),
            _ => return None,
        };
        Some(entity_of(user_data))
    }

    /// The body that an event or a hit names. A new piece's events still carry the user data of its parent.
    pub(crate) fn body_of(&self, party: Party) -> Entity {
        self.entity(party.entity).unwrap_or(entity_of(party.user_data))
    }

    /// The collider that an event or a hit names. For a soft body, that is the body.
    pub(crate) fn collider_of(&self, party: Party) -> Entity {
        let body = self.body_of(party);
        let collider = || {
            let lineage = Lineage(self.body(body)?.fixture(party.fixture).ok()?.user_data());
            self.links.bodies.get(&body)?.colliders.get(&lineage).copied()
        };
        collider().unwrap_or(body)
    }

    /// The joints on a body, oldest handle first.
    pub(crate) fn joints_on(&self, entity: Entity) -> Vec<JointRef<'_>> {
        let rigid = self.body(entity).into_iter().flat_map(BodyRef::joints);
        let soft = self.soft_body(entity).into_iter().flat_map(SoftBodyRef::joints);
        let mut joints: Vec<_> = rigid.chain(soft).collect();
        joints.sort_by_key(|joint| joint.id());
        joints
    }

    /// Takes a body's own frame to the world, as it now lies.
    pub(crate) fn frame(&self, entity: Entity) -> Result<Affine2> {
        let mut global = self.links.bodies.get(&entity).ok_or(PhysicsError::NoBody(entity))?.global;
        if let Some(body) = self.body(entity) {
            global.translation = to_bevy(body.pose().position).extend(0.0);
            global.rotation = to_quat(body.pose().rotation);
        } else if let Some(body) = self.soft_body(entity) {
            global.translation = to_bevy(body.center()).extend(0.0);
        }
        Ok(to_affine(&global))
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Physics").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        Self { engine: self.engine.clone(), links: self.links.clone(), synced_at: self.synced_at }
    }

    /// Reuses the engine's memory.
    fn clone_from(&mut self, source: &Self) {
        self.engine.clone_from(&source.engine);
        self.links.clone_from(&source.links);
        self.synced_at = source.synced_at;
    }
}
