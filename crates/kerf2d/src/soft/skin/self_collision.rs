//! Self-collision: a skin's nodes against its own edges.

use glam::Vec2;
use smallvec::SmallVec;

use super::context::SkinContext;
use super::point::Proximity;
use crate::geometry::area_of;
use crate::math::min;
use crate::state::{BoundaryEdge, SkinContact, SoftBodyData};

/// Places that are close at rest touch once they have closed to this share of that distance.
const CLOSED: f32 = 0.7;
/// How squarely a node must face a side to touch it.
const OPPOSED: f32 = -0.3;

pub(super) fn collide(context: &SkinContext, skin: &SoftBodyData, found: &mut Vec<SkinContact>) {
    let surface = &skin.material.surface;
    if !surface.filter.meets(surface.filter) {
        return;
    }
    let (margin, reach) = (context.tolerances.speculative, 2.0 * skin.material.radius);
    let inverted = inverted_corners(skin);
    skin.nodes_in(skin.bvh.bounds, |node, own_side| {
        let (point, facing) = (skin.bvh.swept_points[node], skin.facing(own_side));
        let mut add = |side: &BoundaryEdge, near: Proximity| {
            // A contact would hold an inverted triangle against the pressure that turns it back.
            if [node as u32, side.ends[0], side.ends[1]]
                .iter()
                .all(|end| inverted.binary_search(end).is_err())
            {
                let [a, b] = skin.bodies_of(side);
                found.push(context.contact(
                    [skin.nodes[node], a, b],
                    near,
                    point.start,
                    &skin.material,
                    surface,
                ));
            }
        };
        // The winding number just outside a node is 0 in air, positive in material that it has sunk into, and
        // negative in a region that is inside out, which must be left to pass back.
        let mut winding = None;
        let mut sunk_into: Option<(&BoundaryEdge, Proximity)> = None;
        let touched = skin.nearest_sides(point.bounds().grown(reach + margin), |side| {
            let are_loops = side.before.is_some() && own_side.before.is_some();
            if side.ends.contains(&(node as u32)) || are_loops && skin.normal_of(side).dot(facing) > OPPOSED {
                return None;
            }
            let probe = point.start + facing * context.tolerances.flush;
            match if are_loops { *winding.get_or_insert_with(|| skin.winding(probe)) } else { 0 } {
                0 => skin
                    .collide_point(side, point, thickness(skin, node, side), margin)
                    .filter(|near| near.normal.dot(facing) <= 0.0),
                1.. => {
                    let near = skin.proximity_at(side, point, 0.0, 0.0);
                    if sunk_into.is_none_or(|(_, best)| near.separation < best.separation) {
                        sunk_into = Some((side, near));
                    }
                    None
                }
                _ => None,
            }
        });
        touched.into_iter().for_each(|(side, near)| add(side, near));
        if let Some((side, near)) = sunk_into {
            add(side, skin.through(side, point, near.share, thickness(skin, node, side)));
        }
    });
}

/// The corners of the triangles that are inside out, in order.
fn inverted_corners(skin: &SoftBodyData) -> SmallVec<[u32; 48]> {
    let is_inverted = |triangle: &&[u32; 3]| {
        area_of(triangle.map(|corner| skin.bvh.swept_points[corner as usize].start)) < 0.0
    };
    let mut corners: SmallVec<_> =
        skin.mesh.triangles.iter().filter(is_inverted).flatten().copied().collect();
    corners.sort_unstable();
    corners
}

/// How near a node may come to a side of its own skin.
fn thickness(skin: &SoftBodyData, node: usize, side: &BoundaryEdge) -> f32 {
    let [a, b]: [Vec2; 2] = side.ends.map(|end| skin.rests[end as usize] - skin.rests[node]);
    let share = (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0);
    min(CLOSED * a.lerp(b, share).length(), 2.0 * skin.material.radius)
}
