//! Contour tracing by crack following: walks the edges between pixels that hold matter and pixels that do
//! not.

use glam::IVec2;

use super::grid::{Bitmap, WORD};
use crate::error::{Error, Result};
use crate::matter::MAX_POINTS;

/// A straight stretch of pixel edges, with the matter on its left.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub start: IVec2,
    pub direction: IVec2,
    pub length: i32,
}

/// The loops round every island and hole. Pixels that share only a corner are not joined.
pub(super) fn trace(bitmap: &Bitmap) -> Result<Vec<Vec<Run>>> {
    let stride = bitmap.width.div_ceil(WORD);
    // Every loop has the lower edge of some pixel. These are the ones that no loop has passed yet.
    let below = std::iter::repeat_n(0, stride).chain(bitmap.words.iter().copied());
    let mut lower_edges: Vec<u64> =
        bitmap.words.iter().zip(below).map(|(word, below)| word & !below).collect();
    let (mut loops, mut room) = (Vec::new(), MAX_POINTS);
    for index in 0..lower_edges.len() {
        while lower_edges[index] != 0 {
            let x = index % stride * WORD + lower_edges[index].trailing_zeros() as usize;
            let runs = follow(bitmap, IVec2::new(x as i32, (index / stride) as i32), room)?;
            for run in runs.iter().filter(|run| run.direction == IVec2::X) {
                for x in (run.start.x..run.start.x + run.length).map(|x| x as usize) {
                    lower_edges[run.start.y as usize * stride + x / WORD] &= !(1 << (x % WORD));
                }
            }
            room -= runs.len();
            loops.push(runs);
        }
    }
    Ok(loops)
}

/// The loop that leaves the corner `first` to the right, if it has no more than `room` runs.
fn follow(bitmap: &Bitmap, first: IVec2, room: usize) -> Result<Vec<Run>> {
    let (mut runs, mut run) = (Vec::new(), Run { start: first, direction: IVec2::X, length: 0 });
    while runs.len() < room {
        run.length += 1;
        let (corner, ahead) = (run.start + run.direction * run.length, run.direction);
        let holds_matter = |side: IVec2| bitmap.holds(corner + (ahead + side).min(IVec2::ZERO));
        let direction = match (holds_matter(ahead.perp()), holds_matter(-ahead.perp())) {
            (true, false) => continue,
            (true, true) => -ahead.perp(),
            (false, _) => ahead.perp(),
        };
        runs.push(std::mem::replace(&mut run, Run { start: corner, direction, length: 0 }));
        if (corner, direction) == (first, IVec2::X) {
            return Ok(runs);
        }
    }
    Err(Error::Invalid { what: "bitmap", why: "its outline has over 1,000,000 corners: smooth or shrink it" })
}
