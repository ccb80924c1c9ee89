//! Checks one scene, and writes it out if it breaks a law.

use std::fmt;
use std::path::{Path, PathBuf};

use kerf2d_laws::{Family, Law, Profile, Verdict, check, shrink};
use kerf2d_scene::{Result, Scene, write_atomically};

use crate::flags::Flags;

/// Where a scene comes from.
#[derive(Clone)]
pub(crate) enum Case {
    Seed(Family, u64),
    File(PathBuf),
}

pub(crate) struct Outcome {
    /// One for each chosen law.
    pub verdicts: Vec<Verdict>,
    /// What to print about the violations.
    pub lines: Vec<String>,
}

impl Case {
    pub(crate) fn all(flags: &Flags) -> impl Iterator<Item = Self> {
        let scenes = if flags.files.is_empty() { flags.scenes.into() } else { 0 };
        let seeds = (0..scenes).map(|index| Self::Seed(flags.family, flags.first_seed.wrapping_add(index)));
        seeds.chain(flags.files.iter().cloned().map(Self::File))
    }

    pub(crate) fn run(&self, flags: &Flags) -> Result<Outcome> {
        let scene = match self {
            Self::Seed(family, seed) => family.generate(*seed),
            Self::File(path) => Scene::from_file(path)?,
        };
        let (laws, mut lines) = (flags.laws(), Vec::new());
        let verdicts = check(&scene, &laws)?;
        for (&law, verdict) in laws.iter().zip(&verdicts) {
            let Some(violation) = verdict.violation() else { continue };
            lines.push(format!("{self}: {law}: {violation} [{}]", Profile::of(&scene)?));
            if let Some(folder) = &flags.out {
                lines.extend(self.write(&scene, law, folder, flags.trials)?);
            }
        }
        Ok(Outcome { verdicts, lines })
    }

    /// Writes the whole scene and the shrunk one, and returns a line about the latter.
    fn write(&self, scene: &Scene, law: Law, folder: &Path, trials: u32) -> Result<Option<String>> {
        let stem = match self {
            Self::Seed(family, seed) => format!("{family}-{seed}"),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        write_atomically(folder.join(format!("{stem}-{law}.json")), scene.to_json())?;
        let Some((shrunk, violation)) = shrink(scene, law, trials)? else { return Ok(None) };
        let path = folder.join(format!("{stem}-{law}-shrunk.json"));
        write_atomically(&path, shrunk.to_json())?;
        Ok(Some(format!("  {}: {violation} [{}]", path.display(), Profile::of(&shrunk)?)))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(_, seed) => write!(out, "seed {seed}"),
            Self::File(path) => write!(out, "{}", path.display()),
        }
    }
}
