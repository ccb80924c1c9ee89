//! The pressure of a soft body: an implicit spring on the whole area within its skin.
//!
//! It is one constraint on every boundary node, so it fits no SIMD batch, and the plan keeps a skin's nodes
//! in one partition.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::bodies::SolverBodies;
use super::body_slot::NO_INDEX;
use super::step::StepContext;
use crate::math::lanes::Quad;
use crate::math::{flushed, max, min};
use crate::state::{GROUND, SoftBodyData};

/// How much harder than to stretch it is to squeeze a whole soft body.
const BULK: f32 = 60.0;
/// The most pressure, over a node's mass and the substep rate squared. Pressure turns with the boundary, and
/// more would shake the nodes.
pub(super) const MAX_PRESSURE: f32 = 0.5;
/// The greatest `(ωh)²` of a spring on an area.
pub(super) const MAX_SWING: f32 = 0.64;

/// The new impulse of a spring on an area, for one number or for lanes.
///
/// With stiffness `k` and damping `c`, implicit Euler gives `λ = -h·(k·error + (c + h·k)·J·v)`, where `v` is
/// the velocity after `λ`, and `$jv` is `J·v` without it. A spring that is solved once, from a warm start,
/// shakes under a heavy load if `ωh` is over about 0.8 or it is hardly damped, so its stiffness and damping
/// are clamped. The clamps use the world's own substeps: a spring that stiffened with its island's would gain
/// energy.
macro_rules! area_spring {
    ($stiffness:expr, $damping_time:expr, $inverse_effective_mass:expr, $jv:expr, $error:expr, $step:expr) => {{
        let (h, longest_h) = ($step.h, $step.longest_h);
        let swing = $stiffness * $inverse_effective_mass * (longest_h * longest_h);
        let clamped_swing = swing.at_most(MAX_SWING);
        let stiffness = $stiffness * (clamped_swing / swing.at_least(f32::MIN_POSITIVE));
        let damping_gain = stiffness * ($damping_time.at_least(clamped_swing * (6.0 * longest_h)) + h) * h;
        -(damping_gain * $jv + stiffness * $error * h) / (damping_gain * $inverse_effective_mass + 1.0)
    }};
}
pub(super) use area_spring;

/// What [`area_spring`] asks of lanes, for one number.
trait Bounded {
    fn at_least(self, floor: f32) -> f32;
    fn at_most(self, ceiling: f32) -> f32;
}

impl Bounded for f32 {
    fn at_least(self, floor: f32) -> f32 {
        max(self, floor)
    }

    fn at_most(self, ceiling: f32) -> f32 {
        min(self, ceiling)
    }
}

#[derive(Default)]
pub(super) struct Pressures {
    chambers: Vec<Chamber>,
    corners: Vec<ChamberNode>,
}

struct Chamber {
    soft: u32,
    corners: Range<usize>,
    initial_error: f32,
    stiffness: f32,
    damping_time: f32,
    max_impulse: f32,
    impulse: f32,
}

struct ChamberNode {
    /// The node, and those after and before it.
    rows: [u32; 3],
    inverse_mass: f32,
    /// How the area changes as the node moves: when the step began, and now.
    initial_gradient: Vec2,
    gradient: Vec2,
    /// The impulse that it has had already in this substep.
    applied_impulse: Vec2,
}

#[inline]
fn point(table: &[Quad], row: u32) -> Vec2 {
    vec2(table[row as usize][0], table[row as usize][1])
}

#[inline]
fn gradient(table: &[Quad], [_, after, before]: [u32; 3]) -> Vec2 {
    0.5 * (point(table, before) - point(table, after)).perp()
}

impl ChamberNode {
    #[inline]
    fn apply_impulse(&self, velocities: &mut [Quad], impulse: Vec2) {
        let [x, y, ..] = &mut velocities[self.rows[0] as usize];
        (*x, *y) = (*x + impulse.x * self.inverse_mass, *y + impulse.y * self.inverse_mass);
    }
}

impl Pressures {
    /// Also applies the impulses with which the last step ended. `index_of` is as for any constraint.
    pub(super) fn load(
        &mut self,
        proxy_bodies: &[u32],
        bodies: &mut SolverBodies,
        step: &StepContext,
        index_of: impl Fn(u32) -> u32,
    ) {
        self.chambers.clear();
        self.corners.clear();
        for slot in proxy_bodies.iter().filter_map(|&proxy_body| step.world.bodies.soft_slot_of(proxy_body)) {
            let SoftBodyData { boundary, material, bvh, last_pressure, nodes, .. } =
                &step.world.soft_bodies.data[slot as usize];
            let (first, impulse, mut lightest) = (self.corners.len(), last_pressure.get() * step.h, 0.0);
            for side in &boundary.sides {
                let Some(before) = side.before else { break };
                let rows =
                    [side.ends[0], side.ends[1], before].map(|place| match index_of(nodes[place as usize]) {
                        NO_INDEX => bodies.static_copy(nodes[place as usize], GROUND, step),
                        row => row,
                    });
                let (inverse_mass, gradient) =
                    (bodies.masses[rows[0] as usize][0], gradient(&bodies.poses, rows));
                let corner = ChamberNode {
                    rows,
                    inverse_mass,
                    initial_gradient: gradient,
                    gradient,
                    applied_impulse: gradient * impulse,
                };
                corner.apply_impulse(bodies.columns().velocities, corner.applied_impulse);
                lightest = max(lightest, inverse_mass);
                self.corners.push(corner);
            }
            if lightest > 0.0 {
                self.chambers.push(Chamber {
                    soft: slot,
                    corners: first..self.corners.len(),
                    initial_error: bvh.area - material.pressure * boundary.rest_area,
                    stiffness: BULK * material.modulus / boundary.rest_area,
                    damping_time: material.damping_time / BULK.sqrt(),
                    max_impulse: MAX_PRESSURE * step.h / (step.longest_h * step.longest_h * lightest),
                    impulse,
                });
            }
        }
    }

    pub(super) fn solve(&mut self, bodies: &mut SolverBodies, step: &StepContext) {
        let columns = bodies.columns();
        for chamber in &mut self.chambers {
            let (corners, old) = (&mut self.corners[chamber.corners.clone()], chamber.impulse);
            let (mut error, mut jv, mut inverse_effective_mass) = (chamber.initial_error, 0.0, 0.0_f32);
            for corner in corners.iter_mut() {
                let now = corner.initial_gradient + gradient(columns.displacements, corner.rows);
                // The warm start has repeated the impulse along the old gradient.
                corner.applied_impulse = std::mem::replace(&mut corner.gradient, now) * old;
                jv += now.dot(
                    point(columns.velocities, corner.rows[0]) - corner.applied_impulse * corner.inverse_mass,
                );
                // Area is quadratic in the nodes' places, so the mean gradient is exact.
                error +=
                    0.5 * (now + corner.initial_gradient).dot(point(columns.displacements, corner.rows[0]));
                inverse_effective_mass += corner.inverse_mass * now.length_squared();
            }
            let impulse = area_spring!(
                chamber.stiffness,
                chamber.damping_time,
                inverse_effective_mass,
                jv,
                error,
                step
            );
            chamber.impulse = impulse.at_least(-chamber.max_impulse).at_most(chamber.max_impulse);
            for corner in corners {
                corner.apply_impulse(
                    columns.velocities,
                    corner.gradient * chamber.impulse - corner.applied_impulse,
                );
            }
        }
    }

    pub(super) fn store(&self, step: &StepContext) {
        for chamber in &self.chambers {
            step.world.soft_bodies.data[chamber.soft as usize]
                .last_pressure
                .set(flushed(chamber.impulse * step.inverse_h));
        }
    }
}
