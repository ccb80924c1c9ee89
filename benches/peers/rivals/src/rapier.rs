//! A kit in Rapier. Rings with a skin become its own soft bodies.

use std::f32::consts::TAU;

use kit::{Blob, BodyKind, Kit, Part, Point, Prop, TieKind};
use rapier2d::prelude::*;

pub fn stepper(kit: &Kit, _threads: usize) -> impl FnMut() {
    let mut world = PhysicsWorld::new();
    #[cfg(feature = "threads")]
    world.configure_thread_pool(_threads).expect("the threads start");
    world.gravity = vector(kit.gravity);
    let parameters = &mut world.integration_parameters;
    (parameters.dt, parameters.num_solver_iterations) = (kit.dt, kit.substeps as usize);

    let bodies: Vec<_> = kit.props.iter().map(|prop| add_prop(&mut world, prop, kit)).collect();
    for tie in &kit.ties {
        world.insert_impulse_joint(bodies[tie.props[0]], bodies[tie.props[1]], joint(&tie.kind));
    }
    for soft in &kit.blobs {
        world.insert_soft_body(blob(soft).can_sleep(kit.may_sleep));
    }
    move || world.step()
}

fn vector(point: Point) -> Vector {
    point.into()
}

/// Materials mix as they do in the other two engines.
fn with_material(collider: ColliderBuilder, friction: f32, restitution: f32) -> ColliderBuilder {
    let rough = collider.friction(friction).friction_combine_rule(CoefficientCombineRule::GeometricMean);
    rough.restitution(restitution).restitution_combine_rule(CoefficientCombineRule::Max)
}

fn add_prop(world: &mut PhysicsWorld, prop: &Prop, kit: &Kit) -> RigidBodyHandle {
    let kind = match prop.kind {
        BodyKind::Static => RigidBodyType::Fixed,
        BodyKind::Kinematic => RigidBodyType::KinematicVelocityBased,
        BodyKind::Dynamic => RigidBodyType::Dynamic,
    };
    let moving = RigidBodyBuilder::new(kind)
        .translation(vector(prop.position))
        .linvel(vector(prop.velocity))
        .angvel(prop.spin);
    let body = world.insert_body(moving.can_sleep(kit.may_sleep).sleeping(prop.is_asleep));
    let groups = InteractionGroups::all().with_filter(Group::from_bits_retain(prop.mask));
    for part in &prop.parts {
        let solid = collider(part).density(prop.density).collision_groups(groups);
        world.insert_collider(with_material(solid, prop.friction, prop.restitution), Some(body));
    }
    body
}

fn collider(part: &Part) -> ColliderBuilder {
    let vectors = |points: &[Point]| -> Vec<_> { points.iter().copied().map(vector).collect() };
    match *part {
        Part::Box { half_size, center, angle } => {
            ColliderBuilder::cuboid(half_size[0], half_size[1]).position(Pose::new(vector(center), angle))
        }
        Part::Disc { radius } => ColliderBuilder::ball(radius),
        Part::Capsule { ends: [a, b], radius } => {
            ColliderBuilder::capsule_from_endpoints(vector(a), vector(b), radius)
        }
        Part::Hull(ref points) => {
            ColliderBuilder::convex_hull(&vectors(points)).expect("the polygon has an area")
        }
        Part::Loop(ref points) => {
            let count = points.len() as u32;
            let edges = (0..count).map(|start| [start, (start + 1) % count]);
            ColliderBuilder::oriented_polyline(vectors(points), Some(edges.collect()))
        }
    }
}

fn joint(kind: &TieKind) -> GenericJoint {
    match *kind {
        TieKind::Hinge { anchors: [a, b], limits, motor } => {
            /// So high that only the motor's greatest torque limits it.
            const MOTOR_GAIN: f32 = 1e6;
            let hinge = RevoluteJointBuilder::new()
                .local_anchor1(vector(a))
                .local_anchor2(vector(b))
                .contacts_enabled(false);
            let hinge = limits.map_or(hinge, |limits| hinge.limits(limits));
            let driven = |motor: kit::Motor| {
                hinge.motor_velocity(motor.speed, MOTOR_GAIN).motor_max_force(motor.max_torque)
            };
            motor.map_or(hinge, driven).into()
        }
        TieKind::Spring { length, hertz, damping } => {
            let rate = TAU * hertz;
            SpringJointBuilder::new(length, rate.powi(2), 2.0 * damping * rate)
                .spring_model(MotorModel::AccelerationBased)
                .into()
        }
    }
}

fn blob(soft: &Blob) -> SoftBodyBuilder {
    let edge_softness = SpringCoefficients::new(soft.hertz, soft.damping);
    let skin =
        with_material(ColliderBuilder::ball(soft.node_radius).density(0.0), soft.friction, soft.restitution);
    SoftBodyBuilder::disk(vector(soft.center), soft.radius, soft.segments)
        .particle_radius(soft.node_radius)
        .surface_collider(skin)
        .self_contacts(true)
        .material(SoftBodyMaterial { edge_softness, ..SoftBodyMaterial::default() })
        .mass(soft.mass)
}
