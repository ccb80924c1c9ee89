//! The state of the sandbox, and how input and time change it.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use kerf2d::{Clock, vec2};
use kerf2d_render::{Camera, DrawList, Fit, Image, Painter, ScreenPoint, Viewport, WorldPoint, palette};
use kerf2d_scene::write_atomically;

use crate::Result;
use crate::command::Command;
use crate::gallery::{EXHIBITS, wardrobe};
use crate::history::History;
use crate::input::{Button, Input, Steering};
use crate::level::Level;
use crate::profile::Profile;
use crate::tools::{Gesture, Outcome, Pointer, Tool, Trail};
use crate::ui::{self, Controls, Sheet};

const SAVED_WORLD: &str = "sandbox.kerf";
const ZOOM_PER_NOTCH: f32 = 1.15;
/// In radians.
const TURN: f32 = std::f32::consts::TAU / 48.0;
/// In seconds.
const FOLLOW_HALF_LIFE: f32 = 0.25;

pub(crate) struct Sandbox {
    pub level: Level,
    pub camera: Camera,
    pub controls: Controls,
    history: History,
    clock: Clock,
    hand: Hand,
    steering: Steering,
    trail: Trail,
    painter: Painter,
    profile: Profile,
    /// Where worlds and screenshots go.
    folder: PathBuf,
    wants_screenshot: bool,
}

#[derive(Default)]
enum Hand {
    #[default]
    Idle,
    Panning,
    Using {
        gesture: Box<dyn Gesture>,
        before: Box<Level>,
    },
}

impl Sandbox {
    pub(crate) fn new(level: Level, viewport: Viewport, folder: PathBuf) -> Result<Self> {
        let mut sandbox = Self {
            camera: Camera::new(viewport, level.origin.view, Fit::KeepAspect)?,
            controls: Controls::default(),
            history: History::default(),
            clock: Clock::new(level.playback.dt())?,
            hand: Hand::Idle,
            steering: Steering::default(),
            trail: Trail::default(),
            painter: wardrobe::painter(),
            profile: Profile::default(),
            folder,
            wants_screenshot: false,
            level,
        };
        sandbox.arrive().map(|()| sandbox)
    }

    pub(crate) fn resize(&mut self, viewport: Viewport) {
        if viewport != self.camera.viewport() {
            self.camera.resize(viewport);
            let fitted = self.fit();
            self.report(fitted);
        }
    }

    pub(crate) fn handle(&mut self, input: Input) {
        let handled = self.try_to_handle(input);
        if handled.is_err() {
            self.cancel();
        }
        self.report(handled);
    }

    /// Lets the time of one frame pass.
    pub(crate) fn advance(&mut self, elapsed: Duration) {
        self.trail.age(elapsed.as_secs_f32());
        self.controls.age(elapsed.as_secs_f32());
        if !self.controls.is_paused && !self.controls.shows_gallery {
            let played = self.play(elapsed);
            self.controls.is_paused = played.is_err();
            self.report(played);
        }
    }

    /// All that is on the screen, from back to front.
    pub(crate) fn sheets(&mut self) -> Vec<Sheet> {
        let (playback, pointer) = (&self.level.playback, self.pointer());
        let mut scene = Sheet::new(DrawList::new(&self.camera, palette::PAPER));
        let shows_frames = self.level.origin.exhibit.is_some_and(|exhibit| exhibit.shows_frames);
        if shows_frames {
            ui::frames::grid(&mut scene);
        }
        self.painter.set_share_of_step(self.share_of_step());
        wardrobe::paint(&mut self.painter, playback, &mut scene.list);
        self.level.draw_game(&mut scene.list);
        if let Hand::Using { gesture, .. } = &self.hand {
            gesture.preview(pointer, &mut scene.list);
        }
        self.controls.tool.hover(pointer, &mut scene.list);
        self.trail.draw(&mut scene.list);
        if shows_frames {
            ui::frames::readout(&mut scene, playback.world(), self.controls.pointer);
        }
        vec![scene, self.controls.draw(&self.camera, &self.level, &self.painter, &self.profile)]
    }

    /// If a screenshot has been asked for, takes it with `grab` and writes it.
    pub(crate) fn offer_screenshot(&mut self, grab: impl FnOnce() -> Result<Image>) {
        if std::mem::take(&mut self.wants_screenshot) {
            let written = grab().and_then(|image| self.write_screenshot(&image));
            self.report(written);
        }
    }

    fn write_screenshot(&mut self, image: &Image) -> Result {
        let mut paths = (1..u32::MAX).map(|number| self.folder.join(format!("sandbox-{number}.png")));
        let path = paths.find(|path| !path.exists()).ok_or("there are too many screenshots")?;
        write_atomically(&path, image.to_png())?;
        self.announce(format!("Wrote {}", path.display()));
        Ok(())
    }

    fn try_to_handle(&mut self, input: Input) -> Result {
        let (pointer, viewport) = (self.controls.pointer, self.camera.viewport());
        match (input, &self.hand) {
            (Input::Move(point), _) => self.move_to(point)?,
            (Input::Press(Button::Primary), Hand::Idle) => match self.controls.hit(viewport) {
                ui::Hit::Button(command) => self.obey(command)?,
                ui::Hit::Panel => {}
                ui::Hit::World => self.press()?,
            },
            (Input::Press(Button::Secondary), Hand::Idle) => self.hand = Hand::Panning,
            (Input::Release(Button::Primary), Hand::Using { .. }) => self.release()?,
            (Input::Release(Button::Secondary), Hand::Panning) => self.hand = Hand::Idle,
            (Input::Scroll(notches), _) => self.zoom(pointer, notches)?,
            (Input::KeyDown(key), _) => {
                self.steering.set(key, true);
                Command::of_key(key).map_or(Ok(()), |command| self.obey(command))?;
            }
            (Input::KeyUp(key), _) => self.steering.set(key, false),
            (Input::Press(_) | Input::Release(_), _) => {}
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result {
        let middle = ScreenPoint(self.camera.viewport().size() / 2.0);
        match command {
            Command::Choose(tool) => {
                self.release()?;
                self.controls.tool = tool;
            }
            Command::Open(index) => self.enter(Level::of_exhibit(&EXHIBITS[index])?)?,
            Command::Toggle(layer) => self.painter.show(layer, !self.painter.shows(layer)),
            Command::Gallery => {
                self.release()?;
                self.controls.toggle_gallery()?;
            }
            Command::Inspect => self.controls.shows_inspector ^= true,
            Command::Pause => self.controls.is_paused ^= true,
            Command::Step => {
                self.controls.is_paused = true;
                self.step()?;
            }
            Command::Undo => self.undo()?,
            Command::Reset => self.enter(Level::at_start(Rc::clone(&self.level.origin)))?,
            Command::Save => self.save()?,
            Command::Load => self.enter(self.level.load(&self.folder.join(SAVED_WORLD))?)?,
            Command::Screenshot => self.wants_screenshot = true,
            Command::Fit => self.fit()?,
            Command::TurnLeft => self.camera.rotate(middle, -TURN)?,
            Command::TurnRight => self.camera.rotate(middle, TURN)?,
            Command::Cancel => {
                self.cancel();
                self.controls.shows_gallery = false;
            }
        }
        Ok(())
    }

    fn pointer(&self) -> Pointer {
        Pointer {
            at: self.camera.to_world(self.controls.pointer).0,
            pixel: self.camera.pixels_per_meter().recip(),
        }
    }

    fn press(&mut self) -> Result {
        let (before, pointer) = (Box::new(self.level.clone()), self.pointer());
        match self.controls.tool.press(&mut self.level.playback, pointer) {
            Ok(gesture) => self.hand = Hand::Using { gesture, before },
            Err(error) => {
                self.level = *before;
                return Err(error);
            }
        }
        self.trail = Trail::default();
        Ok(())
    }

    fn move_to(&mut self, point: ScreenPoint) -> Result {
        let (from, pointer) = (std::mem::replace(&mut self.controls.pointer, point), self.pointer());
        match &mut self.hand {
            Hand::Idle => Ok(()),
            Hand::Panning => Ok(self.camera.pan(from, point)?),
            Hand::Using { gesture, .. } => {
                if self.controls.tool == Tool::Slice {
                    self.trail.extend(point);
                }
                let world = self.level.playback.world_mut();
                gesture.drag(world, pointer)?;
                if self.controls.is_paused { gesture.catch_up(world) } else { Ok(()) }
            }
        }
    }

    /// Ends the gesture, if there is one.
    fn release(&mut self) -> Result {
        let pointer = self.pointer();
        let Hand::Using { gesture, before } = std::mem::take(&mut self.hand) else { return Ok(()) };
        match gesture.release(self.level.playback.world_mut(), pointer) {
            Ok(Outcome::Changed) => self.history.push(*before),
            Ok(Outcome::Missed(why)) => self.controls.tell(why.into()),
            Err(error) => {
                self.level = *before;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Takes the gesture back, if there is one.
    fn cancel(&mut self) {
        if let Hand::Using { before, .. } = std::mem::take(&mut self.hand) {
            self.level = *before;
        }
    }

    fn undo(&mut self) -> Result {
        self.release()?;
        let earlier = self.history.pop().ok_or("There is nothing to undo.")?;
        let later = std::mem::replace(&mut self.level, earlier);
        if Rc::ptr_eq(&later.origin, &self.level.origin) { Ok(()) } else { self.arrive() }
    }

    fn enter(&mut self, level: Level) -> Result {
        self.release()?;
        let earlier = std::mem::replace(&mut self.level, level);
        self.history.push(earlier);
        self.arrive()
    }

    /// Makes all else suit a level that has just come in.
    fn arrive(&mut self) -> Result {
        self.controls.shows_gallery = false;
        self.controls.tool = self.level.origin.exhibit.map_or(self.controls.tool, |exhibit| exhibit.tool);
        self.clock = Clock::new(self.level.playback.dt())?;
        self.profile = Profile::default();
        self.fit()
    }

    fn save(&mut self) -> Result {
        self.release()?;
        let (path, playback) = (self.folder.join(SAVED_WORLD), &self.level.playback);
        playback.save_file(&path)?;
        self.announce(format!("Saved step {} to {}", playback.steps_taken(), path.display()));
        Ok(())
    }

    /// Fits the level's view into what the controls leave free.
    fn fit(&mut self) -> Result {
        let (viewport, view) = (self.camera.viewport(), self.level.origin.view);
        let canvas = ui::canvas(viewport);
        self.camera.fit(view, Fit::KeepAspect)?;
        self.camera.set_pixels_per_meter((canvas.size() / view.size()).min_element())?;
        Ok(self.camera.pan(ScreenPoint(viewport.size() / 2.0), ScreenPoint(canvas.center()))?)
    }

    /// It stops where tools would be too fine or too coarse for the level.
    fn zoom(&mut self, about: ScreenPoint, notches: f32) -> Result {
        let fitted = (self.camera.viewport().size() / self.level.origin.view.size()).min_element();
        let now = self.camera.pixels_per_meter();
        let wanted = (now * ZOOM_PER_NOTCH.powf(notches)).clamp(fitted / 20.0, fitted * 20.0);
        Ok(self.camera.zoom(about, wanted / now)?)
    }

    fn play(&mut self, elapsed: Duration) -> Result {
        (0..self.clock.advance(elapsed)).try_for_each(|_| self.step())?;
        if let (Hand::Idle, Some(focus)) = (&self.hand, self.level.focus(self.clock.share())) {
            let target = WorldPoint(vec2(focus.0.x, self.camera.center().0.y));
            self.camera.follow(target, FOLLOW_HALF_LIFE, elapsed.as_secs_f32())?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result {
        self.level.step(self.steering, &mut self.profile)
    }

    fn share_of_step(&self) -> f32 {
        if self.controls.is_paused { 1.0 } else { self.clock.share() }
    }

    /// Files are named on the terminal too, where the name stays to be copied.
    fn announce(&mut self, message: String) {
        use std::io::Write;
        // A closed terminal is no reason to stop.
        let _ = writeln!(std::io::stdout(), "{message}");
        self.controls.tell(message);
    }

    fn report(&mut self, result: Result) {
        if let Err(error) = result {
            self.controls.tell(error.to_string());
        }
    }
}
