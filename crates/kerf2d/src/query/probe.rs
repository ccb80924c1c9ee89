//! A shape that is decomposed once, for many casts and overlap tests.

use crate::error::{Error, Result};
use crate::matter::{Fixture, FixtureId, Shape, Solid};
use crate::tolerances::Tolerances;

/// A shape that is ready to be cast or overlapped any number of times. It comes from
/// [`World::probe`](crate::World::probe).
#[derive(Clone, Debug)]
#[doc(alias = "query shape", alias = "ShapeProxy")]
pub struct Probe(pub(super) Solid);

impl Probe {
    pub(crate) fn new(shape: Shape, tolerances: &Tolerances) -> Result<Self> {
        let mut solid = Solid::default();
        solid.add_fixture(FixtureId(0), &Fixture::new(shape), tolerances)?;
        if solid.parts().any(|(_, part)| part.is_chain) {
            return Err(Error::Invalid { what: "probe", why: "a chain has no area" });
        }
        Ok(Self(solid))
    }
}
