//! The pressure that keeps the whole area within a skin.
//!
//! It is one constraint on every node of the rim, so it fits no lanes, and the plan keeps a skin's
//! nodes in one cell.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::bodies::SolverBodies;
use super::plan::NOWHERE;
use super::step::Step;
use crate::math::lanes::Quad;
use crate::math::{max, min};
use crate::state::{GROUND, SoftBodyData};

/// How much harder than to stretch it is to squeeze a whole soft body.
const BULK: f32 = 60.0;
/// The most pressure, over a node's mass and the substep rate squared. Pressure turns with the rim, and
/// more would shake the nodes.
pub(super) const MOST_PRESSURE: f32 = 0.5;
/// The square of the most radians that a spring on an area swings in a substep.
pub(super) const MOST_SWING: f32 = 0.64;

/// The new impulse of a spring on an area, for one number or for lanes.
///
/// With stiffness `k` and damping `c`, implicit Euler gives `λ = -h·(k·error + (c + h·k)·rate)`, where
/// the rate is that after `λ`, and `$rate` is that without it. A spring that is solved once, from a warm start, shakes
/// under a heavy load if it swings more than about 0.8 radians in a substep or is hardly damped, so it
/// is held short of both. It is held so for the world's own substeps: one that stiffened with its island's would gain energy.
macro_rules! area_spring {
    ($stiffness:expr, $damping_time:expr, $response:expr, $rate:expr, $error:expr, $step:expr) => {{
        let (h, longest_h) = ($step.h, $step.longest_h);
        let swing = $stiffness * $response * (longest_h * longest_h);
        let held = swing.at_most(MOST_SWING);
        let stiffness = $stiffness * (held / swing.at_least(f32::MIN_POSITIVE));
        let drag = stiffness * ($damping_time.at_least(held * (6.0 * longest_h)) + h) * h;
        -(drag * $rate + stiffness * $error * h) / (drag * $response + 1.0)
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
    first_error: f32,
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
    first_gradient: Vec2,
    gradient: Vec2,
    /// The impulse that it has had already in this substep.
    given: Vec2,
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
    fn push(&self, velocities: &mut [Quad], impulse: Vec2) {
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
        step: &Step,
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
                        NOWHERE => bodies.static_copy(nodes[place as usize], GROUND, step),
                        row => row,
                    });
                let (inverse_mass, gradient) =
                    (bodies.masses[rows[0] as usize][0], gradient(&bodies.poses, rows));
                let corner = ChamberNode {
                    rows,
                    inverse_mass,
                    first_gradient: gradient,
                    gradient,
                    given: gradient * impulse,
                };
                corner.push(bodies.view().velocities, corner.given);
                lightest = max(lightest, inverse_mass);
                self.corners.push(corner);
            }
            if lightest > 0.0 {
                self.chambers.push(Chamber {
                    soft: slot,
                    corners: first..self.corners.len(),
                    first_error: bvh.area - material.pressure * boundary.rest_area,
                    stiffness: BULK * material.modulus / boundary.rest_area,
                    damping_time: material.damping_time / BULK.sqrt(),
                    max_impulse: MOST_PRESSURE * step.h / (step.longest_h * step.longest_h * lightest),
                    impulse,
                });
            }
        }
    }

    pub(super) fn solve(&mut self, bodies: &mut SolverBodies, step: &Step) {
        let view = bodies.view();
        for chamber in &mut self.chambers {
            let (corners, old) = (&mut self.corners[chamber.corners.clone()], chamber.impulse);
            let (mut error, mut rate, mut response) = (chamber.first_error, 0.0, 0.0_f32);
            for corner in corners.iter_mut() {
                let now = corner.first_gradient + gradient(view.shifts, corner.rows);
                // The warm start has repeated the impulse along the old gradient.
                corner.given = std::mem::replace(&mut corner.gradient, now) * old;
                rate += now.dot(point(view.velocities, corner.rows[0]) - corner.given * corner.inverse_mass);
                // Area is quadratic in the nodes' places, so the mean gradient is exact.
                error += 0.5 * (now + corner.first_gradient).dot(point(view.shifts, corner.rows[0]));
                response += corner.inverse_mass * now.length_squared();
            }
            let impulse = area_spring!(chamber.stiffness, chamber.damping_time, response, rate, error, step);
            chamber.impulse = impulse.at_least(-chamber.max_impulse).at_most(chamber.max_impulse);
            for corner in corners {
                corner.push(view.velocities, corner.gradient * chamber.impulse - corner.given);
            }
        }
    }

    pub(super) fn store(&self, step: &Step) {
        for chamber in &self.chambers {
            step.world.soft_bodies.data[chamber.soft as usize]
                .last_pressure
                .set(chamber.impulse * step.inverse_h);
        }
    }
}
