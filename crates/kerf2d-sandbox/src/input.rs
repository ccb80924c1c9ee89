//! What the user does, free of any window library.

use kerf2d_render::ScreenPoint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Move(ScreenPoint),
    Press(Button),
    Release(Button),
    /// So many notches of the wheel, away from the user.
    Scroll(f32),
    KeyDown(Key),
    KeyUp(Key),
    #[cfg_attr(
        not(any(test, target_family = "wasm")),
        expect(dead_code, reason = "only a browser reports touches")
    )]
    Touch(Touch),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    /// It stays the same while the finger is down.
    pub id: i32,
    pub phase: Phase,
    pub at: ScreenPoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(any(test, target_family = "wasm")),
    expect(dead_code, reason = "only a browser reports touches")
)]
pub(crate) enum Phase {
    Down,
    Move,
    Up,
    /// The system has taken the finger for a gesture of its own.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    /// Works the tool and the controls.
    Primary,
    /// Pans.
    Secondary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// A digit, a capital letter or a space.
    Character(char),
    Function(u8),
    Escape,
    Left,
    Right,
    Up,
    Down,
}

impl Key {
    /// What is printed on it.
    pub(crate) fn cap(self) -> String {
        match self {
            Self::Character(' ') => "Space".into(),
            Self::Character(character) => character.into(),
            Self::Function(number) => format!("F{number}"),
            named => format!("{named:?}"),
        }
    }
}

/// The arrow keys that are held.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering {
    left: bool,
    right: bool,
    pub up: bool,
    pub down: bool,
}

impl Steering {
    pub(crate) fn set(&mut self, key: Key, is_held: bool) {
        match key {
            Key::Left => self.left = is_held,
            Key::Right => self.right = is_held,
            Key::Up => self.up = is_held,
            Key::Down => self.down = is_held,
            _ => {}
        }
    }

    pub(crate) fn holds(self, key: Key) -> bool {
        match key {
            Key::Left => self.left,
            Key::Right => self.right,
            Key::Up => self.up,
            Key::Down => self.down,
            _ => false,
        }
    }

    /// -1 for left, 1 for right, and 0 for neither or both.
    pub(crate) fn sideways(self) -> f32 {
        f32::from(self.right) - f32::from(self.left)
    }
}
