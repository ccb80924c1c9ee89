//! Live blades: follows each tip through the bodies as they move, and cuts when it comes out.
//!
//! All tips are followed before anything is cut, since a new piece has no record of how it moved in the step.

mod rigid;
mod slicing;
mod soft;
mod tip_path;

use glam::Vec2;

use super::severing::{JointLine, bounds_of, crossing_point, cuttable_joints, line_of, sever};
use super::split::{meets, report_pieces};
use crate::state::{BladeTrace, Event, WorldState};
use slicing::separate_pieces;
use tip_path::{BodyMotion, TipPath};

/// A passage is given up once it has this many points. They are at least the slop apart.
const MAX_TRACE_POINTS: usize = 10_000;

/// The working memory of the live blades.
#[derive(Default)]
pub(crate) struct BladeTracker {
    path: Vec<Vec2>,
    near: Vec<u32>,
    points: Vec<Vec2>,
    changed: Vec<BladeTrace>,
}

impl BladeTracker {
    /// Follows every tip through the step. It runs after the bodies have moved.
    pub(crate) fn follow_all(&mut self, world: &mut WorldState) {
        for blade in 0..world.blades.states.len() as u32 {
            if world.blades.slots.live().contains(blade) {
                self.follow(world, blade, BodyMotion::Stepped);
            }
        }
    }

    /// One blade's cut can complete the passage of another, which then ends at the new face.
    pub(crate) fn cut_all(&mut self, world: &mut WorldState) {
        while world.blades.states.iter().flat_map(|state| &state.traces).any(|trace| trace.has_changed) {
            (0..world.blades.states.len() as u32).for_each(|blade| self.cut(world, blade));
        }
    }

    /// Makes a blade's moves while the bodies stand still.
    pub(crate) fn catch_up(&mut self, world: &mut WorldState, blade: u32) {
        self.follow(world, blade, BodyMotion::Frozen);
        self.cut_all(world);
    }

    fn follow(&mut self, world: &mut WorldState, blade: u32, bodies: BodyMotion) {
        let state = &mut world.blades.states[blade as usize];
        self.path.clear();
        self.path.push(state.blade.tip);
        self.path.extend(state.moves.is_empty().then_some(state.blade.tip));
        self.path.append(&mut state.moves);
        state.blade.tip = self.path[self.path.len() - 1];
        let (filter, mut traces) = (state.blade.filter, std::mem::take(&mut state.traces));

        let tip_path = TipPath::new(world, &self.path, bodies);
        let is_chosen = |body: u32| filter.is_none_or(|filter| meets(world, body, filter));
        // A piece that has inherited a passage may be far from the tip, with all of that still to cut.
        let unjudged = traces.iter().filter(|trace| trace.has_changed);
        tip_path
            .find_bodies(unjudged.filter_map(|trace| world.bodies.slots.resolve(trace.body)), &mut self.near);
        self.near.retain(|&body| {
            world.bodies.is_cuttable(body)
                && world.bodies.configs[body as usize].is_enabled
                && is_chosen(body)
        });
        traces.retain(|trace| {
            let body = world.bodies.slots.resolve(trace.body);
            body.is_some_and(|body| self.near.binary_search(&body).is_ok())
                && trace.points.len() < MAX_TRACE_POINTS
        });
        for &body in self.near.iter().filter(|&&body| tip_path.moves_against(body)) {
            let key = world.bodies.slots.key(body);
            let place = traces.iter().position(|trace| trace.body == key);
            let earlier = place.map(|place| &mut traces[place].points);
            self.points.clear();
            let touches = match world.soft_bodies.of_proxy_body(body, &world.bodies) {
                Some(soft) => soft::follow(&tip_path, soft, earlier, &mut self.points),
                None => rigid::follow(&tip_path, body, earlier, &mut self.points),
            };
            match place {
                Some(place) => extend(&mut traces[place], &self.points, world.tolerances.slop),
                None if touches => {
                    traces.push(BladeTrace { body: key, points: self.points.clone(), has_changed: true })
                }
                None => {}
            }
        }
        let met = cuttable_joints(world, is_chosen)
            .filter_map(|joint| Some((joint, joint_crossing(&tip_path, joint)?)));
        let met: Vec<(u32, Vec2)> = met.collect();

        let state = &mut world.blades.states[blade as usize];
        (state.traces, state.cut_count) = (traces, state.cut_count.saturating_add(met.len() as u64));
        met.into_iter().for_each(|(joint, point)| sever(world, joint, point));
    }

    fn cut(&mut self, world: &mut WorldState, blade: u32) {
        self.changed
            .extend(world.blades.states[blade as usize].traces.extract_if(.., |trace| trace.has_changed));
        for mut trace in self.changed.drain(..) {
            let Some(body) = world.bodies.slots.resolve(trace.body) else { continue };
            let (parent, user_data) =
                (world.bodies.entity(body), world.bodies.configs[body as usize].user_data);
            let slicing = match world.bodies.is_rigid(body) {
                true => rigid::cut(world, body, &mut trace.points),
                false => soft::cut(world, body, &mut trace.points),
            };
            // What is left of the trace is a passage that has begun since, in one of the pieces.
            let pieces = slicing.as_ref().map_or(std::slice::from_ref(&body), |slicing| &slicing.pieces);
            let state = &mut world.blades.states[blade as usize];
            for &piece in pieces.iter().filter(|_| !trace.points.is_empty()) {
                let (body, points) = (world.bodies.slots.key(piece), trace.points.clone());
                state.traces.push(BladeTrace { body, points, has_changed: false });
            }
            if let Some(slicing) = slicing {
                state.cut_count = state.cut_count.saturating_add(1);
                let (speed, ends) = (state.blade.parting_speed, slicing.ends);
                world.events.push(Event::Sliced { blade: world.blades.id(blade), parent, ends, user_data });
                report_pieces(world, parent, &slicing.pieces);
                separate_pieces(world, &slicing, speed);
            }
        }
    }
}

/// The last point of a trace is the tip. It stays only if it has come `spacing` from the one before.
fn extend(trace: &mut BladeTrace, points: &[Vec2], spacing: f32) {
    for &point in points {
        if matches!(trace.points[..], [.., before, last] if before.distance(last) < spacing) {
            trace.points.pop();
        }
        trace.points.push(point);
    }
    trace.has_changed = true;
}

/// Where the tip met a joint, which moved with its bodies.
fn joint_crossing(tip_path: &TipPath, joint: u32) -> Option<Vec2> {
    let line_at =
        |time: f32| -> JointLine { line_of(tip_path.world, joint, |body| tip_path.pose_at(body, time)) };
    if !bounds_of(&line_at(0.0)).union(bounds_of(&line_at(1.0))).overlaps(tip_path.bounds) {
        return None;
    }
    tip_path.legs().find_map(|leg| {
        let [before, after] = leg.times.map(line_at);
        crossing_point(leg.ends.map(|end| end.as_dvec2()), [&before, &after], tip_path.world.tolerances.slop)
    })
}
