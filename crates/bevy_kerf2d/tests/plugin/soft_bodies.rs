use crate::support::*;

fn jelly() -> SoftBody {
    SoftBody::lattice(Collider::rectangle(2.0, 1.0), 0.5)
}

#[test]
fn a_transform_follows_the_centre_and_teleports() {
    let mut game = Game::new();
    game.ground();
    let jelly = game.spawn((jelly(), at(3.0, 2.0)));
    game.step(200);
    assert_at(game.position(jelly), vec2(3.0, 0.6), 0.05);
    game.edit(jelly).insert((at(-5.0, 9.0), LinearVelocity(Vec2::X)));
    game.step(1);
    assert_eq!(game.colliders_at(-5.0, 9.0), [jelly]);
    assert_near(game.get::<LinearVelocity>(jelly).0.x, 1.0, 1e-3);
    game.edit(jelly).remove::<SoftBody>();
    game.step(1);
    assert_eq!(game.physics().engine().soft_bodies().count(), 0);
}

#[test]
fn pressure_changes_in_place_and_mass_rebuilds_with_the_joints() {
    let mut game = Game::new();
    let hook = game.spawn(RigidBody::Static);
    let wheel = game.spawn((SoftBody::ring(1.0, 12), at(0.0, -3.0)));
    let joint = game.spawn(Joint::distance(hook, wheel));
    game.step(1);
    let id = game.physics().soft_body(wheel).unwrap().id();
    game.edit(wheel).get_mut::<SoftBody>().unwrap().pressure = 1.5;
    game.step(1);
    let body = game.physics().soft_body(wheel).unwrap();
    assert_eq!((body.id(), body.pressure()), (id, 1.5));

    game.edit(wheel).insert(Mass(7.0));
    game.step(64);
    assert_near(game.physics().soft_body(wheel).unwrap().mass(), 7.0, 1e-4);
    assert!(game.physics().joint(joint).is_some());
    assert_near(game.position(wheel).y, -3.0, 0.2);
}

#[test]
fn a_slice_gives_soft_pieces_that_stay_cut() {
    let mut game = Game::weightless();
    game.spawn((jelly(), Flavour("lime")));
    game.step(1);
    let pieces = game.slice_at(0.1);
    game.edit(pieces[0]).insert(Friction(0.0));
    game.step(2);
    assert_eq!(game.all::<Flavour>().len(), 2);
    assert_near(pieces.iter().map(|&piece| game.physics().soft_body(piece).unwrap().mass()).sum(), 2.0, 1e-3);
    assert_near(game.position(pieces[0]).distance(game.position(pieces[1])), 1.0, 0.05);
    assert_eq!(game.take::<PhysicsWarning>()[0].entity, pieces[0]);
}

#[test]
fn a_rope_tears_into_entities() {
    let mut game = Game::weightless();
    game.record::<Cut>();
    let rope = SoftBody::rope([vec2(-1.0, 0.0), vec2(1.0, 0.0)], 0.5).with_tear_strain(0.5);
    let rope = game.spawn((rope, Flavour("liquorice")));
    for end in [Vec2::NEG_X, Vec2::X] {
        let puller = game.spawn((RigidBody::Kinematic, at(end.x, 0.0), LinearVelocity(end)));
        game.spawn(Joint::revolute(puller, rope).with_local_anchor2(end));
    }
    game.step(128);
    let cut = game.take::<Cut>().remove(0);
    assert_eq!((cut.entity, cut.cause, game.exists(rope)), (rope, CutCause::Tear, false));
    let pieces = game.all::<Flavour>();
    assert!(pieces.len() >= 2 && pieces.len() == game.physics().engine().soft_bodies().count());
    assert!(game.all::<Joint>().iter().all(|&joint| pieces.contains(&game.get::<Joint>(joint).body2)));
    assert_eq!(game.take::<PhysicsWarning>(), []);
}
