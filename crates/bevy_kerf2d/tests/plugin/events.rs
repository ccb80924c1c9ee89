use crate::support::*;

#[derive(Component, Clone, Debug, PartialEq)]
struct Met(Entity);

#[test]
fn a_collision_is_one_message_and_an_event_for_each_body() {
    let mut game = Game::new();
    game.record::<CollisionStart>();
    game.record::<CollisionEnd>();
    let (ground, ball) = (game.ground(), game.ball(0.0, 1.0));
    for body in [ground, ball] {
        game.edit(body).observe(|on: On<CollisionStart>, mut commands: Commands| {
            commands.entity(on.entity).insert(Met(on.other));
        });
    }
    game.step(64);
    let [CollisionStart { entity, other, .. }] = game.take()[..] else { panic!("there is not one start") };
    assert_eq!((game.get::<Met>(ground), game.get::<Met>(ball)), (Met(ball), Met(ground)));
    assert_eq!(game.get::<Met>(entity), Met(other));

    game.edit(ball).despawn();
    game.step(1);
    assert!(matches!(game.take::<CollisionEnd>()[..], [end] if (end.entity, end.other) == (entity, other)));
}

#[test]
fn an_impact_faces_away_from_the_observed_body() {
    let mut game = Game::weightless();
    game.record::<Impact>();
    game.ground();
    let ball = game.ball(0.0, 1.0);
    game.edit(ball).insert(LinearVelocity(vec2(0.0, -5.0))).observe(
        |on: On<Impact>, mut commands: Commands| {
            assert_at(on.normal, Vec2::NEG_Y, 1e-4);
            commands.entity(on.entity).despawn();
        },
    );
    game.step(20);
    let [impact] = game.take::<Impact>()[..] else { panic!("there is not one impact") };
    assert_near(impact.speed, 5.0, 0.01);
    assert!(!game.exists(ball));
}

#[test]
fn a_sensor_on_a_child_is_named_even_once_it_is_gone() {
    let mut game = Game::weightless();
    game.record::<SensorEnter>();
    game.record::<SensorExit>();
    let body = game.spawn(RigidBody::Static);
    let sensor = game.spawn((Collider::circle(2.0), Sensor, ChildOf(body)));
    game.edit(sensor).observe(|on: On<SensorEnter>, mut commands: Commands| {
        commands.entity(on.sensor).despawn();
    });
    let visitor = game.ball(1.0, 0.0);
    game.step(3);
    assert!(
        matches!(game.take::<SensorEnter>()[..], [enter] if (enter.sensor, enter.visitor) == (sensor, visitor))
    );
    assert!(
        matches!(game.take::<SensorExit>()[..], [exit] if (exit.sensor, exit.visitor) == (sensor, visitor))
    );
}

#[test]
fn the_contacts_of_a_cut_body_end_and_those_of_its_pieces_start() {
    let mut game = Game::new();
    game.record::<CollisionStart>();
    game.record::<CollisionEnd>();
    let ground = game.ground();
    let block = game.spawn((RigidBody::Dynamic, Collider::rectangle(2.0, 1.0), at(0.0, 0.5)));
    game.step(10);
    game.take::<CollisionStart>();
    let pieces = game.slice_at(0.0);
    game.step(10);
    let is_pair = |a, b, body| [a, b] == [ground, body] || [a, b] == [body, ground];
    assert!(matches!(game.take()[..], [CollisionEnd { entity, other, .. }] if is_pair(entity, other, block)));
    let starts = game.take::<CollisionStart>();
    assert!(pieces.iter().all(|&piece| starts.iter().any(|start| is_pair(start.entity, start.other, piece))));
}
