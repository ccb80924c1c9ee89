//! Keeps each proxy body, and its box in the broad phase, around its nodes.

use super::pairs::mark_moved;
use crate::state::{Layer, SoftBodyData, WorldState};
use crate::store::Threads;

/// Fits the skins that the step has moved.
pub(crate) fn fit_proxy_bodies(world: &mut WorldState, threads: Threads) {
    let (bodies, dt) = (&world.bodies, world.dt);
    let has_moved = |soft: &SoftBodyData| soft.is_skinned() && bodies.stepped.contains(soft.proxy_body);
    threads.each(&mut world.soft_bodies.data, |_, soft| {
        if has_moved(soft) {
            soft.bvh.measure(&soft.nodes, &soft.rests, &soft.boundary, bodies, dt);
            soft.measure_squeeze();
        }
        soft.is_struck = false;
    });
    for slot in 0..world.soft_bodies.data.len() {
        let soft = &world.soft_bodies.data[slot];
        if soft.is_skinned() && world.bodies.stepped.contains(soft.proxy_body) {
            follow_bvh(world, slot);
        }
    }
}

/// Fits a skin whose nodes have been edited.
pub(crate) fn fit_proxy_body(world: &mut WorldState, slot: u32) {
    let soft = &mut world.soft_bodies.data[slot as usize];
    if soft.is_skinned() {
        soft.bvh.measure(&soft.nodes, &soft.rests, &soft.boundary, &world.bodies, world.dt);
        soft.measure_squeeze();
        follow_bvh(world, slot as usize);
    }
}

fn follow_bvh(world: &mut WorldState, slot: usize) {
    let SoftBodyData { proxy_body, ref bvh, ref material, .. } = world.soft_bodies.data[slot];
    let (motion, proxy) =
        (&mut world.bodies.motions[proxy_body as usize], &mut world.broad_phase.proxies[proxy_body as usize]);
    (proxy.local_bounds, proxy.filter) = (bvh.own_bounds.grown(material.radius), material.surface.filter);
    (motion.center, motion.velocity) = (bvh.middle.start, bvh.middle.travel / world.dt);
    motion.outer_radius = proxy.local_bounds.max.max(-proxy.local_bounds.min).max_element();
    motion.inner_radius = 0.25 * proxy.local_bounds.size().min_element();
    if proxy.refit(motion, world.dt, &world.tolerances) {
        if world.bodies.awake.contains(proxy_body) {
            world.broad_phase.follow(proxy_body);
        } else if world.bodies.is_asleep(proxy_body) {
            world.broad_phase.place(proxy_body, Some(Layer::Asleep));
            mark_moved(world, proxy_body);
        }
    }
}
