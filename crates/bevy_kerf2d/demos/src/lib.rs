//! What the demos share: a window that shows 16 m by 9 m, the pointer in metres, and textures.

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_kerf2d::prelude::*;

pub const SLATE: Color = Color::srgb(0.35, 0.4, 0.48);
pub const ORANGE: Color = Color::srgb(0.95, 0.55, 0.2);
pub const TEAL: Color = Color::srgb(0.2, 0.7, 0.7);

/// An app with a window, a camera and physics.
pub fn app(title: &str) -> App {
    let window = Window { title: title.into(), resolution: (960, 540).into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(PhysicsPlugin::default())
        .add_systems(Startup, spawn_camera);
    app
}

fn spawn_camera(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 16.0, min_height: 9.0 };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(projection), Transform::from_xyz(0.0, 3.5, 0.0)));
}

/// The mouse, in the world.
#[derive(SystemParam)]
pub struct Mouse<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
}

impl Mouse<'_, '_> {
    /// Where it is, while this button is down.
    pub fn held(&self, button: MouseButton) -> Option<Vec2> {
        let (camera, transform) = *self.camera;
        let cursor = self.window.cursor_position().filter(|_| self.buttons.pressed(button))?;
        camera.viewport_to_world_2d(transform, cursor).ok()
    }
}

/// The arrow keys, from -1 for left to 1 for right.
pub fn steering(keys: &ButtonInput<KeyCode>) -> f32 {
    f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft))
}

/// Makes the components that draw a collider or a soft body.
#[derive(SystemParam)]
pub struct Paint<'w> {
    materials: ResMut<'w, Assets<ColorMaterial>>,
    images: ResMut<'w, Assets<Image>>,
}

/// A mesh that follows the shape, and its material.
pub type Look = (PhysicsMesh, MeshMaterial2d<ColorMaterial>);

impl Paint<'_> {
    pub fn solid(&mut self, color: Color) -> Look {
        (PhysicsMesh::default(), MeshMaterial2d(self.materials.add(color)))
    }

    /// A texture from the colour at each point of a square from -1 to 1.
    pub fn pattern(&mut self, color_at: impl Fn(Vec2) -> Color) -> Look {
        const SIDE: u32 = 128;
        let point = |index| 2.0 * uvec2(index % SIDE, SIDE - 1 - index / SIDE).as_vec2() / SIDE as f32 - 1.0;
        let image = Image::new(
            Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            TextureDimension::D2,
            (0..SIDE * SIDE).flat_map(|index| color_at(point(index)).to_srgba().to_u8_array()).collect(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        (PhysicsMesh::default(), MeshMaterial2d(self.materials.add(self.images.add(image))))
    }
}
