//! The entry points of queries and sensors.

use super::World;
use crate::error::Result;
use crate::matter::Shape;
use crate::query::{Probe, Query};
use crate::state::Party;

impl World {
    /// A query that sees every fixture but sensors.
    pub fn query(&self) -> Query<'_> {
        Query::new(&self.state)
    }

    /// Divides a shape, which may be concave or drawn, into the convex parts that a [`Query`] needs.
    ///
    /// # Errors
    /// If the shape is a chain, or would be refused as a fixture.
    pub fn probe(&self, shape: impl Into<Shape>) -> Result<Probe> {
        Probe::new(shape.into(), &self.state.tolerances)
    }

    /// Each sensor and what is inside it, as the latest step left them.
    pub fn sensor_overlaps(&self) -> &[[Party; 2]] {
        &self.state.sensors.overlaps.present
    }
}
