//! Buoyancy, drag and attraction, by the area that each body has in each fluid.
//!
//! A light body in a dense fluid is a stiff, heavily damped spring, which a force held over a step would blow
//! up. So the step is linearly implicit (backward Euler). Forces are taken where the body is forecast to be,
//! and for the length of the solve its mass is raised by `dt·damping + dt²·stiffness`. The solver then finds
//! contacts and joints with the fluid in mind, and what rests bears exactly the force that Archimedes gives.

mod clipping;
mod immersion;
mod load;

use glam::Vec2;

use crate::edit::wake;
use crate::state::{BodyKind, Layer, MotionState, WorldState};
use immersion::{FluidPart, Immersions};
use load::FluidLoad;

/// The working memory of the fluid stages.
#[derive(Default)]
pub(crate) struct FluidForces {
    immersions: Immersions,
    near: Vec<u32>,
    /// Each body that is in a fluid, with its own inverse mass and inverse inertia.
    own_masses: Vec<(u32, [f32; 2])>,
}

impl FluidForces {
    /// Wakes what sleeps in a fluid that moves. It comes before contacts are found.
    pub(crate) fn wake_bodies(&mut self, world: &mut WorldState) {
        self.near.clear();
        for holder in world.bodies.fluid_holders.iter().filter(|&holder| world.bodies.awake.contains(holder))
        {
            let motion = &world.bodies.motions[holder as usize];
            let is_moving = motion.velocity != Vec2::ZERO || motion.spin != 0.0;
            if is_moving && (motion.kind == BodyKind::Kinematic || motion.rest_time == 0.0) {
                let area = world.broad_phase.proxies[holder as usize].fat;
                world.broad_phase.tree(Layer::Asleep).query(area, |body| self.near.push(body));
            }
        }
        self.near.retain(|&body| world.bodies.motions[body as usize].is_dynamic());
        self.near.sort_unstable();
        self.near.iter().for_each(|&body| wake(world, body));
    }

    /// Adds the forces of the coming step. [`Self::restore_masses`] must follow the solve.
    pub(crate) fn apply(&mut self, world: &mut WorldState) {
        self.find_immersions(world);
        self.own_masses.clear();
        let (bodies, waterlines) = self.immersions.by_body();
        for immersions in bodies {
            let (body, row) = (immersions[0].body, immersions[0].body as usize);
            let load = FluidLoad::new(immersions, waterlines, world);
            let (motion, external) = (&mut world.bodies.motions[row], &mut world.bodies.external_forces[row]);
            // The solver gives gravity to the added mass too.
            external.force +=
                load.force - world.settings.gravity_vector() * (external.gravity_scale * load.added_mass);
            external.torque += load.torque;
            world.bodies.forced.insert(body);
            self.own_masses.push((body, [motion.inverse_mass, motion.inverse_inertia]));
            motion.inverse_mass /= 1.0 + motion.inverse_mass * load.added_mass;
            motion.inverse_inertia /= 1.0 + motion.inverse_inertia * load.added_inertia;
            if load.is_restless {
                motion.rest_time = 0.0;
            }
        }
    }

    pub(crate) fn restore_masses(&self, motions: &mut [MotionState]) {
        for &(body, inverses) in &self.own_masses {
            let motion = &mut motions[body as usize];
            [motion.inverse_mass, motion.inverse_inertia] = inverses;
        }
    }

    fn find_immersions(&mut self, world: &WorldState) {
        let bodies = &world.bodies;
        self.immersions.clear();
        for holder in bodies.fluid_holders.iter().filter(|&holder| bodies.configs[holder as usize].is_enabled)
        {
            for part in FluidPart::all_of(holder, world) {
                self.near.clear();
                world
                    .broad_phase
                    .tree(Layer::Awake)
                    .query(part.bounds, |body| self.near.push(bodies.whole(body)));
                self.near.sort_unstable();
                self.near.dedup();
                self.near.retain(|&body| {
                    body != holder
                        && bodies.motions[body as usize].is_dynamic()
                        && !world.pair_filter.forbids(bodies, [holder, body])
                });
                self.immersions.add(&part, &self.near, world);
            }
        }
    }
}
