//! Reading a rigid body.

use std::fmt;

use glam::Vec2;

use super::contact::ContactRef;
use super::fixture::FixtureRef;
use super::joint::JointRef;
use crate::error::Result;
use crate::math::{Aabb, Pose};
use crate::matter::{FixtureId, Solid};
use crate::state::{BodyConfig, BodyId, BodyKind, Brittleness, ExternalForces, MotionState, WorldState};

/// A view of a rigid body, from [`World::body`](crate::World::body).
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) state: &'a WorldState,
    pub(crate) index: u32,
}

impl<'a> BodyRef<'a> {
    /// Its handle.
    pub fn id(self) -> BodyId {
        self.state.bodies.id(self.index)
    }

    /// What moves it.
    pub fn kind(self) -> BodyKind {
        self.motion().kind
    }

    /// Where its model frame lies in the world.
    pub fn pose(self) -> Pose {
        self.motion().pose()
    }

    /// Its pose at `share` of the way through the latest step, from 0 to 1, for drawing between steps.
    pub fn interpolated_pose(self, share: f32) -> Pose {
        match self.state.bodies.stepped.contains(self.index) && share < 1.0 {
            true => self.state.broad_phase.proxies[self.index as usize]
                .last_sweep(self.motion())
                .pose_at(share.max(0.0)),
            false => self.pose(),
        }
    }

    /// Its centre of mass in the world. For a static body, that is the origin of its model frame.
    #[doc(alias = "center_of_mass")]
    pub fn center(self) -> Vec2 {
        self.motion().center
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn velocity(self) -> Vec2 {
        self.motion().velocity
    }

    /// The velocity of its material at a point in the world.
    pub fn velocity_at(self, point: Vec2) -> Vec2 {
        self.motion().velocity_at(point)
    }

    /// Its counter-clockwise spin, in radians a second.
    #[doc(alias = "angular_velocity")]
    pub fn spin(self) -> f32 {
        self.motion().spin
    }

    /// Its mass, in kilograms. That is zero unless it is dynamic.
    pub fn mass(self) -> f32 {
        self.config().mass_and_inertia(self.solid(), self.kind()).0
    }

    /// Its moment of inertia about the centre of mass, in kg m². That is zero unless it is dynamic.
    pub fn inertia(self) -> f32 {
        self.config().mass_and_inertia(self.solid(), self.kind()).1
    }

    /// The least box in the world that holds its fixtures, or its origin if it has none.
    pub fn bounds(self) -> Aabb {
        let pose = self.pose();
        let parts = self.solid().parts().map(|(_, part)| part.convex.bounds_at(pose));
        parts.reduce(Aabb::union).unwrap_or(Aabb::new(pose.position, pose.position))
    }

    /// Its linear damping, for each second.
    pub fn linear_damping(self) -> f32 {
        self.forces().linear_damping
    }

    /// Its angular damping, for each second.
    pub fn angular_damping(self) -> f32 {
        self.forces().angular_damping
    }

    /// How many times the world's gravity it feels.
    pub fn gravity_scale(self) -> f32 {
        self.forces().gravity_scale
    }

    /// Whether it could move, but rests. A static body is never asleep.
    pub fn is_asleep(self) -> bool {
        self.state.bodies.is_asleep(self.index)
    }

    /// Whether it takes part in the simulation.
    pub fn is_enabled(self) -> bool {
        self.config().is_enabled
    }

    /// Whether it is a [bullet](crate::Body::bullet).
    pub fn is_bullet(self) -> bool {
        self.config().is_bullet
    }

    /// Whether it never turns.
    pub fn is_rotation_locked(self) -> bool {
        self.config().is_rotation_locked
    }

    /// Whether slicing and carving touch it.
    pub fn is_cuttable(self) -> bool {
        self.state.bodies.is_cuttable(self.index)
    }

    /// How it breaks under a blow, if it does.
    pub fn brittleness(self) -> Option<Brittleness> {
        self.config().brittleness
    }

    /// The number that you gave it, or its parent.
    pub fn user_data(self) -> u64 {
        self.config().user_data
    }

    /// Its fixtures, in the order in which they were added.
    pub fn fixtures(self) -> impl ExactSizeIterator<Item = FixtureRef<'a>> {
        let solid = self.solid();
        solid.fixtures().rows().map(move |index| FixtureRef {
            solid,
            index,
            tolerances: &self.state.tolerances,
        })
    }

    /// One of its fixtures.
    ///
    /// # Errors
    /// If it has no such fixture.
    pub fn fixture(self, id: FixtureId) -> Result<FixtureRef<'a>> {
        Ok(FixtureRef {
            solid: self.solid(),
            index: self.solid().fixture_index(id)?,
            tolerances: &self.state.tolerances,
        })
    }

    /// Its joints, in no set order.
    pub fn joints(self) -> impl Iterator<Item = JointRef<'a>> {
        let state = self.state;
        state.joints.neighbours.of(self.index).iter().map(move |joint| JointRef { state, index: joint.edge })
    }

    /// Its contacts with what it touches, in no set order. It may be either party.
    pub fn contacts(self) -> impl Iterator<Item = ContactRef<'a>> {
        let state = self.state;
        state
            .pairs
            .neighbours
            .of(self.index)
            .iter()
            .flat_map(move |pair| ContactRef::of_pair(state, pair.edge))
    }

    pub(crate) fn motion(self) -> &'a MotionState {
        &self.state.bodies.motions[self.index as usize]
    }

    pub(crate) fn solid(self) -> &'a Solid {
        &self.state.bodies.solids[self.index as usize]
    }

    pub(super) fn config(self) -> &'a BodyConfig {
        &self.state.bodies.configs[self.index as usize]
    }

    pub(super) fn forces(self) -> &'a ExternalForces {
        &self.state.bodies.external_forces[self.index as usize]
    }
}

impl fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("pose", &self.pose())
            .finish_non_exhaustive()
    }
}
