//! Changing a rigid body.

use std::fmt;

use glam::Vec2;

use super::body::BodyRef;
use super::fixture_mut::FixtureMut;
use crate::edit::{
    add_fixture, edit_config, edit_solid, edit_velocity, set_kind, set_user_data, teleport, wake,
};
use crate::error::{Error, Result, check_finite, check_range, check_vector};
use crate::math::Pose;
use crate::matter::{Fixture, FixtureId};
use crate::state::{BodyConfig, BodyKind, Brittleness, ExternalForces, WorldState};

/// A rigid body to change, from [`World::body_mut`](crate::World::body_mut).
///
/// A change wakes the body. Velocities do nothing to a static body, and forces and impulses do nothing
/// unless it is dynamic. Vectors and points are in the world frame.
///
/// ```
/// # use kerf2d::{Body, Shape, World, vec2};
/// # let mut world = World::default();
/// let puck = world.add_body(Body::dynamic().with(Shape::circle(0.5)).mass(2.0))?;
/// world.body_mut(puck)?.apply_impulse(vec2(6.0, 0.0))?;
/// assert_eq!(world.body(puck)?.velocity(), vec2(3.0, 0.0));
/// # Ok::<(), kerf2d::Error>(())
/// ```
///
/// # Errors
/// A call refuses numbers that are not finite, or that would take the body past a limit, and then changes
/// nothing.
pub struct BodyMut<'a> {
    pub(crate) state: &'a mut WorldState,
    pub(crate) index: u32,
}

impl BodyMut<'_> {
    /// The same body, to read.
    pub fn as_ref(&self) -> BodyRef<'_> {
        BodyRef { state: self.state, index: self.index }
    }

    /// Changes what moves it. Its contacts end, and begin again if they still can.
    pub fn set_kind(&mut self, kind: BodyKind) {
        set_kind(self.state, self.index, kind);
    }

    /// Teleports it, through whatever lies between. Its velocity stays.
    #[doc(alias = "set_transform", alias = "teleport")]
    pub fn set_pose(&mut self, pose: Pose) -> Result<()> {
        self.state.tolerances.check_pose(pose)?;
        teleport(self.state, self.index, pose);
        Ok(())
    }

    /// Sets the velocity and spin that bring it to `target` in `dt` seconds. This is the way to move a
    /// kinematic body, since it then carries and pushes what it touches.
    pub fn move_to(&mut self, target: Pose, dt: f32) -> Result<()> {
        self.state.tolerances.check_pose(target)?;
        check_range("dt", dt, 1e-6..=f32::MAX)?;
        let motion = self.as_ref().motion();
        let (travel, turn) = (
            target.to_world(motion.local_center) - motion.center,
            motion.rotation.inverse() * target.rotation,
        );
        self.set_motion(travel / dt, turn.angle() / dt)
    }

    /// Sets the velocity of its centre of mass.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<()> {
        self.set_motion(velocity, self.as_ref().spin())
    }

    /// Sets its counter-clockwise spin, in radians a second.
    #[doc(alias = "set_angular_velocity")]
    pub fn set_spin(&mut self, spin: f32) -> Result<()> {
        self.set_motion(self.as_ref().velocity(), spin)
    }

    /// Strikes its centre of mass. An impulse is in newton seconds.
    pub fn apply_impulse(&mut self, impulse: Vec2) -> Result<()> {
        self.apply_impulse_at(impulse, self.as_ref().center())
    }

    /// Strikes it at a point in the world.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) -> Result<()> {
        self.add_impulse(impulse, self.moment("impulse", impulse, point)?)
    }

    /// Adds to its counter-clockwise angular momentum, in kg m²/s.
    pub fn apply_angular_impulse(&mut self, impulse: f32) -> Result<()> {
        check_finite("angular impulse", impulse)?;
        self.add_impulse(Vec2::ZERO, impulse)
    }

    /// Pushes its centre of mass through the next step. A force is in newtons.
    pub fn apply_force(&mut self, force: Vec2) -> Result<()> {
        self.apply_force_at(force, self.as_ref().center())
    }

    /// Pushes it at a point in the world through the next step.
    pub fn apply_force_at(&mut self, force: Vec2, point: Vec2) -> Result<()> {
        self.add_force(force, self.moment("force", force, point)?)
    }

    /// Twists it counter-clockwise through the next step. A torque is in newton metres.
    pub fn apply_torque(&mut self, torque: f32) -> Result<()> {
        check_finite("torque", torque)?;
        self.add_force(Vec2::ZERO, torque)
    }

    /// Changes its [linear damping](crate::Body::linear_damping).
    pub fn set_linear_damping(&mut self, linear_damping: f32) -> Result<()> {
        self.set_forces(ExternalForces { linear_damping, ..*self.as_ref().forces() })
    }

    /// Changes its [angular damping](crate::Body::angular_damping).
    pub fn set_angular_damping(&mut self, angular_damping: f32) -> Result<()> {
        self.set_forces(ExternalForces { angular_damping, ..*self.as_ref().forces() })
    }

    /// Changes how many times the world's gravity it feels.
    pub fn set_gravity_scale(&mut self, gravity_scale: f32) -> Result<()> {
        self.set_forces(ExternalForces { gravity_scale, ..*self.as_ref().forces() })
    }

    /// Gives it a [mass](crate::Body::mass) of its own, or with `None`, that of its fixtures.
    pub fn set_mass(&mut self, mass: Option<f32>) -> Result<()> {
        BodyConfig { mass, ..BodyConfig::default() }.check()?;
        edit_config(self.state, self.index, |config| config.mass = mass);
        Ok(())
    }

    /// Changes whether it never turns.
    pub fn set_rotation_locked(&mut self, is_locked: bool) {
        edit_config(self.state, self.index, |config| config.is_rotation_locked = is_locked);
    }

    /// A disabled body keeps its handle, joints and velocity, but does not move, collide or answer queries.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        edit_config(self.state, self.index, |config| config.is_enabled = is_enabled);
    }

    /// Changes whether it is a [bullet](crate::Body::bullet).
    pub fn set_bullet(&mut self, is_bullet: bool) {
        self.state.bodies.configs[self.index as usize].is_bullet = is_bullet;
    }

    /// Changes whether slicing and carving touch it.
    pub fn set_cuttable(&mut self, is_cuttable: bool) {
        self.state.bodies.configs[self.index as usize].is_cuttable = Some(is_cuttable);
    }

    /// Changes how it breaks under a blow, or with `None`, has it never break.
    pub fn set_brittleness(&mut self, brittleness: Option<Brittleness>) -> Result<()> {
        brittleness.map_or(Ok(()), |brittleness| brittleness.check(&self.state.tolerances))?;
        self.state.bodies.set_brittleness(self.index, brittleness);
        Ok(())
    }

    /// Changes your own number for it.
    pub fn set_user_data(&mut self, user_data: u64) {
        set_user_data(self.state, self.index, user_data);
    }

    /// Wakes it, and all that it touches. Called in every frame, it keeps the body from sleeping.
    pub fn wake(&mut self) {
        wake(self.state, self.index);
    }

    /// Adds a fixture, a shape or a stroke, given in the model frame. The mass follows.
    pub fn add_fixture(&mut self, fixture: impl Into<Fixture>) -> Result<FixtureId> {
        add_fixture(self.state, self.index, &fixture.into())
    }

    /// Removes a fixture. The mass follows.
    ///
    /// # Errors
    /// If it has no such fixture.
    pub fn remove_fixture(&mut self, id: FixtureId) -> Result<()> {
        edit_solid(self.state, self.index, |solid, _| solid.remove_fixture(id))
    }

    /// A fixture to change.
    ///
    /// # Errors
    /// If it has no such fixture.
    pub fn fixture_mut(&mut self, id: FixtureId) -> Result<FixtureMut<'_>> {
        self.as_ref().fixture(id)?;
        Ok(FixtureMut { state: self.state, body: self.index, id })
    }

    fn moment(&self, what: &'static str, vector: Vec2, point: Vec2) -> Result<f32> {
        check_vector(what, vector, f32::MAX)?;
        self.state.tolerances.check_point("point", point)?;
        Ok((point - self.as_ref().center()).perp_dot(vector))
    }

    fn add_impulse(&mut self, impulse: Vec2, moment: f32) -> Result<()> {
        let motion = self.as_ref().motion();
        self.set_motion(
            motion.velocity + impulse * motion.inverse_mass,
            motion.spin + moment * motion.inverse_inertia,
        )
    }

    pub(super) fn set_motion(&mut self, velocity: Vec2, spin: f32) -> Result<()> {
        self.state.tolerances.check_velocity("velocity", velocity)?;
        self.state.tolerances.check_spin("spin", spin)?;
        let body = self.as_ref();
        let spin = if body.is_rotation_locked() { 0.0 } else { spin };
        if body.kind() != BodyKind::Static && (velocity, spin) != (body.velocity(), body.spin()) {
            edit_velocity(self.state, self.index, |motion| (motion.velocity, motion.spin) = (velocity, spin));
        }
        Ok(())
    }

    fn add_force(&mut self, force: Vec2, torque: f32) -> Result<()> {
        /// A force may reach the speed limit in no less than this share of a second.
        const SOONEST: f32 = 1e-3;
        let (motion, old) = (self.as_ref().motion(), *self.as_ref().forces());
        let forces = ExternalForces { force: old.force + force, torque: old.torque + torque, ..old };
        if !motion.is_dynamic() {
            return Ok(());
        }
        let tolerances = &self.state.tolerances;
        let velocity = tolerances.check_velocity("", forces.force * motion.inverse_mass * SOONEST);
        let spin = tolerances.check_spin("", forces.torque * motion.inverse_inertia * SOONEST);
        velocity.and(spin).map_err(|_| Error::Invalid {
            what: "force or torque",
            why: "it would accelerate the body at over 10⁹ m/s² or rad/s²",
        })?;
        self.state.bodies.forced.insert(self.index);
        self.set_forces(forces)
    }

    fn set_forces(&mut self, forces: ExternalForces) -> Result<()> {
        forces.check()?;
        if std::mem::replace(&mut self.state.bodies.external_forces[self.index as usize], forces) != forces {
            self.wake();
        }
        Ok(())
    }
}

impl fmt::Debug for BodyMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_ref().fmt(f)
    }
}
