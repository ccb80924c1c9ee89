//! Steps the engine, and turns its events into Bevy's.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use kerf2d::{Event, Party};

use crate::components::{Joint, RigidBodyDisabled};
use crate::error::{PhysicsError, warn};
use crate::events::{
    CollisionEnd, CollisionStart, CutCause, Impact, JointBroke, SensorEnter, SensorExit, publish,
};
use crate::links::{Handle, entity_of};
use crate::math::to_bevy;
use crate::physics::Physics;
use crate::pieces::Division;

pub(crate) fn step(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>) {
    if let Err(error) = physics.engine.step(time.timestep().as_secs_f32()) {
        log::error!("physics cannot step by the fixed timestep: {error}");
    }
}

/// Pieces are spawned first and their parents despawned last, so that observers can read both.
pub(crate) fn publish_events(world: &mut World, mut events: Local<Vec<Event>>) {
    events.clear();
    events.extend_from_slice(world.resource::<Physics>().engine.events());
    if events.is_empty() {
        return;
    }
    let divisions = divide_broken_bodies(world, &events);
    divisions.iter().for_each(|division| division.spawn_pieces(world));
    events.iter().for_each(|&event| translate(world, event));
    divisions.into_iter().for_each(|division| division.finish(world));
}

/// A shard can break again in the same step, so pieces are gathered under the entity that they all came from.
fn divide_broken_bodies(world: &mut World, events: &[Event]) -> Vec<Division> {
    let mut broken: BTreeMap<Handle, (Entity, CutCause, Vec<Handle>)> = BTreeMap::new();
    let physics = world.resource::<Physics>();
    for &event in events {
        let (user_data, cause, piece) = match event {
            Event::SplitOff { user_data, piece, .. } => (user_data, CutCause::Fracture, piece),
            Event::CameLoose { user_data, piece, .. } => (user_data, CutCause::Tear, piece.into()),
            Event::Tore { user_data, soft_body, .. } => (user_data, CutCause::Tear, soft_body.into()),
            _ => continue,
        };
        let parent = entity_of(user_data);
        if let (Ok(handle), Some(_)) = (physics.handle(parent), physics.entity(piece)) {
            let (.., pieces) = broken.entry(handle).or_insert((parent, cause, Vec::new()));
            if !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
    }
    if broken.is_empty() {
        return Vec::new();
    }
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let mut spawn = || world.spawn_empty().id();
        let broken = broken.into_values();
        broken
            .filter_map(|(parent, cause, pieces)| physics.divide(parent, &pieces, cause, &mut spawn))
            .collect()
    })
}

fn translate(world: &mut World, event: Event) {
    let mut physics = world.resource_mut::<Physics>();
    let bodies = |parties: [Party; 2]| parties.map(|party| physics.body_of(party));
    match event {
        Event::ContactBegan(parties) => {
            let [entity, other] = bodies(parties);
            publish(world, CollisionStart { entity, other });
            world.trigger(CollisionStart { entity: other, other: entity });
        }
        Event::ContactEnded(parties) => {
            let [entity, other] = bodies(parties);
            publish(world, CollisionEnd { entity, other });
            world.trigger(CollisionEnd { entity: other, other: entity });
        }
        Event::Impact(kerf2d::Impact { parties, point, normal, speed, impulse, .. }) => {
            let [entity, other] = bodies(parties);
            let (point, normal) = (to_bevy(point), to_bevy(normal));
            publish(world, Impact { entity, other, point, normal, speed, impulse });
            world.trigger(Impact { entity: other, other: entity, point, normal: -normal, speed, impulse });
        }
        Event::SensorEntered([sensor, visitor]) => {
            let event =
                SensorEnter { sensor: physics.collider_of(sensor), visitor: physics.body_of(visitor) };
            physics.links.sensor_visits.insert((sensor.entity, sensor.fixture, visitor.entity), event.sensor);
            publish(world, event);
        }
        Event::SensorExited([sensor, visitor]) => {
            let visit = (sensor.entity, sensor.fixture, visitor.entity);
            if let Some(sensor) = physics.links.sensor_visits.remove(&visit) {
                let visitor = physics.body_of(visitor);
                publish(world, SensorExit { sensor, visitor });
            }
        }
        Event::JointBroke { joint: id, user_data, .. } | Event::JointCut { joint: id, user_data, .. } => {
            let entity = entity_of(user_data);
            let link = physics.links.joints.get(&entity).filter(|link| link.id == Some(id));
            let Some(joint) = link.map(|link| link.joint) else { return };
            physics.links.joints.remove(&entity);
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                entity.remove::<Joint>();
            }
            publish(world, JointBroke { entity, bodies: [joint.body1, joint.body2] });
        }
        Event::RanAway(handle) => {
            let Some(entity) = physics.entity(handle) else { return };
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                entity.insert(RigidBodyDisabled);
            }
            warn(world, entity, PhysicsError::RanAway);
        }
        _ => {}
    }
}
