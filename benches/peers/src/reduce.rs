//! Reduces a scene to what both peers have. It covers the benchmark scenes, and refuses the rest.
//!
//! A stroke becomes a box for each sample, and a bare ring becomes discs on springs: the usual recipes.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use kerf2d::{Vec2, vec2};
use kerf2d_scene::Scene;
use kerf2d_scene::format::{self, Body, JointKind, Layout, Material, Ring, Shape, SoftBody};
use kit::{Blob, BodyKind, Kit, Motor, Part, Prop, Tie, TieKind};

use crate::Result;

pub fn kit_of(scene: &Scene) -> Result<Kit> {
    let mut kit = Kit {
        gravity: scene.gravity.unwrap_or(vec2(0.0, -10.0)).into(),
        dt: scene.dt,
        steps: scene.steps,
        substeps: scene.substeps,
        may_sleep: scene.sleep,
        props: scene.bodies.iter().map(prop).collect::<Result<_>>()?,
        ..Kit::default()
    };
    let indices: HashMap<&str, usize> = scene.bodies.iter().map(|body| body.name.as_str()).zip(0..).collect();
    for joint in &scene.joints {
        let (JointKind::Revolute(pivot), Some(a), None) = (&joint.kind, &joint.a, joint.spring) else {
            return Err("the peers are given only hinges between two bodies, without springs".into());
        };
        let props = [indices[a.as_str()], indices[joint.b.as_str()]];
        let anchors = props.map(|prop| (pivot.anchor - scene.bodies[prop].position).into());
        let motor = joint.motor.map(|motor| Motor { speed: motor.speed, max_torque: motor.max });
        kit.ties.push(Tie { props, kind: TieKind::Hinge { anchors, limits: joint.limits, motor } });
    }
    for soft in &scene.soft_bodies {
        match &soft.layout {
            Layout::Ring(ring) if ring.skin => kit.blobs.push(blob(soft, ring)),
            Layout::Ring(ring) => add_wheel(&mut kit, soft, ring),
            _ => return Err("the peers are given only rings".into()),
        }
    }
    Ok(kit)
}

fn blob(soft: &SoftBody, ring: &Ring) -> Blob {
    let SoftBody { node_radius, mass, hertz, damping, friction, restitution, .. } = *soft;
    let (center, radius, segments) = (ring.center.into(), ring.radius, ring.segments as usize);
    Blob { center, radius, segments, node_radius, mass, hertz, damping, friction, restitution }
}

fn add_wheel(kit: &mut Kit, soft: &SoftBody, ring: &Ring) {
    let (hub, count) = (kit.props.len(), ring.segments as usize);
    let rim = (0..count).map(|i| Vec2::from_angle(TAU * i as f32 / count as f32) * ring.radius);
    kit.props.extend([Vec2::ZERO].into_iter().chain(rim).map(|offset| Prop {
        kind: BodyKind::Dynamic,
        position: (ring.center + offset).into(),
        velocity: soft.velocity.into(),
        spin: 0.0,
        is_asleep: false,
        density: soft.mass / ((count + 1) as f32 * PI * soft.node_radius.powi(2)),
        friction: soft.friction,
        restitution: soft.restitution,
        mask: u32::MAX,
        parts: vec![Part::Disc { radius: soft.node_radius }],
    }));
    for props in (1..=count).flat_map(|i| [[hub, hub + i], [hub + i, hub + i % count + 1]]) {
        let [a, b] = props.map(|prop| Vec2::from(kit.props[prop].position));
        let kind = TieKind::Spring { length: a.distance(b), hertz: soft.hertz, damping: soft.damping };
        kit.ties.push(Tie { props, kind });
    }
}

fn prop(body: &Body) -> Result<Prop> {
    if body.angle != 0.0 {
        return Err("the peers are given no body that starts turned".into());
    }
    let Material { density, friction, restitution, mask, .. } = body.material;
    let mut parts = Vec::new();
    for fixture in &body.shapes {
        match &fixture.shape {
            Shape::Box(rect) => parts.push(Part::Box {
                half_size: (rect.size / 2.0).into(),
                center: rect.center.into(),
                angle: rect.angle,
            }),
            Shape::Circle(circle) => parts.push(Part::Disc { radius: circle.radius }),
            Shape::Capsule(capsule) => parts
                .push(Part::Capsule { ends: [capsule.a.into(), capsule.b.into()], radius: capsule.radius }),
            Shape::Polygon(polygon) => {
                parts.push(Part::Hull(polygon.points.iter().map(Vec2::to_array).collect()))
            }
            Shape::Chain(chain) if chain.closed => {
                parts.push(Part::Loop(chain.points.iter().rev().map(Vec2::to_array).collect()))
            }
            Shape::Stroke(stroke) => parts.extend(stroke.points.windows(2).map(|ends| Part::Box {
                half_size: [ends[0].distance(ends[1]) / 2.0 + stroke.width / 4.0, stroke.width / 2.0],
                center: ends[0].midpoint(ends[1]).into(),
                angle: (ends[1] - ends[0]).to_angle(),
            })),
            _ => return Err("the peers are not given this kind of shape".into()),
        }
    }
    Ok(Prop {
        kind: match body.kind {
            format::BodyKind::Static => BodyKind::Static,
            format::BodyKind::Kinematic => BodyKind::Kinematic,
            _ => BodyKind::Dynamic,
        },
        position: body.position.into(),
        velocity: body.velocity.into(),
        spin: body.spin,
        is_asleep: body.asleep,
        density: density.unwrap_or(1.0),
        friction: friction.unwrap_or(0.6),
        restitution: restitution.unwrap_or(0.0),
        mask: mask.unwrap_or(u32::MAX),
        parts,
    })
}
