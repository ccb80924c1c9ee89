//! Keeps each shell, and its box in the broad phase, around its nodes.

use super::pairs::seek_pairs;
use crate::state::{Layer, Tissue, WorldState};
use crate::store::Threads;

/// Fits the skins that the step has moved.
pub(crate) fn fit_shells(world: &mut WorldState, threads: Threads) {
    let (bodies, dt) = (&world.bodies, world.dt);
    let has_moved = |tissue: &Tissue| tissue.has_hull() && bodies.stepped.contains(tissue.shell);
    threads.each(&mut world.tissues.tissues, |_, tissue| {
        if has_moved(tissue) {
            tissue.hull.measure(&tissue.nodes, &tissue.rim, bodies, dt);
            tissue.measure_squeeze();
        }
        tissue.is_struck = false;
    });
    for slot in 0..world.tissues.tissues.len() {
        let tissue = &world.tissues.tissues[slot];
        if tissue.has_hull() && world.bodies.stepped.contains(tissue.shell) {
            follow_hull(world, slot);
        }
    }
}

/// Fits a skin whose nodes have been edited.
pub(crate) fn fit_shell(world: &mut WorldState, slot: u32) {
    let tissue = &mut world.tissues.tissues[slot as usize];
    if tissue.has_hull() {
        tissue.hull.measure(&tissue.nodes, &tissue.rim, &world.bodies, world.dt);
        tissue.measure_squeeze();
        follow_hull(world, slot as usize);
    }
}

fn follow_hull(world: &mut WorldState, slot: usize) {
    let Tissue { shell, ref hull, ref flesh, .. } = world.tissues.tissues[slot];
    let (motion, proxy) =
        (&mut world.bodies.motions[shell as usize], &mut world.broad_phase.proxies[shell as usize]);
    (proxy.local_bounds, proxy.filter) = (hull.own_bounds.grown(flesh.radius), flesh.surface.filter);
    (motion.center, motion.velocity) = (hull.middle.start, hull.middle.travel / world.dt);
    motion.outer_radius = proxy.local_bounds.max.max(-proxy.local_bounds.min).max_element();
    motion.inner_radius = 0.25 * proxy.local_bounds.size().min_element();
    if proxy.refit(motion, world.dt, &world.tolerances) {
        if world.bodies.awake.contains(shell) {
            world.broad_phase.follow(shell);
        } else if world.bodies.is_asleep(shell) {
            world.broad_phase.place(shell, Some(Layer::Asleep));
            seek_pairs(world, shell);
        }
    }
}
