//! Turns eight stored contacts into a batch.

use fearless_simd::{Simd, prelude::*};

use super::{Contacts, Friction, Point, Surface, each_point};
use crate::dynamics::Contact;
use crate::math::lanes::{Exact, LANES, WideVec, each_lane, lanes_of, splat, wide_vec};
use crate::solver::bodies::SolverBodies;
use crate::solver::edge::Edge;
use crate::solver::gather::Offsets;
use crate::solver::kernels::ends::Ends;
use crate::solver::step::Step;

#[inline(always)]
fn contacts_of<'a>(edges: &[Edge; LANES], step: &Step<'a>) -> [&'a Contact; LANES] {
    each_lane(
        #[inline(always)]
        |lane| step.contact_of(&edges[lane]),
    )
}

/// A face that has hardly turned still pushes the way that it first did. Contacts are springs, and a
/// tall stack of springs whose forces lean with it buckles under its own weight.
#[inline(always)]
fn steadied<S: Simd>(normal: WideVec<S>, contacts: [&Contact; LANES]) -> WideVec<S> {
    /// In radians.
    const MOST_LEAN: f32 = 0.02;
    let [x, y, ..] = lanes_of!(normal.x.simd, contacts, |c| [c.first_normal.x, c.first_normal.y, 0.0, 0.0]);
    let lean = normal - wide_vec(x, y);
    let is_slight = lean.dot(lean).simd_lt(MOST_LEAN * MOST_LEAN);
    wide_vec(is_slight.select(x, normal.x), is_slight.select(y, normal.y))
}

impl<S: Simd, const N: usize> Contacts<S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let contacts = contacts_of(edges, step);
        let side = |end: usize| {
            Offsets::new(
                #[inline(always)]
                |lane| edges[lane].bodies[end ^ contacts[lane].reference as usize],
            )
        };
        let (ends, stance) = Ends::load(simd, [side(0), side(1)], bodies);
        let [x, y, radius, coefficient] =
            lanes_of!(simd, contacts, |c| [c.normal.x, c.normal.y, c.radius, c.friction]);
        let [lead_x, lead_y, restitution, rolling_arm] =
            lanes_of!(simd, contacts, |c| [c.lead.x, c.lead.y, c.restitution, c.rolling_arm]);
        let impulses = lanes_of!(simd, contacts, |c| {
            [c.impulses.normal[0].get(), c.impulses.normal[1].get(), c.impulses.friction.get(), 0.0]
        });
        let has_belt = contacts.iter().fold(0, |any, contact| any | contact.belt_speed.to_bits()) != 0;

        let (normal, zero) = (stance.rotations[0].rotate(wide_vec(x, y)), splat(simd, 0.0));
        let reach = stance.offset + wide_vec(lead_x, lead_y);
        let mut depth = zero;
        let points: [Point<S>; N] = each_point(
            #[inline(always)]
            |i| {
                let [x, y, offset, _] = lanes_of!(simd, contacts, |c| [
                    c.points[i].arm.x,
                    c.points[i].arm.y,
                    c.points[i].offset,
                    c.points[i].separation
                ]);
                let arm = stance.rotations[1].rotate(wide_vec(x, y));
                let (levers, separation) = (
                    [(reach + arm).cross(normal), arm.cross(normal)],
                    (stance.offset + arm).dot(normal) - offset,
                );
                // Friction acts at the nearer point: the other may be far from touching.
                depth = if i == 0 { arm.dot(normal) } else { depth.at_most(arm.dot(normal)) };
                let mass = ends.response(levers, levers).inverse_or_zero();
                Point {
                    levers,
                    mass,
                    impulse: impulses[i],
                    separation,
                    first_separation: separation,
                    total: zero,
                }
            },
        );
        let levers = [reach.dot(normal) + depth - radius, depth - radius];
        let friction = Friction {
            levers,
            mass: ends.response(levers, levers).inverse_or_zero(),
            coefficient,
            impulse: impulses[2],
            total: zero,
        };

        // Points that nearly coincide cannot be solved together, and are taken in turn.
        let (first, last) = (&points[0], &points[N - 1]);
        let (coupling, own) =
            (ends.response(first.levers, last.levers), ends.response(last.levers, last.levers));
        let held = own - coupling * coupling * first.mass;
        let coupled_mass =
            if N == 2 { held.simd_gt(own * 1e-3).select(held.inverse_or_zero(), zero) } else { zero };

        Self {
            ends,
            normal: if N == 2 { steadied(normal, contacts) } else { normal },
            points,
            coupling,
            coupled_mass,
            softness: if edges[0].kind.is_grounded() { step.grounded_contact } else { step.contact },
            were_idle: each_point(
                #[inline(always)]
                |i| impulses[i].simd_eq(0.0).to_bitmask() as u8,
            ),
            has_extras: has_belt || (restitution + rolling_arm).simd_gt(0.0).any_true(),
            friction,
            surface: None,
            bounce: None,
        }
    }

    /// Returns whether any lane may bounce.
    #[inline(always)]
    pub(super) fn add_extras(&mut self, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> bool {
        let (simd, contacts) = (self.ends.simd(), contacts_of(edges, step));
        let [restitution, rolling_arm, belt_speed, rolling] = lanes_of!(simd, contacts, |c| {
            [c.restitution, c.rolling_arm, c.belt_speed, c.impulses.rolling.get()]
        });
        if (rolling_arm + belt_speed.abs()).simd_gt(0.0).any_true() {
            let rolling_impulse = rolling_arm.simd_gt(0.0).select(rolling, splat(simd, 0.0));
            self.surface = Some(Surface { belt_speed, rolling_arm, rolling_impulse });
        }
        if restitution.simd_gt(0.0).any_true() {
            self.prepare_bounce(restitution, bodies, step);
        }
        self.bounce.is_some()
    }
}
