//! Random scenes. To add a kind of content, write its groups and give it a variant of [`Family`].

mod build;
mod cuts;
mod generator;
mod jointed;
mod joints;
mod layout;
mod parameters;
mod rigid;
mod shapes;
mod soft;
mod soft_bodies;
mod statics;

use std::fmt;

use kerf2d_scene::Scene;

use crate::random::Random;
use joints::Power;

/// A kind of random scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Family {
    /// Rigid bodies, strokes and shards in a closed room.
    Rigid,
    /// Chains, trees and loops of every kind of joint, with no motor that runs. Some are then cut.
    Jointed,
    /// The same, with motors that run against limits.
    Motorised,
    /// Lattices, rings and ropes among rigid bodies. Some are pinned, loaded, cut, torn or converted.
    Soft,
}

impl Family {
    /// The scene of a seed, which is the same bits on every target.
    ///
    /// It has a closed static room, and no overlap, kinematic body or strained joint, so every law that
    /// applies to it must hold.
    pub fn generate(self, seed: u64) -> Scene {
        let random = &mut Random::new(seed);
        match self {
            Self::Rigid => rigid::generate(random),
            Self::Jointed => jointed::generate(random, Power::Passive),
            Self::Motorised => jointed::generate(random, Power::Motors),
            Self::Soft => soft::generate(random),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}
