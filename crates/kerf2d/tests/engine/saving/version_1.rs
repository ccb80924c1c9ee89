//! `version-1.world` is the showcase as the first release saved it. Every release must open it as it is.

use kerf2d::{BodyKind, BodyRef, Event, Filter, JointKind, Motor, Spring, Vec2, World, vec2};

use crate::support::*;

fn opened() -> World {
    World::load(include_bytes!("version-1.world")).unwrap()
}

fn body(world: &World, user_data: u64) -> BodyRef<'_> {
    world.bodies().find(|body| body.user_data() == user_data).unwrap()
}

#[test]
fn it_has_its_bodies_and_materials() {
    let world = opened();
    let fixture = |user_data| body(&world, user_data).fixtures().next().unwrap();
    assert_eq!((world.gravity(), world.bodies().count()), (vec2(0.0, -9.0), 17));
    assert!(body(&world, 1).is_cuttable() && body(&world, 1).fixtures().len() == 2);
    assert_near(world.bodies().filter(|piece| piece.user_data() == 2).map(BodyRef::mass).sum(), 3.0, 1e-5);
    assert_eq!((body(&world, 4).linear_damping(), body(&world, 4).angular_damping()), (0.1, 0.2));
    assert!(body(&world, 5).is_bullet() && body(&world, 5).mass() == 3.0);
    assert_eq!(
        (fixture(5).restitution(), fixture(5).rolling_resistance(), fixture(5).filter()),
        (0.3, 0.1, Filter::new(3, 5))
    );
    assert!(body(&world, 6).is_rotation_locked() && body(&world, 6).gravity_scale() == 2.0);
    assert_eq!((body(&world, 7).kind(), body(&world, 7).velocity()), (BodyKind::Kinematic, vec2(0.0, 0.1)));
    assert_eq!(
        (fixture(7).conveyor_speed(), fixture(7).one_way(), fixture(7).user_data()),
        (0.5, Some(Vec2::Y), 7)
    );
    assert!(fixture(8).is_sensor() && !body(&world, 9).is_enabled() && body(&world, 10).is_asleep());
    let crater = world.query().ray(vec2(14.0, 3.0), vec2(14.0, -3.0)).unwrap().unwrap();
    assert_near(crater.point.y, -0.5, 1e-4);
}

#[test]
fn it_has_its_joints_and_soft_bodies() {
    use JointKind::*;
    let world = opened();
    let joints: Vec<_> = world.joints().collect();
    let kinds: Vec<_> = joints.iter().map(|joint| joint.kind()).collect();
    assert_eq!(kinds, [Distance, Revolute, Prismatic, Wheel, Weld, Drive, Drive, Distance]);
    assert_eq!(
        (joints[0].spring(), joints[0].rest(), joints[0].user_data()),
        (Some(Spring::new(2.0, 0.1)), 1.5, 101)
    );
    assert_eq!((joints[1].motor(), joints[1].limits()), (Some(Motor::new(0.5, 9.0)), Some([-1.0, 2.0])));
    assert_eq!((joints[4].breaking_force(), joints[4].breaking_torque()), (Some(500.0), Some(400.0)));
    let soft: Vec<_> =
        world.soft_bodies().map(|soft| (soft.has_skin(), soft.pressure(), soft.tear_strain())).collect();
    assert_eq!(soft, [(true, 1.1, None), (true, 1.0, Some(2.0)), (false, 1.0, None)]);
}

#[test]
fn it_runs_on_and_tells_of_the_edits_before_it_was_saved() {
    let mut world = opened();
    run(&mut world, 1);
    let names_the_removed =
        |event: &Event| matches!(event, Event::SensorExited([_, gone]) if gone.user_data == 3);
    assert!(world.events().iter().any(names_the_removed));
    run(&mut world, 60);
    assert_eq!(world.validate(), Ok(()));
    assert_near(body(&world, 5).center().y, 0.5, 0.01);
}

/// The showcase holds only a few kinds of event, and a saved world may hold any.
#[test]
fn every_kind_of_event_keeps_its_bytes() {
    let party = "Party { entity: Body(BodyId(1v2)), fixture: FixtureId(3), user_data: 4 }";
    let (parties, both) = (&[1, 1, 2, 3, 4].repeat(2)[..], format!("[{party}, {party}]"));
    let (x, one) = (&[0, 0, 128, 63, 0, 0, 0, 0][..], &[0, 0, 128, 63][..]);
    let impact =
        format!("parties: {both}, point: Vec2(1.0, 0.0), normal: Vec2(1.0, 0.0), speed: 1.0, impulse: 0.0");
    let joint = "joint: JointId(1v2), entities: [Ground, Node(NodeId(3v4))], user_data: 5";
    let tear = "soft_body: SoftBodyId(1v2), point: Vec2(1.0, 0.0), user_data: 3";
    let piece = "parent: SoftBodyId(1v2), piece: SoftBodyId(3v4), user_data: 5";
    let events: [(&[u8], String); 11] = [
        (parties, format!("ContactBegan({both})")),
        (parties, format!("ContactEnded({both})")),
        (&[parties, x, x, one].concat(), format!("Impact(Impact {{ {impact} }})")),
        (&[1, 2, 0, 3, 3, 4, 5], format!("JointBroke {{ {joint} }}")),
        (&[1, 1, 2], "FellAsleep(Body(BodyId(1v2)))".into()),
        (&[2, 1, 2], "Woke(SoftBody(SoftBodyId(1v2)))".into()),
        (&[1, 1, 2], "RanAway(Body(BodyId(1v2)))".into()),
        (parties, format!("SensorEntered({both})")),
        (parties, format!("SensorExited({both})")),
        (&[&[1, 2], x, &[3]].concat(), format!("Tore {{ {tear} }}")),
        (&[1, 2, 3, 4, 5], format!("CameLoose {{ {piece} }}")),
    ];
    for (tag, (fields, text)) in (0..).zip(events) {
        let event: Event = postcard::from_bytes(&[&[tag], fields].concat()).unwrap();
        assert_eq!(format!("{event:?}"), text);
    }
}

#[test]
fn its_joints_count_turns_from_the_angles_that_they_had() {
    let world = opened();
    let hinge = world.joints().find(|joint| joint.kind() == JointKind::Revolute).unwrap();
    assert!(hinge.coordinate() > 0.3);
    assert_near(hinge.unwrapped_angle(), hinge.coordinate(), 1e-6);
    let again = World::load(&world.save()).unwrap();
    assert_eq!(again.joint(hinge.id()).unwrap().unwrapped_angle(), hinge.unwrapped_angle());
}
