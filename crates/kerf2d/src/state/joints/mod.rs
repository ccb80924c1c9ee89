//! The store of joints.

mod builder;
mod check;
mod compaction;
mod rebuilding;
mod row;
mod turns;

pub use builder::{Joint, JointKind, Motor, Spring};
pub(crate) use row::{JointRow, RowKind};

use glam::Vec2;

use super::bodies::Bodies;
use super::handles::JointId;
use super::neighbours::Neighbours;
use crate::error::{Error, Result, require};
use crate::math::Rotation;
use crate::store::{BitSet, Slots};

/// What a step reads of a joint.
#[derive(Debug)]
pub(crate) struct JointRows {
    pub bodies: [u32; 2],
    pub list: row::RowList,
}

crate::store::clone_in_place!(JointRows { bodies, list });

/// A joint as the user gave it, with its anchors and axis in model frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JointDefinition {
    pub joint: Joint,
    /// B's rotation against A's when the joint was added.
    pub reference: Rotation,
    /// The unwrapped angle of each body then.
    pub start_angles: [f64; 2],
}

impl JointDefinition {
    /// For a joint whose angle is never read.
    pub(crate) fn unturned(joint: Joint) -> Self {
        Self { joint, reference: Rotation::IDENTITY, start_angles: [0.0; 2] }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Joints {
    pub slots: Slots,
    pub rows: Vec<JointRows>,
    pub records: Vec<JointDefinition>,
    pub neighbours: Neighbours<3>,
    /// Those between enabled bodies of which one is dynamic and awake.
    pub active: BitSet,
    pub breakable: BitSet,
    pub cuttable: BitSet,
    /// Those that have a lock or a limit, and so can pass on an impact.
    pub rigid: BitSet,
}

crate::store::clone_in_place!(Joints {
    slots,
    rows,
    records,
    neighbours,
    active,
    breakable,
    cuttable,
    rigid
});

impl Joints {
    pub(crate) fn resolve(&self, id: JointId) -> Result<u32> {
        self.slots.resolve(id.0).ok_or(Error::StaleHandle { what: "joint" })
    }

    pub(crate) fn is_inner(&self, index: u32) -> bool {
        self.records[index as usize].joint.is_inner
    }

    pub(crate) fn set_cuttable(&mut self, index: u32, is_cuttable: bool) {
        self.records[index as usize].joint.is_cuttable = is_cuttable;
        self.cuttable.set(index, is_cuttable);
    }

    pub(crate) fn id(&self, index: u32) -> JointId {
        JointId(self.slots.key(index))
    }

    /// Whether a joint keeps these two bodies from colliding.
    #[inline]
    pub(crate) fn forbid_contact(&self, a: u32, b: u32) -> bool {
        self.neighbours.between(a, b).any(|joint| !self.records[joint as usize].joint.collide)
    }

    /// The joint's anchor on `body`, in that body's model frame.
    pub(crate) fn anchor_on(&self, index: u32, body: u32) -> Vec2 {
        let side = usize::from(self.rows[index as usize].bodies[1] == body);
        self.records[index as usize].joint.anchors[side]
    }

    pub(crate) fn world_anchors(&self, index: u32, bodies: &Bodies) -> [Vec2; 2] {
        let (joined, anchors) =
            (self.rows[index as usize].bodies, self.records[index as usize].joint.anchors);
        [0, 1].map(|side| bodies.motions[joined[side] as usize].pose().to_world(anchors[side]))
    }

    /// From each of a pulley's ground points to its anchor.
    pub(crate) fn pulley_spans(&self, index: u32, bodies: &Bodies) -> [Vec2; 2] {
        let (anchors, grounds) =
            (self.world_anchors(index, bodies), self.records[index as usize].joint.grounds);
        [anchors[0] - grounds[0], anchors[1] - grounds[1]]
    }

    /// The angle of B against A since the joint was added, from -π to π.
    pub(crate) fn wrapped_angle(&self, index: u32, bodies: &Bodies) -> f32 {
        let [a, b] = self.rows[index as usize].bodies.map(|body| bodies.motions[body as usize].rotation);
        ((a * self.records[index as usize].reference).inverse() * b).angle()
    }

    /// Before a cut, moves the anchor of each gear on `body` to the hinge that the body turns on, so that the
    /// two stay with one piece. Of several hinges, that is one to a body that is not dynamic, and then the
    /// nearest to the centre.
    pub(crate) fn anchor_gears_at_axle(&mut self, body: u32, bodies: &Bodies) {
        let edges = self.neighbours.sorted_edges(body);
        let kind = |index: u32| self.records[index as usize].joint.kind;
        let rank = |&index: &u32| {
            let is_dynamic = |&end: &u32| end == body || bodies.motions[end as usize].is_dynamic();
            let distance = self.anchor_on(index, body).distance(bodies.motions[body as usize].local_center);
            (self.rows[index as usize].bodies.iter().all(is_dynamic), distance.to_bits())
        };
        let hinges = edges
            .iter()
            .copied()
            .filter(|&index| matches!(kind(index), JointKind::Revolute | JointKind::Wheel));
        let Some(axle) = hinges.min_by_key(rank).map(|hinge| self.anchor_on(hinge, body)) else { return };
        for index in edges {
            let side = usize::from(self.rows[index as usize].bodies[1] == body);
            let joint = &mut self.records[index as usize].joint;
            if joint.kind == JointKind::Gear {
                joint.anchors[side] = axle;
                self.rows[index as usize].list.iter_mut().for_each(|row| row.anchors[side] = axle);
            }
        }
    }

    /// The mean force and torque on B over the latest step in which the joint was awake.
    pub(crate) fn reaction(&self, index: u32, bodies: &Bodies) -> (Vec2, f32) {
        let (joint_rows, anchors) = (&self.rows[index as usize], self.world_anchors(index, bodies));
        let joint = &self.records[index as usize].joint;
        let rotation = bodies.motions[joint_rows.bodies[0] as usize].rotation;
        let reactions = joint_rows.list.iter().map(|row| row.reaction(joint, rotation, anchors));
        reactions.fold((Vec2::ZERO, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1))
    }

    /// Lists a joint with its bodies.
    pub(crate) fn list(&mut self, index: u32, bodies: &Bodies) {
        let joined = self.rows[index as usize].bodies;
        self.neighbours.insert(index, joined);
        self.active.set(index, is_active(joined, bodies));
    }

    pub(crate) fn validate(&self, bodies: &Bodies) -> Result<()> {
        let edges = || self.slots.live().iter().map(|index| (index, self.rows[index as usize].bodies));
        require(self.neighbours.are_exactly(edges()), "joints and their lists differ")?;
        let mut listed =
            [&self.active, &self.breakable, &self.cuttable, &self.rigid].into_iter().flat_map(BitSet::iter);
        require(listed.all(|index| self.slots.live().contains(index)), "a removed joint is still listed")?;
        edges().try_for_each(|(index, joined)| {
            require(joined.iter().all(|&body| bodies.slots.live().contains(body)), "a joint lacks a body")?;
            let is_active = is_active(joined, bodies);
            require(self.active.contains(index) == is_active, "a joint and its bodies differ in activity")?;
            let sleeps = |&body: &u32| bodies.is_asleep(body) && bodies.motions[body as usize].is_dynamic();
            require(!is_active || !joined.iter().any(sleeps), "half of a joint sleeps")
        })
    }

    /// Follows a change in whether `body` is awake or enabled.
    pub(crate) fn refresh_activity(&mut self, body: u32, bodies: &Bodies) {
        for neighbour in self.neighbours.of(body) {
            self.active.set(neighbour.edge, is_active([body, neighbour.body], bodies));
        }
    }
}

fn is_active(joined: [u32; 2], bodies: &Bodies) -> bool {
    joined.iter().all(|&body| bodies.configs[body as usize].is_enabled)
        && joined
            .iter()
            .any(|&body| bodies.awake.contains(body) && bodies.motions[body as usize].is_dynamic())
}
