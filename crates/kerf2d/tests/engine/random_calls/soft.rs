//! Random calls on soft bodies.

use kerf2d::{BodyId, Carving, Result, Softening, World};

use super::dice::Dice;

/// The spacing suits the body's size, since a fine lattice would only make each call slower.
pub(super) fn soften(world: &mut World, id: BodyId, dice: &mut Dice) -> Result<()> {
    let spacing = world.body(id)?.bounds().size().max_element() / (1 + dice.below(4)) as f32;
    world.soften(id, Softening::new(spacing).yield_strain(0.1 * dice.size())).map(drop)
}

pub(super) fn edit_soft_body(world: &mut World, dice: &mut Dice) -> Result<()> {
    let nodes = world.soft_bodies().flat_map(|soft| soft.nodes().map(move |node| (soft.id(), node.id())));
    let Some((soft, node)) = dice.pick(&nodes.collect::<Vec<_>>()) else { return Ok(()) };
    match dice.below(14) {
        0 | 1 => world.node_mut(node)?.set_pinned(!dice.one_in(3)),
        2 => world.node_mut(node)?.set_position(dice.point())?,
        3 => world.node_mut(node)?.set_velocity(dice.point())?,
        4 => world.soft_body_mut(soft)?.translate(dice.point())?,
        5 => world.soft_body_mut(soft)?.apply_impulse(dice.point())?,
        6 => world.soft_body_mut(soft)?.set_pressure(dice.size())?,
        7 => world.soft_body_mut(soft)?.set_user_data(dice.below(4) as u64),
        8 => world.soft_body_mut(soft)?.set_yield_strain(dice.maybe(Dice::size))?,
        9 | 10 => _ = world.harden(soft)?,
        11 => _ = world.shatter_entity(soft, dice.point(), dice.below(5), 1)?,
        12 => _ = world.carve(Carving::new(dice.shape().at(world.node(node)?.position())).soft(true))?,
        _ => {
            let center = world.soft_body(soft)?.center();
            world.slice(&[center - 9.0 * dice.point(), center, center + 9.0 * dice.point()])?;
        }
    }
    Ok(())
}
