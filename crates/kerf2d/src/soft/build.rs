//! Checks the description of a soft body, and makes its mesh and its material.

use std::ops::RangeInclusive;

use super::builder::{Amount, Layout, SoftBody};
use super::editable_mesh::EditableMesh;
use super::lattice::Corners;
use super::layouts;
use super::layouts::SpringModel;
use crate::error::{Error, Result, check_range};
use crate::matter::{FixtureId, Solid};
use crate::state::SoftMaterial;
use crate::tolerances::Tolerances;

const MASSES: RangeInclusive<f32> = 1e-6..=1e12;

impl SoftBody {
    /// Checks everything, and lays the nodes and springs out. The solid is a node's disc.
    pub(super) fn build(
        &self,
        id: FixtureId,
        tolerances: &Tolerances,
    ) -> Result<(EditableMesh, SoftMaterial, Solid)> {
        let radius = self.node_radius.unwrap_or(0.1 * tolerances.unit);
        self.whole.check(tolerances)?;
        self.spring.check()?;
        match self.amount {
            Amount::Mass(mass) => check_range("mass", mass, MASSES),
            Amount::Density(density) => check_range("density", density, 1e-12..=1e9),
        }?;
        tolerances.check_size("node radius", radius)?;
        check_pressure(self.pressure)?;
        check_tear_strain(self.tear_strain)?;
        check_yield_strain(self.yield_strain)?;
        let surface = self.surface.data(id, tolerances)?;

        let model = SpringModel::new(self.whole_mass(tolerances)?, self.spring);
        let (mut editable, modulus) = self.lay_out(model, tolerances)?;
        editable.launch(self.whole.pose.position, self.whole.velocity, self.whole.spin);
        editable.check_motion(tolerances)?;
        let material = SoftMaterial {
            radius,
            surface,
            has_skin: self.has_skin,
            modulus,
            damping_time: model.damping_time,
            pressure: self.pressure,
            tear_strain: self.tear_strain,
            yield_strain: self.yield_strain,
        };
        Ok((editable, material, material.disc(tolerances)?))
    }

    /// With a density, it is laid out once just to find its area.
    fn whole_mass(&self, tolerances: &Tolerances) -> Result<f32> {
        let density = match self.amount {
            Amount::Mass(mass) => return Ok(mass),
            Amount::Density(density) => density,
        };
        let area = self.lay_out(SpringModel::new(1.0, self.spring), tolerances)?.0.whole_rest_area();
        if area <= 0.0 {
            return Err(Error::Invalid {
                what: "density",
                why: "the soft body encloses no area: give it a mass",
            });
        }
        check_range("density times area", density * area, MASSES).map(|()| density * area)
    }

    /// The nodes and springs, and the modulus of the triangles.
    fn lay_out(&self, model: SpringModel, tolerances: &Tolerances) -> Result<(EditableMesh, f32)> {
        match (&self.layout, self.segments, self.outline.as_deref()) {
            (&Layout::Ring { center, radius }, segments, None) => {
                layouts::ring(center, radius, segments.unwrap_or(12), model, tolerances)
            }
            (Layout::Lattice { shape, spacing }, None, None) => {
                tolerances.check_size("spacing", *spacing)?;
                layouts::lattice(&shape.region(tolerances)?, *spacing, Corners::Sharp, model)
            }
            (Layout::Softened { region, spacing }, None, None) => {
                tolerances.check_size("spacing", *spacing)?;
                layouts::lattice(region, *spacing, Corners::Distinct, model)
            }
            (Layout::Rope { path, spacing }, None, None) => layouts::rope(path, *spacing, model, tolerances),
            (Layout::Custom { nodes, springs }, None, outline) => {
                layouts::custom(nodes, springs, outline, model, tolerances)
            }
            (Layout::Ring { .. }, ..) | (_, None, _) => {
                Err(Error::Invalid { what: "outline", why: "only a custom soft body takes one" })
            }
            _ => Err(Error::Invalid { what: "segments", why: "only a ring has them" }),
        }
    }
}

impl EditableMesh {
    pub(super) fn check_motion(&self, tolerances: &Tolerances) -> Result<()> {
        self.vertices.iter().try_for_each(|vertex| {
            tolerances.check_point("position", vertex.position)?;
            tolerances.check_velocity("velocity", vertex.velocity)
        })
    }
}

pub(crate) fn check_pressure(pressure: f32) -> Result<()> {
    check_range("pressure", pressure, 0.1..=10.0)
}

pub(crate) fn check_tear_strain(strain: Option<f32>) -> Result<()> {
    strain.map_or(Ok(()), |strain| check_range("tear strain", strain, 0.01..=1e3))
}

pub(crate) fn check_yield_strain(strain: Option<f32>) -> Result<()> {
    strain.map_or(Ok(()), |strain| check_range("yield strain", strain, 1e-3..=10.0))
}
