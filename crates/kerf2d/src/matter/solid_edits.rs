//! Adding, changing and removing a solid's fixtures and parts, with its mass kept up to date.

use std::sync::Arc;

use super::extras::{ExtrasTable, FixtureExtras};
use super::fixture::{Fixture, FixtureData, FixtureId};
use super::fixture_table::FixtureTable;
use super::fluid::Fluid;
use super::outline_cache::OutlineCache;
use super::part::{Part, Parts};
use super::shape::Shape;
use super::solid::Solid;
use super::table::PartTable;
use crate::error::Result;
use crate::geometry::Moments;
use crate::math::Aabb;
use crate::store::is_oversized;
use crate::tolerances::Tolerances;

impl Solid {
    /// Returns the area of the fixture.
    pub(crate) fn edit_fixture(
        &mut self,
        id: FixtureId,
        edit: impl FnOnce(&mut FixtureData),
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        let row = self.fixture_index(id)?;
        let (old, mut new) = (self.fixtures[row], self.fixtures[row]);
        edit(&mut new);
        new.check(tolerances)?;
        self.set_fixture(row, if new.one_way == old.one_way { new } else { new.normalized() });
        self.is_connected &= new.is_sensor == old.is_sensor;
        if !new.is_sensor {
            self.set_extras(id, FixtureExtras { fluid: None, ..self.extras_of(id) });
        }
        if new.density != old.density {
            self.recompute_mass();
        }
        Ok(self.bounds_of(row))
    }

    /// `id` must be above those of all its fixtures.
    pub(crate) fn add_fixture(
        &mut self,
        id: FixtureId,
        fixture: &Fixture,
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        let (data, parts) = (fixture.data(id, tolerances)?, fixture.shape.parts(tolerances)?);
        let row = self.fixtures.push(data, &self.table);
        self.set_extras(id, FixtureExtras { fluid: fixture.fluid, ..FixtureExtras::default() });
        Ok(self.add_parts(row, parts))
    }

    pub(crate) fn remove_fixture(&mut self, id: FixtureId) -> Result<Aabb> {
        let row = self.fixture_index(id)?;
        let changed = self.remove_parts(row);
        self.drop_empty_fixtures(&[row]);
        Ok(changed)
    }

    pub(crate) fn replace_shape(
        &mut self,
        id: FixtureId,
        shape: &Shape,
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        let (row, parts) = (self.fixture_index(id)?, shape.parts(tolerances)?);
        Ok(self.remove_parts(row).union(self.add_parts(row, parts)))
    }

    /// If most indices of parts are vacant, closes the gaps and returns the old index of each part. The
    /// parts keep their order.
    pub(crate) fn compact_parts(&mut self) -> Option<Vec<u32>> {
        if !is_oversized(self.table.end() as usize, self.part_count()) {
            return None;
        }
        let (indices, parts) = self.parts().map(|(index, part)| (index, Some(part.clone()))).unzip();
        self.table = PartTable::new(parts);
        self.compact_fixtures();
        Some(indices)
    }

    /// [`Self::recompute_mass`] must follow a change of density.
    pub(super) fn set_fixture(&mut self, row: u32, data: FixtureData) {
        if data.density != self.fixtures[row].density {
            self.part_indices_of(row).into_iter().for_each(|index| self.table.forget_moments(index));
        }
        self.fixtures.set(row, data);
    }

    pub(super) fn moments_of(&self, part: &Part) -> Moments {
        part.moments().times(self.fixture_of(part).density)
    }

    /// Only the parts near in index to those that have changed are weighed again.
    pub(crate) fn recompute_mass(&mut self) {
        self.moments = self.table.moments(|part| self.moments_of(part));
    }

    pub(super) fn put_part(&mut self, part: Part) -> u32 {
        self.moments = self.moments + self.moments_of(&part);
        let (row, index) = (part.fixture, self.table.insert(part));
        self.fixtures.list_part(row, index);
        self.outlines.forget(row);
        index
    }

    /// Its fixture stays, even with no part left.
    pub(super) fn take_part(&mut self, index: u32) -> Part {
        let part = self.table.remove(index);
        self.moments = self.moments + self.moments_of(&part).times(-1.0);
        self.fixtures.unlist_part(part.fixture, index);
        self.outlines.forget(part.fixture);
        part
    }

    /// Removes those of the fixtures at `rows` that have no part. The others may get new rows.
    pub(super) fn drop_empty_fixtures(&mut self, rows: &[u32]) {
        for &row in rows {
            if self.fixtures.is_used(row) && self.parts_of(row).next().is_none() {
                self.set_extras(self.fixtures[row].id, FixtureExtras::default());
                self.fixtures.remove(row);
            }
        }
        // That is linear, so doing it once in as many removals as there are parts is constant work.
        if self.fixtures.vacancies() > self.part_count() {
            self.compact_fixtures();
        }
    }

    pub(super) fn add_parts(&mut self, fixture: u32, mut parts: Parts) -> Aabb {
        let changed = parts.list.iter().map(|part| part.bounds).fold(Aabb::EMPTY, Aabb::union);
        parts.list.iter_mut().for_each(|part| part.fixture = fixture);
        self.is_connected = parts.is_connected && self.part_count() == 0;
        if self.part_count() > 0 || parts.list.len() < 2 {
            parts.list.into_iter().for_each(|part| _ = self.put_part(part));
            return changed;
        }
        for (index, part) in (0..).zip(&parts.list) {
            self.moments = self.moments + self.moments_of(part);
            self.fixtures.list_part(fixture, index);
        }
        self.table = PartTable::new(parts.list.into_iter().map(Some).collect());
        self.outlines.forget(fixture);
        changed
    }

    fn remove_parts(&mut self, row: u32) -> Aabb {
        let changed = self.bounds_of(row);
        self.part_indices_of(row).into_iter().for_each(|index| _ = self.take_part(index));
        self.is_connected = false;
        self.recompute_mass();
        changed
    }

    fn compact_fixtures(&mut self) {
        let ranks = self.fixtures.ranks();
        self.table.renumber_fixtures(|row| ranks[row as usize]);
        self.fixtures = FixtureTable::new(self.fixtures.iter().copied(), &self.table);
        self.outlines = OutlineCache::default();
    }

    fn part_indices_of(&self, row: u32) -> Vec<u32> {
        self.parts_of(row).map(|(index, _)| index).collect()
    }

    fn bounds_of(&self, row: u32) -> Aabb {
        match self.fixtures.len() {
            1 => self.bounds(),
            _ => self.parts_of(row).map(|(_, part)| part.bounds).fold(Aabb::EMPTY, Aabb::union),
        }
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

    /// A fluid is a sensor of no density. Returns the area of the fixture.
    pub(crate) fn set_fluid(
        &mut self,
        id: FixtureId,
        fluid: Option<Fluid>,
        tolerances: &Tolerances,
    ) -> Result<Aabb> {
        let row = self.fixture_index(id)?;
        if let Some(fluid) = fluid {
            fluid.check(tolerances)?;
            self.edit_fixture(id, |data| *data = data.of_fluid(), tolerances)?;
        }
        self.set_extras(id, FixtureExtras { fluid, ..self.extras_of(id) });
        Ok(self.bounds_of(row))
    }

    pub(crate) fn has_fluid(&self) -> bool {
        let holds_fluid = |row| self.extras_of(self.fixtures[row].id).fluid.is_some();
        self.extras.is_some() && self.fixtures.sensors().any(holds_fluid)
    }

    /// Takes from `table` the extras of the fixtures that this solid has.
    pub(super) fn inherit_extras(&mut self, table: &ExtrasTable) {
        self.extras = table.as_ref().map(|table| {
            let own = self.fixtures.iter().filter_map(|fixture| Some((fixture.id, *table.get(&fixture.id)?)));
            Arc::new(own.collect())
        });
    }
}
