//! A world, and all else that undo takes back.

use std::path::Path;
use std::rc::Rc;

use kerf2d::Aabb;
use kerf2d_render::{DrawList, WorldPoint};
use kerf2d_scene::{Playback, Scene};

use crate::Result;
use crate::gallery::{self, Exhibit, Game};
use crate::input::{Key, Steering};
use crate::profile::Profile;

#[derive(Clone)]
pub(crate) struct Level {
    pub playback: Playback,
    pub origin: Rc<Origin>,
    game: Option<Game>,
}

/// How a level begins.
pub(crate) struct Origin {
    pub title: String,
    pub view: Aabb,
    pub exhibit: Option<&'static Exhibit>,
    /// For the actions that a loaded world has still to come. A saved world by itself has none.
    scene: Option<Scene>,
    start: Playback,
}

impl Level {
    pub(crate) fn of_exhibit(exhibit: &'static Exhibit) -> Result<Self> {
        let (title, scene, start) = (exhibit.title.into(), Some((exhibit.scene)()), exhibit.build()?);
        Ok(Self::at_start(Rc::new(Origin {
            title,
            view: exhibit.view,
            exhibit: Some(exhibit),
            scene,
            start,
        })))
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        Self::of_scene(path, Scene::from_file(path)?)
    }

    fn of_scene(path: &Path, scene: Scene) -> Result<Self> {
        let start = Playback::new(&scene).map_err(|error| error.in_file(path))?;
        Ok(Self::named_after(path, Some(scene), start))
    }

    fn named_after(path: &Path, scene: Option<Scene>, start: Playback) -> Self {
        let title = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self::at_start(Rc::new(Origin { title, view: start.view(), exhibit: None, scene, start }))
    }

    pub(crate) fn at_start(origin: Rc<Origin>) -> Self {
        Self { playback: origin.start.clone(), game: origin.exhibit.and_then(|exhibit| exhibit.game), origin }
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn load(&self, path: &Path) -> Result<Self> {
        self.resume(path, |scene| Playback::load_file(path, scene))
    }

    /// The level in a file that the user has picked, which is a scene file or a saved world.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn open(&self, path: &Path, bytes: &[u8]) -> Result<Self> {
        let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if is_json || bytes.trim_ascii_start().starts_with(b"{") {
            return Self::of_scene(path, Scene::from_json(bytes).map_err(|error| error.in_file(path))?);
        }
        self.resume(path, |scene| Playback::load(bytes, scene).map_err(|error| error.in_file(path)))
    }

    /// A world that was saved in an exhibit goes on in that exhibit. Any other goes on in the scene file that is
    /// open, or else by itself.
    fn resume(&self, path: &Path, load: impl Fn(&Scene) -> kerf2d_scene::Result<Playback>) -> Result<Self> {
        let saved = load(&Scene::default())?;
        let level = match (gallery::exhibit_of(&saved), self.origin.exhibit) {
            (Some(exhibit), _) => Some(Self::of_exhibit(exhibit)?),
            (None, None) => Some(self.clone()),
            (None, Some(_)) => None,
        };
        if let Some(level) = level
            && let Some(scene) = &level.origin.scene
        {
            return Ok(Self { playback: load(scene)?, ..level });
        }
        Ok(Self::named_after(path, None, saved))
    }

    pub(crate) fn step(&mut self, steering: Steering, profile: &mut Profile) -> Result {
        // First, so that the stopwatch times the step alone.
        self.playback.act()?;
        if let Some(game) = &mut self.game {
            game.steer(&mut self.playback, steering)?;
        }
        Ok(self.playback.step_with(profile.stopwatch())?)
    }

    /// The arrow keys that its game is played with.
    pub(crate) fn arrows(&self) -> &'static [Key] {
        self.game.map_or(&[], Game::arrows)
    }

    /// How the game stands, in a line.
    pub(crate) fn score(&self) -> Option<String> {
        self.game?.score(&self.playback)
    }

    /// Draws what a game shows beside its bodies.
    pub(crate) fn draw_game(&self, list: &mut DrawList) {
        self.game.into_iter().for_each(|game| game.draw(&self.playback, list));
    }

    /// What the camera should follow, `share` of the way through the latest step.
    pub(crate) fn focus(&self, share: f32) -> Option<WorldPoint> {
        let body = self.game?.focus(&self.playback)?;
        Some(WorldPoint(body.interpolated_pose(share).to_world(body.pose().to_model(body.center()))))
    }
}
