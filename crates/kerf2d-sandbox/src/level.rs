//! A world, and all else that undo takes back.

use std::path::Path;
use std::rc::Rc;

use kerf2d::Aabb;
use kerf2d_render::{DrawList, WorldPoint};
use kerf2d_scene::{Playback, Scene};

use crate::Result;
use crate::gallery::{self, Exhibit, Game};
use crate::input::Steering;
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
    /// For the actions that a loaded world has still to come.
    scene: Scene,
    start: Playback,
}

impl Level {
    pub(crate) fn of_exhibit(exhibit: &'static Exhibit) -> Result<Self> {
        let (title, scene, start) = (exhibit.title.into(), (exhibit.scene)(), exhibit.build()?);
        Ok(Self::at_start(Rc::new(Origin {
            title,
            view: exhibit.view,
            exhibit: Some(exhibit),
            scene,
            start,
        })))
    }

    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        let scene = Scene::from_file(path)?;
        let start = Playback::new(&scene).map_err(|error| error.in_file(path))?;
        Ok(Self::named_after(path, scene, start))
    }

    fn named_after(path: &Path, scene: Scene, start: Playback) -> Self {
        let title = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self::at_start(Rc::new(Origin { title, view: start.view(), exhibit: None, scene, start }))
    }

    pub(crate) fn at_start(origin: Rc<Origin>) -> Self {
        Self { playback: origin.start.clone(), game: origin.exhibit.and_then(|exhibit| exhibit.game), origin }
    }

    /// A world that was saved in an exhibit goes on in that exhibit. Any other goes on in the scene file that is
    /// open, or else by itself.
    pub(crate) fn load(&self, path: &Path) -> Result<Self> {
        let saved = Playback::load_file(path, &Scene::default())?;
        let level = match (gallery::exhibit_of(&saved), self.origin.exhibit) {
            (Some(exhibit), _) => Self::of_exhibit(exhibit)?,
            (None, None) => self.clone(),
            (None, Some(_)) => return Ok(Self::named_after(path, Scene::default(), saved)),
        };
        Ok(Self { playback: Playback::load_file(path, &level.origin.scene)?, ..level })
    }

    pub(crate) fn step(&mut self, steering: Steering, profile: &mut Profile) -> Result {
        // First, so that the stopwatch times the step alone.
        self.playback.act()?;
        if let Some(game) = &mut self.game {
            game.steer(&mut self.playback, steering)?;
        }
        Ok(self.playback.step_with(profile.stopwatch())?)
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
