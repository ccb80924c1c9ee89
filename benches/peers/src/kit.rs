//! A scene reduced to what both peers have. It covers the benchmark scenes, and refuses the rest.
//!
//! A stroke becomes a box for each sample, and a bare ring becomes discs on springs: the usual recipes.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use kerf2d::{Vec2, vec2};
use kerf2d_scene::Scene;
use kerf2d_scene::format::{Body, BodyKind, JointKind, Layout, Material, Motor, Ring, Shape, SoftBody};

use crate::Result;

#[derive(Default)]
pub struct Kit {
    pub props: Vec<Prop>,
    pub ties: Vec<Tie>,
    /// Rings with a skin.
    pub blobs: Vec<(SoftBody, Ring)>,
}

/// A rigid body. None in the benchmarks starts turned, so its frame is the world's, shifted.
pub struct Prop {
    pub kind: BodyKind,
    pub position: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
    pub is_asleep: bool,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub mask: u32,
    pub parts: Vec<Part>,
}

pub enum Part {
    Box {
        half_size: Vec2,
        center: Vec2,
        angle: f32,
    },
    Disc {
        radius: f32,
    },
    Capsule {
        ends: [Vec2; 2],
        radius: f32,
    },
    Hull(Vec<Vec2>),
    /// Clockwise, and solid outside.
    Loop(Vec<Vec2>),
}

pub struct Tie {
    /// Indices into the props.
    pub props: [usize; 2],
    pub kind: TieKind,
}

pub enum TieKind {
    Hinge {
        anchors: [Vec2; 2],
        motor: Option<Motor>,
    },
    /// Between the centres, of bodies that still collide.
    Spring {
        length: f32,
        hertz: f32,
        damping: f32,
    },
}

impl Kit {
    pub fn new(scene: &Scene) -> Result<Self> {
        let mut kit =
            Self { props: scene.bodies.iter().map(prop).collect::<Result<_>>()?, ..Self::default() };
        let indices: HashMap<&str, usize> =
            scene.bodies.iter().map(|body| body.name.as_str()).zip(0..).collect();
        for joint in &scene.joints {
            let (JointKind::Revolute(pivot), Some(a)) = (&joint.kind, &joint.a) else {
                return Err("the peers are given only hinges between two bodies".into());
            };
            let props = [indices[a.as_str()], indices[joint.b.as_str()]];
            let anchors = props.map(|prop| pivot.anchor - kit.props[prop].position);
            kit.ties.push(Tie { props, kind: TieKind::Hinge { anchors, motor: joint.motor } });
        }
        for soft in &scene.soft_bodies {
            match &soft.layout {
                Layout::Ring(ring) if ring.skin => kit.blobs.push((soft.clone(), ring.clone())),
                Layout::Ring(ring) => kit.add_wheel(soft, ring),
                _ => return Err("the peers are given only rings".into()),
            }
        }
        Ok(kit)
    }

    fn add_wheel(&mut self, soft: &SoftBody, ring: &Ring) {
        let (hub, count) = (self.props.len(), ring.segments as usize);
        let rim = (0..count).map(|i| Vec2::from_angle(TAU * i as f32 / count as f32) * ring.radius);
        self.props.extend([Vec2::ZERO].into_iter().chain(rim).map(|offset| Prop {
            kind: BodyKind::Dynamic,
            position: ring.center + offset,
            velocity: soft.velocity,
            spin: 0.0,
            is_asleep: false,
            density: soft.mass / ((count + 1) as f32 * PI * soft.node_radius.powi(2)),
            friction: soft.friction,
            restitution: soft.restitution,
            mask: u32::MAX,
            parts: vec![Part::Disc { radius: soft.node_radius }],
        }));
        for props in (1..=count).flat_map(|i| [[hub, hub + i], [hub + i, hub + i % count + 1]]) {
            let length = self.props[props[0]].position.distance(self.props[props[1]].position);
            self.ties.push(Tie {
                props,
                kind: TieKind::Spring { length, hertz: soft.hertz, damping: soft.damping },
            });
        }
    }
}

fn prop(body: &Body) -> Result<Prop> {
    let Material { density, friction, restitution, mask, .. } = body.material;
    let mut parts = Vec::new();
    for fixture in &body.shapes {
        match &fixture.shape {
            Shape::Box(rect) => {
                parts.push(Part::Box { half_size: rect.size / 2.0, center: rect.center, angle: rect.angle })
            }
            Shape::Circle(circle) => parts.push(Part::Disc { radius: circle.radius }),
            Shape::Capsule(capsule) => {
                parts.push(Part::Capsule { ends: [capsule.a, capsule.b], radius: capsule.radius })
            }
            Shape::Polygon(polygon) => parts.push(Part::Hull(polygon.points.clone())),
            Shape::Chain(chain) if chain.closed => {
                parts.push(Part::Loop(chain.points.iter().rev().copied().collect()))
            }
            Shape::Stroke(stroke) => parts.extend(stroke.points.windows(2).map(|ends| Part::Box {
                half_size: vec2(ends[0].distance(ends[1]) + stroke.width / 2.0, stroke.width) / 2.0,
                center: ends[0].midpoint(ends[1]),
                angle: (ends[1] - ends[0]).to_angle(),
            })),
            _ => return Err("the peers are not given this kind of shape".into()),
        }
    }
    Ok(Prop {
        kind: body.kind,
        position: body.position,
        velocity: body.velocity,
        spin: body.spin,
        is_asleep: body.asleep,
        density: density.unwrap_or(1.0),
        friction: friction.unwrap_or(0.6),
        restitution: restitution.unwrap_or(0.0),
        mask: mask.unwrap_or(u32::MAX),
        parts,
    })
}

pub fn gravity(scene: &Scene) -> Vec2 {
    scene.gravity.unwrap_or(vec2(0.0, -10.0))
}
