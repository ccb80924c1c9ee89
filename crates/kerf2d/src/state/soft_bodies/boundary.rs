//! The boundary of a mesh, on which the skin lies.

use std::ops::Range;

use glam::Vec2;

use super::mesh::Mesh;
use crate::store::SharedSort;

/// A straight stretch of skin between two nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundaryEdge {
    pub ends: [u32; 2],
    /// In a loop, the node before the first end. The material is then on the left. A strand has none.
    pub before: Option<u32>,
    /// Whether it owns each end. Every boundary node has one owner, so that a query visits it once.
    pub owns: [bool; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Boundary {
    /// Loop after loop, and then the strands.
    pub sides: Vec<BoundaryEdge>,
    /// The sides of each loop: the largest first, and holes last.
    pub loops: Vec<Range<usize>>,
    pub rest_area: f32,
}

crate::store::clone_in_place!(Boundary { sides, loops, rest_area });

impl Boundary {
    pub(crate) fn new(mesh: &Mesh, rests: &[Vec2]) -> Self {
        let area = |nodes: &[u32]| -> f32 {
            let arm = |node: u32| rests[node as usize] - rests[nodes[0] as usize];
            nodes.windows(2).map(|ends| arm(ends[0]).perp_dot(arm(ends[1]))).sum()
        };
        let mut loops: Vec<_> =
            trace(&mesh.triangles).into_iter().map(|nodes| (area(&nodes), nodes)).collect();
        loops.shared_sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut boundary = Self::default();
        for (twice_area, nodes) in loops {
            boundary.rest_area += 0.5 * twice_area;
            let node = |place: usize| nodes[place % nodes.len()];
            let side = |i| BoundaryEdge {
                ends: [node(i), node(i + 1)],
                before: Some(node(i + nodes.len() - 1)),
                owns: [false; 2],
            };
            boundary.loops.push(boundary.sides.len()..boundary.sides.len() + nodes.len());
            boundary.sides.extend((0..nodes.len()).map(side));
        }
        boundary.sides.extend(mesh.strands.iter().map(|strand| BoundaryEdge {
            ends: strand.ends,
            before: None,
            owns: [false; 2],
        }));
        let mut is_owned = vec![false; rests.len()];
        for end in [0, 1] {
            for side in &mut boundary.sides {
                side.owns[end] = !std::mem::replace(&mut is_owned[side.ends[end] as usize], true);
            }
        }
        boundary
    }
}

/// Chains the edges that only one triangle has into loops of nodes.
fn trace(triangles: &[[u32; 3]]) -> Vec<Vec<u32>> {
    let mut edges: Vec<_> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    edges.sort_unstable();
    let open: Vec<_> = edges.iter().filter(|&&[a, b]| edges.binary_search(&[b, a]).is_err()).collect();
    let (mut loops, mut is_taken) = (Vec::new(), vec![false; open.len()]);
    for first in 0..open.len() {
        let (mut nodes, mut next) = (Vec::new(), Some(first).filter(|&edge| !is_taken[edge]));
        while let Some(edge) = next {
            let &[from, to] = open[edge];
            is_taken[edge] = true;
            nodes.push(from);
            let leaving =
                open.partition_point(|edge| edge[0] < to)..open.partition_point(|edge| edge[0] <= to);
            next = leaving.into_iter().find(|&edge| !is_taken[edge]);
        }
        loops.extend((!nodes.is_empty()).then_some(nodes));
    }
    loops
}
