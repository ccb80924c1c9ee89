//! The result of a blade's passage, and the impulse that separates its pieces.

use glam::Vec2;

use crate::cutting::split::members;
use crate::edit::edit_velocity;
use crate::state::WorldState;

/// What a passage has done to a body.
pub(super) struct Slicing {
    /// Where the blade went in and where it came out, in the world.
    pub ends: [Vec2; 2],
    pub pieces: Vec<u32>,
}

/// Sends the pieces on the two sides of a cut apart at `speed`.
pub(super) fn separate_pieces(
    world: &mut WorldState,
    Slicing { ends: [entry, exit], pieces }: &Slicing,
    speed: f32,
) {
    let across = (exit - entry).perp().normalize_or_zero();
    let mut sides: [(f32, Vec<u32>); 2] = Default::default();
    for piece in pieces.iter().filter(|_| speed > 0.0) {
        let movable =
            || members(world, *piece).filter(|&body| world.bodies.motions[body as usize].is_dynamic());
        let (mass, moment) = movable().fold((0.0, 0.0), |(mass, moment), body| {
            let motion = &world.bodies.motions[body as usize];
            (
                mass + 1.0 / motion.inverse_mass,
                moment + across.dot(motion.center - entry) / motion.inverse_mass,
            )
        });
        let side = &mut sides[usize::from(moment > 0.0)];
        side.0 += mass;
        side.1.extend(movable());
    }
    let [(right_mass, right), (left_mass, left)] = sides;
    for (bodies, share) in [(right, -left_mass), (left, right_mass)] {
        let kick = across * (speed * (share / (left_mass + right_mass)));
        bodies.into_iter().for_each(|body| edit_velocity(world, body, |motion| motion.velocity += kick));
    }
}
