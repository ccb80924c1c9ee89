//! The streak that a blade leaves.

use kerf2d_render::{Color, DrawList, Pen, ScreenPoint, palette};

/// In seconds.
const LIFE: f32 = 0.45;
/// In pixels.
const WIDTH: f32 = 7.0;

/// Where the blade has been, and how many seconds ago. The oldest is first.
#[derive(Default)]
pub(crate) struct Trail(Vec<(ScreenPoint, f32)>);

impl Trail {
    pub(crate) fn extend(&mut self, point: ScreenPoint) {
        self.0.push((point, 0.0));
    }

    pub(crate) fn age(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|(_, age)| *age += seconds);
        self.0.retain(|&(_, age)| age < LIFE);
    }

    /// It comes to a point at both ends, and thins as it ages.
    pub(crate) fn draw(&self, list: &mut DrawList) {
        let last = self.0.len().saturating_sub(1);
        let side = |i: usize, sign: f32| {
            let along = self.0[(i + 1).min(last)].0.0 - self.0[i.saturating_sub(1)].0.0;
            let (point, age) = self.0[i];
            let taper = if i == last { 0.0 } else { i as f32 / last as f32 * (1.0 - age / LIFE) };
            ScreenPoint(point.0 + along.perp().normalize_or_zero() * sign * taper * WIDTH / 2.0)
        };
        let (out, back) = (0..self.0.len(), (0..self.0.len()).rev());
        let streak = out.map(|i| side(i, 1.0)).chain(back.map(|i| side(i, -1.0)));
        list.polygon(streak.clone(), Color::WHITE);
        list.closed_line(streak, Pen::new(palette::INK, 1.0));
    }
}
