//! Recognises touch gestures: one finger works a tool or a button, and two move the camera.

use kerf2d::Vec2;
use kerf2d_render::ScreenPoint;

use crate::command::Command;
use crate::input::{Button, Input, Key, Phase, Touch};
use crate::ui::Hit;

/// A finger that stays within so many pixels has not moved.
const TAP_SLOP: f32 = 8.0;
/// A stroke that is shorter than this when a second finger lands was only the start of a pinch.
const LEAST_STROKE: f32 = 32.0;
/// The twist at which a pinch starts to turn the camera, in radians. Every pinch twists a little.
const TWIST_SLOP: f32 = 0.5;

/// What a touch comes to.
pub(crate) enum Action {
    /// The same as this input from a mouse or a keyboard.
    Input(Input),
    Command(Command),
    /// Takes back the tool's gesture.
    CancelTool,
    Pinch(Pinch),
}

/// The point between the fingers has moved, and the picture is to grow and turn about it.
pub(crate) struct Pinch {
    pub from: ScreenPoint,
    pub to: ScreenPoint,
    pub scale: f32,
    /// Clockwise, in radians.
    pub angle: f32,
}

#[derive(Default)]
pub(crate) struct Fingers {
    down: Vec<Finger>,
    /// How far the present pinch has twisted. It stops counting past the slop.
    twist: f32,
}

struct Finger {
    id: i32,
    start: Vec2,
    at: Vec2,
    /// The farthest that it has been from its start.
    travel: f32,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Tool,
    Camera,
    /// It acts as the finger lifts, which is when a browser lets a page open a file chooser.
    Button(Command),
    Arrow(Key),
}

impl Fingers {
    /// `hit` is what lies under the touch.
    pub(crate) fn interpret(&mut self, touch: Touch, hit: Hit) -> Vec<Action> {
        let index = self.down.iter().position(|finger| finger.id == touch.id);
        match (touch.phase, index) {
            (Phase::Down, None) => self.land(touch, hit),
            (Phase::Move, Some(index)) => self.slide(index, touch.at.0).into_iter().collect(),
            (Phase::Up | Phase::Cancel, Some(index)) => {
                lift(self.down.remove(index).role, touch.phase, hit).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn land(&mut self, Touch { id, at, .. }: Touch, hit: Hit) -> Vec<Action> {
        let mut on_world =
            self.down.iter_mut().filter(|finger| matches!(finger.role, Role::Tool | Role::Camera));
        let (role, actions) = match (hit, on_world.next(), on_world.next()) {
            (Hit::Button(command), ..) => (Role::Button(command), Vec::new()),
            (Hit::Arrow(key), ..) => (Role::Arrow(key), vec![Action::Input(Input::KeyDown(key))]),
            (Hit::World, None, _) => {
                (Role::Tool, [Input::Move(at), Input::Press(Button::Primary)].map(Action::Input).into())
            }
            (Hit::World, Some(first), None) => {
                let phase = if first.travel < LEAST_STROKE { Phase::Cancel } else { Phase::Up };
                let ending = lift(std::mem::replace(&mut first.role, Role::Camera), phase, hit);
                self.twist = 0.0;
                (Role::Camera, ending.into_iter().collect())
            }
            (Hit::World | Hit::Panel, ..) => return Vec::new(),
        };
        self.down.push(Finger { id, start: at.0, at: at.0, travel: 0.0, role });
        actions
    }

    fn slide(&mut self, index: usize, to: Vec2) -> Option<Action> {
        let finger = &mut self.down[index];
        let from = std::mem::replace(&mut finger.at, to);
        finger.travel = finger.travel.max(to.distance(finger.start));
        match finger.role {
            Role::Tool if finger.travel > TAP_SLOP => Some(Action::Input(Input::Move(ScreenPoint(to)))),
            Role::Camera => Some(Action::Pinch(self.pinch(index, from, to))),
            _ => None,
        }
    }

    /// The finger that stays after a pinch goes on panning.
    fn pinch(&mut self, index: usize, from: Vec2, to: Vec2) -> Pinch {
        let id = self.down[index].id;
        let partner = self.down.iter().find(|finger| finger.role == Role::Camera && finger.id != id);
        let is_apart = |pivot: &Vec2| pivot.distance(from).min(pivot.distance(to)) > TAP_SLOP;
        let Some(pivot) = partner.map(|finger| finger.at).filter(is_apart) else {
            return Pinch { from: ScreenPoint(from), to: ScreenPoint(to), scale: 1.0, angle: 0.0 };
        };
        let (before, after) = (from - pivot, to - pivot);
        let mut angle = before.angle_to(after);
        if self.twist.abs() < TWIST_SLOP {
            self.twist += std::mem::take(&mut angle);
        }
        let [from, to] = [from, to].map(|finger| ScreenPoint(finger.midpoint(pivot)));
        Pinch { from, to, scale: after.length() / before.length(), angle }
    }
}

fn lift(role: Role, phase: Phase, hit: Hit) -> Option<Action> {
    match (role, phase) {
        (Role::Tool, Phase::Up) => Some(Action::Input(Input::Release(Button::Primary))),
        (Role::Tool, _) => Some(Action::CancelTool),
        (Role::Button(command), Phase::Up) if hit == Hit::Button(command) => Some(Action::Command(command)),
        (Role::Arrow(key), _) => Some(Action::Input(Input::KeyUp(key))),
        (Role::Button(_) | Role::Camera, _) => None,
    }
}
