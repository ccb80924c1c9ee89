//! A contact as rows of a patch: one for each point, one for friction, and perhaps one against rolling.

use fearless_simd::Simd;

use super::Contacts;
use crate::math::lanes::{Exact, splat};
use crate::solver::batches::Pass;
use crate::solver::bodies::View;
use crate::solver::direct::{Role, Row};
use crate::solver::step::Step;

impl<S: Simd, const N: usize> Contacts<S, N> {
    #[inline(always)]
    pub(super) fn describe_first(&mut self, pass: Pass, view: &View, step: &Step, rows: &mut Vec<Row>) {
        let bias = match pass {
            Pass::Solve => self.solving_bias(step),
            Pass::Relax => {
                self.follow(view);
                self.relaxing_bias(step)
            }
            Pass::Bounce => self.bouncing_bias(step),
        };
        let (bodies, normal) = (self.ends.first(), self.normal.first());
        rows.extend(self.points.iter().zip(bias).map(|(point, bias)| Row {
            bodies,
            axis: normal,
            levers: [point.levers[0][0], point.levers[1][0]],
            bias: bias[0],
            is_soft: pass == Pass::Solve && point.separation[0] <= 0.0,
            impulse: point.impulse[0],
            role: Role::PUSH,
        }));
        let resisting =
            |back: usize, coefficient| Role::Friction { back: back as u8, loads: N as u8, coefficient };
        rows.push(Row {
            bodies,
            axis: normal.perp(),
            levers: [self.friction.levers[0][0], self.friction.levers[1][0]],
            bias: self.surface.map_or(0.0, |surface| surface.belt_speed[0]),
            is_soft: false,
            impulse: self.friction.impulse[0],
            role: resisting(N, self.friction.coefficient[0]),
        });
        if let Some(surface) = self.surface {
            rows.push(Row::turning(
                bodies,
                surface.rolling_impulse[0],
                resisting(N + 1, surface.rolling_arm[0]),
            ));
        }
    }

    #[inline(always)]
    pub(super) fn adopt_first(&mut self, pass: Pass, impulses: &[f32]) -> usize {
        let (simd, count) = (self.ends.simd(), N + 1 + usize::from(self.surface.is_some()));
        if pass == Pass::Bounce {
            if let Some(bounce) = &mut self.bounce {
                for ((rebound, point), &impulse) in bounce.impulses.iter_mut().zip(&self.points).zip(impulses)
                {
                    *rebound = (splat(simd, impulse) - point.impulse).at_least(0.0);
                }
            }
            return count;
        }
        for (point, &impulse) in self.points.iter_mut().zip(impulses) {
            point.impulse = splat(simd, impulse);
        }
        self.friction.impulse = splat(simd, impulses[N]);
        if let Some(surface) = &mut self.surface {
            surface.rolling_impulse = splat(simd, impulses[N + 1]);
        }
        if pass == Pass::Relax {
            for point in &mut self.points {
                point.total += point.impulse;
            }
            self.friction.total += self.friction.impulse;
        }
        count
    }
}
