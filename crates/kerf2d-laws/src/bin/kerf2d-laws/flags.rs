//! The command line.

use std::path::PathBuf;

use clap::{Parser, value_parser};
use kerf2d_laws::{Family, Law};

/// Checks physical laws on random scenes, or on scene files.
///
/// The exit status is 1 if a scene breaks the energy, containment, inversion, limits or rigidity law or makes the
/// engine panic, and 2 if a flag or a file is at fault.
#[derive(Parser)]
pub(crate) struct Flags {
    /// Scene files to check in place of random scenes
    #[arg(conflicts_with_all = ["scenes", "first_seed", "family"])]
    pub files: Vec<PathBuf>,
    /// How many random scenes to check
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub scenes: u32,
    /// The seed of the first scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub first_seed: u64,
    /// The kind of scene
    #[arg(long, value_enum, default_value_t = Family::Rigid)]
    pub family: Family,
    /// The laws to check, separated by commas [default: all]
    #[arg(long, value_enum, value_delimiter = ',')]
    law: Vec<Law>,
    /// Write each scene that breaks a law to this folder, whole and shrunk
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The most runs that shrinking one scene may take
    #[arg(long, value_name = "N", default_value_t = 300, requires = "out")]
    pub trials: u32,
    /// Fail on rest, creep and overlap too
    #[arg(long)]
    pub strict: bool,
}

impl Flags {
    /// The chosen laws, each once and in a fixed order.
    pub(crate) fn laws(&self) -> Vec<Law> {
        Law::ALL.into_iter().filter(|law| self.law.is_empty() || self.law.contains(law)).collect()
    }
}
