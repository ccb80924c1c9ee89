//! Random scenes. To add a kind of content, write its groups and give it a variant of [`Family`].

mod build;
mod cuts;
mod layout;
mod parameters;
mod rigid;
mod shapes;
mod statics;

use std::fmt;

use kerf2d_scene::Scene;

use crate::random::Random;

/// A kind of random scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Family {
    /// Rigid bodies, strokes and shards in a closed room.
    Rigid,
}

impl Family {
    /// The scene of a seed, which is the same bits on every target.
    ///
    /// It has a closed static room, and no overlap, motor or kinematic body, so every law must hold in it.
    pub fn generate(self, seed: u64) -> Scene {
        let random = &mut Random::new(seed);
        match self {
            Self::Rigid => rigid::generate(random),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}
