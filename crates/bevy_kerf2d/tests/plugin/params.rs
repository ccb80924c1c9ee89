use crate::support::*;

#[test]
fn queries_name_colliders_and_their_bodies() {
    let mut game = Game::weightless();
    let body = game.spawn((RigidBody::Static, at(3.0, 0.0)));
    let near = game.spawn((Collider::rectangle(2.0, 2.0), ChildOf(body)));
    let far = game.spawn((Collider::circle(1.0), at(8.0, 0.0), CollisionLayers::new(2, 2)));
    let sensor = game.spawn((Collider::circle(0.2), at(1.0, 0.0), Sensor));
    game.step(1);
    game.ask(|query| {
        let all = SpatialQueryFilter::default();
        let ray = |filter| query.cast_ray(Vec2::ZERO, Dir2::X, 20.0, &filter).unwrap().unwrap();
        let hit = ray(all.clone());
        assert_eq!((hit.entity, hit.body, hit.distance, hit.normal), (near, body, 2.0, Vec2::NEG_X));
        assert_eq!(ray(all.clone().with_excluded_entities([body])).entity, far);
        assert_eq!(ray(SpatialQueryFilter::from_mask(2)).entity, far);
        assert_eq!(ray(all.clone().with_sensors()).entity, sensor);

        let hits = query.ray_hits(Vec2::ZERO, Dir2::X, 20.0, &all).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<_>>(), [near, far]);
        let ball = Collider::circle(0.5);
        assert_near(
            query.cast_shape(&ball, Vec2::ZERO, Dir2::X, 20.0, &all).unwrap().unwrap().distance,
            1.5,
            0.01,
        );
        assert_eq!(query.shape_intersections(&ball, vec2(6.6, 0.0), &all), Ok(vec![far]));
        assert_at(
            query.project_point(vec2(8.0, 3.0), 5.0, &all).unwrap().unwrap().point,
            vec2(8.0, 1.0),
            1e-4,
        );
    });
    game.edit(near).despawn();
    assert_eq!(game.colliders_at(3.0, 0.0), []);
}

#[test]
fn forces_and_impulses_change_momentum() {
    let mut game = Game::weightless();
    let block = game.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), Mass(6.0)));
    let jelly = game.spawn((SoftBody::ring(1.0, 8), Mass(6.0), at(9.0, 0.0)));
    game.step(1);
    let push = move |mut forces: Forces| {
        for body in [block, jelly] {
            forces.apply_linear_impulse(body, vec2(6.0, 0.0)).unwrap();
            forces.apply_force(body, vec2(0.0, 6.0 / DT)).unwrap();
        }
        forces.apply_angular_impulse(block, 1.0).unwrap();
        forces.apply_torque(block, 1.0 / DT).unwrap();
        forces.apply_linear_impulse_at_point(block, Vec2::Y, Vec2::X).unwrap();
        forces.apply_force_at_point(block, Vec2::NEG_Y / DT, Vec2::NEG_X).unwrap();
    };
    game.world().run_system_once(push).unwrap();
    game.step(2);
    for body in [block, jelly] {
        assert_at(game.get::<LinearVelocity>(body).0, Vec2::ONE, 1e-3);
    }
    assert_near(game.get::<AngularVelocity>(block).0, 4.0, 1e-3);
}

#[test]
fn a_character_climbs_a_step_and_stops_at_a_wall() {
    #[derive(Component, Clone, Default)]
    struct Walker(Option<Stride>);

    fn walk(mut characters: Characters, walker: Single<(Entity, &mut Walker)>) {
        let (entity, mut walker) = walker.into_inner();
        let velocity = vec2(3.0, walker.0.map_or(0.0, |stride| stride.velocity.y)) + characters.fall();
        walker.0 = Some(characters.move_and_slide(entity, velocity).unwrap());
    }

    let mut game = Game::new();
    game.0.add_systems(FixedPostUpdate, walk.in_set(PhysicsSystems::Control));
    game.ground();
    let step = game.spawn((Collider::rectangle(4.0, 0.4), at(4.0, 0.0)));
    let wall = game.spawn((Collider::rectangle(2.0, 9.0), at(6.0, 0.0)));
    let hero = (CharacterController::default(), Collider::capsule(0.4, 1.0), at(0.0, 1.2), Walker::default());
    let hero = game.spawn(hero);
    game.step(200);
    let stride = game.get::<Walker>(hero).0.unwrap();
    assert_eq!((stride.ground.unwrap().entity, stride.wall.unwrap().entity), (step, wall));
    assert_at(game.position(hero), vec2(4.59, 1.11), 0.01);
}
