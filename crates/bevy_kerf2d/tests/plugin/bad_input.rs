use crate::support::*;

/// Checks that there is one warning over several steps, and that another body goes on falling.
#[track_caller]
fn assert_warns(game: &mut Game, entity: Entity, cause: &str) {
    let bystander = game.ball(50.0, 0.0);
    game.step(4);
    let warnings = game.take::<PhysicsWarning>();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    let text = warnings[0].to_string();
    assert!(text.contains(&format!("entity {entity}")) && text.contains(cause), "{text}");
    assert!(game.position(bystander).y < 0.0);
    game.edit(bystander).despawn();
}

#[test]
fn a_bad_shape_is_left_out_until_it_is_mended() {
    let mut game = Game::new();
    let ball = game.spawn((Name::new("pea"), Collider::circle(0.0)));
    assert_warns(&mut game, ball, "(pea): radius");
    game.edit(ball).insert(Collider::circle(1.0));
    game.step(1);
    game.edit(ball).insert(Collider::circle(f32::NAN));
    assert_warns(&mut game, ball, "radius");
    assert_eq!(game.colliders_at(0.9, 0.0), [ball]);
}

#[test]
fn a_bad_transform_keeps_a_body_out_or_is_undone() {
    let flat = Transform::from_scale(Vec3::ZERO);
    for (bad, cause) in
        [(at(f32::NAN, 0.0), "not finite"), (flat, "scale of zero"), (at(1e30, 0.0), "position")]
    {
        let mut game = Game::new();
        let wall = game.spawn((RigidBody::Static, Collider::circle(1.0), bad));
        assert_warns(&mut game, wall, cause);
        game.edit(wall).insert(at(3.0, 0.0));
        game.step(1);
        game.edit(wall).insert(bad);
        assert_warns(&mut game, wall, cause);
        assert_eq!((game.get::<Transform>(wall), game.colliders_at(3.0, 0.0)), (at(3.0, 0.0), vec![wall]));
    }
}

#[test]
fn a_bad_setting_changes_nothing() {
    let mut game = Game::new();
    let block = game.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0)));
    game.step(1);
    game.edit(block).insert((Mass(5.0), LinearDamping(-1.0)));
    assert_warns(&mut game, block, "damping");
    game.edit(block).remove::<(Mass, LinearDamping)>().insert((ColliderDensity(5.0), Friction(-1.0)));
    assert_warns(&mut game, block, "friction");
    game.edit(block).remove::<(ColliderDensity, Friction)>().insert(LinearVelocity(Vec2::NAN));
    assert_warns(&mut game, block, "velocity");
    assert_eq!(game.mass(block), 1.0);
    assert!(game.get::<LinearVelocity>(block).0.is_finite());
}

#[test]
fn a_joint_to_a_missing_entity_or_to_itself_warns() {
    let mut game = Game::new();
    let (ball, gone) = (game.ball(0.0, 0.0), game.spawn(()));
    game.edit(gone).despawn();
    let joint = game.spawn(Joint::revolute(ball, gone));
    assert_warns(&mut game, joint, &format!("entity {gone} is missing"));
    let joint = game.spawn(Joint::revolute(ball, ball));
    assert_warns(&mut game, joint, "joint");
    assert_eq!(game.physics().engine().joints().count(), 0);
}

#[test]
fn a_bad_soft_body_warns() {
    let mut game = Game::new();
    let ring = game.spawn(SoftBody::ring(1.0, 1));
    assert_warns(&mut game, ring, "segments");
    let both = game.spawn((SoftBody::ring(1.0, 8), RigidBody::Dynamic));
    assert_warns(&mut game, both, "cannot also");
}

#[test]
fn a_bad_call_is_an_error() {
    let mut game = Game::new();
    let nobody = game.spawn(());
    assert!(game.cut(|cutter| cutter.slice(&[Vec2::NAN, Vec2::ZERO])).is_err());
    assert_eq!(
        game.cut(|cutter| cutter.shatter(nobody, Vec2::ZERO, 4, 0)),
        Err(PhysicsError::NoBody(nobody))
    );
    assert!(game.ask(|query| query.cast_ray(Vec2::NAN, Dir2::X, 1.0, &Default::default())).is_err());
}

#[test]
fn bad_settings_give_way_to_the_defaults() {
    let game = Game::with(PhysicsPlugin::default().with_length_unit(0.0));
    assert_eq!(game.physics().gravity(), vec2(0.0, -10.0));
}

#[test]
fn a_body_that_runs_away_is_disabled_with_a_warning() {
    let mut game = Game::weightless();
    let rocket = game.ball(0.0, 0.0);
    game.edit(rocket).insert(LinearVelocity(vec2(9e3, 0.0)));
    let warnings = (0..20_000).find_map(|_| {
        game.step(1);
        Some(game.take::<PhysicsWarning>()).filter(|warnings| !warnings.is_empty())
    });
    let [warning] = &warnings.expect("it runs away")[..] else { panic!("there is not one warning") };
    assert_eq!((warning.entity, &warning.cause), (rocket, &PhysicsError::RanAway));
    assert!(game.edit(rocket).contains::<RigidBodyDisabled>());
}
