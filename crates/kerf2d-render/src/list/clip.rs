//! Clipping to an upright box: Sutherland-Hodgman for rings, and Liang-Barsky for lines.
//!
//! It works in doubles, since an edge may be millions of times as long as the box is wide.

use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipBox {
    pub min: DVec2,
    pub max: DVec2,
}

impl ClipBox {
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// A ring that winds round each point of the box as often as this one does. It may run along the box's sides.
    pub(crate) fn ring(self, mut ring: Vec<DVec2>) -> Vec<DVec2> {
        for side in self.sides() {
            if ring.iter().all(|&point| side.holds(point)) {
                continue;
            }
            let mut kept = Vec::new();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                kept.extend(side.holds(from).then_some(from));
                kept.extend((side.holds(from) != side.holds(to)).then(|| side.crossing(from, to)));
            }
            ring = kept;
        }
        ring
    }

    /// The stretches of an open line that lie in the box.
    pub(crate) fn line(self, points: &[DVec2]) -> Vec<Vec<DVec2>> {
        let mut lines = Vec::<Vec<DVec2>>::new();
        for [from, to] in points.windows(2).filter_map(|ends| self.segment([ends[0], ends[1]])) {
            match lines.last_mut().filter(|line| line.last() == Some(&from)) {
                Some(line) => line.push(to),
                None => lines.push(vec![from, to]),
            }
        }
        lines
    }

    fn segment(self, ends: [DVec2; 2]) -> Option<[DVec2; 2]> {
        self.sides().into_iter().try_fold(ends, |[from, to], side| match (side.holds(from), side.holds(to)) {
            (true, true) => Some([from, to]),
            (true, false) => Some([from, side.crossing(from, to)]),
            (false, true) => Some([side.crossing(from, to), to]),
            (false, false) => None,
        })
    }

    fn sides(self) -> [Side; 4] {
        [(0, self.min, 1.0), (1, self.min, 1.0), (0, self.max, -1.0), (1, self.max, -1.0)]
            .map(|(axis, corner, inward)| Side { axis, place: corner[axis], inward })
    }
}

#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    place: f64,
    inward: f64,
}

impl Side {
    fn holds(self, point: DVec2) -> bool {
        (point[self.axis] - self.place) * self.inward >= 0.0
    }

    /// It lies exactly on the side, so that two boxes that adjoin leave no crack.
    fn crossing(self, from: DVec2, to: DVec2) -> DVec2 {
        let mut point = from + (to - from) * ((self.place - from[self.axis]) / (to - from)[self.axis]);
        point[self.axis] = self.place;
        point
    }
}
