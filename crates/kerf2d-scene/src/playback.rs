//! A scene as it runs.

use std::path::Path;

use kerf2d::{Aabb, Stage, Vec2, World};

use crate::error::Result;
use crate::format::{Action, Scene};
use crate::names::Names;
use crate::saved_run::{self, Progress};
use crate::{build, file};

/// A scene's world, the names of the things in it, and the actions that are still to come.
///
/// ```
/// use kerf2d_scene::{Playback, Scene};
///
/// let scene = Scene::parse(br#"{"bodies": [{"name": "ball", "shapes": [{"type": "circle", "radius": 1}]}]}"#)?;
/// let mut playback = Playback::new(&scene)?;
/// while playback.steps_taken() < 60 {
///     playback.advance()?;
/// }
/// for body in playback.world().bodies() {
///     assert_eq!((playback.name(body.user_data()), body.velocity().y.round()), ("ball", -10.0));
/// }
/// # Ok::<(), kerf2d_scene::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    world: World,
    names: Names,
    dt: f32,
    steps_taken: u32,
    /// Each with its index in the file. The next is last.
    pending: Vec<(usize, Action)>,
}

impl Playback {
    /// Builds the scene's world. The actions of step 0 are yet to happen.
    ///
    /// # Errors
    /// If the engine refuses a value, or a joint or an action names something that is not there.
    pub fn new(scene: &Scene) -> Result<Self> {
        let empty = build::empty_world(scene)?;
        let (mut world, mut names) = (empty.clone(), Names::default());
        build::populate(&mut world, scene, &mut names)?;
        build::set_pair_filter(&mut world, scene, &names)?;
        build::check_actions(scene, &empty, &names)?;
        Ok(Self { world, names, dt: scene.dt, steps_taken: 0, pending: schedule(scene, |_| true) })
    }

    /// Goes on from a run that [`save`](Self::save) wrote, with those of the scene's actions that were still to come.
    ///
    /// # Errors
    /// If the file cannot be read, or is cut off, damaged or newer, or an action names something that the
    /// run never had.
    pub fn load(path: impl AsRef<Path>, scene: &Scene) -> Result<Self> {
        let saved = file::read(path.as_ref()).and_then(|bytes| saved_run::decode(&bytes));
        let (Progress { steps_taken, has_acted, names: list }, mut world) =
            saved.map_err(|error| error.in_file(path.as_ref()))?;
        let mut names = Names::default();
        list.iter().for_each(|name| _ = names.add(name));
        build::set_pair_filter(&mut world, scene, &names)?;
        build::check_actions(scene, &build::empty_world(scene)?, &names)?;
        let pending =
            schedule(scene, |action| action.step > steps_taken || action.step == steps_taken && !has_acted);
        Ok(Self { world, names, dt: scene.dt, steps_taken, pending })
    }

    /// Writes the world, its names and how far it has run. If that fails, an older file is still whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let progress = Progress {
            steps_taken: self.steps_taken,
            has_acted: self.pending.last().is_none_or(|(_, action)| action.step > self.steps_taken),
            names: self.names.iter().map(String::from).collect(),
        };
        file::write_atomically(path, &saved_run::encode(&progress, &self.world)?)
    }

    /// Takes a step, with the actions that are due before and after it.
    ///
    /// # Errors
    /// As [`Self::act`].
    pub fn advance(&mut self) -> Result<()> {
        self.act()?;
        self.step()?;
        self.act()
    }

    /// Takes a step and does nothing else, so that it can be timed.
    ///
    /// # Errors
    /// If the engine refuses the scene's `dt`.
    pub fn step(&mut self) -> Result<()> {
        self.step_with(&mut |_| {})
    }

    /// [`Self::step`], with a call to `after` as each stage ends.
    ///
    /// # Errors
    /// As [`Self::step`].
    pub fn step_with(&mut self, after: &mut (dyn FnMut(Stage) + Send)) -> Result<()> {
        self.world.step_with(self.dt, after)?;
        self.steps_taken = self.steps_taken.saturating_add(1);
        Ok(())
    }

    /// Performs the actions that are due.
    ///
    /// # Errors
    /// If the engine refuses one. It is not tried again.
    pub fn act(&mut self) -> Result<()> {
        while let Some((index, action)) = self.pending.pop_if(|(_, action)| action.step <= self.steps_taken) {
            let done = build::perform(&mut self.world, &action.kind, &self.names);
            done.map_err(|error| error.in_item(index, "").under("actions"))?;
        }
        Ok(())
    }

    /// How many steps have been taken since the scene's start.
    pub fn steps_taken(&self) -> u32 {
        self.steps_taken
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change. Leave user data as it is: it stands for names.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The name of the body or joint that has this user data, or `""` if it has none.
    pub fn name(&self, user_data: u64) -> &str {
        self.names.get(user_data)
    }

    /// The user data that gives this name to a body or joint that you are about to add.
    pub fn add_name(&mut self, name: &str) -> u64 {
        self.names.add(name)
    }

    /// A box round everything in the world, with a margin: a view for a scene that gives none.
    pub fn bounds(&self) -> Aabb {
        let all = self.world.bodies().map(|body| body.bounds()).filter(|bounds| bounds.size().is_finite());
        let all = all.chain(self.world.soft_bodies().map(|soft| soft.bounds()));
        let bounds = all.reduce(Aabb::union).unwrap_or(Aabb::new(Vec2::splat(-5.0), Vec2::splat(5.0)));
        // Far from the origin, a small margin would be lost to rounding.
        let least = 1e-3_f32.max(1e-6 * bounds.center().abs().max_element());
        bounds.grown((0.05 * bounds.size().max_element()).max(least))
    }
}

fn schedule(scene: &Scene, is_pending: impl Fn(&Action) -> bool) -> Vec<(usize, Action)> {
    let mut pending: Vec<_> =
        scene.actions.iter().cloned().enumerate().filter(|(_, action)| is_pending(action)).collect();
    pending.sort_by_key(|(index, action)| std::cmp::Reverse((action.step, *index)));
    pending
}
