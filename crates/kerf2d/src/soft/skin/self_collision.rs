//! Self-collision: a skin's nodes against its own edges.

use glam::Vec2;
use smallvec::SmallVec;

use super::context::SkinContext;
use super::point::Proximity;
use crate::geometry::area_of;
use crate::math::min;
use crate::state::{BoundaryEdge, GroupBounds, SkinContact, SoftBodyData};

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
        let least_separation = |group: &GroupBounds| match own_side.before {
            // A loop's node may have sunk in behind any side within reach.
            Some(_) => f32::NEG_INFINITY,
            None => least_separation(skin, node, group),
        };
        let area = point.bounds().grown(reach + margin);
        let touched = skin.nearest_sides(area, margin, least_separation, |side| {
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
    thickness_at(skin, a.lerp(b, share).length())
}

/// A lower bound on a node's separation, in the step, from a group of its own skin's sides.
fn least_separation(skin: &SoftBodyData, node: usize, group: &GroupBounds) -> f32 {
    let thickest = thickness_at(skin, group.rests.greatest_distance(skin.rests[node]));
    group.least_distance(skin.bvh.swept_points[node]) - thickest
}

fn thickness_at(skin: &SoftBodyData, rest_distance: f32) -> f32 {
    min(CLOSED * rest_distance, 2.0 * skin.material.radius)
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::{SoftBody, World};

    /// The sides that each of about 50 nodes touches, and how many sides were tried in all.
    fn search(world: &World, is_bounded: bool) -> (Vec<Vec<[u32; 2]>>, usize) {
        let (skin, margin) = (&world.state.soft_bodies.data[0], world.state.tolerances.speculative);
        let mut tried = 0;
        let touched = (0..skin.nodes.len()).step_by(skin.nodes.len().div_ceil(50)).map(|node| {
            let least = |group: &_| if is_bounded { least_separation(skin, node, group) } else { f32::MIN };
            let nearest = skin.nearest_sides(skin.bvh.bounds, margin, least, |side| {
                tried += 1;
                skin.collide_point(side, skin.bvh.swept_points[node], thickness(skin, node, side), margin)
            });
            nearest.iter().map(|(side, _)| side.ends).collect()
        });
        (touched.collect(), tried)
    }

    fn world_of(rope: SoftBody) -> World {
        let mut world = World::default();
        world.add_soft_body(rope).unwrap();
        world.step(1.0 / 60.0).unwrap();
        world
    }

    #[test]
    fn a_node_tries_few_sides_however_many_are_within_reach() {
        for spacing in [2e-3, 2e-4] {
            let rope = SoftBody::rope(&[Vec2::ZERO, vec2(0.6, 0.8)], spacing);
            let (_, tried) = search(&world_of(rope.node_radius(1.0).velocity(vec2(3.0, 4.0))), true);
            assert!(tried < 50 * 100, "{tried} at a spacing of {spacing}");
        }
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn the_bound_passes_over_no_side_that_would_be_kept(
            path in prop::collection::vec((0.0..0.3_f32, 0.0..0.3_f32).prop_map(Vec2::from), 3..8),
            (spacing, radius, spin) in (1e-3..1e-2_f32, 1e-3..0.1_f32, -9.0..9.0_f32),
        ) {
            let world = world_of(SoftBody::rope(&path, spacing).node_radius(radius).spin(spin));
            prop_assert_eq!(search(&world, true).0, search(&world, false).0);
        }
    }
}
