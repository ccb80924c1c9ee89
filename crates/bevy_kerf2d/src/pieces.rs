//! Gives the pieces of a body entities of their own.
//!
//! The links are divided at once, so that a second cut can follow. The entities are filled in when the ECS
//! can be changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::entity::EntityCloner;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::components::{Brittle, Collider, Joint, Mass, RigidBody, ShapeChanged, SoftBody};
use crate::events::{Cut, CutCause, publish};
use crate::links::{BodyLink, ColliderLink, Handle, Lineage, entity_of};
use crate::physics::Physics;
use crate::sync::{self, global_transform, write_components};

/// A cut that the engine and the links have had, and the ECS has not.
pub(crate) struct Division {
    pub(crate) cut: Cut,
    heirs: Vec<Heir>,
    /// The body and its colliders, as they were.
    ancestors: Vec<Entity>,
    joints: Vec<Entity>,
}

/// A new entity that takes the components of an old one: a piece, or a child collider of a piece.
struct Heir {
    entity: Entity,
    ancestor: Entity,
    /// The centre of mass of the piece.
    center: Vec2,
}

impl Physics {
    /// Links each of `pieces` to a new entity, in place of `parent`. A parent that is still whole stays.
    pub(crate) fn divide(
        &mut self,
        parent: Entity,
        pieces: &[Handle],
        cause: CutCause,
        spawn: &mut impl FnMut() -> Entity,
    ) -> Option<Division> {
        let link = self.links.bodies.get(&parent)?.clone();
        let colliders =
            link.colliders.values().map(|&entity| (entity, self.links.colliders[&entity].clone()));
        let colliders: Vec<_> = colliders.collect();
        self.links.remove_body(parent);

        let children = link.colliders.values().copied().filter(|&entity| entity != parent);
        let mut division = Division {
            cut: Cut { entity: parent, pieces: Vec::new(), faces: Vec::new(), cause },
            heirs: Vec::new(),
            ancestors: children.chain([parent]).collect(),
            joints: Vec::new(),
        };
        for &handle in pieces {
            let is_whole = handle == link.handle;
            let piece = if is_whole { parent } else { spawn() };
            self.link_piece(piece, BodyLink { handle, is_cut: true, ..(*link).clone() });
            let center = self.center_of_mass(piece).unwrap_or_default();
            division.cut.pieces.push(piece);
            division.heirs.push(Heir { entity: piece, ancestor: parent, center });

            let mut fixtures = BTreeMap::<_, Vec<_>>::new();
            for fixture in self.body(piece).into_iter().flat_map(|body| body.fixtures()) {
                fixtures.entry(Lineage(fixture.user_data())).or_default().push(fixture.id());
            }
            for (ancestor, old) in &colliders {
                let Some(fixtures) = fixtures.remove(&old.lineage) else { continue };
                let mut entity = piece;
                if *ancestor != parent {
                    entity = if is_whole { *ancestor } else { spawn() };
                    division.heirs.push(Heir { entity, ancestor: *ancestor, center });
                }
                self.link_collider(
                    entity,
                    ColliderLink { body: piece, fixtures, is_cut: true, ..(**old).clone() },
                );
            }
        }
        for &piece in &division.cut.pieces {
            division.joints.extend(self.follow_joints(parent, piece));
        }
        Some(division)
    }

    /// Links a piece, with the settings that the cut has changed.
    fn link_piece(&mut self, entity: Entity, mut link: BodyLink) {
        link.colliders.clear();
        let components = &mut link.components;
        let mut mass = 0.0;
        if let Handle::Body(id) = link.handle
            && let Ok(mut body) = self.engine.body_mut(id)
        {
            if body.as_ref().kind() == RigidBody::Dynamic.into() {
                components.rigid = Some(RigidBody::Dynamic);
            }
            components.brittle = body.as_ref().brittleness().map(Brittle);
            body.set_cuttable(components.is_cuttable());
            body.set_user_data(entity.to_bits());
            mass = body.as_ref().mass();
        } else if let Handle::SoftBody(id) = link.handle
            && let Ok(mut body) = self.engine.soft_body_mut(id)
        {
            body.set_user_data(entity.to_bits());
            mass = body.as_ref().mass();
        }
        if mass > 0.0 {
            components.mass = components.mass.map(|_| Mass(mass));
        }
        self.links.bodies.insert(entity, Arc::new(link));
    }

    /// Names `piece` in the joints that it has taken from `parent`, and returns their entities.
    fn follow_joints(&mut self, parent: Entity, piece: Entity) -> Vec<Entity> {
        let ends = |joint: kerf2d::JointRef| {
            (entity_of(joint.user_data()), joint.entities().map(|end| self.entity(end)))
        };
        let joints: Vec<_> = self.joints_on(piece).into_iter().map(ends).collect();
        let mut entities = Vec::new();
        for (entity, [body1, body2]) in joints {
            let Some(mut link) = self.links.joints.remove(&entity) else { continue };
            link.joint.body1 = body1.unwrap_or(link.joint.body1);
            link.joint.body2 = body2.unwrap_or(link.joint.body2);
            // A joint on the body's own entity moves to the piece that holds it.
            let entity = if entity == parent { piece } else { entity };
            if let Some(mut joint) = link.id.and_then(|id| self.engine.joint_mut(id).ok()) {
                joint.set_user_data(entity.to_bits());
            }
            self.links.joints.insert(entity, link);
            entities.push(entity);
        }
        entities
    }
}

impl Division {
    /// Gives the pieces their components.
    pub(crate) fn spawn_pieces(&self, world: &mut World) {
        if world.get_entity(self.cut.entity).is_err() {
            // The parent was despawned before the engine heard of it, so its pieces go too.
            for heir in &self.heirs {
                let _ = world.try_despawn(heir.entity);
                sync::mark(world, heir.entity);
            }
            return;
        }
        let new_heirs = self.heirs.iter().filter(|heir| heir.entity != heir.ancestor);
        new_heirs.clone().for_each(|heir| clone_components(world, heir.ancestor, heir.entity));
        write_components(world, new_heirs.map(|heir| heir.entity).collect());
        self.heirs.iter().for_each(|heir| ShapeChanged::mark(world, heir.entity));
        for &entity in &self.joints {
            let link = world.resource::<Physics>().links.joints.get(&entity).copied();
            let (Some(link), Ok(mut entity)) = (link, world.get_entity_mut(entity)) else { continue };
            let joint = entity.get().copied().unwrap_or(link.joint);
            entity.insert(joint.between(link.joint.body1, link.joint.body2));
        }
    }

    /// Tells the game, and despawns what no longer has any matter.
    pub(crate) fn finish(self, world: &mut World) {
        publish(world, self.cut);
        for &ancestor in &self.ancestors {
            if self.heirs.iter().any(|heir| heir.entity == ancestor) {
                continue;
            }
            for child in plain_children(world, ancestor) {
                let place = global_transform(world, child).translation.truncate();
                let distance = |heir: &Heir| heir.center.distance_squared(place);
                let heirs = self.heirs.iter().filter(|heir| heir.ancestor == ancestor);
                let nearest = heirs.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                if let Some(mut heir) = nearest.and_then(|heir| world.get_entity_mut(heir.entity).ok()) {
                    heir.add_child(child);
                }
            }
            let _ = world.try_despawn(ancestor);
        }
    }
}

/// Clones all that can be cloned, observers included, but for children and a joint, which only one may have.
pub(crate) fn clone_components(world: &mut World, source: Entity, target: Entity) {
    if world.get_entity([source, target]).is_ok() {
        let mut cloner = EntityCloner::build_opt_out(world);
        cloner.deny::<(Children, Joint)>().add_observers(true).clone_entity(source, target);
        world.flush();
    }
}

/// The children that are not colliders of this body, such as sprites.
pub(crate) fn plain_children(world: &World, parent: Entity) -> Vec<Entity> {
    let is_plain = |&child: &Entity| {
        let child = world.entity(child);
        !child.contains::<Collider>() || child.contains::<RigidBody>() || child.contains::<SoftBody>()
    };
    world.get::<Children>(parent).into_iter().flatten().copied().filter(is_plain).collect()
}
