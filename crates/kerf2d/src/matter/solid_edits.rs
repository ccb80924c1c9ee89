//! Adding, changing and removing a solid's fixtures and parts, with its mass kept up to date.

use std::sync::Arc;

use super::extras::{ExtrasTable, FixtureExtras};
use super::fixture::{Fixture, FixtureData, FixtureId};
use super::fluid::Fluid;
use super::part::{Part, Parts};
use super::shape::Shape;
use super::solid::Solid;
use super::views::FixtureViews;
use crate::error::Result;
use crate::geometry::Moments;
use crate::math::Aabb;
use crate::tolerances::Tolerances;

impl Solid {
    pub(crate) fn edit_fixture(
        &mut self,
        id: FixtureId,
        edit: impl FnOnce(&mut FixtureData),
        tolerances: &Tolerances,
    ) -> Result<()> {
        let index = self.fixture_index(id)? as usize;
        let (old, mut new) = (self.fixtures[index], self.fixtures[index]);
        edit(&mut new);
        new.check(tolerances)?;
        self.fixtures[index] = if new.one_way == old.one_way { new } else { new.normalized() };
        self.is_connected &= new.is_sensor == old.is_sensor;
        if !new.is_sensor {
            self.set_extras(id, FixtureExtras { fluid: None, ..self.extras_of(id) });
        }
        if new.density != old.density {
            self.recompute_mass();
        }
        Ok(())
    }

    /// `id` must be above those of all its fixtures.
    pub(crate) fn add_fixture(
        &mut self,
        id: FixtureId,
        fixture: &Fixture,
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        debug_assert!(self.fixtures.last().is_none_or(|last| last.id < id));
        let (data, parts) = (fixture.data(id, tolerances)?, fixture.shape.parts(tolerances)?);
        self.fixtures.push(data);
        self.set_extras(id, FixtureExtras { fluid: fixture.fluid, ..FixtureExtras::default() });
        Ok(self.add_parts(self.fixtures.len() as u32 - 1, parts))
    }

    pub(crate) fn remove_fixture(&mut self, id: FixtureId) -> Result<Aabb> {
        let fixture = self.fixture_index(id)?;
        let changed = self.remove_parts(fixture);
        self.drop_empty_fixtures();
        Ok(changed)
    }

    pub(crate) fn replace_shape(
        &mut self,
        id: FixtureId,
        shape: &Shape,
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        let (fixture, parts) = (self.fixture_index(id)?, shape.parts(tolerances)?);
        Ok(self.remove_parts(fixture).union(self.add_parts(fixture, parts)))
    }

    pub(super) fn moments_of(&self, part: &Part) -> Moments {
        part.moments().times(self.fixture_of(part).density)
    }

    pub(super) fn recompute_mass(&mut self) {
        self.moments = self.parts().map(|(_, part)| self.moments_of(part)).sum();
    }

    pub(super) fn put_part(&mut self, part: Part) -> u32 {
        self.moments = self.moments + self.moments_of(&part);
        self.views = FixtureViews::default();
        self.table.insert(part)
    }

    /// Its fixture stays, even with no part left.
    pub(super) fn take_part(&mut self, index: u32) -> Part {
        let part = self.table.remove(index);
        self.moments = self.moments + self.moments_of(&part).times(-1.0);
        self.views = FixtureViews::default();
        part
    }

    pub(super) fn drop_empty_fixtures(&mut self) {
        let mut is_used = vec![false; self.fixtures.len()];
        self.parts().for_each(|(_, part)| is_used[part.fixture as usize] = true);
        let count_before =
            |count: &mut u32, &used: &bool| Some(std::mem::replace(count, *count + u32::from(used)));
        let new_indices: Vec<u32> = is_used.iter().scan(0, count_before).collect();
        self.table.renumber_fixtures(|index| new_indices[index as usize]);
        let mut is_used = is_used.into_iter();
        self.fixtures.retain(|_| is_used.next() == Some(true));
        self.inherit_extras(&self.extras.clone());
        self.views = FixtureViews::default();
    }

    pub(super) fn add_parts(&mut self, fixture: u32, mut parts: Parts) -> Aabb {
        let mut changed = Aabb::EMPTY;
        for part in &mut parts.list {
            part.fixture = fixture;
            changed = changed.union(part.bounds);
            self.moments = self.moments + self.moments_of(part);
        }
        self.is_connected = parts.is_connected && self.part_count() == 0;
        self.table.extend(parts.list);
        self.views = FixtureViews::default();
        changed
    }

    fn remove_parts(&mut self, fixture: u32) -> Aabb {
        let of_fixture = self.parts().filter(|(_, part)| part.fixture == fixture);
        let indices: Vec<u32> = of_fixture.map(|(index, _)| index).collect();
        let changed =
            indices.into_iter().map(|index| self.take_part(index).bounds).fold(Aabb::EMPTY, Aabb::union);
        self.is_connected = false;
        self.recompute_mass();
        changed
    }

    pub(crate) fn extras_of(&self, id: FixtureId) -> FixtureExtras {
        self.extras.as_ref().and_then(|table| table.get(&id)).copied().unwrap_or_default()
    }

    pub(crate) fn set_extras(&mut self, id: FixtureId, extras: FixtureExtras) {
        if extras != FixtureExtras::default() {
            Arc::make_mut(self.extras.get_or_insert_default()).insert(id, extras);
        } else if let Some(table) = self.extras.as_mut().filter(|table| table.contains_key(&id)) {
            Arc::make_mut(table).remove(&id);
        }
    }

    /// By ascending id.
    pub(crate) fn all_extras(&self) -> impl Iterator<Item = (FixtureId, &FixtureExtras)> {
        self.extras.iter().flat_map(|table| table.iter()).map(|(&id, extras)| (id, extras))
    }

    /// A fluid is a sensor of no density.
    pub(crate) fn set_fluid(
        &mut self,
        id: FixtureId,
        fluid: Option<Fluid>,
        tolerances: &Tolerances,
    ) -> Result<()> {
        self.fixture_index(id)?;
        if let Some(fluid) = fluid {
            fluid.check(tolerances)?;
            self.edit_fixture(id, |data| *data = data.of_fluid(), tolerances)?;
        }
        self.set_extras(id, FixtureExtras { fluid, ..self.extras_of(id) });
        Ok(())
    }

    pub(crate) fn has_fluid(&self) -> bool {
        self.all_extras().any(|(_, extras)| extras.fluid.is_some())
    }

    /// Takes from `table` the extras of the fixtures that this solid has.
    pub(super) fn inherit_extras(&mut self, table: &ExtrasTable) {
        self.extras = table.as_ref().map(|table| {
            let own = self.fixtures.iter().filter_map(|fixture| Some((fixture.id, *table.get(&fixture.id)?)));
            Arc::new(own.collect())
        });
    }
}
