//! Meshes that follow cuts and soft bodies.

use std::f32::consts::TAU;

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Rect, Vec2};
use bevy_mesh::{Indices, Mesh, Mesh2d, PrimitiveTopology};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use kerf2d::{Convex, SoftBodyRef};

use crate::components::{ShapeChanged, TransformInterpolation};
use crate::math::{to_affine, to_bevy};
use crate::physics::Physics;
use crate::plugin::PhysicsTime;
use crate::sync::interpolation_share;

/// The widest angle of an arc that one edge stands in for.
const ARC_STEP: f32 = TAU / 48.0;

/// Keeps a `Mesh2d` in the shape of this entity's collider or soft body. Add a material to see it.
///
/// Texture coordinates stay with the matter, so each piece of a cut shows its own part of the picture.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PhysicsMesh {
    /// Where the texture lies in the entity's frame. By default it covers the bounds of the whole shape.
    pub texture_rect: Option<Rect>,
}

impl PhysicsMesh {
    /// Sets the [`texture_rect`](Self::texture_rect).
    #[must_use]
    pub fn with_texture_rect(self, rect: Rect) -> Self {
        Self { texture_rect: Some(rect) }
    }
}

/// The mesh that was made for this entity. It is not `Clone`, so that each piece gets its own.
#[derive(Component)]
pub(crate) struct OwnMesh(Handle<Mesh>);

type Drawn<'a> = (
    Entity,
    Ref<'a, PhysicsMesh>,
    Ref<'a, ShapeChanged>,
    Ref<'a, Transform>,
    Option<&'a OwnMesh>,
    Has<TransformInterpolation>,
    Has<crate::SoftBody>,
);

pub(crate) fn update_meshes(
    physics: Res<Physics>,
    fixed: Res<Time<Fixed>>,
    time: Res<PhysicsTime>,
    drawn: Query<Drawn>,
    meshes: Option<ResMut<Assets<Mesh>>>,
    mut commands: Commands,
) {
    let Some(mut meshes) = meshes else { return };
    for (entity, settings, shape, transform, own, is_interpolated, is_soft) in &drawn {
        let is_stale = own.is_none() || settings.is_changed() || shape.is_changed();
        let triangles = match is_soft.then(|| physics.soft_body(entity)).flatten() {
            Some(body) if is_stale || !body.is_asleep() || transform.is_changed() => {
                let share = if is_interpolated { interpolation_share(&fixed, &time) } else { 1.0 };
                Triangles::of_soft_body(&physics, entity, body, share)
            }
            None if is_stale => Triangles::of_collider(&physics, entity),
            _ => continue,
        };
        match (triangles.map(|triangles| triangles.into_mesh(settings.texture_rect)), own) {
            (Some(mesh), Some(OwnMesh(handle))) => {
                if let Some(mut old) = meshes.get_mut(handle) {
                    *old = mesh;
                }
            }
            (Some(mesh), None) => {
                let handle = meshes.add(mesh);
                commands.entity(entity).try_insert((Mesh2d(handle.clone()), OwnMesh(handle)));
            }
            (None, _) => {
                commands.entity(entity).try_remove::<(Mesh2d, OwnMesh)>();
            }
        }
    }
}

/// Triangles in an entity's own frame.
#[derive(Default)]
struct Triangles {
    positions: Vec<Vec2>,
    /// Where the matter at each vertex lay in the whole shape at rest.
    rest_positions: Vec<Vec2>,
    indices: Vec<u32>,
    /// The bounds of that shape.
    bounds: Rect,
}

impl Triangles {
    fn of_collider(physics: &Physics, entity: Entity) -> Option<Self> {
        let link = physics.links.colliders.get(&entity)?;
        let body = physics.body(link.body)?;
        let to_local = physics.model_frame(link).inverse();
        let mut triangles = Self { bounds: link.collider.bounds(), ..Self::default() };
        for part in link.fixtures.iter().flat_map(|&id| body.fixture(id)).flat_map(|fixture| fixture.parts())
        {
            let outline = outline(part).into_iter().map(|point| to_local.transform_point2(point));
            triangles.add_fan(outline.map(|point| (point, point)));
        }
        (!triangles.indices.is_empty()).then_some(triangles)
    }

    fn of_soft_body(physics: &Physics, entity: Entity, body: SoftBodyRef, share: f32) -> Option<Self> {
        let link = physics.links.bodies.get(&entity)?;
        let to_local = Affine2::from_mat2(to_affine(&link.global).matrix2.inverse());
        let local = |vector| to_local.transform_vector2(to_bevy(vector));
        let moment: kerf2d::Vec2 =
            body.nodes().map(|node| node.mass() * node.interpolated_position(share)).sum();
        let center = moment / body.mass();
        let mut triangles = Self {
            positions: body.nodes().map(|node| local(node.interpolated_position(share) - center)).collect(),
            rest_positions: body.nodes().map(|node| local(node.rest_position())).collect(),
            indices: body.triangles().as_flattened().to_vec(),
            bounds: link.components.soft.as_ref()?.bounds(),
        };
        // A rope has no triangles, so each of its springs is drawn as wide as its skin.
        let half_width = body.node_radius() * to_local.matrix2.determinant().abs().sqrt();
        for ends in body.strands() {
            let band = |points: &[Vec2]| {
                let [a, b] = ends.map(|node| points[node as usize]);
                let side = half_width * (b - a).normalize_or_zero().perp();
                [a - side, b - side, b + side, a + side]
            };
            triangles.add_fan(band(&triangles.positions).into_iter().zip(band(&triangles.rest_positions)));
        }
        Some(triangles)
    }

    /// Adds a convex polygon, given as each corner's position and rest position.
    fn add_fan(&mut self, corners: impl Iterator<Item = (Vec2, Vec2)>) {
        let first = self.positions.len() as u32;
        for (position, rest_position) in corners {
            self.positions.push(position);
            self.rest_positions.push(rest_position);
        }
        let end = self.positions.len() as u32;
        self.indices.extend((first + 2..end).flat_map(|corner| [first, corner - 1, corner]));
    }

    fn into_mesh(self, texture_rect: Option<Rect>) -> Mesh {
        let rect = texture_rect.unwrap_or(self.bounds);
        // A picture's rows run from the top down, and a straight rope's bounds have no height.
        let size = rect.size().max(Vec2::splat(f32::EPSILON));
        let uv = |point: &Vec2| [(point.x - rect.min.x) / size.x, (rect.max.y - point.y) / size.y];
        let uvs: Vec<_> = self.rest_positions.iter().map(uv).collect();
        let positions: Vec<_> = self.positions.iter().map(|point| [point.x, point.y, 0.0]).collect();
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// The border of a convex part, counter-clockwise, with its arcs flattened.
fn outline(part: &Convex) -> Vec<Vec2> {
    let core: Vec<_> = part.vertices().map(to_bevy).collect();
    if part.radius() == 0.0 {
        return core;
    }
    let count = core.len();
    let normal = |edge: usize| -(core[(edge + 1) % count] - core[edge]).perp().normalize_or(Vec2::X);
    let arc = |corner: usize| {
        let (center, start) = (core[corner], normal((corner + count - 1) % count));
        let sweep = if count == 1 { TAU } else { start.angle_to(normal(corner)).abs() };
        let steps = (sweep / ARC_STEP).ceil().max(1.0);
        (0..=steps as u32).map(move |step| {
            center + part.radius() * Vec2::from_angle(sweep * step as f32 / steps).rotate(start)
        })
    };
    (0..count).flat_map(arc).collect()
}
