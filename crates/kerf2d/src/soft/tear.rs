//! Tears soft bodies where they are stretched too far.
//!
//! A spring is not removed, since its triangles would go with it. One of its nodes is split in two,
//! and the mesh opens across the spring.

use glam::Vec2;

use super::editor::MeshEditor;
use super::instantiation::{editable_mesh_of, rebuild};
use crate::math::min;
use crate::state::{Bodies, Event, SoftBodyData, SoftBodyId, WorldState};
use crate::store::SharedSort;

pub(crate) fn tear_soft_bodies(world: &mut WorldState) {
    for slot in 0..world.soft_bodies.data.len() as u32 {
        let soft = &world.soft_bodies.data[slot as usize];
        let is_moving =
            world.bodies.stepped.contains(soft.proxy_body) && world.bodies.awake.contains(soft.proxy_body);
        if let Some(limit) = soft.material.tear_strain.filter(|_| is_moving) {
            let strained = overstrained(&world.bodies, soft, limit);
            if !strained.is_empty() {
                tear(world, slot, &strained);
            }
        }
    }
}

/// The places of the springs that are past the limit, the worst first. One that is already
/// shortening has been relieved by an earlier tear.
fn overstrained(bodies: &Bodies, soft: &SoftBodyData, limit: f32) -> Vec<usize> {
    // Plastic stretch counts towards a tear, but only while the spring is still pulled nearly to yielding.
    let taut = soft.material.yield_strain.map_or(limit, |strain| min(0.9 * strain, limit));
    let mut strained = Vec::new();
    for (place, spring_edge) in soft.mesh.spring_edges().enumerate() {
        let [a, b] = soft.bodies_at(spring_edge.ends).map(|end| &bodies.motions[end as usize]);
        let length = a.center.distance(b.center);
        let [strain, elastic_strain] =
            [soft.rest_length(spring_edge), soft.natural_length(spring_edge)].map(|from| length / from - 1.0);
        if strain > limit
            && elastic_strain > taut
            && (b.velocity - a.velocity).dot(b.center - a.center) >= 0.0
        {
            strained.push((strain, place));
        }
    }
    strained.shared_sort_by(|a, b| b.0.total_cmp(&a.0));
    strained.into_iter().map(|(_, place)| place).collect()
}

fn tear(world: &mut WorldState, slot: u32, strained: &[usize]) {
    let soft = &world.soft_bodies.data[slot as usize];
    let editable = editable_mesh_of(&world.bodies, &world.joints, &world.soft_bodies, slot);
    let (parent, mut editor) =
        (SoftBodyId(world.bodies.slots.key(soft.proxy_body)), MeshEditor::new(editable.clone()));
    let user_data = world.bodies.configs[soft.proxy_body as usize].user_data;
    // A few at a time, so that the first relieve the rest, and yet a crack runs as fast in a fine mesh.
    let most = 1 + soft.mesh.triangles.len().isqrt() / 16;
    let torn = strained.iter().filter_map(|&place| match place.checked_sub(soft.mesh.triangle_edges.len()) {
        Some(strand) => part_strand(&mut editor, strand),
        None => crack(&mut editor, soft.mesh.triangle_edges[place].ends),
    });
    torn.take(most).for_each(|point| world.events.push(Event::Tore { soft_body: parent, point, user_data }));
    if editor.has_cut() {
        editor.open_slits();
        let pieces = editor.finish(&editable, &soft.material);
        for proxy_body in rebuild(world, slot, pieces) {
            let piece = SoftBodyId(world.bodies.slots.key(proxy_body));
            if piece != parent {
                world.events.push(Event::CameLoose { parent, piece, user_data });
            }
        }
    }
}

/// Detaches one end of a strand. Returns where it tore, if it could.
fn part_strand(editor: &mut MeshEditor, strand: usize) -> Option<Vec2> {
    let end = [0, 1].into_iter().find(|&end| editor.detach_strand(strand, end))?;
    Some(editor.vertex(editor.editable.mesh.strands[strand].ends[end]).position)
}

/// Slits the mesh across an edge, and returns where, if it could. A crack starts from a boundary if it can.
fn crack(editor: &mut MeshEditor, [a, b]: [u32; 2]) -> Option<Vec2> {
    let ends = if editor.boundary_neighbours(a).is_empty() { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
    ends.into_iter().find_map(|[node, other]| {
        let arm = |to: u32| editor.vertex(to).rest - editor.vertex(node).rest;
        let is_pulled = |[_, b, c]: [u32; 3]| (arm(b) + arm(c)).dot(arm(other)) > 0.0;
        let (pulled, left): (Vec<_>, Vec<_>) = editor.fan(node).partition(|&triangle| is_pulled(triangle));
        let between =
            pulled.iter().flat_map(|&[_, b, c]| [b, c]).filter(|end| left.iter().any(|t| t.contains(end)));
        (between.filter(|&end| editor.slit([node, end])).count() > 0).then(|| editor.vertex(node).position)
    })
}
