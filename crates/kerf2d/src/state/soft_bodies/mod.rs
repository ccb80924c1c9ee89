//! The store of soft bodies, which are mass-spring systems.
//!
//! A soft body's *nodes* are bodies, and its springs are joints. One more body, its *proxy body*, stands for
//! the whole: it has the handle, the user data and the entry in the broad phase. [`SoftBodyData`] lists them
//! all. What is done with a soft body is in the `soft` layer.

mod area_constraint;
mod boundary;
mod bvh;
mod contact;
mod data;
mod mesh;
mod squeeze;

pub(crate) use area_constraint::{AreaConstraint, Squeeze};
pub(crate) use boundary::{Boundary, BoundaryEdge};
pub(crate) use bvh::{GroupBounds, SweptPoint};
pub(crate) use contact::SkinContact;
pub(crate) use data::{SoftBodyData, ThicknessRamp};
pub(crate) use mesh::{Mesh, SoftMaterial, SpringEdge};

use glam::Vec2;

use super::bodies::{Bodies, Role};
use super::joints::Joints;
use crate::math::Aabb;
use crate::matter::FixtureId;
use crate::store::{Pool, Scratch, Slots};

/// The normal impulse on one skin over a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SkinLoad {
    /// From dynamic bodies.
    pub free: f32,
    /// From static and kinematic ones.
    pub grounded: f32,
}

#[derive(Debug, Default)]
pub(crate) struct SoftBodies {
    pub slots: Slots,
    pub data: Vec<SoftBodyData>,
    /// One for each slot.
    pub loads: Scratch<Vec<SkinLoad>>,
    pub found: Scratch<Pool<Vec<SkinContact>>>,
}

crate::store::clone_in_place!(SoftBodies { slots, data, loads, found });

impl SoftBodies {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &SoftBodyData> {
        self.slots.live().iter().map(|slot| &self.data[slot as usize])
    }

    /// Drops the unused slots above the last one in use, which each step would visit.
    pub(crate) fn compact(&mut self) {
        self.data.truncate(self.slots.end());
    }

    pub(crate) fn trim(&mut self) {
        self.data.shrink_to_fit();
        (self.loads, self.found) = Default::default();
    }

    pub(crate) fn list_joined(&mut self, slot: u32, joints: &Joints) {
        let soft = &mut self.data[slot as usize];
        let is_joined =
            |&node: &u32| joints.neighbours.of(node).iter().any(|near| !joints.is_inner(near.edge));
        soft.joined = soft.nodes.iter().copied().filter(is_joined).collect();
    }

    /// The fixtures of a contact, in the order of its pair.
    pub(crate) fn fixtures_of(&self, contact: &SkinContact, bodies: &Bodies) -> [FixtureId; 2] {
        let own = self.data[bodies.seat_of(contact.bodies[1]).0 as usize].material.surface.id;
        if contact.is_flipped { [contact.fixture, own] } else { [own, contact.fixture] }
    }

    /// The soft body that `body` is the proxy body of, if it is one.
    #[inline]
    pub(crate) fn of_proxy_body(&self, body: u32, bodies: &Bodies) -> Option<&SoftBodyData> {
        if let Role::ProxyBody { slot } = bodies.roles[body as usize] {
            Some(&self.data[slot as usize])
        } else {
            None
        }
    }

    /// For a node in a skin, its share of the width that the skin shows along the unit vector `across`.
    pub(crate) fn skin_width(&self, bodies: &Bodies, node: u32, across: Vec2) -> Option<f32> {
        let soft = self.of_proxy_body(bodies.whole(node), bodies).filter(|soft| soft.is_skinned())?;
        let (center, mut width) = (bodies.motions[node as usize].center, 0.0);
        soft.bvh.query(Aabb::new(center, center), |side| {
            let side = &soft.boundary.sides[side];
            let [a, b] = side.ends.map(|end| soft.bvh.swept_points[end as usize].start);
            // A loop shows its width twice, in front and behind.
            let share = if side.before.is_some() { 0.5 } else { 1.0 };
            width +=
                if soft.bodies_at(side.ends)[0] == node { share * (b - a).dot(across).abs() } else { 0.0 };
        });
        Some(width)
    }
}
