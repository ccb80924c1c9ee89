//! Links that hold two anchors together, in both directions at once.

use fearless_simd::{Simd, prelude::*};
use glam::Vec2;

use super::anchors::{Anchors, load_links};
use super::ends::{Ends, Impulse};
use super::law::{Firmness, Law};
use super::{Kernel, lanes_of};
use crate::math::lanes::{Exact, LANES, Wide, WideVec, splat, wide_vec};
use crate::solver::batches::Pass;
use crate::solver::bodies::{SolverBodies, View};
use crate::solver::direct::{Role, Row};
use crate::solver::edge::Edge;
use crate::solver::gather::Twist;
use crate::solver::step::{Report, Step};

#[repr(C)]
pub(in crate::solver) struct Pins<S: Simd> {
    /// Whether any is a drive, which has a velocity and a greatest force.
    has_drives: bool,
    ends: Ends<S>,
    anchors: Anchors<S>,
    /// The symmetric 2 by 2 mass: xx, xy and yy.
    mass: [Wide<S>; 3],
    impulse: WideVec<S>,
    /// The warm start repeats the impulse through the last arms. These torques move it to the present ones.
    owed: [Wide<S>; 2],
    first_anchors: Anchors<S>,
    total: WideVec<S>,
    law: Law<S>,
    velocity: WideVec<S>,
}

#[inline(always)]
fn mass_of<S: Simd>(ends: &Ends<S>, [a, b]: [WideVec<S>; 2]) -> [Wide<S>; 3] {
    let (along_x, along_y) = ([a.y, b.y], [a.x, b.x]);
    let (xx, xy, yy) = (
        ends.response(along_x, along_x),
        ends.turning_response(along_x, along_y),
        ends.response(along_y, along_y),
    );
    let inverse = (xx * yy - xy * xy).inverse_or_zero();
    [yy * inverse, xy * inverse, xx * inverse]
}

impl<S: Simd> Pins<S> {
    #[inline(always)]
    fn at_anchors(&self, linear: WideVec<S>) -> Impulse<S> {
        Impulse { linear, angular: [self.anchors.arms[0].cross(linear), self.anchors.arms[1].cross(linear)] }
    }

    /// Moves the anchors with their bodies.
    #[inline(always)]
    fn follow(&mut self, view: &View) {
        let old = self.anchors.arms;
        self.anchors = self.first_anchors.moved(&self.ends.gather(view.shifts), false);
        let arms = self.anchors.arms;
        self.owed = [(arms[0] - old[0]).cross(self.impulse), (arms[1] - old[1]).cross(self.impulse)];
    }

    /// The velocities, with what the warm start is owed.
    #[inline(always)]
    fn repaid(&self, view: &View) -> [Twist<S>; 2] {
        let [mut a, mut b] = self.ends.gather(view.velocities);
        a.angular -= self.owed[0] * self.ends.inverse_inertias[0];
        b.angular += self.owed[1] * self.ends.inverse_inertias[1];
        [a, b]
    }

    #[inline(always)]
    fn hold(&mut self, view: &mut View, velocities @ [a, b]: [Twist<S>; 2], firmness: Firmness<S>) {
        let (Anchors { arms, gap }, old, [xx, xy, yy]) = (self.anchors, self.impulse, self.mass);
        let mut excess =
            b.linear - a.linear + gap * firmness.rate + (arms[1] * b.angular - arms[0] * a.angular).perp();
        if self.has_drives {
            excess = excess - self.velocity;
        }
        self.impulse =
            (old - wide_vec(xx * excess.x + xy * excess.y, xy * excess.x + yy * excess.y)) * firmness.scale;
        if self.has_drives {
            let (length, most) = (self.impulse.length(), self.law.max_impulse);
            self.impulse = self.impulse * length.simd_gt(most).select(most / length, splat(most.simd, 1.0));
        }
        self.ends.scatter(view, self.ends.pushed(velocities, self.at_anchors(self.impulse - old)));
    }
}

impl<S: Simd> Kernel<S> for Pins<S> {
    #[inline(always)]
    fn load(simd: S, edges: &[Edge; LANES], bodies: &SolverBodies, step: &Step) -> Self {
        let (links, ends, stance, anchors) = load_links(simd, edges, bodies, step);
        let [x, y, force_x, force_y] =
            lanes_of!(simd, links, |l| [l.axis.x, l.axis.y, l.last_force[0].get(), l.last_force[1].get()]);
        let law = Law::load(simd, &links, step);
        Self {
            has_drives: law.max_impulse.simd_lt(f32::INFINITY).any_true(),
            mass: mass_of(&ends, anchors.arms),
            ends,
            anchors,
            impulse: wide_vec(force_x * step.h, force_y * step.h),
            owed: [splat(simd, 0.0); 2],
            first_anchors: anchors,
            total: WideVec::zero(simd),
            law,
            velocity: stance.rotations[0].rotate(wide_vec(x, y)),
        }
    }

    #[inline(always)]
    fn warm_start(&self, view: &mut View) {
        self.ends.scatter(
            view,
            self.ends.pushed(self.ends.gather(view.velocities), self.at_anchors(self.impulse)),
        );
    }

    #[inline(always)]
    fn solve(&mut self, view: &mut View, _: &Step) {
        self.hold(view, self.repaid(view), self.law.solving);
    }

    #[inline(always)]
    fn relax(&mut self, view: &mut View, _: &Step) {
        self.follow(view);
        self.mass = mass_of(&self.ends, self.anchors.arms);
        self.hold(view, self.ends.gather(view.velocities), self.law.relaxing);
        self.total = self.total + self.impulse;
    }

    #[inline(always)]
    fn describe(&mut self, pass: Pass, view: &mut View, step: &Step, rows: &mut Vec<Row>) {
        match pass {
            Pass::Solve => self.ends.scatter(view, self.repaid(view)),
            Pass::Relax => self.follow(view),
            Pass::Bounce => {}
        }
        let (Anchors { arms, gap }, rate) = (self.anchors, self.law.during(pass).rate[0]);
        rows.extend(Vec2::AXES.map(|axis| Row {
            bodies: self.ends.first(),
            axes: [axis; 2],
            levers: [arms[0].first().perp_dot(axis), arms[1].first().perp_dot(axis)],
            bias: gap.first().dot(axis) * rate,
            is_soft: pass == Pass::Solve,
            impulse: self.impulse.first().dot(axis),
            role: Role::LOCK,
        }));
        rows.push(self.ends.twang_damper(arms, 2, step.h));
    }

    #[inline(always)]
    fn adopt(&mut self, pass: Pass, impulses: &[f32]) -> usize {
        let impulse = wide_vec(splat(self.ends.simd(), impulses[0]), splat(self.ends.simd(), impulses[1]));
        match pass {
            Pass::Solve => self.impulse = impulse,
            Pass::Relax => (self.impulse, self.total) = (impulse, self.total + impulse),
            Pass::Bounce => {}
        }
        3
    }

    #[inline(always)]
    fn store(&self, edges: &[Edge; LANES], _: &SolverBodies, step: &Step, _: &mut Report) {
        let last = [self.impulse.x * step.inverse_h, self.impulse.y * step.inverse_h];
        let force = [self.total.x / step.world.dt, self.total.y / step.world.dt];
        for (lane, edge) in edges.iter().enumerate().take_while(|(_, edge)| !edge.is_padding) {
            let link = step.link_of(edge);
            link.last_force[0].set(last[0][lane]);
            link.last_force[1].set(last[1][lane]);
            link.force[0].set(force[0][lane]);
            link.force[1].set(force[1][lane]);
        }
    }
}
