use crate::support::*;

fn pendulum(game: &mut Game, joint: impl Fn(Entity, Entity) -> Joint) -> [Entity; 3] {
    let (hook, bob) = (game.spawn(RigidBody::Static), game.ball(0.0, -2.0));
    [hook, bob, game.spawn(joint(hook, bob))]
}

#[test]
fn each_kind_holds_a_weight_until_it_is_removed() {
    let kinds: [fn(Entity, Entity) -> Joint; 6] = [
        Joint::distance,
        Joint::revolute,
        Joint::fixed,
        |a, b| Joint::prismatic(a, b, Vec2::X),
        |a, b| Joint::wheel(a, b, Vec2::Y),
        |a, b| Joint::drag(a, b, 100.0),
    ];
    for kind in kinds {
        let mut game = Game::new();
        let [_, bob, joint] = pendulum(&mut game, kind);
        game.step(64);
        assert_at(game.position(bob), vec2(0.0, -2.0), 0.02);
        game.edit(joint).despawn();
        game.step(64);
        assert!(game.position(bob).y < -6.0);
        assert_eq!(game.take::<PhysicsWarning>(), []);
    }
}

#[test]
fn anchors_are_local_and_can_move() {
    let mut game = Game::new();
    let hinge = |a, b| Joint::revolute(a, b).with_local_anchor1(vec2(0.0, 1.0)).with_local_anchor2(Vec2::Y);
    let [_, bob, joint] = pendulum(&mut game, hinge);
    game.step(128);
    assert_at(game.position(bob), Vec2::ZERO, 0.01);
    game.edit(joint).get_mut::<Joint>().unwrap().local_anchor1 = Some(vec2(0.0, 2.0));
    game.step(128);
    assert_at(game.position(bob), Vec2::Y, 0.01);
}

#[test]
fn a_motor_changes_as_it_runs_and_drives_a_gear() {
    let mut game = Game::new();
    let [hook, pinion, joint] = pendulum(&mut game, Joint::revolute);
    let wheel = game.ball(3.0, 0.0);
    game.spawn(Joint::revolute(hook, wheel));
    game.spawn(Joint::gear(pinion, wheel, 0.5));
    for speed in [2.0, -4.0] {
        game.edit(joint).get_mut::<Joint>().unwrap().motor = Some(Motor::new(speed, 100.0));
        game.step(32);
        assert_near(game.get::<AngularVelocity>(wheel).0, -0.5 * speed, 0.01);
    }
}

#[test]
fn a_joint_idles_while_a_body_is_missing() {
    let mut game = Game::new();
    let [hook, bob, joint] = pendulum(&mut game, Joint::distance);
    game.step(1);
    game.edit(hook).remove::<RigidBody>();
    game.step(1);
    assert!(game.physics().joint(joint).is_none());
    game.edit(hook).insert(RigidBody::Static);
    game.step(64);
    assert_near(game.position(bob).y, -2.0, 0.01);
    assert_eq!(game.take::<PhysicsWarning>(), []);
}

#[test]
fn an_overloaded_or_sliced_joint_breaks() {
    let mut game = Game::new();
    game.record::<JointBroke>();
    let [hook, bob, weak] = pendulum(&mut game, |a, b| Joint::distance(a, b).with_breaking_force(1.0));
    game.edit(weak).observe(|on: On<JointBroke>, mut commands: Commands| {
        commands.entity(on.entity).insert(Flavour("snapped"));
    });
    game.step(3);
    let broken: Vec<_> = game.take::<JointBroke>().iter().map(|broke| (broke.entity, broke.bodies)).collect();
    assert_eq!(broken, [(weak, [hook, bob])]);
    assert_eq!(game.get::<Flavour>(weak), Flavour("snapped"));

    let rope = game.spawn(Joint::distance(hook, bob).with_cuttable(true));
    game.step(1);
    game.cut(|cutter| cutter.slice(&[vec2(-1.0, -1.0), vec2(1.0, -1.0)])).unwrap();
    game.step(1);
    assert_eq!(game.take::<JointBroke>()[0].entity, rope);
    assert_eq!(game.all::<Joint>(), []);
}

#[test]
fn a_joint_follows_its_anchor_onto_a_piece() {
    for is_on_body in [false, true] {
        let mut game = Game::new();
        let hook = game.spawn(RigidBody::Static);
        let plank = game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0)));
        let holder = if is_on_body { plank } else { game.spawn(()) };
        game.edit(holder).insert(Joint::fixed(hook, plank).with_local_anchor2(vec2(-1.5, 0.0)));
        game.step(1);
        game.slice_at(0.0);
        game.step(64);
        let [joint] = game.all::<Joint>()[..] else { panic!("there is not one joint") };
        assert_eq!(game.colliders_at(-1.0, 0.0), [game.get::<Joint>(joint).body2]);
        assert_eq!(game.colliders_at(1.0, 0.0), []);
        assert_eq!(game.take::<PhysicsWarning>(), []);
    }
}
