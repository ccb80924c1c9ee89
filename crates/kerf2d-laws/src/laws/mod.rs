//! The laws, and the run that checks them. To add one, write a [`Monitor`] and give it a variant of [`Law`].

mod containment;
mod creep;
mod energy;
mod inversion;
mod joints;
mod motion;
mod overlap;
mod rest;
mod verdict;

use std::fmt;

use kerf2d::{BodyKind, BodyRef, World};
use kerf2d_scene::{Playback, Result, Scene};

pub use overlap::initial_overlap;
pub use verdict::{Fault, Figure, Verdict, Violation};

/// A property of every scene that has no kinematic bodies or pushes, and no overlap or strained joint at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Law {
    /// Without motors, kinetic plus potential energy never rises by more than 2% of what there was at the start.
    Energy,
    /// No body passes through the static bodies named "room" and "partition", or runs away.
    Containment,
    /// No triangle of a soft body with a skin ends inside out.
    Inversion,
    /// No joint ends past a limit by more than 0.02 rad or 1 cm.
    Limits,
    /// What a joint holds rigidly is never off by more than 0.02 rad or 1 cm for half a second.
    Rigidity,
    /// What can come to rest is asleep by the end.
    Rest,
    /// What has come to rest moves less than 1 mm in 10 s if it is kept awake.
    Creep,
    /// Bodies at rest overlap by less than 1 cm.
    Overlap,
}

impl Law {
    /// Every law.
    pub const ALL: [Self; 8] = [
        Self::Energy,
        Self::Containment,
        Self::Inversion,
        Self::Limits,
        Self::Rigidity,
        Self::Rest,
        Self::Creep,
        Self::Overlap,
    ];

    /// Whether a single violation is a failure. The other laws are counted.
    pub fn is_hard(self) -> bool {
        matches!(self, Self::Energy | Self::Containment | Self::Inversion | Self::Limits | Self::Rigidity)
    }

    /// `None` if the law says nothing about this scene.
    fn monitor(self, scene: &Scene, start: &Playback) -> Option<Box<dyn Monitor>> {
        Some(match self {
            Self::Energy | Self::Rest | Self::Creep if joints::has_running_motor(scene) => return None,
            Self::Energy => Box::new(energy::Energy::new(scene, start)?),
            Self::Containment => Box::new(containment::Containment::new(scene, start)),
            Self::Inversion => Box::new(inversion::Inversion::new(scene, start)?),
            Self::Limits => Box::new(joints::Limits::new(scene)?),
            Self::Rigidity => Box::new(joints::Rigidity::new(scene, start)?),
            Self::Rest => Box::new(rest::Rest::new(scene, start)?),
            Self::Creep => Box::new(creep::Creep::new(scene, start)?),
            Self::Overlap => Box::new(overlap::Overlap::new(scene)),
        })
    }
}

impl fmt::Display for Law {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Checks one law on one run. It cannot change the run, so its verdict does not depend on the other laws.
trait Monitor {
    fn after_step(&mut self, _playback: &Playback) {}

    fn verdict(&self, end: &Playback) -> Result<Verdict>;
}

/// Runs a scene to its end, or until nothing more can happen, and gives a verdict on each law in turn.
///
/// # Errors
/// If the engine refuses the scene or one of its actions.
pub fn check(scene: &Scene, laws: &[Law]) -> Result<Vec<Verdict>> {
    let mut playback = Playback::new(scene)?;
    let mut monitors: Vec<_> = laws.iter().map(|law| law.monitor(scene, &playback)).collect();
    let steps = if monitors.iter().any(Option::is_some) { scene.steps } else { 0 };
    let last_action = scene.actions.iter().map(|action| action.step).max().unwrap_or(0);
    while playback.steps_taken() < steps {
        playback.step()?;
        monitors.iter_mut().flatten().for_each(|monitor| monitor.after_step(&playback));
        if playback.steps_taken() > last_action && is_at_rest(playback.world()) {
            break;
        }
    }
    let verdicts = monitors.iter().map(|monitor| match monitor {
        Some(monitor) => monitor.verdict(&playback),
        None => Ok(Verdict::NotApplicable),
    });
    verdicts.collect()
}

fn dynamic_bodies(world: &World) -> impl Iterator<Item = BodyRef<'_>> {
    world.bodies().filter(|body| body.kind() == BodyKind::Dynamic && body.is_enabled())
}

fn is_at_rest(world: &World) -> bool {
    world.bodies().all(|body| body.kind() == BodyKind::Static || !body.is_enabled() || body.is_asleep())
        && world.soft_bodies().all(|soft| soft.is_asleep())
}
