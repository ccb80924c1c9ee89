//! Rolling and internal friction: the hysteresis loss that rubber has under load, however slowly it moves.
//!
//! Springs damp only what is fast. With them alone, a stiff wheel rocks from node to node for a quarter
//! of a minute, and a pile sways for longer. So a share of the load on a skin acts as dry friction against
//! its deformation. The load from what cannot move also resists rolling, which leaves the momentum of
//! free bodies as it was.

use glam::Vec2;

use crate::math::min;
use crate::state::{Bodies, Pairs, SkinLoad, SoftBodies};

/// The share of the load. A tyre's is from 0.01 on a road to 0.1 on soil.
const LOSS: f32 = 0.04;

/// It runs after position integration.
pub(crate) fn apply_hysteresis(bodies: &mut Bodies, pairs: &Pairs, soft_bodies: &mut SoftBodies) {
    let loads = &mut *soft_bodies.loads;
    loads.clear();
    loads.resize(soft_bodies.data.len(), SkinLoad::default());
    for index in pairs
        .skinned
        .iter()
        .filter(|&index| pairs.active.contains(index) && pairs.pairs[index as usize].has_contacts())
    {
        let load: f32 =
            pairs.skin_contacts[index as usize].iter().map(|contact| contact.totals[0].get()).sum();
        let ends = pairs.pairs[index as usize].bodies;
        let is_grounded = ends.iter().any(|&body| !bodies.motions[body as usize].is_dynamic());
        for proxy_body in
            ends.into_iter().filter(|&body| bodies.is_proxy_body(body) && bodies.stepped.contains(body))
        {
            if let Some(slot) = bodies.soft_slot_of(proxy_body) {
                let SkinLoad { free, grounded } = &mut loads[slot as usize];
                *(if is_grounded { grounded } else { free }) += load;
            }
        }
    }
    for (soft, &SkinLoad { free, grounded }) in soft_bodies.data.iter().zip(&*loads) {
        if free + grounded > 0.0 {
            brake(&soft.nodes, bodies, LOSS * (free + grounded), LOSS * grounded);
        }
    }
}

/// Spends one impulse against the nodes' deformation, and one against their turn.
fn brake(nodes: &[u32], bodies: &mut Bodies, on_deformation: f32, on_turn: f32) {
    let first = bodies.motions[nodes[0] as usize];
    let (mut mass, mut moment, mut momentum) = (0.0, Vec2::ZERO, Vec2::ZERO);
    let (mut inertia, mut turning, mut twice_energy) = (0.0, 0.0, 0.0);
    for motion in
        nodes.iter().map(|&node| &bodies.motions[node as usize]).filter(|motion| motion.is_dynamic())
    {
        let (own, arm, velocity) =
            (1.0 / motion.inverse_mass, motion.center - first.center, motion.velocity - first.velocity);
        (mass, moment, momentum) = (mass + own, moment + arm * own, momentum + velocity * own);
        inertia += own * arm.length_squared();
        turning += own * arm.perp_dot(velocity);
        twice_energy += own * velocity.length_squared();
    }
    let (center, velocity) = (moment / mass, momentum / mass);
    let inertia = inertia - center.dot(moment);
    let spin = if inertia > 0.0 { (turning - center.perp_dot(momentum)) / inertia } else { 0.0 };
    // The share of a motion of energy `E` that an impulse `P` removes: `min(P / √(2·E·m), 1)`. It is 1 if `E`
    // is 0.
    let share = |impulse: f32, twice_energy: f32| min(impulse / (twice_energy * mass).sqrt(), 1.0);
    let of_deformation = share(on_deformation, twice_energy - velocity.dot(momentum) - inertia * spin * spin);
    let of_turn = share(on_turn, inertia * spin * spin);
    for &node in nodes {
        let motion = &mut bodies.motions[node as usize];
        if motion.is_dynamic() {
            let turn = (motion.center - first.center - center).perp() * spin;
            motion.velocity -=
                (motion.velocity - first.velocity - velocity - turn) * of_deformation + turn * of_turn;
        }
    }
}
