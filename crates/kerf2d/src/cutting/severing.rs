//! Cuttable joints: severed by a blade, and let go when the matter at an anchor is carved away.

use glam::{DVec2, Vec2};
use smallvec::{SmallVec, smallvec};

use super::split::members;
use crate::edit::remove_joint;
use crate::geometry::{Polygon, Segment, Tree};
use crate::math::{Aabb, Pose};
use crate::matter::{Blade, Cutter};
use crate::state::{Event, JointId, JointKind, WorldState};
use crate::store::SharedSort;

/// The corners of the line that a blade can cut: from anchor to anchor, by way of a pulley's ground points.
pub(super) type JointLine = SmallVec<[DVec2; 4]>;

pub(super) fn line_of(world: &WorldState, index: u32, pose_of: impl Fn(u32) -> Pose) -> JointLine {
    let (joint, bodies) =
        (&world.joints.records[index as usize].joint, world.joints.rows[index as usize].bodies);
    let [a, b] = [0, 1].map(|side| pose_of(bodies[side]).to_world(joint.anchors[side]).as_dvec2());
    match joint.kind {
        JointKind::Pulley => smallvec![a, joint.grounds[0].as_dvec2(), joint.grounds[1].as_dvec2(), b],
        _ => smallvec![a, b],
    }
}

pub(super) fn bounds_of(line: &JointLine) -> Aabb {
    Aabb::around(line.iter().map(|corner| corner.as_vec2()))
}

/// The cuttable joints between enabled bodies, of which one `is_chosen`. A node counts as its soft body.
pub(super) fn cuttable_joints(
    world: &WorldState,
    is_chosen: impl Fn(u32) -> bool,
) -> impl Iterator<Item = u32> {
    world.joints.cuttable.iter().filter(move |&index| {
        let bodies = world.joints.rows[index as usize].bodies;
        bodies.iter().all(|&body| world.bodies.configs[body as usize].is_enabled)
            && bodies.iter().any(|&body| is_chosen(world.bodies.whole(body)))
    })
}

/// Where a tip crosses a line or passes within `slop` of a corner, while both go steadily from one place to
/// another.
pub(super) fn crossing_point(
    [from, to]: [DVec2; 2],
    [before, after]: [&JointLine; 2],
    slop: f32,
) -> Option<Vec2> {
    const BISECTIONS: u32 = 40;
    let is_grazed = |&corner: &usize| {
        Segment::new(from - before[corner], to - after[corner]).distance_squared(DVec2::ZERO)
            <= f64::from(slop * slop)
    };
    let crossing = |first: usize| {
        let seen_at = |time: f64| {
            let [a, b] = [first, first + 1].map(|corner| before[corner].lerp(after[corner], time));
            (b - a, from.lerp(to, time) - a)
        };
        let is_left = |time: f64| seen_at(time).0.perp_dot(seen_at(time).1) > 0.0;
        let (mut early, mut late, side) = (0.0, 1.0, is_left(0.0));
        if is_left(late) == side {
            return None;
        }
        for _ in 0..BISECTIONS {
            let middle = f64::midpoint(early, late);
            (early, late) = if is_left(middle) == side { (middle, late) } else { (early, middle) };
        }
        // A line that is shorter than the slop has no direction to speak of, and its corners stand for it.
        let (line, tip) = seen_at(late);
        let is_between = (0.0..=line.length_squared()).contains(&line.dot(tip));
        (is_between && line.length() > f64::from(slop)).then(|| from.lerp(to, late))
    };
    let grazed = (0..after.len()).find(is_grazed).map(|corner| after[corner]);
    grazed.or_else(|| (0..after.len() - 1).find_map(crossing)).map(DVec2::as_vec2)
}

fn event(world: &WorldState, index: u32, point: Vec2) -> Event {
    Event::JointCut {
        joint: world.joints.id(index),
        entities: world.joints.rows[index as usize].bodies.map(|body| world.bodies.entity(body)),
        point,
        user_data: world.joints.records[index as usize].joint.user_data,
    }
}

pub(super) fn sever(world: &mut WorldState, index: u32, point: Vec2) {
    world.events.push(event(world, index, point));
    remove_joint(world, index);
}

/// Severs the joints that `blade` meets in the world as it stands, if one of their bodies `is_chosen`.
pub(crate) fn sever_along(
    world: &mut WorldState,
    blade: &Blade,
    is_chosen: impl Fn(&WorldState, u32) -> bool,
) {
    let joints: Vec<u32> = cuttable_joints(world, |body| is_chosen(world, body)).collect();
    if joints.is_empty() {
        return;
    }
    let segments: Vec<Segment> = blade.segments().collect();
    let tree: Tree = (0..).zip(&segments).map(|(index, segment)| (index, segment.bounds())).collect();
    for joint in joints {
        let (line, mut near) =
            (line_of(world, joint, |body| world.bodies.motions[body as usize].pose()), Vec::new());
        tree.query(world.tolerances.widened(bounds_of(&line)), |index| near.push(index as usize));
        near.sort_unstable();
        let ends = |index: usize| {
            [segments[index].start, segments.get(index + 1).map_or(segments[index].end(), |next| next.start)]
        };
        if let Some(point) =
            near.into_iter().find_map(|index| crossing_point(ends(index), [&line; 2], world.tolerances.slop))
        {
            sever(world, joint, point);
        }
    }
}

/// The anchors of cuttable joints on bodies that are about to be carved.
pub(crate) struct ThreatenedAnchors(Vec<ThreatenedAnchor>);

struct ThreatenedAnchor {
    joint: JointId,
    side: usize,
    /// Whether it lies in the body's matter, or in the shape that is taken.
    is_exposed: bool,
    /// It is made now, while the joint and the body still have their handles.
    event: Event,
}

impl ThreatenedAnchors {
    /// Each of `bodies` is rigid, or stands for a soft body.
    pub(crate) fn new(world: &WorldState, bodies: impl Iterator<Item = u32>, cutter: &Cutter) -> Self {
        let holders =
            bodies.filter(|_| world.joints.cuttable.len() > 0).flat_map(|body| members(world, body));
        let mut anchors = Vec::new();
        for holder in holders {
            for index in world.joints.neighbours.sorted_edges(holder) {
                if world.joints.cuttable.contains(index) {
                    let side = usize::from(world.joints.rows[index as usize].bodies[1] == holder);
                    let point = world.joints.world_anchors(index, &world.bodies)[side];
                    let is_exposed = cutter.covers(point) || is_in_matter(world, index, side);
                    let (joint, event) = (world.joints.id(index), event(world, index, point));
                    anchors.push(ThreatenedAnchor { joint, side, is_exposed, event });
                }
            }
        }
        Self(anchors)
    }

    /// Runs after the carving, which has moved each joint to the nearest piece, or removed it if none is
    /// left.
    pub(crate) fn release(mut self, world: &mut WorldState) {
        self.0.retain(|anchor| match world.joints.resolve(anchor.joint) {
            Ok(index) => anchor.is_exposed && !is_in_matter(world, index, anchor.side),
            Err(_) => true,
        });
        // Both ends of a joint may have been carved.
        self.0.shared_sort_by_key(|anchor| anchor.joint);
        self.0.dedup_by_key(|anchor| anchor.joint);
        for anchor in self.0 {
            world.events.push(anchor.event);
            world.joints.resolve(anchor.joint).into_iter().for_each(|index| remove_joint(world, index));
        }
    }
}

/// Whether the body on one side of a joint has matter within the slop of its anchor.
fn is_in_matter(world: &WorldState, index: u32, side: usize) -> bool {
    let (body, slop) = (world.joints.rows[index as usize].bodies[side], world.tolerances.slop);
    let Some(soft) = world.soft_bodies.of_proxy_body(world.bodies.whole(body), &world.bodies) else {
        let anchor = world.joints.records[index as usize].joint.anchors[side];
        return world.bodies.solids[body as usize].blocks_near(anchor, slop);
    };
    let anchor = world.joints.world_anchors(index, &world.bodies)[side].as_dvec2();
    let point = |place: u32| world.bodies.motions[soft.nodes[place as usize] as usize].center.as_dvec2();
    let strands = soft.mesh.strands.iter().map(|strand| &strand.ends[..]);
    let mut elements = soft.mesh.triangles.iter().map(|triangle| &triangle[..]).chain(strands);
    elements.any(|nodes| {
        let polygon: Polygon = nodes.iter().map(|&place| point(place)).collect();
        polygon.distance_to(anchor) <= f64::from(soft.material.radius + slop)
    })
}
