use crate::support::*;

fn plank(game: &mut Game) -> Entity {
    game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 1.0), Flavour("oak")))
}

#[test]
fn pieces_take_the_components_and_share_the_mass_of_their_parent() {
    let mut game = Game::weightless();
    game.record::<Cut>();
    let plank = plank(&mut game);
    game.edit(plank).insert((Mass(8.0), Friction(0.2), Transform::from_xyz(0.0, 0.0, 3.0)));
    game.step(1);
    let pieces = game.slice_at(1.0);
    game.step(2);

    assert!(!game.exists(plank));
    let [left, right] = [-1.0, 1.5].map(|x| game.colliders_at(x, 0.0)[0]);
    assert!(pieces == [left, right] || pieces == [right, left]);
    for (piece, mass) in [(left, 6.0), (right, 2.0)] {
        assert_eq!(
            (game.get::<Flavour>(piece), game.get::<Friction>(piece)),
            (Flavour("oak"), Friction(0.2))
        );
        assert_eq!(game.get::<Transform>(piece).translation, vec3(0.0, 0.0, 3.0));
        assert_near(game.mass(piece), mass, 1e-4);
        assert_near(game.get::<Mass>(piece).0, mass, 1e-4);
    }
    let cut = game.take::<Cut>().remove(0);
    assert_eq!((cut.entity, cut.pieces, cut.cause), (plank, pieces, CutCause::Slice));
    assert_near(cut.faces[0][0].x, 1.0, 1e-4);
}

#[test]
fn observers_see_the_parent_and_pass_to_its_pieces() {
    #[derive(Resource, Default)]
    struct Score(usize);

    let mut game = Game::weightless();
    game.0.init_resource::<Score>();
    let plank = plank(&mut game);
    game.edit(plank).observe(|on: On<Cut>, flavours: Query<&Flavour>, mut score: ResMut<Score>| {
        assert!(flavours.contains(on.entity) && on.pieces.iter().all(|&piece| flavours.contains(piece)));
        score.0 += 1;
    });
    game.step(1);
    game.slice_at(1.0);
    game.slice_at(-1.0);
    assert_eq!(game.world().resource::<Score>().0, 2);
}

#[test]
fn a_piece_can_be_cut_again_in_the_same_system() {
    let mut game = Game::weightless();
    let plank = plank(&mut game);
    game.edit(plank).insert(Mass(8.0));
    game.step(1);
    game.cut(|cutter| {
        cutter.slice(&[vec2(0.0, -3.0), vec2(0.0, 3.0)]).unwrap();
        cutter.slice(&[vec2(-3.0, 0.0), vec2(3.0, 0.0)]).unwrap();
    });
    game.step(2);
    let pieces = game.all::<Flavour>();
    assert_eq!((pieces.len(), game.physics().engine().bodies().count()), (4, 4));
    pieces.into_iter().for_each(|piece| assert_near(game.mass(piece), 2.0, 1e-4));
}

#[test]
fn child_colliders_are_divided_and_other_children_go_to_the_nearest_piece() {
    let mut game = Game::weightless();
    let hammer = game.spawn(RigidBody::Dynamic);
    game.spawn((Collider::rectangle(4.0, 0.5), Flavour("handle"), ChildOf(hammer)));
    game.spawn((Collider::rectangle(1.0, 2.0), at(2.5, 0.0), Flavour("head"), ChildOf(hammer)));
    let label = game.spawn((at(-1.5, 0.0), ChildOf(hammer)));
    game.step(1);
    game.slice_at(0.0);
    game.step(2);

    let [grip, neck, head] = [-1.0, 1.0, 2.5].map(|x| game.colliders_at(x, 0.0)[0]);
    assert_eq!([grip, neck, head].map(|part| game.get::<Flavour>(part).0), ["handle", "handle", "head"]);
    let [of_grip, of_neck, of_head, of_label] =
        [grip, neck, head, label].map(|part| game.get::<ChildOf>(part).0);
    assert!(of_grip == of_label && of_neck == of_head && of_grip != of_head);
    assert_near(game.mass(of_head), 3.0, 1e-4);
    assert_eq!((game.all::<Collider>().len(), game.take::<PhysicsWarning>()), (3, vec![]));
}

#[test]
fn a_piece_keeps_its_shape_through_edits() {
    let mut game = Game::weightless();
    plank(&mut game);
    game.step(1);
    let piece = game.slice_at(0.0)[0];
    game.edit(piece).insert((ColliderDensity(3.0), at(0.0, 9.0).with_scale(Vec3::splat(0.5))));
    game.step(1);
    assert_near(game.mass(piece), 1.5, 1e-4);
}

#[test]
fn carved_terrain_stays_one_entity_until_nothing_is_left() {
    let mut game = Game::new();
    let bitmap = Bitmap::from_fn(16, 8, |_, _| true).unwrap();
    let terrain = game.spawn((Collider::bitmap(bitmap, 0.5), Cuttable(true)));
    game.step(1);
    let cuts = game.cut(|cutter| cutter.carve(&Collider::circle(1.0), vec2(1.0, 2.0))).unwrap();
    game.step(1);
    assert_eq!(cuts[0].pieces, [terrain]);
    assert_eq!((game.colliders_at(1.0, 1.5), game.colliders_at(-1.0, 1.5)), (vec![], vec![terrain]));
    game.cut(|cutter| cutter.carve(&Collider::circle(9.0), Vec2::ZERO)).unwrap();
    game.step(1);
    assert!(!game.exists(terrain));
}

#[test]
fn layers_spare_a_body_from_a_slice_but_not_from_a_shatter() {
    let mut game = Game::weightless();
    let plank = plank(&mut game);
    game.step(1);
    let path = [vec2(0.0, -3.0), vec2(0.0, 3.0)];
    let elsewhere = SliceOptions::default().with_layers(CollisionLayers::new(2, 2));
    assert_eq!(game.cut(|cutter| cutter.slice_with(&path, &elsewhere)), Ok(vec![]));
    let shards = game.cut(|cutter| cutter.shatter(plank, Vec2::ZERO, 10, 1)).unwrap().pieces;
    assert!(shards.len() >= 8);
    assert_near(shards.iter().map(|&shard| game.mass(shard)).sum(), 4.0, 1e-3);
}

#[test]
fn a_static_window_fractures_into_dynamic_shards() {
    let mut game = Game::weightless();
    game.record::<Cut>();
    let window =
        game.spawn((Collider::rectangle(0.1, 2.0), Brittle(Brittleness::new(50.0)), Flavour("glass")));
    let rock = game.ball(-1.0, 0.0);
    game.edit(rock).insert((Mass(100.0), LinearVelocity(vec2(20.0, 0.0))));
    game.step(10);
    let cut = game.take::<Cut>().remove(0);
    assert_eq!((cut.entity, cut.cause, game.exists(window)), (window, CutCause::Fracture, false));
    let shards = game.all::<Flavour>();
    assert!(shards.iter().all(|&shard| game.get::<RigidBody>(shard) == RigidBody::Dynamic));
    assert_near(shards.iter().map(|&shard| game.mass(shard)).sum(), 0.2, 1e-4);
    assert_eq!(game.physics().engine().bodies().count(), shards.len() + 1);
}

#[test]
fn cutting_what_has_just_been_despawned_leaves_nothing() {
    let mut game = Game::weightless();
    let plank = plank(&mut game);
    game.step(1);
    game.edit(plank).despawn();
    game.slice_at(0.0);
    game.step(1);
    assert_eq!((game.all::<RigidBody>().len(), game.physics().engine().bodies().count()), (0, 0));
}
