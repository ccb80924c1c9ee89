//! What few fixtures have. It is kept apart from their materials, so that an ordinary body stays small.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DAffine2;

use super::fixture::FixtureId;
use super::fluid::Fluid;
use super::solid::Solid;
use crate::error::Result;
use crate::tolerances::Tolerances;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FixtureExtras {
    pub fluid: Option<Fluid>,
    /// From the model frame to the one that the fixture had before it was scaled or glued on.
    pub to_texture: DAffine2,
    /// The user data of the body that it was first glued from.
    pub source: Option<u64>,
}

/// Those that are not the default.
pub(super) type ExtrasTable = Option<Arc<BTreeMap<FixtureId, FixtureExtras>>>;

impl Solid {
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
