//! Random calls that add matter, make it brittle or fluid, and move blades.

use kerf2d::{Bitmap, BodyId, Brittleness, Fluid, LiveBlade, Result, Shape, World};

use super::dice::Dice;

impl Dice<'_> {
    pub(super) fn brittleness(&mut self) -> Brittleness {
        let brittleness = Brittleness::new(self.size()).shards(2 + self.below(3));
        brittleness.generations(1 + self.below(2) as u32).shard_size(0.25 * self.size())
    }

    pub(super) fn fluid(&mut self) -> Fluid {
        let fluid = Fluid::new(2.0 * self.size()).drag(4.0 * self.size());
        match self.below(4) {
            0 => fluid.flow(self.point()),
            1 => fluid.attraction(self.point(), self.number(), self.size()),
            _ => fluid,
        }
    }

    pub(super) fn bitmap(&mut self) -> Shape {
        let rows = [(); 4].map(|()| self.below(256));
        let bitmap = Bitmap::from_fn(8, rows.len(), |x, y| rows[y] >> x & 1 != 0);
        Shape::bitmap(bitmap.expect("its size is in range"), 0.25 * self.size())
    }
}

pub(super) fn edit_matter(world: &mut World, [body, other]: [BodyId; 2], dice: &mut Dice) -> Result<()> {
    match dice.below(8) {
        0..3 => world.glue(body, other),
        3 | 4 => world.fill(body, dice.shape().at(dice.point())).map(drop),
        5 | 6 => world.scale(body, 0.5 * dice.point()),
        _ => world.body_mut(body)?.set_brittleness(dice.maybe(Dice::brittleness)),
    }
}

pub(super) fn use_blade(world: &mut World, dice: &mut Dice) -> Result<()> {
    let blades: Vec<_> = world.blades().map(|blade| blade.id()).collect();
    let Some(blade) = dice.pick(&blades).filter(|_| blades.len() > 2 || !dice.one_in(4)) else {
        let blade = LiveBlade::new(dice.point()).parting_speed(dice.size());
        return world
            .add_blade(dice.maybe(Dice::filter).into_iter().fold(blade, LiveBlade::filter))
            .map(drop);
    };
    match dice.below(8) {
        0 => world.remove_blade(blade)?,
        1 => world.blade_mut(blade)?.catch_up(),
        _ => world.blade_mut(blade)?.move_to(dice.point())?,
    }
    Ok(())
}
