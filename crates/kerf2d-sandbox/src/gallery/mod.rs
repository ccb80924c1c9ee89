//! The scenes that come with the sandbox.

mod artillery;
mod car;
mod crash;
mod elements;
mod fruit;
mod game;
mod hoist;
mod jobs;
mod kit;
mod painting;
mod platformer;
mod ropes;
mod structures;
pub(crate) mod wardrobe;

pub(crate) use game::Game;

use kerf2d::{Aabb, vec2};
use kerf2d_scene::{Playback, Scene, scenes};

use crate::Result;
use crate::tools::Tool;
use kit::Kit;

pub(crate) struct Exhibit {
    /// What the command line calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// What to try, in a line or two. `[this|that]` gives the words for a keyboard and for a touch screen.
    pub invitation: &'static str,
    pub view: Aabb,
    /// The one that is in hand at the start.
    pub tool: Tool,
    pub game: Option<Game>,
    pub shows_frames: bool,
    /// What it starts from, before it is furnished.
    pub scene: fn() -> Scene,
    furnish: fn(&mut Kit) -> Result,
}

const fn view(left: f32, right: f32, bottom: f32, top: f32) -> Aabb {
    Aabb { min: vec2(left, bottom), max: vec2(right, top) }
}

const PLAYGROUND: Exhibit = Exhibit {
    name: "playground",
    title: "Playground",
    invitation: "Draw something in the air, and let go. [Press 3 to draw jelly, and 7|Then try Jelly, and Slice] to swipe a blade through it all.\n\
        [Z takes anything back, and G opens the gallery|Two fingers pan and zoom].",
    view: view(-16.0, 16.0, -1.5, 18.0),
    tool: Tool::Draw,
    game: None,
    shows_frames: false,
    scene: Scene::default,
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
        invitation: "Swipe through anything: hollow, concave, hanging or soft. [Press 8 to shatter, and 9 to carve|Then try Shatter and Carve].",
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
        invitation: "Drive with the left and right [arrow keys|arrows]. Draw a ramp if you get stuck.",
        view: view(-13.0, 13.0, -2.5, 13.5),
        game: Some(Game::Car),
        furnish: car::furnish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "crash",
        title: "Crash test",
        invitation: "The car's body keeps its dents. Click on it to add more, or [press R|tap Reset] to see the crash again.",
        view: view(-16.0, 10.0, -2.5, 13.5),
        tool: Tool::Dent,
        furnish: crash::furnish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "bridge",
        title: "Rope bridge",
        invitation: "Load it with whatever you can draw. Then [press 7|pick Slice] and cut a plank and the rope.",
        tool: Tool::Fill,
        furnish: structures::bridge,
        ..PLAYGROUND
    },
    Exhibit {
        name: "ragdolls",
        title: "Ragdolls",
        invitation: "Pick one up by a foot. [Press 6|Pick Pin] to pin it to the wall.",
        tool: Tool::Drag,
        furnish: structures::ragdolls,
        ..PLAYGROUND
    },
    Exhibit {
        name: "hoist",
        title: "Gears and a pulley",
        invitation: "A motor turns the gears, and their crank lifts the crates. Pile more on, or [press 7|pick Slice] and cut a wheel.",
        tool: Tool::Fill,
        furnish: hoist::furnish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "platformer",
        title: "Platformer",
        invitation: "Walk, jump and drop through the lift with the [arrow keys|arrows]. Mind the press, and get the coin by the lift or a drawn plank.",
        view: view(-18.0, 18.0, -4.0, 13.5),
        game: Some(Game::Platformer(None)),
        scene: scenes::platformer,
        furnish: |_| Ok(()),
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
        name: "glass",
        title: "Glass",
        invitation: "Brittle things break where they are struck. Throw the rock, or [press 7|pick Slice] and cut the wrecking ball loose.",
        tool: Tool::Drag,
        furnish: elements::glass,
        ..PLAYGROUND
    },
    Exhibit {
        name: "pond",
        title: "Water and wind",
        invitation: "Push them under, load the boat, or hold something in the updraught on the right.\n\
            [Press 7 to cut them up, J to glue them, and X to stretch them|Then try Slice, Glue and Scale].",
        tool: Tool::Drag,
        furnish: elements::pond,
        ..PLAYGROUND
    },
    Exhibit {
        name: "planet",
        title: "A small planet",
        invitation: "Everything falls towards its middle. Throw something into orbit, or [press 9|pick Carve] and dig.",
        view: view(-20.0, 20.0, -13.0, 15.0),
        tool: Tool::Drag,
        scene: elements::space,
        furnish: elements::planet,
        ..PLAYGROUND
    },
    Exhibit {
        name: "fruit",
        title: "Game: fruit",
        invitation: "Slice the fruit in the air. One that falls whole costs a life, and so does a bomb that is cut.",
        tool: Tool::Slice,
        game: Some(Game::Fruit(fruit::Round::START)),
        furnish: fruit::furnish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "ropes",
        title: "Game: ropes",
        invitation: "Cut the ropes one by one, to swing the ball through the stars and land it in the basket.",
        tool: Tool::Slice,
        game: Some(Game::Ropes(ropes::Attempt::InPlay)),
        furnish: ropes::furnish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "artillery",
        title: "Game: artillery",
        invitation: "Put the three barrels in the sea. Aim with the left and right [arrow keys|arrows]. Hold up for power, and let go to fire.",
        view: view(-32.0, 32.0, -7.0, 32.0),
        tool: Tool::Drag,
        game: Some(Game::Artillery(artillery::Gunner::START)),
        furnish: artillery::furnish,
        ..PLAYGROUND
    },
    Exhibit {
        name: "pyramid",
        title: "Large pyramid",
        invitation: "3,240 boxes. Throw the ball at them, and [press I|tap Inspect] for the time of each stage.",
        view: view(-90.0, 80.0, -8.0, 98.0),
        tool: Tool::Drag,
        furnish: structures::pyramid,
        ..PLAYGROUND
    },
];

/// An exhibit gives out this, with its own name after it, as its first name. So a saved world says where it is from.
const SIGNATURE: &str = "sandbox exhibit ";

impl Exhibit {
    pub(crate) fn build(&self) -> Result<Playback> {
        let (mut scene, signature) = ((self.scene)(), format!("{SIGNATURE}{}", self.name));
        if let Some(scenery) = scene.bodies.first_mut() {
            scenery.name.clone_from(&signature);
        }
        let mut kit = Kit { playback: Playback::new(&scene)? };
        kit.playback.add_name(&signature);
        (self.furnish)(&mut kit).map(|()| kit.playback)
    }
}

pub(crate) fn find(name: &str) -> Option<&'static Exhibit> {
    EXHIBITS.iter().find(|exhibit| exhibit.name == name)
}

pub(crate) fn exhibit_of(playback: &Playback) -> Option<&'static Exhibit> {
    playback.name(1).strip_prefix(SIGNATURE).and_then(find)
}
