//! A world, and all else that undo takes back.

use std::path::Path;
use std::rc::Rc;

use kerf2d::{Aabb, vec2};
use kerf2d_render::WorldPoint;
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
        let (title, view, start) = (exhibit.title.into(), exhibit.view, exhibit.build()?);
        Ok(Self::at_start(Rc::new(Origin {
            title,
            view,
            exhibit: Some(exhibit),
            scene: Scene::default(),
            start,
        })))
    }

    pub(crate) fn of_file(path: &Path) -> Result<Self> {
        let scene = Scene::read(path)?;
        let start = Playback::new(&scene).map_err(|error| error.in_file(path))?;
        let view =
            scene.view.map_or(start.bounds(), |v| Aabb::new(vec2(v.left, v.bottom), vec2(v.right, v.top)));
        let title = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self::at_start(Rc::new(Origin { title, view, exhibit: None, scene, start })))
    }

    pub(crate) fn at_start(origin: Rc<Origin>) -> Self {
        Self { playback: origin.start.clone(), game: origin.exhibit.and_then(|exhibit| exhibit.game), origin }
    }

    /// A world that was saved in an exhibit goes on in that exhibit. Any other goes on in this level.
    pub(crate) fn load(&self, path: &Path) -> Result<Self> {
        let playback = Playback::load(path, &self.origin.scene)?;
        let Some(exhibit) = gallery::exhibit_of(&playback) else {
            return Ok(Self { playback, ..self.clone() });
        };
        Ok(Self { playback: Playback::load(path, &Scene::default())?, ..Self::of_exhibit(exhibit)? })
    }

    pub(crate) fn step(&mut self, steering: Steering, profile: &mut Profile) -> Result {
        self.playback.act()?;
        if let Some(game) = &mut self.game {
            game.steer(&mut self.playback, steering)?;
        }
        Ok(self.playback.step_with(&mut profile.stopwatch())?)
    }

    /// What the camera should follow, `share` of the way through the latest step.
    pub(crate) fn focus(&self, share: f32) -> Option<WorldPoint> {
        let hero = self.game?.hero(&self.playback)?;
        Some(WorldPoint(hero.interpolated_pose(share).to_world(hero.pose().to_model(hero.center()))))
    }
}
