//! Properties that few fixtures have. They are kept apart from the materials, so that an ordinary body stays
//! small.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DAffine2;

use super::fixture::FixtureId;
use super::fluid::Fluid;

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
