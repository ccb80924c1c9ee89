//! The scenes that come with the sandbox.

mod games;
mod jobs;
mod kit;
mod painting;
mod structures;
mod wardrobe;

pub(crate) use games::Game;
pub(crate) use wardrobe::Wardrobe;

use kerf2d::{Aabb, vec2};
use kerf2d_scene::{Playback, Scene};

use crate::Result;
use crate::tools::Tool;
use kit::Kit;

pub(crate) struct Exhibit {
    /// What the command line calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// What to try, in a line or two.
    pub invitation: &'static str,
    pub view: Aabb,
    /// The one that is in hand at the start.
    pub tool: Tool,
    pub game: Option<Game>,
    pub shows_frames: bool,
    furnish: fn(&mut Kit) -> Result,
}

const fn view(left: f32, right: f32, bottom: f32, top: f32) -> Aabb {
    Aabb { min: vec2(left, bottom), max: vec2(right, top) }
}

const PLAYGROUND: Exhibit = Exhibit {
    name: "playground",
    title: "Playground",
    invitation: "Draw something in the air, and let go. Press 3 to draw jelly, and 7 to swipe a blade through it all.\n\
        Z takes anything back, and G opens the gallery.",
    view: view(-16.0, 16.0, -1.5, 18.0),
    tool: Tool::Draw,
    game: None,
    shows_frames: false,
    furnish: jobs::playground,
};

/// The first is the one that the sandbox opens with.
pub(crate) static EXHIBITS: &[Exhibit] = &[
    PLAYGROUND,
    Exhibit {
        name: "draw",
        title: "Draw",
        invitation: "Hang a hook on a peg, then hang another on that. Or draw something to knock the ball into the cup.",
        furnish: jobs::draw,
        ..PLAYGROUND
    },
    Exhibit {
        name: "squish",
        title: "Squish",
        invitation: "Throw them about, or pull the heavy roller over them.",
        tool: Tool::Drag,
        furnish: jobs::squish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "cut",
        title: "Cut",
        invitation: "Swipe through anything: hollow, concave, hanging or soft. Press 8 to shatter, and 9 to carve.",
        tool: Tool::Slice,
        furnish: jobs::cut,
        ..PLAYGROUND
    },
    Exhibit {
        name: "see",
        title: "See",
        invitation: "The pointer on the screen, in the world and on the nearest body.\n\
            Pan, zoom and turn the camera. Lines keep their width.",
        view: view(-20.0, 20.0, -5.0, 25.0),
        tool: Tool::Drag,
        shows_frames: true,
        furnish: jobs::see,
        ..PLAYGROUND
    },
    Exhibit {
        name: "picture",
        title: "A picture to cut up",
        invitation: "Each piece keeps its part of the picture. The small one is a jelly.",
        tool: Tool::Slice,
        furnish: structures::picture,
        ..PLAYGROUND
    },
    Exhibit {
        name: "car",
        title: "Soft car",
        invitation: "Drive with the left and right arrow keys. Draw a ramp if you get stuck.",
        view: view(-13.0, 13.0, -2.5, 13.5),
        game: Some(Game::Car),
        furnish: games::car,
        ..PLAYGROUND
    },
    Exhibit {
        name: "bridge",
        title: "Rope bridge",
        invitation: "Load it with whatever you can draw. Then press 7 and cut a plank and the rope.",
        tool: Tool::Fill,
        furnish: structures::bridge,
        ..PLAYGROUND
    },
    Exhibit {
        name: "ragdolls",
        title: "Ragdolls",
        invitation: "Pick one up by a foot. Press 6 to pin it to the wall.",
        tool: Tool::Drag,
        furnish: structures::ragdolls,
        ..PLAYGROUND
    },
    Exhibit {
        name: "platformer",
        title: "Platformer",
        invitation: "Walk with the left and right arrow keys, and jump with up. Draw a plank to cross the gap.",
        view: view(-13.0, 13.0, -2.5, 13.5),
        game: Some(Game::Walker(None)),
        furnish: games::platformer,
        ..PLAYGROUND
    },
    Exhibit {
        name: "terrain",
        title: "Destructible terrain",
        invitation: "Dig under the tower, or a tunnel for the marbles.",
        tool: Tool::Carve,
        furnish: structures::terrain,
        ..PLAYGROUND
    },
    Exhibit {
        name: "pyramid",
        title: "Large pyramid",
        invitation: "3,240 boxes. Throw the ball at them, and press I for the time of each stage.",
        view: view(-90.0, 80.0, -8.0, 98.0),
        tool: Tool::Drag,
        furnish: structures::pyramid,
        ..PLAYGROUND
    },
];

impl Exhibit {
    /// Its own name is the first that it gives out, so a saved world says where it is from.
    pub(crate) fn build(&self) -> Result<Playback> {
        let mut kit = Kit(Playback::new(&Scene::default())?);
        kit.0.add_name(&self.signature());
        (self.furnish)(&mut kit).map(|()| kit.0)
    }

    fn signature(&self) -> String {
        format!("sandbox exhibit {}", self.name)
    }
}

pub(crate) fn find(name: &str) -> Option<&'static Exhibit> {
    EXHIBITS.iter().find(|exhibit| exhibit.name == name)
}

pub(crate) fn exhibit_of(playback: &Playback) -> Option<&'static Exhibit> {
    EXHIBITS.iter().find(|exhibit| exhibit.signature() == playback.name(1))
}
