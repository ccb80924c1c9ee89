//! Refuses an outline that would take too long to untangle, by counting the work beforehand.
//!
//! Untangling splits edges where they cross, and then compares the pieces whose boxes overlap. n edges can
//! have n² / 2 crossings. If they also run side by side, there are about n³ such pairs of pieces.

use super::grid::{Contour, Grid, GridPoint};
use crate::error::{Error, Result};
use crate::geometry::{Budget, Tree};
use crate::math::Aabb;
use crate::store::SharedSort;

const MAX_CROSSINGS: usize = 200_000;
/// The most pairs whose boxes overlap, where each pair counts twice. Pieces are compared in several passes.
const MAX_CLOSE_EDGES: u32 = 200_000_000;
const MAX_CLOSE_PIECES: u32 = 40_000_000;

const TOO_TANGLED: Error = Error::Invalid { what: "outline", why: "it is too tangled: simplify it first" };

/// Its ends, the lesser first.
type Edge = [GridPoint; 2];

pub(super) fn check_crossings(contours: &[Contour], grid: Grid) -> Result<()> {
    let ends = contours.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    let edges: Vec<Edge> = ends.map(|(&a, &b)| [a.min(b), a.max(b)]).collect();
    let mut splits = Vec::new();
    each_close_pair(&edges, grid, MAX_CLOSE_EDGES, &mut |a, b| {
        if let Some(point) = crossing(edges[a], edges[b], grid) {
            splits.extend([(a, point), (b, point)]);
        }
        if splits.len() > 2 * MAX_CROSSINGS { Err(TOO_TANGLED) } else { Ok(()) }
    })?;
    each_close_pair(&pieces(&edges, splits), grid, MAX_CLOSE_PIECES, &mut |_, _| Ok(()))
}

fn each_close_pair(
    edges: &[Edge],
    grid: Grid,
    limit: u32,
    visit: &mut dyn FnMut(usize, usize) -> Result<()>,
) -> Result<()> {
    let bounds = |[a, b]: &Edge| Aabb::new(grid.point(a).as_vec2(), grid.point(b).as_vec2());
    let tree: Tree = (0..).zip(edges.iter().map(bounds)).collect();
    let (mut budget, mut close) = (Budget::new(limit, edges.len()), Vec::new());
    for (index, edge) in edges.iter().enumerate() {
        tree.query(bounds(edge), |other| close.push(other as usize));
        budget.begin_item();
        budget.spend(close.len());
        if budget.is_overdrawn() {
            return Err(TOO_TANGLED);
        }
        close.drain(..).filter(|&other| other > index).try_for_each(|other| visit(index, other))?;
    }
    Ok(())
}

/// Where they cross, if each has its ends strictly on either side of the other.
fn crossing(first: Edge, second: Edge, grid: Grid) -> Option<GridPoint> {
    let offsets = |[a, b]: Edge, of: Edge| of.map(|end| (b - a).cross_product(end - a));
    let straddles = |[from, to]: [i64; 2]| from.signum() * to.signum() < 0;
    let [from, to] = offsets(first, second);
    (straddles([from, to]) && straddles(offsets(second, first))).then(|| {
        let share = from as f64 / (from - to) as f64;
        grid.nearest(grid.point(&second[0]).lerp(grid.point(&second[1]), share))
    })
}

/// What the split edges fall into. Pieces that coincide count once, since untangling merges them.
fn pieces(edges: &[Edge], mut splits: Vec<(usize, GridPoint)>) -> Vec<Edge> {
    splits.shared_sort_by_key(|&split| split);
    let mut pieces = Vec::new();
    for run in splits.chunk_by(|a, b| a.0 == b.0) {
        let [mut start, last] = edges[run[0].0];
        for end in run.iter().map(|split| split.1).chain([last]) {
            pieces.push([std::mem::replace(&mut start, end), end]);
        }
    }
    pieces.retain(|[a, b]| a != b);
    pieces.shared_sort_by_key(|&piece| piece);
    pieces.dedup();
    pieces
}
