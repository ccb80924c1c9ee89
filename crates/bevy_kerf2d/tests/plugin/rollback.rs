use bevy_ecs::entity::{EntityHashMap, MapEntities};

use crate::support::*;

/// A heap with a compound, a jelly and a joint, still in motion. Returns a ball in it, and the compound.
fn heap(game: &mut Game) -> [Entity; 2] {
    let ground = game.ground();
    let balls: Vec<_> =
        (0..12).map(|i| game.ball((i % 4) as f32 * 1.1 - 1.9, 0.6 + (i / 4) as f32)).collect();
    let melon = game.spawn((RigidBody::Dynamic, Collider::circle(0.8), at(0.1, 4.3), Flavour("melon")));
    game.spawn((Collider::rectangle(2.5, 0.2), at(0.0, 0.8), ChildOf(melon)));
    game.spawn((Flavour("sticker"), at(0.5, 0.0), ChildOf(melon)));
    game.spawn((SoftBody::ring(0.7, 10), at(0.0, 6.5)));
    game.spawn(
        Joint::distance(ground, melon)
            .with_limits(0.0, 6.0)
            .with_local_anchor2(vec2(0.5, 0.0))
            .with_collide(true),
    );
    game.step(20);
    [balls[5], melon]
}

/// Cuts, despawns, spawns and edits, and returns the hash after each step.
fn play(game: &mut Game, ball: Entity) -> Vec<u64> {
    let frame = |frame| {
        match frame {
            3 => drop(game.edit(ball).insert((Friction(0.0), LinearVelocity(Vec2::Y)))),
            5 => assert!(game.slice_at(0.05).len() >= 4),
            10 => game.edit(ball).despawn(),
            12 => drop([game.ball(-1.0, 7.0), game.ball(1.0, 7.0)]),
            20 => assert!(!game.slice_at(0.6).is_empty()),
            _ => {}
        }
        game.step(1);
        game.physics().state_hash()
    };
    (0..50).map(frame).collect()
}

#[test]
fn rolling_back_across_cuts_and_a_despawn_gives_the_same_bits() {
    let mut game = Game::new();
    let [ball, melon] = heap(&mut game);
    let snapshot = game.physics().clone();
    let (transform, colliders) = (game.get::<Transform>(melon), game.all::<Collider>().len());
    let expected = play(&mut game, ball);

    for _ in 0..3 {
        let respawned = snapshot.restore(game.world());
        assert_eq!(game.physics().state_hash(), snapshot.state_hash());
        let melon = respawned[&melon];
        assert_eq!((game.get::<Transform>(melon), game.get::<Flavour>(melon)), (transform, Flavour("melon")));
        assert_eq!(game.world().get::<Children>(melon).unwrap().len(), 2);
        assert_eq!((game.all::<Collider>().len(), game.all::<Flavour>().len()), (colliders, 2));
        assert_eq!(play(&mut game, respawned[&ball]), expected);
    }
    assert_eq!(game.take::<PhysicsWarning>(), []);
}

#[test]
fn the_bits_do_not_depend_on_entity_ids_or_archetypes() {
    let [plain, shuffled] = [0, 37].map(|churn| {
        let mut game = Game::new();
        let filler: Vec<_> = (0..churn).map(|_| game.spawn(())).collect();
        filler.into_iter().step_by(2).for_each(|entity| game.edit(entity).despawn());
        let [ball, _] = heap(&mut game);
        for body in game.all::<RigidBody>().into_iter().take(churn).step_by(3) {
            game.edit(body).insert(Name::new("moved to another table"));
        }
        play(&mut game, ball)
    });
    assert_eq!(plain, shuffled);
}

#[test]
fn components_are_put_back_and_older_entities_are_not_despawned() {
    let mut game = Game::new();
    let (ball, prop) = (game.ball(0.0, 0.0), game.spawn(Flavour("prop")));
    game.step(1);
    let (snapshot, position) = (game.physics().clone(), game.position(ball));
    game.edit(ball).insert((
        GravityScale(3.0),
        Collider::circle(2.0),
        Transform::from_scale(Vec3::splat(2.0)),
    ));
    game.edit(prop).insert(RigidBody::Dynamic);
    game.step(5);
    let unsynced = game.ball(5.0, 5.0);

    assert!(snapshot.restore(game.world()).is_empty());
    assert_eq!(game.get::<Transform>(ball), at(position.x, position.y));
    assert_eq!(game.get::<Collider>(ball).bounds().max, Vec2::splat(0.5));
    assert_eq!((game.all::<GravityScale>(), game.all::<RigidBody>()), (vec![], vec![ball]));
    assert!(game.exists(prop) && !game.exists(unsynced));
}

#[test]
fn a_mapped_snapshot_uses_the_entities_that_it_is_given() {
    let mut game = Game::weightless();
    let old = game.ball(2.0, 0.0);
    game.step(1);
    let mut snapshot = game.physics().clone();
    game.edit(old).despawn();
    let new = game.spawn(Flavour("restored by the game"));
    snapshot.map_entities(&mut EntityHashMap::from_iter([(old, new)]));
    assert!(snapshot.restore(game.world()).is_empty());
    assert_eq!((game.colliders_at(2.0, 0.0), game.position(new)), (vec![new], vec2(2.0, 0.0)));
}
