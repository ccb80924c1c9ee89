//! The state of the sandbox. It passes input and time on to its parts.

use std::rc::Rc;
use std::time::Duration;

use kerf2d::Clock;
use kerf2d_render::{Camera, DrawList, Fit, Painter, ScreenPoint, Viewport, palette};

use crate::command::Command;
use crate::files::Files;
use crate::gallery::{EXHIBITS, wardrobe};
use crate::hand::Hand;
use crate::history::History;
use crate::input::{Button, Input, Touch};
use crate::level::Level;
use crate::profile::Profile;
use crate::tools::{Pointer, Tool, Trail};
use crate::touch::{Action, Fingers};
use crate::ui::{self, Controls, Sheet};
use crate::{Result, view};

/// How far off a mouse and a finger may be from what they pick, in pixels.
const MOUSE_REACH: f32 = 6.0;
const FINGER_REACH: f32 = 16.0;
/// A small screen shows a level small, so tools shrink with it.
const COMPACT_TOOL_SCALE: f32 = 0.5;

pub(crate) struct Sandbox {
    pub level: Level,
    pub camera: Camera,
    pub controls: Controls,
    history: History,
    clock: Clock,
    hand: Hand,
    fingers: Fingers,
    trail: Trail,
    painter: Painter,
    profile: Profile,
    files: Files,
    wants_screenshot: bool,
}

impl Sandbox {
    pub(crate) fn new(level: Level, viewport: Viewport, files: Files) -> Result<Self> {
        let mut sandbox = Self {
            camera: Camera::new(viewport, level.origin.view, Fit::KeepAspect)?,
            controls: Controls::default(),
            history: History::default(),
            clock: Clock::new(level.playback.dt())?,
            hand: Hand::Idle,
            fingers: Fingers::default(),
            trail: Trail::default(),
            painter: wardrobe::painter(),
            profile: Profile::default(),
            files,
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
        if let Input::Move(_) | Input::Touch(_) = input {
            self.controls.is_touch = matches!(input, Input::Touch(_));
        }
        let handled = self.try_to_handle(input);
        if handled.is_err() {
            self.hand.cancel(&mut self.level);
        }
        self.report(handled);
    }

    /// Goes to the level that `next` makes, given the present one. If it fails, the present one stays.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn open(&mut self, next: impl FnOnce(&Level) -> Result<Option<Level>>) {
        let opened = next(&self.level).and_then(|level| level.map_or(Ok(()), |level| self.enter(level)));
        self.report(opened);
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
            ui::frames::readout(&mut scene, playback.world(), self.controls.pointer, self.controls.is_touch);
        }
        let controls = self.controls.draw(&self.camera, &self.level, &self.painter, &self.profile);
        [scene, controls].into_iter().chain(self.controls.draw_notice(&self.camera)).collect()
    }

    /// If a screenshot has been asked for, has `write` write it.
    pub(crate) fn offer_screenshot(&mut self, write: impl FnOnce(&mut Files) -> Result<String>) {
        if std::mem::take(&mut self.wants_screenshot) {
            let written = write(&mut self.files).map(|message| self.controls.tell(message));
            self.report(written);
        }
    }

    fn try_to_handle(&mut self, input: Input) -> Result {
        let (pointer, viewport) = (self.controls.pointer, self.camera.viewport());
        match (input, &self.hand) {
            (Input::Move(point), _) => self.move_to(point)?,
            (Input::Press(Button::Primary), Hand::Idle) => match self.controls.hit(viewport, pointer) {
                ui::Hit::Button(command) => self.obey(command)?,
                ui::Hit::Arrow(_) | ui::Hit::Panel => {}
                ui::Hit::World => self.press()?,
            },
            (Input::Press(Button::Secondary), Hand::Idle) => self.hand = Hand::Panning,
            (Input::Release(Button::Primary), Hand::Using { .. }) => self.release()?,
            (Input::Release(Button::Secondary), Hand::Panning) => self.hand = Hand::Idle,
            (Input::Scroll(notches), _) => {
                view::scroll(&mut self.camera, self.level.origin.view, pointer, notches)?
            }
            (Input::KeyDown(key), _) => {
                self.controls.steering.set(key, true);
                Command::of_key(key).map_or(Ok(()), |command| self.obey(command))?;
            }
            (Input::KeyUp(key), _) => self.controls.steering.set(key, false),
            (Input::Touch(touch), _) => self.touch(touch)?,
            (Input::Press(_) | Input::Release(_), _) => {}
        }
        Ok(())
    }

    fn touch(&mut self, touch: Touch) -> Result {
        let hit = self.controls.hit(self.camera.viewport(), touch.at);
        for action in self.fingers.interpret(touch, hit) {
            match action {
                Action::Input(input) => self.try_to_handle(input)?,
                Action::Command(command) => self.obey(command)?,
                Action::CancelTool => self.hand.cancel(&mut self.level),
                Action::Pinch(pinch) => view::pinch(&mut self.camera, self.level.origin.view, &pinch)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result {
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
            Command::Load => self.files.load(&self.level)?.map_or(Ok(()), |level| self.enter(level))?,
            Command::Screenshot => self.wants_screenshot = true,
            Command::Fit => self.fit()?,
            Command::TurnLeft => view::turn(&mut self.camera, -1.0)?,
            Command::TurnRight => view::turn(&mut self.camera, 1.0)?,
            Command::Cancel => {
                self.hand.cancel(&mut self.level);
                self.controls.shows_gallery = false;
            }
        }
        Ok(())
    }

    fn pointer(&self) -> Pointer {
        let pixel = self.camera.pixels_per_meter().recip();
        Pointer {
            at: self.camera.to_world(self.controls.pointer).0,
            pixel: pixel * if ui::is_compact(self.camera.viewport()) { COMPACT_TOOL_SCALE } else { 1.0 },
            reach: pixel * if self.controls.is_touch { FINGER_REACH } else { MOUSE_REACH },
        }
    }

    fn press(&mut self) -> Result {
        let pointer = self.pointer();
        self.hand.press(self.controls.tool, &mut self.level, pointer)?;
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

    fn release(&mut self) -> Result {
        let pointer = self.pointer();
        if let Some(why) = self.hand.release(&mut self.level, &mut self.history, pointer)? {
            self.controls.tell(why.into());
        }
        Ok(())
    }

    fn undo(&mut self) -> Result {
        self.release()?;
        let earlier = self.history.pop().ok_or("There is nothing to undo.")?;
        let later = std::mem::replace(&mut self.level, earlier);
        if Rc::ptr_eq(&later.origin, &self.level.origin) { Ok(()) } else { self.arrive() }
    }

    fn enter(&mut self, level: Level) -> Result {
        // Tried first, so that a level which cannot be shown does not replace this one.
        view::fit(&mut self.camera.clone(), level.origin.view)?;
        self.release()?;
        self.controls.clear_notice();
        let earlier = std::mem::replace(&mut self.level, level);
        self.history.push(earlier);
        self.arrive()
    }

    /// Makes all else suit a level that has just come in.
    fn arrive(&mut self) -> Result {
        self.controls.shows_gallery = false;
        self.controls.tool = self.level.origin.exhibit.map_or(self.controls.tool, |exhibit| exhibit.tool);
        self.controls.arrows = self.level.arrows();
        self.clock = Clock::new(self.level.playback.dt())?;
        self.profile = Profile::default();
        self.fit()
    }

    fn save(&mut self) -> Result {
        self.release()?;
        self.controls.tell(self.files.save(&self.level)?);
        Ok(())
    }

    fn fit(&mut self) -> Result {
        view::fit(&mut self.camera, self.level.origin.view)
    }

    fn play(&mut self, elapsed: Duration) -> Result {
        (0..self.clock.advance(elapsed)).try_for_each(|_| self.step())?;
        if let (Hand::Idle, Some(focus)) = (&self.hand, self.level.focus(self.clock.share())) {
            view::follow_sideways(&mut self.camera, focus, elapsed)?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result {
        self.level.step(self.controls.steering, &mut self.profile)
    }

    fn share_of_step(&self) -> f32 {
        if self.controls.is_paused { 1.0 } else { self.clock.share() }
    }

    fn report(&mut self, result: Result) {
        if let Err(error) = result {
            self.controls.tell(error.to_string());
        }
    }
}
