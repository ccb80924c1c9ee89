use std::f32::consts::PI;

use crate::support::*;

#[test]
fn each_shape_has_its_area_and_follows_a_scale() {
    let corner =
        [vec2(0.0, 0.0), vec2(2.0, 0.0), vec2(2.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 2.0), vec2(0.0, 2.0)];
    let shapes = [
        (Collider::circle(1.0), PI),
        (Collider::rectangle(2.0, 3.0), 6.0),
        (Collider::capsule(1.0, 2.0), PI + 4.0),
        (Collider::polygon(corner), 3.0),
        (Collider::stroke([Vec2::ZERO, vec2(2.0, 0.0)], 0.5, Nib::Box), 1.25),
        (Collider::bitmap(Bitmap::from_fn(8, 4, |_, _| true).unwrap(), 0.5), 8.0),
    ];
    for (shape, area) in shapes {
        for scale in [1.0, 3.0] {
            let mut game = Game::weightless();
            let body =
                game.spawn((RigidBody::Dynamic, shape.clone(), Transform::from_scale(Vec3::splat(scale))));
            game.step(1);
            assert_near(game.mass(body), area * scale * scale, 0.01);
        }
    }
}

#[test]
fn an_uneven_scale_makes_an_ellipse() {
    let mut game = Game::weightless();
    let ball = game.spawn((Collider::circle(1.0), Transform::from_scale(vec3(3.0, 1.0, 1.0))));
    game.step(1);
    assert_eq!(game.colliders_at(2.9, 0.0), [ball]);
    assert_eq!(game.colliders_at(0.0, 1.1), []);
}

#[test]
fn a_bitmap_is_centred_with_its_first_row_on_top() {
    let mut game = Game::new();
    let terrain = game.spawn(Collider::bitmap(Bitmap::from_fn(8, 8, |x, y| x < 4 && y < 4).unwrap(), 1.0));
    game.step(1);
    assert_eq!(game.colliders_at(-2.0, 2.0), [terrain]);
    assert_eq!(game.colliders_at(-2.0, -2.0), []);
}

#[test]
fn a_chain_holds_a_ball_also_when_mirrored() {
    for mirror in [1.0, -1.0] {
        let mut game = Game::new();
        let chain = Collider::chain([vec2(-5.0, 0.0), vec2(5.0, 0.0)]);
        game.spawn((chain, Transform::from_scale(vec3(mirror, 1.0, 1.0))));
        let ball = game.ball(0.0, 2.0);
        game.step(100);
        assert_near(game.position(ball).y, 0.5, 0.01);
    }
}

#[test]
fn child_colliders_are_added_moved_reparented_and_removed() {
    let mut game = Game::weightless();
    let body = game.spawn((RigidBody::Dynamic, at(10.0, 0.0), ColliderDensity(2.0)));
    let arm = game.spawn((at(0.0, 3.0), ChildOf(body)));
    let hand = game.spawn((Collider::rectangle(1.0, 1.0), at(2.0, 0.0), ChildOf(arm)));
    game.step(1);
    assert_eq!((game.colliders_at(12.0, 3.0), game.mass(body)), (vec![hand], 2.0));

    game.edit(arm).insert(at(0.0, -3.0));
    game.edit(hand).insert(ColliderDensity(5.0));
    game.step(1);
    assert_eq!((game.colliders_at(12.0, -3.0), game.mass(body)), (vec![hand], 5.0));

    let other = game.spawn(RigidBody::Dynamic);
    game.edit(hand).insert(ChildOf(other));
    game.step(1);
    assert_eq!((game.colliders_at(2.0, 0.0), game.mass(other)), (vec![hand], 5.0));
    assert_eq!(game.physics().body(body).unwrap().fixtures().len(), 0);

    game.edit(hand).despawn();
    game.step(1);
    assert_eq!(game.physics().body(other).unwrap().fixtures().len(), 0);
    assert_eq!(game.take::<PhysicsWarning>(), []);
}

#[test]
fn a_collider_is_replaced_and_removed() {
    let mut game = Game::weightless();
    let body = game.ball(0.0, 0.0);
    game.step(1);
    game.edit(body).insert(Collider::rectangle(2.0, 2.0));
    game.step(1);
    assert_eq!(game.mass(body), 4.0);
    game.edit(body).remove::<Collider>();
    game.step(1);
    assert_eq!(game.colliders_at(0.0, 0.0), []);
}

#[test]
fn materials_apply_when_inserted_and_lapse_when_removed() {
    let mut game = Game::weightless();
    let ball = game.ball(0.0, 0.0);
    let read = |game: &Game| {
        let fixture = game.physics().body(ball).unwrap().fixtures().next().unwrap();
        (fixture.friction(), fixture.restitution(), fixture.is_sensor(), fixture.one_way().is_some())
    };
    game.step(1);
    game.edit(ball).insert((Friction(0.1), Restitution(0.9), Sensor, OneWay(Vec2::Y)));
    game.step(1);
    assert_eq!(read(&game), (0.1, 0.9, true, true));
    game.edit(ball).remove::<(Friction, Restitution, Sensor, OneWay)>();
    game.step(1);
    assert_eq!(read(&game), (0.6, 0.0, false, false));
}

#[test]
fn a_sleeper_falls_through_when_its_layers_change() {
    let mut game = Game::new();
    game.ground();
    let ball = game.ball(0.0, 0.5);
    game.step(100);
    game.edit(ball).insert(CollisionLayers::new(2, 2));
    game.step(64);
    assert!(game.position(ball).y < -4.0);
}
