//! A kit in Box2D, through its C interface.
//!
//! Every call is given definitions that Box2D itself made, and ids of a world that is never destroyed.

use boxdd_sys::ffi as b2;
use kit::{BodyKind, Kit, Part, Point, Prop, Tie, TieKind};

pub fn stepper(kit: &Kit, threads: usize) -> impl FnMut() {
    let settings = b2::b2WorldDef {
        gravity: vector(kit.gravity),
        enableSleep: kit.may_sleep,
        workerCount: threads as i32,
        ..unsafe { b2::b2DefaultWorldDef() }
    };
    let world = unsafe { b2::b2CreateWorld(&settings) };
    let bodies: Vec<_> = kit.props.iter().map(|prop| add_prop(world, prop)).collect();
    kit.ties.iter().for_each(|tie| add_tie(world, tie, &bodies));
    move || unsafe { b2::b2World_Step(world, kit.dt, kit.substeps as i32) }
}

fn vector([x, y]: Point) -> b2::b2Vec2 {
    b2::b2Vec2 { x, y }
}

fn add_prop(world: b2::b2WorldId, prop: &Prop) -> b2::b2BodyId {
    let definition = b2::b2BodyDef {
        type_: match prop.kind {
            BodyKind::Static => b2::b2BodyType_b2_staticBody,
            BodyKind::Kinematic => b2::b2BodyType_b2_kinematicBody,
            BodyKind::Dynamic => b2::b2BodyType_b2_dynamicBody,
        },
        position: vector(prop.position),
        linearVelocity: vector(prop.velocity),
        angularVelocity: prop.spin,
        isAwake: !prop.is_asleep,
        ..unsafe { b2::b2DefaultBodyDef() }
    };
    let body = unsafe { b2::b2CreateBody(world, &definition) };
    let mut shape =
        b2::b2ShapeDef { density: prop.density, updateBodyMass: false, ..unsafe { b2::b2DefaultShapeDef() } };
    shape.material.friction = prop.friction;
    shape.material.restitution = prop.restitution;
    shape.filter.maskBits = prop.mask.into();
    prop.parts.iter().for_each(|part| add_part(body, &shape, part));
    unsafe { b2::b2Body_ApplyMassFromShapes(body) };
    body
}

fn add_part(body: b2::b2BodyId, shape: &b2::b2ShapeDef, part: &Part) {
    let vectors = |points: &[Point]| -> Vec<_> { points.iter().copied().map(vector).collect() };
    match *part {
        Part::Box { half_size, center, angle } => unsafe {
            let (s, c) = angle.sin_cos();
            let polygon = b2::b2MakeOffsetBox(half_size[0], half_size[1], vector(center), b2::b2Rot { c, s });
            b2::b2CreatePolygonShape(body, shape, &polygon);
        },
        Part::Disc { radius } => unsafe {
            b2::b2CreateCircleShape(body, shape, &b2::b2Circle { center: vector([0.0; 2]), radius });
        },
        Part::Capsule { ends, radius } => unsafe {
            let [center1, center2] = ends.map(vector);
            b2::b2CreateCapsuleShape(body, shape, &b2::b2Capsule { center1, center2, radius });
        },
        Part::Hull(ref points) => unsafe {
            let points = vectors(points);
            let hull = b2::b2ComputeHull(points.as_ptr(), points.len() as i32);
            b2::b2CreatePolygonShape(body, shape, &b2::b2MakePolygon(&hull, 0.0));
        },
        Part::Loop(ref points) => unsafe {
            let points = vectors(points);
            let chain = b2::b2ChainDef {
                points: points.as_ptr(),
                count: points.len() as i32,
                isLoop: true,
                materials: &shape.material,
                materialCount: 1,
                ..b2::b2DefaultChainDef()
            };
            b2::b2CreateChain(body, &chain);
        },
    }
}

fn add_tie(world: b2::b2WorldId, tie: &Tie, bodies: &[b2::b2BodyId]) {
    let [a, b] = tie.props.map(|prop| bodies[prop]);
    match tie.kind {
        TieKind::Hinge { anchors, limits, motor } => unsafe {
            let mut hinge = b2::b2DefaultRevoluteJointDef();
            hinge.base = b2::b2JointDef { bodyIdA: a, bodyIdB: b, ..hinge.base };
            [hinge.base.localFrameA.p, hinge.base.localFrameB.p] = anchors.map(vector);
            hinge.enableLimit = limits.is_some();
            [hinge.lowerAngle, hinge.upperAngle] = limits.unwrap_or_default();
            hinge.enableMotor = motor.is_some();
            (hinge.motorSpeed, hinge.maxMotorTorque) =
                motor.map_or((0.0, 0.0), |motor| (motor.speed, motor.max_torque));
            b2::b2CreateRevoluteJoint(world, &hinge);
        },
        TieKind::Spring { length, hertz, damping } => unsafe {
            let plain = b2::b2DefaultDistanceJointDef();
            let base = b2::b2JointDef { bodyIdA: a, bodyIdB: b, collideConnected: true, ..plain.base };
            let spring = b2::b2DistanceJointDef {
                base,
                length,
                hertz,
                dampingRatio: damping,
                enableSpring: true,
                ..plain
            };
            b2::b2CreateDistanceJoint(world, &spring);
        },
    }
}
