//! Checks the description of a soft body, and makes its mesh and its material.

use std::ops::RangeInclusive;

use super::builder::{Amount, Layout, SoftBody};
use super::fabric::Fabric;
use super::lattice::Corners;
use super::layouts;
use super::layouts::Tuning;
use crate::error::{Error, Result, check_range};
use crate::matter::{FixtureId, Solid};
use crate::state::Flesh;
use crate::tolerances::Tolerances;

const MASSES: RangeInclusive<f32> = 1e-6..=1e12;

impl SoftBody {
    /// Checks everything, and lays the nodes and springs out. The solid is a node's disc.
    pub(super) fn build(&self, id: FixtureId, tolerances: &Tolerances) -> Result<(Fabric, Flesh, Solid)> {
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

        let tuning = Tuning::new(self.whole_mass(tolerances)?, self.spring);
        let (mut fabric, modulus) = self.lay_out(tuning, tolerances)?;
        fabric.launch(self.whole.pose.position, self.whole.velocity, self.whole.spin);
        fabric.check_motion(tolerances)?;
        let flesh = Flesh {
            radius,
            surface,
            has_skin: self.has_skin,
            modulus,
            lag: tuning.lag,
            pressure: self.pressure,
            tear_strain: self.tear_strain,
            yield_strain: self.yield_strain,
        };
        Ok((fabric, flesh, flesh.disc(tolerances)?))
    }

    /// With a density, it is laid out once just to find its area.
    fn whole_mass(&self, tolerances: &Tolerances) -> Result<f32> {
        let density = match self.amount {
            Amount::Mass(mass) => return Ok(mass),
            Amount::Density(density) => density,
        };
        let area = self.lay_out(Tuning::new(1.0, self.spring), tolerances)?.0.whole_rest_area();
        if area <= 0.0 {
            return Err(Error::Invalid {
                what: "density",
                why: "the soft body encloses no area: give it a mass",
            });
        }
        check_range("density times area", density * area, MASSES).map(|()| density * area)
    }

    /// The nodes and springs, and the modulus of the triangles.
    fn lay_out(&self, tuning: Tuning, tolerances: &Tolerances) -> Result<(Fabric, f32)> {
        match (&self.layout, self.segments, self.outline.as_deref()) {
            (&Layout::Ring { center, radius }, segments, None) => {
                layouts::ring(center, radius, segments.unwrap_or(12), tuning, tolerances)
            }
            (Layout::Lattice { shape, spacing }, None, None) => {
                tolerances.check_size("spacing", *spacing)?;
                layouts::lattice(&shape.region(tolerances)?, *spacing, Corners::Sharp, tuning)
            }
            (Layout::Softened { region, spacing }, None, None) => {
                tolerances.check_size("spacing", *spacing)?;
                layouts::lattice(region, *spacing, Corners::Distinct, tuning)
            }
            (Layout::Rope { path, spacing }, None, None) => layouts::rope(path, *spacing, tuning, tolerances),
            (Layout::Custom { nodes, springs }, None, outline) => {
                layouts::custom(nodes, springs, outline, tuning, tolerances)
            }
            (Layout::Ring { .. }, ..) | (_, None, _) => {
                Err(Error::Invalid { what: "outline", why: "only a custom soft body takes one" })
            }
            _ => Err(Error::Invalid { what: "segments", why: "only a ring has them" }),
        }
    }
}

impl Fabric {
    pub(super) fn check_motion(&self, tolerances: &Tolerances) -> Result<()> {
        self.knots.iter().try_for_each(|knot| {
            tolerances.check_point("position", knot.position)?;
            tolerances.check_velocity("velocity", knot.velocity)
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
