//! A scene as it runs.

use std::path::Path;

use kerf2d::{Aabb, BodyRef, Stage, Vec2, World, vec2};

use crate::build;
use crate::error::Result;
use crate::file::write_atomically;
use crate::format::{Action, Scene, View};
use crate::names::Names;
use crate::saved_run::{self, Progress};

/// A scene's world, the names of the things in it, and the actions that are still to come.
///
/// ```
/// use kerf2d_scene::{Playback, Scene};
///
/// let scene = Scene::from_json(r#"{"bodies": [{"name": "ball", "shapes": [{"type": "circle", "radius": 1}]}]}"#)?;
/// let mut playback = Playback::new(&scene)?;
/// while playback.steps_taken() < 60 {
///     playback.step()?;
/// }
/// let speeds: Vec<f32> = playback.bodies_named("ball").map(|ball| ball.velocity().y.round()).collect();
/// assert_eq!(speeds, [-10.0]);
/// # Ok::<(), kerf2d_scene::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    world: World,
    names: Names,
    dt: f32,
    view: Option<View>,
    steps_taken: u32,
    /// Each with its index in the file. The next is last.
    pending: Vec<(usize, Action)>,
    swipes: build::Swipes,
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
        Self::assemble(scene, &empty, world, names)
    }

    /// Goes on from a file that [`save_file`](Self::save_file) wrote. The scene gives `dt`, `view`, `pass_through`
    /// and the actions that were still to come, and the file gives all else.
    ///
    /// The file may also hold the bytes of [`World::save`]. That is a run at step 0, in which nothing has a name.
    ///
    /// # Errors
    /// If the file cannot be read, or is cut off, damaged or newer, or the scene names something that the run
    /// never had.
    pub fn load_file(path: impl AsRef<Path>, scene: &Scene) -> Result<Self> {
        let (progress, world) = saved_run::read(path.as_ref()).map_err(|error| error.in_file(path))?;
        Self::resume(progress, world, scene)
    }

    /// [`Self::load_file`] from the bytes of such a file, for where there is no file system.
    ///
    /// # Errors
    /// If the bytes are cut off, damaged or newer, or the scene names something that the run never had.
    pub fn load(bytes: &[u8], scene: &Scene) -> Result<Self> {
        let (progress, world) = saved_run::decode(bytes)?;
        Self::resume(progress, world, scene)
    }

    fn resume(progress: Progress, world: World, scene: &Scene) -> Result<Self> {
        let Progress { steps_taken, has_acted, names } = progress;
        let mut playback =
            Self::assemble(scene, &build::empty_world(scene)?, world, Names::from_iter(names))?;
        let is_pending = |step| step > steps_taken || step == steps_taken && !has_acted;
        playback.pending.retain(|(_, action)| is_pending(action.step));
        Ok(Self { steps_taken, ..playback })
    }

    fn assemble(scene: &Scene, empty: &World, mut world: World, names: Names) -> Result<Self> {
        build::check_references(scene, empty, &names)?;
        build::set_pair_filter(&mut world, scene, &names);
        let mut pending: Vec<_> = scene.actions.iter().cloned().enumerate().collect();
        pending.sort_by_key(|(index, action)| std::cmp::Reverse((action.step, *index)));
        Ok(Self {
            world,
            names,
            dt: scene.dt,
            view: scene.view,
            steps_taken: 0,
            pending,
            swipes: build::Swipes::new(scene),
        })
    }

    /// Writes the world, its names and how far it has run. If that fails, an older file is still whole.
    ///
    /// # Errors
    /// As [`write_atomically`].
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, self.save())
    }

    /// The bytes that [`Self::save_file`] writes, for where there is no file system.
    ///
    /// ```
    /// use kerf2d_scene::{Playback, Scene};
    ///
    /// let mut playback = Playback::new(&Scene::default())?;
    /// playback.step()?;
    /// assert_eq!(Playback::load(&playback.save(), &Scene::default())?.steps_taken(), 1);
    /// # Ok::<(), kerf2d_scene::Error>(())
    /// ```
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let progress = Progress {
            steps_taken: self.steps_taken,
            has_acted: self.pending.last().is_none_or(|(_, action)| action.step > self.steps_taken),
            names: self.names.iter().map(String::from).collect(),
        };
        saved_run::encode(&progress, &self.world)
    }

    /// Performs the actions that are due, and then takes a step.
    ///
    /// # Errors
    /// As [`Self::act`]. The step is then not taken.
    pub fn step(&mut self) -> Result<()> {
        self.step_with(|_| {})
    }

    /// [`Self::step`], with a call to `after` as each stage ends.
    ///
    /// # Errors
    /// As [`Self::step`].
    pub fn step_with(&mut self, after: impl FnMut(Stage) + Send) -> Result<()> {
        self.act()?;
        self.swipes.advance(&mut self.world, self.steps_taken)?;
        self.world.step_with(self.dt, after)?;
        self.steps_taken = self.steps_taken.saturating_add(1);
        Ok(())
    }

    /// Performs the actions that are due, without waiting for the next step. Call it after the last one.
    ///
    /// # Errors
    /// If the engine refuses one. It is not tried again.
    pub fn act(&mut self) -> Result<()> {
        while let Some((index, action)) = self.pending.pop_if(|(_, action)| action.step <= self.steps_taken) {
            let done = build::perform(&mut self.world, &action.kind, index, &self.names);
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

    /// The rigid bodies that have this name, such as the pieces of one. It looks at every body.
    pub fn bodies_named(&self, name: &str) -> impl Iterator<Item = BodyRef<'_>> {
        self.world.bodies().filter(move |body| self.name(body.user_data()) == name)
    }

    /// The user data that gives this name to a body or joint that you are about to add.
    pub fn add_name(&mut self, name: &str) -> u64 {
        self.names.add(name)
    }

    /// What a picture should show: the scene's `view`, or else all that is now in the world, with a margin.
    pub fn view(&self) -> Aabb {
        if let Some(View { left, right, bottom, top }) = self.view {
            return Aabb::new(vec2(left, bottom), vec2(right, top));
        }
        let all = self.world.bodies().map(|body| body.bounds()).filter(|bounds| bounds.size().is_finite());
        let all = all.chain(self.world.soft_bodies().map(|soft| soft.bounds()));
        let bounds = all.reduce(Aabb::union).unwrap_or(Aabb::new(Vec2::splat(-5.0), Vec2::splat(5.0)));
        // Far from the origin, a small margin would be lost to rounding.
        let least = 1e-3_f32.max(1e-6 * bounds.center().abs().max_element());
        bounds.grown((0.05 * bounds.size().max_element()).max(least))
    }
}
