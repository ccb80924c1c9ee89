//! Bodies as triangles and lines.

use std::f32::consts::TAU;
use std::iter::successors;
use std::ops::Range;

use kerf2d::{BodyRef, Convex, FixtureRef, Pose, Rotation, SoftBodyRef, Vec2};
use wasm_bindgen::JsValue;

use crate::bridge::{host, name};

/// How many edges stand for a whole turn of a rounded part.
const EDGES_PER_TURN: usize = 24;

#[derive(Default)]
pub(super) struct Mesh {
    positions: Vec<[f32; 2]>,
    uvs: Vec<[f32; 2]>,
    triangles: Vec<[u32; 3]>,
    lines: Vec<[u32; 2]>,
}

pub(crate) fn model_mesh(body: BodyRef) -> JsValue {
    let (mut mesh, target) = (Mesh::default(), host::new_object());
    mesh.add_rigid(body, Pose::default());
    mesh.copy_to(&target);
    target
}

impl Mesh {
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.uvs.clear();
        self.triangles.clear();
        self.lines.clear();
    }

    /// How many vertices it has, and how many indices of triangles and of lines.
    pub(super) fn sizes(&self) -> [u32; 3] {
        [self.positions.len(), 3 * self.triangles.len(), 2 * self.lines.len()].map(|size| size as u32)
    }

    pub(super) fn copy_to(&self, target: &JsValue) {
        host::put_f32s(target, name("positions"), self.positions.as_flattened());
        host::put_f32s(target, name("uvs"), self.uvs.as_flattened());
        host::put_u32s(target, name("triangles"), self.triangles.as_flattened());
        host::put_u32s(target, name("lines"), self.lines.as_flattened());
    }

    pub(super) fn add_soft(&mut self, soft: SoftBodyRef, share: f32) {
        let first = self.positions.len() as u32;
        for node in soft.nodes() {
            self.positions.push(node.interpolated_position(share).to_array());
            self.uvs.push(node.rest_position().to_array());
        }
        self.triangles.extend(soft.triangles().iter().map(|corners| corners.map(|node| first + node)));
        self.lines.extend(soft.strands().map(|ends| ends.map(|node| first + node)));
        soft.rims().for_each(|rim| self.add_loop(rim.map(|node| first + node)));
    }

    pub(super) fn add_rigid(&mut self, body: BodyRef, pose: Pose) {
        body.fixtures().for_each(|fixture| self.add_fixture(fixture, pose));
    }

    fn add_fixture(&mut self, fixture: FixtureRef, pose: Pose) {
        let (loops, is_convex) = (fixture.outline(), fixture.parts().nth(1).is_none());
        let is_chain = loops.len() == 0;
        for points in loops {
            let corners = self.add_vertices(fixture, pose, &mut points.iter().copied());
            self.add_loop(corners.clone());
            if is_convex {
                return self.add_fan(corners);
            }
        }
        for part in fixture.parts() {
            let corners = match part.radius() > 0.0 {
                true => self.add_vertices(fixture, pose, &mut rounded(part)),
                false => self.add_vertices(fixture, pose, &mut part.vertices()),
            };
            if is_chain {
                self.lines.push([corners.start, corners.end - 1]);
            }
            self.add_fan(corners);
        }
    }

    fn add_vertices(
        &mut self,
        fixture: FixtureRef,
        pose: Pose,
        points: &mut dyn Iterator<Item = Vec2>,
    ) -> Range<u32> {
        let first = self.positions.len() as u32;
        for point in points {
            self.positions.push(pose.to_world(point).to_array());
            self.uvs.push(fixture.texture_point(point).to_array());
        }
        first..self.positions.len() as u32
    }

    fn add_fan(&mut self, Range { start, end }: Range<u32>) {
        self.triangles.extend((start + 2..end).map(|corner| [start, corner - 1, corner]));
    }

    fn add_loop(&mut self, mut corners: impl Iterator<Item = u32>) {
        let Some(first) = corners.next() else { return };
        let mut previous = first;
        for corner in corners.chain([first]) {
            self.lines.push([std::mem::replace(&mut previous, corner), corner]);
        }
    }
}

/// Points on the surface of a part with a radius, counter-clockwise.
fn rounded(part: &Convex) -> impl Iterator<Item = Vec2> {
    let (turn, core) = (Rotation::from_angle(TAU / EDGES_PER_TURN as f32), part.vertices());
    let normal = |a: Vec2, b: Vec2| (a - b).perp().normalize_or(Vec2::X);
    let (before, after) = (core.clone().cycle().skip(core.len() - 1), core.clone().cycle().skip(1));
    let is_disc = core.len() == 1;
    core.zip(before.zip(after)).flat_map(move |(vertex, (before, after))| {
        let (from, to) = (normal(before, vertex), normal(vertex, after));
        let spokes = successors(Some(turn * from), move |&spoke| Some(turn * spoke)).take(EDGES_PER_TURN - 1);
        let between = spokes.take_while(move |spoke| is_disc || spoke.perp_dot(to) > 1e-3);
        let arc = [from].into_iter().chain(between).chain((!is_disc).then_some(to));
        arc.map(move |spoke| vertex + spoke * part.radius())
    })
}
