//! The tools' icons, as lines.

use kerf2d::{Vec2, vec2};
use kerf2d_render::{Color, DrawList, Pen, ScreenPoint};

use crate::tools::Tool;

/// Each is `(x, y)` in a square from -12 to 12, with y down.
type Path = Vec<(f32, f32)>;

pub(super) fn draw(list: &mut DrawList, tool: Tool, center: Vec2, color: Color) {
    let place = |&(x, y): &(f32, f32)| ScreenPoint(center + vec2(x, y));
    let (closed, open) = paths(tool);
    for ring in &closed {
        list.polygon(ring.iter().map(place), color.faded(0.2));
        list.closed_line(ring.iter().map(place), Pen::new(color, 1.6));
    }
    open.iter().for_each(|line| list.line(line.iter().map(place), Pen::new(color, 1.8)));
}

/// The closed ones, which are tinted, and the open ones.
#[rustfmt::skip]
fn paths(tool: Tool) -> (Vec<Path>, Vec<Path>) {
    match tool {
        Tool::Draw => (vec![], vec![curve(|t| (19.0 * t - 9.5 + 5.0 * (t * 12.6).sin(), 6.0 * (t * 12.6).cos() - 5.0 * t + 2.5))]),
        Tool::Fill => (vec![round((0.0, 0.0), |angle| 9.0 + 1.8 * (3.0 * angle + 1.0).sin())], vec![]),
        Tool::Jelly => (
            vec![vec![(-11.0, 8.0), (-9.0, 0.0), (-5.0, -8.0), (3.0, -7.0), (11.0, -8.0), (8.0, 0.0), (8.0, 8.0)]],
            vec![vec![(-9.0, 0.0), (8.0, 0.0)], vec![(3.0, -7.0), (-0.5, 0.0), (-1.5, 8.0)]],
        ),
        Tool::Wheel => (
            vec![round((0.0, 0.0), |_| 10.0)],
            vec![vec![(-10.0, 0.0), (10.0, 0.0)], vec![(-5.0, -8.6), (5.0, 8.6)], vec![(-5.0, 8.6), (5.0, -8.6)]],
        ),
        Tool::Drag => (vec![vec![(-6.0, -11.0), (8.0, 2.0), (2.0, 2.5), (5.0, 9.5), (2.0, 11.0), (-1.5, 4.0), (-6.0, 8.0)]], vec![]),
        Tool::Pin => (vec![round((3.5, -4.5), |_| 5.5)], vec![vec![(0.0, 0.0), (-8.0, 10.0)]]),
        Tool::Slice => (
            vec![vec![(-10.0, -9.0), (4.0, -9.0), (-10.0, 5.0)], vec![(10.0, 9.0), (-4.0, 9.0), (10.0, -5.0)]],
            vec![vec![(-11.0, 11.0), (11.0, -11.0)]],
        ),
        Tool::Shatter => (
            vec![
                vec![(-10.0, -9.0), (1.0, -10.0), (-2.0, -2.0)], vec![(5.0, -10.0), (11.0, 1.0), (2.0, -1.0)],
                vec![(9.0, 5.0), (0.0, 11.0), (1.0, 3.0)], vec![(-4.0, 10.0), (-11.0, -4.0), (-3.0, 2.0)],
            ],
            vec![],
        ),
        Tool::Carve => {
            let bite = curve(|t| (9.0 - 11.0 * (t * 1.57).cos(), -9.0 + 11.0 * (t * 1.57).sin()));
            (vec![[bite, vec![(9.0, 9.0), (-9.0, 9.0), (-9.0, -9.0)]].concat()], vec![])
        }
        Tool::Erase => (
            vec![vec![(3.0, -10.0), (11.0, -2.0), (0.0, 9.0), (-6.0, 9.0), (-11.0, 4.0)]],
            vec![vec![(-4.5, -2.5), (3.5, 5.5)], vec![(0.0, 9.0), (10.0, 9.0)]],
        ),
        Tool::Soften => {
            let drips = curve(|t| (9.0 - 18.0 * t, 6.0 - 4.0 * (t * 12.6).cos()));
            (vec![[vec![(-9.0, -9.0), (9.0, -9.0)], drips].concat()], vec![])
        }
        Tool::Harden => (
            vec![vec![(-6.0, -8.0), (6.0, -8.0), (11.0, -2.0), (0.0, 10.0), (-11.0, -2.0)]],
            vec![vec![(-11.0, -2.0), (11.0, -2.0)], vec![(-4.0, -2.0), (0.0, 10.0), (4.0, -2.0)]],
        ),
        Tool::Dent => (vec![vec![(0.0, -11.0), (11.0, 0.0), (6.0, 5.0), (-5.0, -6.0)]], vec![vec![(0.5, -0.5), (-10.0, 10.0)]]),
        Tool::Glue => (
            vec![vec![(-10.0, -10.0), (4.0, -10.0), (4.0, -4.0), (10.0, -4.0), (10.0, 10.0), (-4.0, 10.0), (-4.0, 4.0), (-10.0, 4.0)]],
            vec![],
        ),
        Tool::Mend => (vec![round((0.0, 0.0), |_| 10.0)], vec![vec![(-5.0, 0.0), (5.0, 0.0)], vec![(0.0, -5.0), (0.0, 5.0)]]),
        Tool::Scale => (
            vec![vec![(-10.0, 0.0), (0.0, 0.0), (0.0, 10.0), (-10.0, 10.0)]],
            vec![vec![(2.0, -2.0), (9.0, -9.0)], vec![(2.0, -9.0), (9.0, -9.0), (9.0, -2.0)]],
        ),
    }
}

/// `point` is given shares from 0 to 1.
fn curve(point: impl Fn(f32) -> (f32, f32)) -> Path {
    (0..=40_u8).map(|i| point(f32::from(i) / 40.0)).collect()
}

fn round((x, y): (f32, f32), radius: impl Fn(f32) -> f32) -> Path {
    let point = |angle: f32| (x + radius(angle) * angle.cos(), y + radius(angle) * angle.sin());
    curve(|share| point(share * std::f32::consts::TAU * 40.0 / 41.0))
}
