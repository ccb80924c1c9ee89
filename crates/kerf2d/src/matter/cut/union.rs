//! Boolean union: the host is subtracted from the addition, and what is left joins the host.

use glam::DVec2;

use super::carve::Hole;
use crate::error::Result;
use crate::geometry::{Moments, Segment, Span};
use crate::math::{Aabb, Pose};
use crate::matter::extras::FixtureExtras;
use crate::matter::fixture::{FixtureData, FixtureId};
use crate::matter::part::{Part, Parts};
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

/// Matter heals a slit if it lies along it for more than so many kerfs, and does not just meet its end.
const LEAST_SEAM: f64 = 4.0;

/// Matter that is yet to be added to a solid, the host. It is valid until the host is edited.
pub(crate) struct Union {
    /// In the host's frame, less all that the host covers.
    pub addition: Solid,
    /// Parts of the host that lose a slit, each after its index.
    healed: Vec<(u32, Part)>,
}

impl Solid {
    /// `addition` is in this solid's frame.
    pub(crate) fn plan_union(&self, mut addition: Self, tolerances: &Tolerances) -> Result<Union> {
        let candidates = self.parts_in(addition.parts().map(|(_, part)| part.bounds), tolerances)?;
        let mut near: Vec<u32> = candidates.into_iter().map(|(index, _)| index).collect();
        near.dedup();
        near.retain(|&index| !self.part(index).is_chain);
        let hole = |&index: &u32| Hole::new(&self.part(index).cell(tolerances).polygon, Pose::IDENTITY);
        // The new faces must lie exactly on the host's to hold to them, so nothing snaps.
        let part_edit =
            addition.subtract_holes(&Vec::from_iter(near.iter().map(hole)), tolerances.hair, tolerances)?;
        let touched =
            Vec::from_iter(part_edit.removed.iter().map(|&index| addition.take_part(index).fixture));
        for part in part_edit
            .added
            .into_iter()
            .map(|new_part| new_part.part)
            .filter(|part| !part.is_hairline(tolerances))
        {
            addition.put_part(part);
        }
        addition.drop_empty_fixtures(&touched);
        addition.recompute_mass();

        let healed = self.healed_against(&addition, near.into_iter(), tolerances);
        let own = addition.healed_against(self, addition.parts().map(|(index, _)| index), tolerances);
        addition.replace_parts(own);
        Ok(Union { addition, healed })
    }

    /// The fixture, by its row, whose matter is nearest to the middle of `area`.
    pub(crate) fn material_for(&self, area: Aabb, tolerances: &Tolerances) -> Option<u32> {
        let nearest_in = |reach: Aabb| {
            let mut best = None::<(f64, u32)>;
            self.query(reach, |_, part| {
                if self.is_matter(part) {
                    let found = (part.distance_to(area.center()), part.fixture);
                    best = best.filter(|&best| best < found).or(Some(found));
                }
            });
            best.map(|(_, fixture)| fixture)
        };
        nearest_in(tolerances.widened(area)).or_else(|| nearest_in(self.bounds()))
    }

    /// Those of the parts at `indices` that have a slit along which `other` lies, without those slits.
    fn healed_against(
        &self,
        other: &Self,
        indices: impl Iterator<Item = u32>,
        tolerances: &Tolerances,
    ) -> Vec<(u32, Part)> {
        let heal = |index: u32| {
            let part = self.part(index);
            let is_covered = |slit: Segment| {
                other.any(tolerances.widened(part.bounds), |_, neighbour| {
                    let along =
                        neighbour.cell(tolerances).polygon.projection(slit, Span::around(tolerances.kerf));
                    other.is_matter(neighbour)
                        && along.within(slit.span()).length() > LEAST_SEAM * tolerances.kerf
                })
            };
            let mut cell = part.cell.as_deref().filter(|cell| !cell.slits.is_empty())?.clone();
            let count = cell.slits.len();
            cell.slits.retain(|&slit| !is_covered(slit));
            (cell.slits.len() < count).then(|| (index, part.clone().with_cell(cell)))
        };
        indices.filter_map(heal).collect()
    }

    /// Returns the area changed.
    fn replace_parts(&mut self, parts: Vec<(u32, Part)>) -> Aabb {
        let changed =
            parts.iter().map(|&(index, _)| self.take_part(index).bounds).fold(Aabb::EMPTY, Aabb::union);
        parts.into_iter().for_each(|(_, part)| _ = self.put_part(part));
        changed
    }

    /// The mass properties that it would have, if it weighed `mass` in all.
    pub(crate) fn moments_at(&self, mass: Option<f32>) -> Moments {
        match mass.map(f64::from) {
            Some(mass) if self.moments.mass > 0.0 => {
                Moments { mass, inertia: self.moments.inertia * (mass / self.moments.mass), ..self.moments }
            }
            Some(mass) => Moments { mass, center: DVec2::ZERO, inertia: 0.0 },
            None => self.moments,
        }
    }

    /// Its fixtures, with the densities at which it weighs `mass`, if there are any such.
    pub(crate) fn fixtures_at(&self, mass: f32, tolerances: &Tolerances) -> Option<Vec<FixtureData>> {
        let gain = (f64::from(mass) / self.moments.mass) as f32;
        let denser =
            self.fixtures.iter().map(|&fixture| FixtureData { density: fixture.density * gain, ..fixture });
        denser.map(|fixture| fixture.check(tolerances).is_ok().then_some(fixture)).collect()
    }

    /// Takes what [`Self::fixtures_at`] gave.
    pub(crate) fn set_fixtures(&mut self, fixtures: Vec<FixtureData>) {
        Vec::from_iter(self.fixtures.rows())
            .into_iter()
            .zip(fixtures)
            .for_each(|(row, data)| self.set_fixture(row, data));
        self.recompute_mass();
    }
}

impl Part {
    /// Whether it is only what rounding has left between two faces.
    fn is_hairline(&self, tolerances: &Tolerances) -> bool {
        let (polygon, length) = (&self.cell(tolerances).polygon, f64::from(self.bounds.size().length()));
        match self.is_chain {
            true => length < tolerances.snap,
            false => 2.0 * Moments::of_polygon(polygon).mass <= tolerances.snap * length,
        }
    }
}

impl Union {
    /// Makes all of the addition part of the host's fixture at `fixture`. Returns the area changed.
    pub(crate) fn extend_fixture(self, host: &mut Solid, fixture: u32) -> Aabb {
        let list = self.addition.parts().map(|(_, part)| part.clone()).collect();
        host.replace_parts(self.healed).union(host.add_parts(fixture, Parts { list, is_connected: false }))
    }

    /// Gives the host the fixtures of the addition, under new ids from `first_id`. They came from a body with
    /// the user data `source`. Returns the area changed.
    pub(crate) fn add_fixtures(self, host: &mut Solid, first_id: u64, source: u64) -> Aabb {
        let mut changed = host.replace_parts(self.healed);
        for (index, id) in self.addition.fixtures.rows().zip((first_id..).map(FixtureId)) {
            let fixture = self.addition.fixtures[index];
            let extras = self.addition.extras_of(fixture.id);
            let row = host.fixtures.push(FixtureData { id, ..fixture }, &host.table);
            host.set_extras(id, FixtureExtras { source: extras.source.or(Some(source)), ..extras });
            let list = self.addition.parts_of(index).map(|(_, part)| part.clone()).collect();
            changed = changed.union(host.add_parts(row, Parts { list, is_connected: false }));
        }
        changed
    }
}
