//! Debug drawing.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_reflect::Reflect;
use kerf2d::{BodyKind, BodyRef, SoftBodyRef};

use crate::math::to_bevy;
use crate::physics::Physics;

const AWAKE: Color = Color::srgb(1.0, 0.6, 0.2);
const ASLEEP: Color = Color::srgb(0.5, 0.4, 0.3);
const SCENERY: Color = Color::srgb(0.6, 0.7, 0.8);
const SENSOR: Color = Color::srgb(0.3, 0.9, 0.5);
const JOINT: Color = Color::srgb(0.8, 0.4, 1.0);
const CONTACT: Color = Color::srgb(1.0, 0.2, 0.2);

/// Draws shapes, springs, joints and contacts with gizmos, as the engine has them.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDebugPlugin;

/// The group by which to style or hide the gizmos of [`PhysicsDebugPlugin`].
#[derive(GizmoConfigGroup, Reflect, Debug, Default)]
pub struct PhysicsGizmos;

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>().add_systems(PostUpdate, draw);
    }
}

fn draw(physics: Res<Physics>, mut gizmos: Gizmos<PhysicsGizmos>) {
    if !gizmos.config.enabled {
        return;
    }
    let engine = physics.engine();
    engine.bodies().filter(|body| body.is_enabled()).for_each(|body| draw_body(&mut gizmos, body));
    engine.soft_bodies().for_each(|body| draw_soft_body(&mut gizmos, body));
    for joint in engine.joints() {
        gizmos.linestrip_2d(joint.anchors().map(to_bevy), JOINT);
    }
    for contact in engine.contacts() {
        // Scaled to the bodies, since the length unit may be a metre or a pixel.
        let bodies = contact.parties().into_iter().filter_map(|party| physics.body(physics.body_of(party)));
        let size = bodies.map(|body| body.bounds().size().min_element()).reduce(f32::min).unwrap_or(0.0);
        for point in contact.points() {
            gizmos.line_2d(to_bevy(point), to_bevy(point + 0.2 * size * contact.normal()), CONTACT);
        }
    }
}

fn draw_body(gizmos: &mut Gizmos<PhysicsGizmos>, body: BodyRef) {
    let to_world = |point| to_bevy(body.pose().to_world(point));
    for fixture in body.fixtures() {
        let color = match body.kind() {
            _ if fixture.is_sensor() => SENSOR,
            BodyKind::Dynamic if body.is_asleep() => ASLEEP,
            BodyKind::Dynamic => AWAKE,
            _ => SCENERY,
        };
        for outline in fixture.outline() {
            gizmos.lineloop_2d(outline.iter().copied().map(to_world), color);
        }
        // A chain has no outline.
        if fixture.outline().len() == 0 {
            fixture.parts().for_each(|part| gizmos.linestrip_2d(part.vertices().map(to_world), color));
        }
    }
}

fn draw_soft_body(gizmos: &mut Gizmos<PhysicsGizmos>, body: SoftBodyRef) {
    let nodes: Vec<_> = body.nodes().map(|node| to_bevy(node.position())).collect();
    let color = if body.is_asleep() { ASLEEP } else { AWAKE };
    for [a, b] in body.springs() {
        gizmos.line_2d(nodes[a as usize], nodes[b as usize], color);
    }
}
