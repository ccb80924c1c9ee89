//! The force on one body, and the damping and hydrostatic stiffness that make the step implicit.

use glam::Vec2;

use super::immersion::Immersion;
use crate::math::{max, min};
use crate::state::WorldState;

/// Below this share of a current's speed, a body is held against it.
const STALLED: f32 = 0.1;
/// A force at a lever couples turning with rising, but the solver's mass matrix is diagonal. With the lever's
/// term taken this many times, no mode is over 4/3 as stiff as that matrix allows for, which is the bound of
/// stability.
const COUPLING: f32 = 3.0;

/// What all fluids do to one body.
#[derive(Default)]
pub(super) struct FluidLoad {
    pub force: Vec2,
    pub torque: f32,
    pub added_mass: f32,
    pub added_inertia: f32,
    /// Whether a current is moving it, or it is still far from where it would float.
    pub is_restless: bool,
}

/// Vertical springs along a level line: the integrals of 1, x and x² times their stiffness, from the body's
/// centre.
#[derive(Clone, Copy, Default)]
struct Stiffness([f32; 3]);

impl Stiffness {
    fn add(&mut self, terms: [f32; 3]) {
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }

    /// Bounds for rising and for turning.
    fn diagonal(self) -> Vec2 {
        let [rise, coupling, turn] = self.0.map(f32::abs);
        let of_lever = if rise > 0.0 { min(coupling * (coupling / rise), turn) } else { 0.0 };
        Vec2::new(rise, turn + (COUPLING - 1.0) * of_lever)
    }
}

impl FluidLoad {
    /// `immersions` are all those of one body.
    pub(super) fn new(immersions: &[Immersion], waterlines: &[[Vec2; 2]], world: &WorldState) -> Self {
        let (row, dt, tolerances) = (immersions[0].body as usize, world.dt, &world.tolerances);
        let (motion, scale) = (&world.bodies.motions[row], world.bodies.external_forces[row].gravity_scale);
        let attraction =
            immersions.iter().map(|immersion| attraction(immersion, world)).sum::<Vec2>() * scale;
        let gravity = world.settings.gravity_vector() * scale + attraction;
        let (down, pull) = gravity.normalize_and_length();

        let mut load = Self { force: attraction / motion.inverse_mass, ..Self::default() };
        // The tangent is that of the waterline. The secant runs to where the body would be out of the fluid,
        // and keeps one that is wholly under from being shot out in one step.
        let (mut tangent, mut secant) = (Stiffness::default(), Stiffness::default());
        let (mut all_displaced, mut damping) = (0.0, Vec2::ZERO);
        let mut surface = &world.bodies.motions[immersions[0].holder as usize];
        for immersion in immersions {
            let (holder, fluid) = (&world.bodies.motions[immersion.holder as usize], immersion.fluid);
            let (displaced, point) = (fluid.density * immersion.area, motion.center + immersion.arm);
            let current = fluid.flow + holder.velocity_at(point);
            let force = ((current - motion.velocity_at(point)) * fluid.drag - gravity) * displaced;
            let inertia = fluid.density * immersion.second_moment;
            load.force += force;
            load.torque += immersion.arm.perp_dot(force) + fluid.drag * inertia * (holder.spin - motion.spin);
            load.is_restless |= motion.velocity.dot(current) > STALLED * current.length_squared()
                && current.length() > tolerances.still_speed;
            all_displaced += displaced;
            damping += fluid.drag
                * Vec2::new(displaced, inertia + COUPLING * displaced * immersion.arm.length_squared());

            // The signs cancel along a seam between two parts of a fluid.
            for ends in &waterlines[immersion.waterline.clone()] {
                surface = holder;
                let [a, b] = ends.map(|end| end.perp_dot(down));
                let terms = [1.0, (a + b) / 2.0, (a * a + a * b + b * b) / 3.0];
                tangent.add(terms.map(|term| term * (b - a) * fluid.density * pull));
            }
            let (height, lever) = (immersion.size.dot(down.abs()), immersion.arm.perp_dot(down));
            let way_out = max(max(immersion.depth + 0.5 * height, height), tolerances.min_size);
            let terms = [displaced, displaced * lever, displaced * lever * lever + inertia];
            secant.add(terms.map(|term| term * pull / way_out));
        }
        let [tangent, secant] = [tangent, secant].map(Stiffness::diagonal);
        let stiffness = Vec2::new(max(tangent.x, secant.x), max(tangent.y, secant.y));
        // Without damping in proportion to the stiffness, what floats higher than it falls in a step hops for
        // ever.
        let bobbing = Vec2::new(
            (motion.velocity - surface.velocity_at(motion.center)).dot(down),
            motion.spin - surface.spin,
        );
        let [heave, roll] = (dt * tangent * bobbing).to_array();
        (load.force, load.torque) = (load.force - down * heave, load.torque - roll);
        [load.added_mass, load.added_inertia] = (dt * (damping + dt * (tangent + stiffness))).to_array();

        // A large raft nears its level too slowly for its speed to show how far it is from there. A damped
        // spring has `speed · (damping + √(stiffness · mass)) / stiffness` or so to go, as far as the fluid
        // bears the body.
        if stiffness.x > 0.0 {
            let speed =
                motion.velocity.dot(down).abs() + motion.spin.abs() * (stiffness.y / stiffness.x).sqrt();
            let borne = min(all_displaced * motion.inverse_mass, 1.0);
            let to_go = borne * speed * (damping.x + (stiffness.x * all_displaced).sqrt()) / stiffness.x;
            load.is_restless |= speed > tolerances.still_speed && to_go > tolerances.slop;
        }
        load
    }
}

/// A force that is held over `n` substeps acts as one kick at `(n - 1) / 2n` of the step. To take it there
/// makes the step symplectic, so an orbit neither decays nor grows.
fn attraction(immersion: &Immersion, world: &WorldState) -> Vec2 {
    let Some(attraction) = immersion.fluid.attraction else { return Vec2::ZERO };
    let [holder, body] = [immersion.holder, immersion.body].map(|body| &world.bodies.motions[body as usize]);
    let offset = holder.pose().to_world(attraction.center) - body.center;
    let lead = 0.5 * world.dt * (1.0 - 1.0 / world.settings.substeps as f32);
    attraction.at(offset + (holder.velocity - body.velocity) * lead) * immersion.share
}
