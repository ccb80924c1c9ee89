//! Tears soft bodies where they are stretched too far.
//!
//! A spring is not removed, since its triangles would go with it. One of its nodes is split in two,
//! and the mesh opens across the spring.

use glam::Vec2;

use super::surgery::Surgery;
use super::weave::{fabric_of, rebuild};
use crate::math::min;
use crate::state::{Bodies, Event, SoftBodyId, Tissue, WorldState};

pub(crate) fn tear_soft_bodies(world: &mut WorldState) {
    for slot in 0..world.tissues.tissues.len() as u32 {
        let tissue = &world.tissues.tissues[slot as usize];
        let is_moving =
            world.bodies.stepped.contains(tissue.shell) && world.bodies.awake.contains(tissue.shell);
        if let Some(limit) = tissue.flesh.tear_strain.filter(|_| is_moving) {
            let strained = overstrained(&world.bodies, tissue, limit);
            if !strained.is_empty() {
                tear(world, slot, &strained);
            }
        }
    }
}

/// The places of the springs that are past the limit, the worst first. One that is already
/// shortening has been relieved by an earlier tear.
fn overstrained(bodies: &Bodies, tissue: &Tissue, limit: f32) -> Vec<usize> {
    // Plastic stretch counts towards a tear, but only while the spring is still pulled nearly to yielding.
    let taut = tissue.flesh.yield_strain.map_or(limit, |strain| min(0.9 * strain, limit));
    let mut strained = Vec::new();
    for (place, fibre) in tissue.mesh.fibres().enumerate() {
        let [a, b] = tissue.bodies_at(fibre.ends).map(|end| &bodies.motions[end as usize]);
        let length = a.center.distance(b.center);
        let [strain, elastic_strain] =
            [tissue.rest_length(fibre), tissue.natural_length(fibre)].map(|from| length / from - 1.0);
        if strain > limit
            && elastic_strain > taut
            && (b.velocity - a.velocity).dot(b.center - a.center) >= 0.0
        {
            strained.push((strain, place));
        }
    }
    strained.sort_by(|a, b| b.0.total_cmp(&a.0));
    strained.into_iter().map(|(_, place)| place).collect()
}

fn tear(world: &mut WorldState, slot: u32, strained: &[usize]) {
    let (tissue, fabric) = (
        &world.tissues.tissues[slot as usize],
        fabric_of(&world.bodies, &world.joints, &world.tissues, slot),
    );
    let (parent, mut surgery) =
        (SoftBodyId(world.bodies.slots.key(tissue.shell)), Surgery::new(fabric.clone()));
    let user_data = world.bodies.traits[tissue.shell as usize].user_data;
    // A few at a time, so that the first relieve the rest, and yet a crack runs as fast in a fine mesh.
    let most = 1 + tissue.mesh.triangles.len().isqrt() / 16;
    let torn = strained.iter().filter_map(|&place| match place.checked_sub(tissue.mesh.braces.len()) {
        Some(strand) => part_strand(&mut surgery, strand),
        None => crack(&mut surgery, tissue.mesh.braces[place].ends),
    });
    torn.take(most).for_each(|point| world.events.push(Event::Tore { soft_body: parent, point, user_data }));
    if surgery.has_cut() {
        surgery.open_slits();
        let pieces = surgery.finish(&fabric, &tissue.flesh);
        for shell in rebuild(world, slot, pieces) {
            let piece = SoftBodyId(world.bodies.slots.key(shell));
            if piece != parent {
                world.events.push(Event::CameLoose { parent, piece, user_data });
            }
        }
    }
}

/// Returns where it tore, if it could.
fn part_strand(surgery: &mut Surgery, strand: usize) -> Option<Vec2> {
    let end = [0, 1].into_iter().find(|&end| surgery.detach_strand(strand, end))?;
    Some(surgery.knot(surgery.fabric.mesh.strands[strand].ends[end]).position)
}

/// Likewise. A crack starts from a rim if it can.
fn crack(surgery: &mut Surgery, [a, b]: [u32; 2]) -> Option<Vec2> {
    let ends = if surgery.rim_neighbours(a).is_empty() { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
    ends.into_iter().find_map(|[node, other]| {
        let arm = |to: u32| surgery.knot(to).rest - surgery.knot(node).rest;
        let is_pulled = |[_, b, c]: [u32; 3]| (arm(b) + arm(c)).dot(arm(other)) > 0.0;
        let (pulled, left): (Vec<_>, Vec<_>) = surgery.fan(node).partition(|&triangle| is_pulled(triangle));
        let between =
            pulled.iter().flat_map(|&[_, b, c]| [b, c]).filter(|end| left.iter().any(|t| t.contains(end)));
        (between.filter(|&end| surgery.slit([node, end])).count() > 0).then(|| surgery.knot(node).position)
    })
}
