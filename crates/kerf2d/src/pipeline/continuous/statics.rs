//! Continuous collision with static bodies.
//!
//! One rule holds for every body in every step: the *core* of each part, a disc of half its inner radius
//! about its middle, enters nothing static. Each body caches its *clearance*, the distance from its cores to
//! the nearest static part, and is tested again only when it has moved that far. A body that has
//! [swerved](CcdLevel::Swerved) also has its whole shape swept.

use glam::Vec2;

use super::context::{ContinuousCollision, path_bounds};
use crate::collision::{Sweep, gap, nearest, time_of_impact};
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max, min};
use crate::matter::{Part, Solid};
use crate::state::{CcdLevel, Layer, Proxy};
use crate::tolerances::Tolerances;

/// Ordered by time first, and then by all that could differ, so that no tree's order decides.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct StaticHit {
    pub time: f32,
    /// In the world, and out of the static body.
    pub normal: [f32; 2],
    pub point: [f32; 2],
}

/// One part's path past one static part, in the static part's frame.
struct PartSweep<'a> {
    part: &'a Part,
    /// The radius of the part's core, and its middle at the start and the end.
    radius: f32,
    middles: [Vec2; 2],
    wall: &'a Part,
    one_way: Option<Vec2>,
    sweep: &'a Sweep,
    tolerances: &'a Tolerances,
}

impl ContinuousCollision<'_> {
    /// Where the body's latest move has to end, if not where it did. Measures its clearance there anew.
    pub(crate) fn first_static_hit(&self, body: u32, proxy: &mut Proxy) -> Option<StaticHit> {
        let (motion, solid) = (&self.bodies.motions[body as usize], &*self.bodies.solids[body as usize]);
        let (path, tolerances) = (proxy.last_sweep(motion), self.tolerances);
        let range = min(motion.outer_radius + 4.0 * path.travel.length(), tolerances.most_clearance);
        let (mut first, mut clearance, is_swept_whole) = (None, range, proxy.ccd_level >= CcdLevel::Swerved);
        let area = path_bounds(&path, motion).grown(range);
        self.broad_phase.tree(Layer::Static).query(area, |other| {
            let (walls, frame) =
                (&*self.bodies.solids[other as usize], self.bodies.motions[other as usize].pose());
            if !walls.any(area.placed(frame.inverse()), |_, _| true) {
                return;
            }
            let (sweep, is_solid) = (
                path.seen_from(frame),
                !self.pair_filter.forbids_contact(self.bodies, self.joints, body, other),
            );
            let poses = [sweep.pose_at(0.0), sweep.pose_at(1.0)];
            for (part, inner_radius) in swept_parts(solid, tolerances) {
                let (middle, fixture) = (part.convex.middle(), solid.fixture_of(part));
                let (radius, middles) = (0.5 * inner_radius, poses.map(|pose| pose.to_world(middle)));
                // How far the middle can stray from its chord, and the whole part from its middle.
                let bulge = middle.distance(sweep.local_center) * min(0.125 * sweep.turn * sweep.turn, 2.0);
                let size =
                    if is_swept_whole { part.convex.core_reach(middle) + part.convex.radius } else { radius };
                walls.query(
                    Aabb::new(middles[0], middles[1]).grown(max(bulge + size, radius + range)),
                    |_, wall| {
                        let wall_fixture = walls.fixture_of(wall);
                        if wall_fixture.is_sensor || !wall_fixture.filter.meets(fixture.filter) {
                            return;
                        }
                        let room = nearest(&wall.convex, middles[1]).distance - radius;
                        clearance = min(clearance, room);
                        let part_sweep = PartSweep {
                            part,
                            radius,
                            middles,
                            wall,
                            one_way: wall_fixture.one_way,
                            sweep: &sweep,
                            tolerances,
                        };
                        let stray = middles[0].distance(middles[1]) + bulge;
                        let is_solid = is_solid
                            && !self.contact_edits.lets_pass(
                                self.bodies,
                                [body, other],
                                [fixture, wall_fixture],
                            );
                        let core = (is_solid && room <= stray).then(|| part_sweep.hit_of_core());
                        let whole = (is_solid && is_swept_whole && room <= stray + size)
                            .then(|| part_sweep.hit_of_whole());
                        for hit in core.into_iter().chain(whole).flatten().map(|hit| hit.placed(frame)) {
                            first = first.filter(|&first| first < hit).or(Some(hit));
                        }
                    },
                );
            }
        });
        proxy.clearance = clearance;
        first
    }
}

/// The parts that must stay out of what is static, with their inner radii.
fn swept_parts<'a>(solid: &'a Solid, tolerances: &Tolerances) -> impl Iterator<Item = (&'a Part, f32)> {
    let parts = solid.parts().map(|(_, part)| (part, part.convex.inner_radius()));
    // A sliver beside far thicker parts may rest below a surface, and must not catch on it.
    let thickest = if solid.part_count() > 1 { parts.clone().map(|part| part.1).fold(0.0, max) } else { 0.0 };
    let sliver = 0.25 * min(tolerances.slop, thickest);
    parts.filter(move |&(part, inner_radius)| {
        let fixture = solid.fixture_of(part);
        inner_radius > sliver && !fixture.is_sensor && fixture.one_way.is_none()
    })
}

impl StaticHit {
    fn placed(self, frame: Pose) -> Self {
        let (normal, point) = (frame.rotation * Vec2::from(self.normal), frame.to_world(self.point.into()));
        Self { normal: normal.into(), point: point.into(), ..self }
    }
}

impl PartSweep<'_> {
    fn hit_of_core(&self) -> Option<StaticHit> {
        // A middle that is inside already is left for contacts to push out.
        if nearest(&self.wall.convex, self.middles[0]).distance <= 0.0 {
            return None;
        }
        let middle = self.part.convex.middle();
        let core = Convex::circle(middle, self.radius);
        let (time, normal) = time_of_impact(&self.wall.convex, &core, self.sweep, 0.0, 0.1 * self.radius)?;
        let point = self.sweep.pose_at(time).to_world(middle);
        self.blocks(normal).then_some(StaticHit { time, normal: normal.into(), point: point.into() })
    }

    /// A part may end somewhat deeper than it began, as any contact allows. If it would go farther, it stops
    /// where it touches.
    fn hit_of_whole(&self) -> Option<StaticHit> {
        let (wall, shape, Tolerances { slop, speculative, .. }) =
            (&self.wall.convex, &self.part.convex, *self.tolerances);
        let time_to = |target| time_of_impact(wall, shape, self.sweep, target, 0.25 * slop);
        let deep = time_to(-speculative)?;
        let start = min(self.gap_at_start(), 0.0);
        if start < -self.radius - speculative {
            return None;
        }
        let deep = if start < 0.0 { time_to(start - speculative)? } else { deep };
        let time = time_to(start - 0.5 * slop).map_or(deep.0, |(time, _)| time);
        let found = gap(wall, shape, self.sweep.pose_at(time), slop);
        self.blocks(deep.1).then_some(StaticHit {
            time,
            normal: found.normal.into(),
            point: found.point.into(),
        })
    }

    fn gap_at_start(&self) -> f32 {
        gap(&self.wall.convex, &self.part.convex, self.sweep.pose_at(0.0), self.tolerances.slop).width
    }

    /// Chains and one-way platforms block only what comes from their solid side.
    fn blocks(&self, normal: Vec2) -> bool {
        self.wall.blocks(self.one_way, normal, || self.gap_at_start() > -self.tolerances.speculative)
            && !self.wall.has_behind(self.middles[0])
    }
}
