use bevy_asset::Assets;
use bevy_mesh::{Mesh, Mesh2d, VertexAttributeValues};

use crate::support::*;

fn game() -> Game {
    let mut game = Game::weightless();
    game.0.init_resource::<Assets<Mesh>>();
    game
}

/// The position and the texture coordinates of each corner of each triangle.
fn corners(game: &Game, entity: Entity) -> Vec<(Vec2, Vec2)> {
    let mesh = game.0.world().resource::<Assets<Mesh>>().get(&game.get::<Mesh2d>(entity).0).unwrap();
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let Some(VertexAttributeValues::Float32x2(uvs)) = mesh.attribute(Mesh::ATTRIBUTE_UV_0) else {
        panic!("the mesh has no texture coordinates")
    };
    mesh.indices().unwrap().iter().map(|i| (Vec3::from(positions[i]).truncate(), uvs[i].into())).collect()
}

fn area(game: &Game, entity: Entity) -> f32 {
    corners(game, entity).chunks(3).map(|c| 0.5 * (c[1].0 - c[0].0).perp_dot(c[2].0 - c[0].0)).sum()
}

#[test]
fn each_piece_shows_its_own_part_of_the_texture() {
    let mut game = game();
    let doubled = Transform::from_scale(Vec3::splat(2.0));
    game.spawn((RigidBody::Dynamic, Collider::rectangle(4.0, 2.0), PhysicsMesh::default(), doubled));
    game.step(1);
    game.slice_at(2.0);
    game.step(1);
    for (x, expected) in [(0.0, 6.0), (3.0, 2.0)] {
        let piece = game.colliders_at(x, 0.0)[0];
        assert_near(area(&game, piece), expected, 1e-4);
        for (position, uv) in corners(&game, piece) {
            assert_at(uv, vec2(0.5 + position.x / 4.0, 0.5 - position.y / 2.0), 1e-5);
        }
    }
}

#[test]
fn round_shapes_and_ropes_are_covered() {
    let mut game = game();
    let disc = game.spawn((Collider::circle(1.0), PhysicsMesh::default()));
    let capsule = game.spawn((Collider::capsule(1.0, 2.0), PhysicsMesh::default()));
    let rope =
        game.spawn((SoftBody::rope([Vec2::ZERO, 2.0 * Vec2::X], 0.5), at(9.0, 0.0), PhysicsMesh::default()));
    game.step(1);
    assert_near(area(&game, disc), std::f32::consts::PI, 0.01);
    assert_near(area(&game, capsule), std::f32::consts::PI + 4.0, 0.01);
    assert_near(area(&game, rope), 0.4, 1e-4);
}

#[test]
fn a_mesh_follows_a_carve_a_rollback_and_a_new_collider() {
    let mut game = game();
    let wall = game.spawn((Collider::rectangle(4.0, 2.0), Cuttable(true), PhysicsMesh::default()));
    game.step(1);
    let snapshot = game.physics().clone();
    game.cut(|cutter| cutter.carve(&Collider::rectangle(1.0, 1.0), Vec2::ZERO)).unwrap();
    game.step(1);
    assert_near(area(&game, wall), 7.0, 1e-3);
    snapshot.restore(game.world());
    game.step(1);
    assert_near(area(&game, wall), 8.0, 1e-4);
    game.edit(wall).insert(Collider::rectangle(1.0, 1.0));
    game.step(1);
    assert_near(area(&game, wall), 1.0, 1e-4);
}

#[test]
fn a_soft_mesh_follows_the_nodes_and_keeps_its_texture() {
    let mut game = game();
    game.ground();
    let jelly = SoftBody::lattice(Collider::rectangle(2.0, 2.0), 0.5);
    let tilted = at(3.0, 2.0).with_rotation(Quat::from_rotation_z(0.5));
    let jelly = game.spawn((jelly, tilted, LinearVelocity(vec2(0.0, -5.0)), PhysicsMesh::default()));
    game.step(1);
    let before = corners(&game, jelly);
    before.iter().for_each(|&(position, uv)| assert_at(uv, 0.5 + position * vec2(0.5, -0.5), 1e-3));
    game.step(20);

    let (after, transform) = (corners(&game, jelly), game.get::<Transform>(jelly));
    let body = game.physics().soft_body(jelly).unwrap();
    let nodes: Vec<_> = body.nodes().map(|node| Vec2::from(node.position().to_array())).collect();
    for ((before, after), &node) in before.iter().zip(&after).zip(body.triangles().as_flattened()) {
        assert_at((transform * after.0.extend(0.0)).truncate(), nodes[node as usize], 1e-4);
        assert_eq!(before.1, after.1);
    }
    assert!(before.iter().zip(&after).any(|(before, after)| before.0.distance(after.0) > 0.1));
}
