use crate::support::*;

#[test]
fn a_ball_falls_and_rests_at_its_own_depth() {
    let mut game = Game::new();
    game.ground();
    let ball = game.spawn((RigidBody::Dynamic, Collider::circle(0.5), Transform::from_xyz(1.0, 3.0, 7.0)));
    game.step(16);
    assert_at(game.get::<LinearVelocity>(ball).0, vec2(0.0, -2.5), 1e-4);
    game.step(200);
    assert_at(game.position(ball), vec2(1.0, 0.5), 0.01);
    assert_eq!(game.get::<Transform>(ball).translation.z, 7.0);
    assert_eq!(game.get::<LinearVelocity>(ball).0, Vec2::ZERO);
    assert_eq!(game.take::<PhysicsWarning>(), []);
}

#[test]
fn velocities_move_and_turn_a_body_through_whole_turns() {
    let mut game = Game::weightless();
    let ball = game.ball(0.0, 0.0);
    game.edit(ball).insert((LinearVelocity(Vec2::X), AngularVelocity(2.0)));
    for seconds in [1.0, 2.0, 3.0, 4.0] {
        game.step(64);
        assert_at(game.position(ball), seconds * Vec2::X, 1e-3);
        let x_axis = game.get::<Transform>(ball).rotation * Vec3::X;
        assert_at(x_axis.truncate(), Vec2::from_angle(2.0 * seconds), 1e-2);
    }
    game.edit(ball).get_mut::<LinearVelocity>().unwrap().0 = Vec2::Y;
    game.step(64);
    assert_at(game.position(ball), vec2(4.0, 1.0), 1e-3);
}

#[test]
fn editing_a_transform_teleports_and_scales() {
    let mut game = Game::weightless();
    let block = game.spawn((RigidBody::Dynamic, Collider::rectangle(2.0, 1.0)));
    game.step(100);
    let turned = at(5.0, 0.0).with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    game.edit(block).insert(turned.with_scale(vec3(3.0, 1.0, 1.0)));
    game.step(1);
    assert_eq!(game.colliders_at(5.0, 2.9), [block]);
    assert_eq!(game.colliders_at(5.6, 0.0), []);
    assert_near(game.mass(block), 6.0, 1e-4);
    assert_eq!(game.get::<Transform>(block).scale, vec3(3.0, 1.0, 1.0));
}

#[test]
fn settings_apply_when_inserted_and_lapse_when_removed() {
    let mut game = Game::new();
    let block = game.spawn((RigidBody::Dynamic, Collider::rectangle(2.0, 1.0)));
    let read = |game: &Game| {
        let body = game.physics().body(block).unwrap();
        let flags = [body.is_rotation_locked(), body.is_bullet(), !body.is_cuttable(), !body.is_enabled()];
        ([body.mass(), body.gravity_scale(), body.linear_damping(), body.angular_damping()], flags)
    };
    game.step(1);
    assert_eq!(read(&game), ([2.0, 1.0, 0.0, 0.0], [false; 4]));

    game.edit(block).insert((Mass(9.0), GravityScale(0.5), LinearDamping(2.0), AngularDamping(3.0)));
    game.edit(block).insert((RotationLocked, Bullet, Cuttable(false), RigidBodyDisabled));
    game.step(1);
    assert_eq!(read(&game), ([9.0, 0.5, 2.0, 3.0], [true; 4]));

    game.edit(block).remove::<(Mass, GravityScale, LinearDamping, AngularDamping)>();
    game.edit(block).remove::<(RotationLocked, Bullet, Cuttable, RigidBodyDisabled)>();
    game.step(1);
    assert_eq!(read(&game), ([2.0, 1.0, 0.0, 0.0], [false; 4]));
}

#[test]
fn a_body_changes_kind_and_leaves_a_static_collider_when_removed() {
    let mut game = Game::new();
    let ball = game.spawn((RigidBody::Static, Collider::circle(0.5)));
    game.step(5);
    assert_eq!(game.position(ball), Vec2::ZERO);
    game.edit(ball).insert(RigidBody::Dynamic);
    game.step(32);
    let fallen = game.position(ball);
    assert!(fallen.y < -1.0);
    game.edit(ball).remove::<RigidBody>();
    game.step(32);
    assert_eq!(game.position(ball), fallen);
    assert_eq!(game.colliders_at(fallen.x, fallen.y), [ball]);
}

#[test]
fn despawning_the_ground_drops_a_sleeper() {
    let mut game = Game::new();
    let (ground, ball) = (game.ground(), game.ball(0.0, 0.5));
    game.step(100);
    game.edit(ground).despawn();
    game.step(64);
    assert!(game.position(ball).y < -4.0);
    assert_eq!(game.physics().engine().bodies().count(), 1);
}

#[test]
fn a_sleeper_is_neither_written_nor_woken_by_a_write_of_the_same_values() {
    let mut game = Game::new();
    game.ground();
    let ball = game.ball(0.0, 0.5);
    for x in [50.0, 60.0, 70.0] {
        game.ball(x, 0.0);
    }
    game.step(100);
    let written = |game: &mut Game| game.edit(ball).get_ref::<Transform>().unwrap().last_changed();
    let before = written(&mut game);
    game.step(5);
    assert_eq!(written(&mut game), before);

    let same = (game.get::<Transform>(ball), game.get::<Collider>(ball), RigidBody::Dynamic);
    game.edit(ball).insert(same);
    game.step(1);
    assert!(game.physics().body(ball).unwrap().is_asleep());
}

#[test]
fn a_body_under_a_parent_has_a_local_transform_and_is_carried_by_edits() {
    let mut game = Game::new();
    game.ground();
    let level = game.spawn(at(10.0, 2.0));
    let ball = game.ball(1.0, 0.0);
    game.edit(ball).insert(ChildOf(level));
    game.step(200);
    assert_at(game.position(ball), vec2(1.0, -1.5), 0.01);
    game.edit(level).insert(at(-10.0, 2.0));
    game.step(1);
    assert_eq!(game.colliders_at(-9.0, 0.5), [ball]);
}

#[test]
fn a_body_under_a_moving_body_stays_where_it_is() {
    let mut game = Game::weightless();
    let parent = game.spawn((RigidBody::Kinematic, LinearVelocity(Vec2::X)));
    let child = game.ball(0.0, 5.0);
    game.edit(child).insert(ChildOf(parent));
    game.step(128);
    assert_eq!(game.colliders_at(0.0, 5.0), [child]);
    assert_at(game.position(child), vec2(-2.0, 5.0), 1e-3);
}
