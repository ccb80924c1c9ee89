//! Whether two bodies are *sunk* into each other: they collide, and overlap by more than a contact gives.

use glam::Vec2;

use crate::collision::collide;
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max, min};
use crate::matter::FixtureData;
use crate::state::WorldState;

/// A part, or a side of a skin.
struct Placed<'a> {
    convex: &'a Convex,
    pose: Pose,
    fixture: &'a FixtureData,
}

/// Only dynamic bodies ever are.
pub(super) fn are_sunk(world: &WorldState, pair: [u32; 2]) -> bool {
    let WorldState { bodies, broad_phase, joints, pair_filter, tolerances, .. } = world;
    // Rounding must not make the answer depend on which of them asks.
    let [a, b] = [pair[0].min(pair[1]), pair[0].max(pair[1])];
    let proxies = [a, b].map(|body| &broad_phase.proxies[body as usize]);
    let overlap_deeply = |first: &Placed, second: &Placed| {
        let pose = first.pose.relative(second.pose);
        let gap = collide(first.convex, second.convex, pose, 0.0, tolerances.slop).gap;
        let thickness = min(first.convex.inner_radius(), second.convex.inner_radius());
        // Resting bodies overlap by the slop, or if they are thinner than that, by half their thickness.
        let depth = max(0.5 * thickness, min(thickness, 2.0 * tolerances.slop));
        gap < -depth && first.fixture.collides_with(second.fixture)
    };
    proxies[0].near.overlaps(proxies[1].near)
        && proxies[0].filter.meets(proxies[1].filter)
        && pair.iter().all(|&body| bodies.motions[body as usize].is_dynamic())
        && !pair_filter.forbids_contact(bodies, joints, a, b)
        && any_shape(world, a, proxies[1].near, &mut |first| {
            any_shape(world, b, first.convex.bounds_at(first.pose), &mut |second| {
                overlap_deeply(first, second)
            })
        })
}

/// Whether `test` holds for some shape of `body` near `area`.
fn any_shape(world: &WorldState, body: u32, area: Aabb, test: &mut dyn FnMut(&Placed) -> bool) -> bool {
    let Some(soft) = world.soft_bodies.of_proxy_body(body, &world.bodies) else {
        let (solid, pose) = (&world.bodies.solids[body as usize], world.bodies.motions[body as usize].pose());
        return solid.any(area.placed(pose.inverse()), |_, part| {
            test(&Placed { convex: &part.convex, pose, fixture: solid.fixture_of(part) })
        });
    };
    let (radius, mut holds) = (soft.material.radius, false);
    soft.bvh.query(area.grown(radius), |side| {
        let [from, to] = soft.boundary.sides[side].ends.map(|end| soft.bvh.swept_points[end as usize].start);
        if !holds && from.distance(to) >= world.tolerances.min_size {
            let convex = Convex::new(&[Vec2::ZERO, to - from], radius);
            let pose = Pose { position: from, ..Pose::IDENTITY };
            holds = test(&Placed { convex: &convex, pose, fixture: &soft.material.surface });
        }
    });
    holds
}
