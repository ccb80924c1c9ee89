//! A region's own copy of its bodies, four numbers to a row.

use fearless_simd::Simd;

use super::step::Step;
use crate::dynamics::Motion;
use crate::math::lanes::{LANES, Quad, Wide, WideVec, each_lane, from_lanes, to_lanes, wide_vec};

/// Movable bodies come first. Then comes *nobody*, whom padding refers to, and then *guests*: the
/// static and kinematic bodies that constraints lean on.
#[derive(Default)]
pub(super) struct SolverBodies {
    /// x, y and angular, as are the next two.
    velocities: Vec<Quad>,
    /// The motion since the step began.
    shifts: Vec<Quad>,
    pub first_velocities: Vec<Quad>,
    /// The centre, cosine and sine when the step began.
    pub poses: Vec<Quad>,
    /// Inverse mass, inverse inertia, and the centre in the model frame.
    pub masses: Vec<Quad>,
    /// The velocity that gravity and forces add in a substep.
    pub pushes: Vec<Quad>,
    /// The share of velocity that damping leaves in a substep. This and the next are for movable bodies only.
    dampings: Vec<Quad>,
    /// The velocity in this substep before any constraint.
    free_velocities: Vec<Quad>,
    last_guest: Option<u32>,
}

pub(super) fn velocity_of(motion: &Motion) -> Quad {
    [motion.velocity.x, motion.velocity.y, motion.spin, 0.0]
}

#[inline(always)]
fn quad(part: impl Fn(usize) -> f32) -> Quad {
    [part(0), part(1), part(2), part(3)]
}

impl SolverBodies {
    pub(super) fn load(&mut self, members: &[u32], step: &Step) {
        let Self {
            velocities,
            shifts,
            first_velocities,
            poses,
            masses,
            pushes,
            dampings,
            free_velocities,
            last_guest,
        } = self;
        [velocities, shifts, first_velocities, poses, masses, pushes, dampings, free_velocities]
            .into_iter()
            .for_each(Vec::clear);
        *last_guest = None;
        let (bodies, gravity, h) = (&step.world.bodies, step.world.settings.gravity_vector(), step.h);
        // exp(-x) to second order, in a form that never turns negative.
        let decay =
            |rate: f32| if rate == 0.0 { 1.0 } else { 1.0 / (1.0 + h * rate * (1.0 + 0.5 * h * rate)) };
        for &body in members {
            let (motion, drive) = (&bodies.motions[body as usize], &bodies.drives[body as usize]);
            let linear = (gravity * drive.gravity_scale + drive.force * motion.inverse_mass) * h;
            let push = [linear.x, linear.y, drive.torque * motion.inverse_inertia * h, 0.0];
            let damping =
                [decay(drive.linear_damping), decay(drive.linear_damping), decay(drive.angular_damping), 0.0];
            let velocity = velocity_of(motion);
            let free = quad(|i| velocity[i] * damping[i] + push[i]);
            self.dampings.push(damping);
            self.free_velocities.push(free);
            self.add(motion, free, push);
        }
        self.add(&bodies.motions[crate::dynamics::GROUND as usize], [0.0; 4], [0.0; 4]);
    }

    #[inline]
    fn add(&mut self, motion: &Motion, velocity: Quad, push: Quad) {
        self.velocities.push(velocity);
        self.shifts.push([0.0; 4]);
        self.first_velocities.push(velocity_of(motion));
        self.poses.push([motion.center.x, motion.center.y, motion.rotation.cos(), motion.rotation.sin()]);
        self.masses.push([
            motion.inverse_mass,
            motion.inverse_inertia,
            motion.local_center.x,
            motion.local_center.y,
        ]);
        self.pushes.push(push);
    }

    #[inline]
    pub(super) fn movable(&self) -> usize {
        self.free_velocities.len()
    }

    pub(super) fn nobody(&self) -> u32 {
        self.movable() as u32
    }

    /// The index of a copy of a body that the solver does not move. A run of constraints on one floor shares one.
    pub(super) fn guest(&mut self, body: u32, step: &Step) -> u32 {
        if self.last_guest.replace(body) != Some(body) {
            let motion = &step.world.bodies.motions[body as usize];
            self.add(motion, velocity_of(motion), [0.0; 4]);
        }
        self.velocities.len() as u32 - 1
    }

    /// Adds gravity, and warm-starts the substep. Loading has done both for the first.
    ///
    /// The impulses that ended the last substep changed each body's velocity by `velocity - free`, so
    /// adding that again warm-starts every constraint without a pass over them.
    pub(super) fn accelerate(&mut self, substep: u32) {
        if substep == 0 {
            return;
        }
        let rows = self
            .velocities
            .iter_mut()
            .zip(&mut self.free_velocities)
            .zip(self.dampings.iter().zip(&self.pushes));
        for ((velocity, free), (damping, push)) in rows {
            let next = quad(|i| velocity[i] * damping[i] + push[i]);
            *velocity = quad(|i| next[i] + (velocity[i] - free[i]));
            *free = next;
        }
    }

    pub(super) fn integrate(&mut self, h: f32) {
        let rows = self.shifts.as_flattened_mut().iter_mut().zip(self.velocities.as_flattened());
        rows.for_each(|(shift, velocity)| *shift += velocity * h);
    }

    pub(super) fn store(&self, members: &[u32], step: &Step) {
        for (&body, (velocity, shift)) in members.iter().zip(self.velocities.iter().zip(&self.shifts)) {
            step.outcomes[body as usize].set(*velocity, *shift);
        }
    }

    /// On the border: adds what loading a region did to the bodies that they share.
    pub(super) fn add_warm_start_of(&mut self, region: &Self, shared: &[[u32; 2]]) {
        for &[there, here] in shared {
            let (warm, free) = (region.velocities[there as usize], region.free_velocities[there as usize]);
            let velocity = &mut self.velocities[here as usize];
            *velocity = quad(|i| velocity[i] + (warm[i] - free[i]));
        }
    }

    pub(super) fn take_from_border(&mut self, border: &Self, shared: &[[u32; 2]]) {
        shared
            .iter()
            .for_each(|&[here, there]| self.velocities[here as usize] = border.velocities[there as usize]);
    }

    pub(super) fn give_to_border(&self, border: &mut Self, shared: &[[u32; 2]]) {
        for &[here, there] in shared {
            border.velocities[there as usize] = self.velocities[here as usize];
            border.shifts[there as usize] = self.shifts[here as usize];
        }
    }

    #[inline(always)]
    pub(super) fn view(&mut self) -> View<'_> {
        let (movable, shifts) = (self.movable(), &self.shifts[..self.velocities.len()]);
        View { velocities: &mut self.velocities, shifts, movable }
    }
}

/// What the passes read and write.
pub(super) struct View<'a> {
    pub velocities: &'a mut [Quad],
    pub shifts: &'a [Quad],
    pub movable: usize,
}

/// The velocities, or the small motions, of eight bodies.
#[derive(Clone, Copy)]
pub(super) struct Twist<S: Simd> {
    pub linear: WideVec<S>,
    pub angular: Wide<S>,
}

#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, rows: &[Quad], indices: &[u32; LANES]) -> [Wide<S>; 4] {
    to_lanes(
        simd,
        each_lane(
            #[inline(always)]
            |lane| rows[indices[lane] as usize],
        ),
    )
}

impl<S: Simd> Twist<S> {
    #[inline(always)]
    pub(super) fn gather(simd: S, rows: &[Quad], indices: &[u32; LANES]) -> Self {
        let [x, y, angular, _] = gather(simd, rows, indices);
        Self { linear: wide_vec(x, y), angular }
    }

    /// Writes the lanes of movable bodies.
    #[inline(always)]
    pub(super) fn scatter(self, view: &mut View, indices: &[u32; LANES]) {
        let zero = crate::math::lanes::splat(self.angular.simd, 0.0);
        let rows = from_lanes(self.angular.simd, [self.linear.x, self.linear.y, self.angular, zero]);
        let movable = &mut view.velocities[..view.movable];
        each_lane(
            #[inline(always)]
            |lane| {
                if let Some(row) = movable.get_mut(indices[lane] as usize) {
                    *row = rows[lane];
                }
            },
        );
    }
}
