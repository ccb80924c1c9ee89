use bevy_asset::{AssetPlugin, Assets};
use bevy_gizmos::{GizmoAsset, GizmoPlugin};

use crate::support::*;

#[test]
fn a_collider_is_outlined_where_it_lies() {
    let mut game = Game::new();
    game.0.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), GizmoPlugin, PhysicsDebugPlugin));
    game.0.init_resource::<Assets<bevy_mesh::Mesh>>();
    game.spawn((Collider::rectangle(2.0, 4.0), at(5.0, 0.0)));
    game.step(2);
    let gizmos = game.0.world().resource::<Assets<GizmoAsset>>();
    let points: Vec<_> =
        gizmos.iter().flat_map(|(_, gizmo)| gizmo.buffer().strip_positions.clone()).collect();
    for corner in [vec3(4.0, -2.0, 0.0), vec3(6.0, -2.0, 0.0), vec3(6.0, 2.0, 0.0), vec3(4.0, 2.0, 0.0)] {
        assert!(points.contains(&corner), "{corner} is not in {points:?}");
    }
}
