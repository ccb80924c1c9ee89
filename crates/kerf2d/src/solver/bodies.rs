//! Solver bodies: a partition's own copy of its bodies, four floats to a row, and their integration by
//! semi-implicit Euler.

use super::body_slot::FIXED;
use super::constraint::ConstraintRef;
use super::step::StepContext;
use crate::math::flushed;
use crate::math::lanes::Quad;
use crate::pipeline::Outcome;
use crate::state::{GROUND, MotionState};
use crate::store::prefetch;

/// Movable bodies come first. Then comes the dummy body, which padding lanes refer to, and then copies of the
/// static and kinematic bodies that constraints act on. Unused rows pad the tables to a power of two.
#[derive(Default)]
pub(super) struct SolverBodies {
    /// x, y and angular, as are the next two.
    velocities: Vec<Quad>,
    /// The motion since the step began.
    displacements: Vec<Quad>,
    pub initial_velocities: Vec<Quad>,
    /// The centre, cosine and sine when the step began.
    pub poses: Vec<Quad>,
    /// Inverse mass, inverse inertia, and the centre in the model frame.
    pub masses: Vec<Quad>,
    /// The velocity that gravity and forces add in a substep.
    pub external_dv: Vec<Quad>,
    /// The share of velocity that damping leaves in a substep. This and the next are for movable bodies only.
    dampings: Vec<Quad>,
    /// The velocity in this substep before any constraint.
    free_velocities: Vec<Quad>,
    /// How many impacts each movable body has had in this step, if any is possible.
    pub impacts: Vec<u8>,
    /// Whether an impact has moved any since the latest solve pass.
    pub were_kicked: bool,
    /// The velocity and displacement of each body that the border shares. Its thread reads them here, in far
    /// fewer cache lines.
    exports: Vec<[Quad; 2]>,
    len: usize,
    /// The body of the latest static copy, and the movable body that it was made for.
    last_static_copy: Option<[u32; 2]>,
}

pub(super) fn velocity_of(motion: &MotionState) -> Quad {
    [motion.velocity.x, motion.velocity.y, motion.spin, 0.0]
}

fn pose_of(motion: &MotionState) -> Quad {
    [motion.center.x, motion.center.y, motion.rotation.cos(), motion.rotation.sin()]
}

fn mass_of(motion: &MotionState) -> Quad {
    [motion.inverse_mass, motion.inverse_inertia, motion.local_center.x, motion.local_center.y]
}

#[inline(always)]
fn quad(part: impl Fn(usize) -> f32) -> Quad {
    [part(0), part(1), part(2), part(3)]
}

impl SolverBodies {
    pub(super) fn load(&mut self, members: &[u32], step: &StepContext) {
        (self.len, self.last_static_copy) = (members.len(), None);
        self.make_room();
        self.dampings.resize(members.len(), [0.0; 4]);
        self.free_velocities.resize(members.len(), [0.0; 4]);
        let (bodies, gravity, h) = (&step.world.bodies, step.world.settings.gravity_vector(), step.h);
        // exp(-x) to second order, in a form that never turns negative.
        let decay =
            |rate: f32| if rate == 0.0 { 1.0 } else { 1.0 / (1.0 + h * rate * (1.0 + 0.5 * h * rate)) };
        let len = members.len();
        let (dampings, free_velocities) = (&mut self.dampings[..len], &mut self.free_velocities[..len]);
        let (initial_velocities, external_dv) =
            (&mut self.initial_velocities[..len], &mut self.external_dv[..len]);
        let (poses, masses) = (&mut self.poses[..len], &mut self.masses[..len]);
        for (row, &body) in members.iter().enumerate() {
            if let Some(&later) = members.get(row + 12) {
                prefetch(&bodies.motions[later as usize]);
                prefetch(&bodies.external_forces[later as usize]);
            }
            let (motion, forces) = (&bodies.motions[body as usize], &bodies.external_forces[body as usize]);
            let linear = (gravity * forces.gravity_scale + forces.force * motion.inverse_mass) * h;
            let dv = [linear.x, linear.y, forces.torque * motion.inverse_inertia * h, 0.0];
            let damping = [
                decay(forces.linear_damping),
                decay(forces.linear_damping),
                decay(forces.angular_damping),
                0.0,
            ];
            let velocity = velocity_of(motion);
            (poses[row], masses[row], initial_velocities[row]) = (pose_of(motion), mass_of(motion), velocity);
            (external_dv[row], dampings[row]) = (dv, damping);
            free_velocities[row] = quad(|i| velocity[i] * damping[i] + dv[i]);
        }
        self.velocities[..len].copy_from_slice(free_velocities);
        self.displacements[..len].fill([0.0; 4]);
        self.add_fixed(&bodies.motions[GROUND as usize]);
    }

    /// Makes sure that there is a row after the last in use.
    #[inline]
    fn make_room(&mut self) {
        if self.len >= self.velocities.len() {
            let Self { velocities, displacements, initial_velocities, poses, masses, external_dv, .. } = self;
            for table in [velocities, displacements, initial_velocities, poses, masses, external_dv] {
                table.resize((self.len + 1).next_power_of_two(), [0.0; 4]);
            }
        }
    }

    fn add_fixed(&mut self, motion: &MotionState) {
        self.make_room();
        let (row, velocity) = (self.len, velocity_of(motion));
        (self.velocities[row], self.initial_velocities[row]) = (velocity, velocity);
        (self.displacements[row], self.external_dv[row]) = ([0.0; 4], [0.0; 4]);
        (self.poses[row], self.masses[row]) = (pose_of(motion), mass_of(motion));
        self.len += 1;
    }

    #[inline]
    pub(super) fn movable(&self) -> usize {
        self.free_velocities.len()
    }

    pub(super) fn dummy_body(&self) -> u32 {
        self.movable() as u32
    }

    /// Gives each [`FIXED`] body of a localised constraint a static copy.
    #[inline(always)]
    pub(super) fn copy_fixed(&mut self, constraint: &mut ConstraintRef, step: &StepContext) {
        let [a, b, c] = constraint.bodies;
        let mut copy = |place: usize, body: u32, host: u32| {
            if body >= FIXED {
                constraint.bodies[place] = self.static_copy(body - FIXED, host, step);
            }
        };
        copy(0, a, b);
        copy(1, b, a);
        copy(2, c, a);
    }

    /// The index of a copy of a body that the solver does not move. Kernels write to it as to any
    /// other, so each `host` has a copy of its own, and one that runs away harms no other.
    pub(super) fn static_copy(&mut self, body: u32, host: u32, step: &StepContext) -> u32 {
        if self.last_static_copy.replace([body, host]) != Some([body, host]) {
            self.add_fixed(&step.world.bodies.motions[body as usize]);
        }
        self.len as u32 - 1
    }

    /// Adds gravity, and warm-starts the substep. Loading has done both for the first.
    ///
    /// The impulses that ended the last substep changed each body's velocity by `velocity - free`, so
    /// adding that again warm-starts every constraint without a pass over them.
    pub(super) fn accelerate(&mut self, substep: u32) {
        if substep == 0 {
            return;
        }
        let solved =
            self.velocities.as_flattened_mut().iter_mut().zip(self.free_velocities.as_flattened_mut());
        let external = self.dampings.as_flattened().iter().zip(self.external_dv.as_flattened());
        for ((velocity, free), (damping, dv)) in solved.zip(external) {
            let next = *velocity * damping + dv;
            *velocity = next + (*velocity - *free);
            *free = next;
        }
    }

    /// The velocities of the movable bodies, and what they would be without any constraint.
    pub(super) fn solved_and_free(&mut self) -> (&mut [Quad], &[Quad]) {
        (&mut self.velocities[..self.free_velocities.len()], &self.free_velocities)
    }

    pub(super) fn forget_impacts(&mut self) {
        self.impacts.clear();
        self.impacts.resize(self.movable(), 0);
    }

    /// A movable body's velocity before any constraint, what external forces add to it, and its displacement.
    #[inline(always)]
    pub(super) fn free_motion(&self, row: usize) -> [&Quad; 3] {
        [&self.free_velocities[row], &self.external_dv[row], &self.displacements[row]]
    }

    /// Changes a velocity after a `delay` within this substep. The warm start does not repeat it.
    pub(super) fn kick(&mut self, row: usize, change: Quad, delay: f32) {
        for table in [&mut self.velocities, &mut self.free_velocities] {
            table[row] = quad(|i| table[row][i] + change[i]);
        }
        self.displacements[row] = quad(|i| self.displacements[row][i] - change[i] * delay);
        self.were_kicked = true;
    }

    pub(super) fn displace(&mut self, row: usize, change: Quad) {
        self.displacements[row] = quad(|i| self.displacements[row][i] + change[i]);
    }

    pub(super) fn integrate(&mut self, h: f32) {
        let rows =
            self.displacements[..self.len].as_flattened_mut().iter_mut().zip(self.velocities.as_flattened());
        rows.for_each(|(displacement, velocity)| *displacement += velocity * h);
    }

    pub(super) fn store(&self, members: &[u32], outcomes: &[Outcome]) {
        for (&body, (velocity, displacement)) in
            members.iter().zip(self.velocities.iter().zip(&self.displacements))
        {
            outcomes[body as usize].set(velocity.map(flushed), displacement.map(flushed));
        }
    }

    /// On the border: adds what loading a partition did to the bodies that they share.
    pub(super) fn add_warm_start_of(&mut self, inner: &Self, shared: &[[u32; 2]]) {
        for &[there, here] in shared {
            let (warm, free) = (inner.velocities[there as usize], inner.free_velocities[there as usize]);
            let velocity = &mut self.velocities[here as usize];
            *velocity = quad(|i| velocity[i] + (warm[i] - free[i]));
        }
    }

    pub(super) fn take_from_border(&mut self, border: &Self, shared: &[[u32; 2]]) {
        for &[here, there] in shared {
            self.velocities[here as usize] = border.velocities[there as usize];
            self.displacements[here as usize] = border.displacements[there as usize];
        }
    }

    /// Copies out the bodies that the border shares.
    pub(super) fn export(&mut self, shared: &[[u32; 2]]) {
        let row = |&[here, _]: &[u32; 2]| [self.velocities[here as usize], self.displacements[here as usize]];
        self.exports.clear();
        self.exports.extend(shared.iter().map(row));
    }

    /// Follows [`Self::export`].
    pub(super) fn give_to_border(&self, border: &mut Self, shared: &[[u32; 2]]) {
        for (&[_, there], &row) in shared.iter().zip(&self.exports) {
            [border.velocities[there as usize], border.displacements[there as usize]] = row;
        }
    }

    #[inline(always)]
    pub(super) fn columns(&mut self) -> BodyColumns<'_> {
        BodyColumns {
            displacements: &self.displacements[..self.velocities.len()],
            velocities: &mut self.velocities,
        }
    }
}

/// What the passes read and write.
pub(super) struct BodyColumns<'a> {
    pub velocities: &'a mut [Quad],
    pub displacements: &'a [Quad],
}
