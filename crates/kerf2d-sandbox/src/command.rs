//! What keys and buttons do.

use kerf2d_render::Layer;

use crate::input::Key;
use crate::tools::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Choose(Tool),
    /// Opens the exhibit with this index.
    Open(usize),
    Toggle(Layer),
    Gallery,
    Inspect,
    Pause,
    Step,
    Undo,
    Reset,
    Save,
    Load,
    Screenshot,
    Fit,
    TurnLeft,
    TurnRight,
    Cancel,
}

/// A command, the name on its button and its key.
pub(crate) type Binding = (Command, &'static str, Key);

pub(crate) const GALLERY: Binding = (Command::Gallery, "Gallery", Key::Character('G'));

pub(crate) const FIT: Binding = (Command::Fit, "Fit", Key::Character('F'));

pub(crate) const BAR: [Binding; 8] = [
    (Command::Pause, "Pause", Key::Character(' ')),
    (Command::Step, "Step", Key::Character('N')),
    (Command::Undo, "Undo", Key::Character('Z')),
    (Command::Reset, "Reset", Key::Character('R')),
    (Command::Save, "Save", Key::Character('S')),
    (Command::Load, "Load", Key::Character('L')),
    (Command::Screenshot, "Photo", Key::Character('P')),
    (Command::Inspect, "Inspect", Key::Character('I')),
];

pub(crate) const LAYERS: [Binding; 7] = [
    (Command::Toggle(Layer::Fixtures), "Fixtures", Key::Function(1)),
    (Command::Toggle(Layer::Contacts), "Contacts", Key::Function(2)),
    (Command::Toggle(Layer::Joints), "Joints", Key::Function(3)),
    (Command::Toggle(Layer::Springs), "Springs", Key::Function(4)),
    (Command::Toggle(Layer::Bounds), "Bounds", Key::Function(5)),
    (Command::Toggle(Layer::Centers), "Centres of mass", Key::Function(6)),
    (Command::Toggle(Layer::Sleep), "Sleep", Key::Function(7)),
];

pub(crate) fn tools() -> impl Iterator<Item = Binding> {
    let binding = |(tool, key): (Tool, char)| (Command::Choose(tool), tool.name(), Key::Character(key));
    Tool::ALL.into_iter().zip("1234567890MHDJAX".chars()).map(binding)
}

impl Command {
    pub(crate) fn of_key(pressed: Key) -> Option<Self> {
        match pressed {
            Key::Character('Q') => Some(Self::TurnLeft),
            Key::Character('E') => Some(Self::TurnRight),
            Key::Escape => Some(Self::Cancel),
            _ => {
                let mut bindings = tools().chain([GALLERY, FIT]).chain(BAR).chain(LAYERS);
                bindings.find_map(|(command, _, key)| (key == pressed).then_some(command))
            }
        }
    }

    /// Whether a held key does it again and again.
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::Undo | Self::TurnLeft | Self::TurnRight)
    }
}
