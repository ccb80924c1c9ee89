//! The contents of a scene file, as plain values.
//!
//! Each field is the key of the same name, and `Default` gives each key's default, or zero for one that must be
//! given. Units are metres, kilograms, seconds and radians, and y points up. `None` is a key that is left out.
//!
//! Later releases may add keys, so start each value from its default:
//!
//! ```
//! use kerf2d_scene::format::{Body, Circle, Fixture, Scene, Shape};
//!
//! let (mut scene, mut ball) = (Scene::default(), Body::default());
//! let (mut fixture, mut circle) = (Fixture::default(), Circle::default());
//! circle.radius = 0.5;
//! fixture.shape = Shape::Circle(circle);
//! ball.shapes.push(fixture);
//! scene.bodies.push(ball);
//! assert!(scene.to_json().contains(r#"{"shapes": [{"type": "circle", "radius": 0.5}]}"#));
//! ```

mod action;
mod body;
mod joint;
mod shape;
mod soft_body;

pub use action::*;
pub use body::*;
pub use joint::*;
pub use shape::*;
pub use soft_body::*;

use std::path::Path;

use kerf2d::Vec2;

use crate::error::{Error, Result};
use crate::file;
use crate::json::{self, Keys, Node, Value, Writer, record};

const VERSION: u32 = 1;

record! {
    /// A level, a benchmark or a bug report: a world at step 0, and what happens to it later.
    ///
    /// ```
    /// use kerf2d_scene::Scene;
    ///
    /// let scene = Scene::from_json(r#"{"bodies": [{"name": "ball", "shapes": [{"type": "circle", "radius": 1}]}]}"#)?;
    /// assert_eq!(scene.bodies[0].name, "ball");
    /// assert_eq!(Scene::from_json(scene.to_json())?, scene);
    /// # Ok::<(), kerf2d_scene::Error>(())
    /// ```
    pub struct Scene {
        /// The acceleration of everything that falls; 10 m/s² downwards if left out.
        pub gravity: Option<Vec2> = None,
        /// The length of a step, in seconds.
        pub dt: f32 = 1.0 / 60.0,
        /// The least number of substeps in a step.
        pub substeps: u32 = 4,
        /// How many steps a run takes, up to 100,000,000.
        pub steps: u32 = 600,
        /// Whether resting bodies may sleep.
        pub sleep: bool = true,
        /// How many of the file's units make a metre. It scales every tolerance.
        pub length_unit: f32 = 1.0,
        /// What pictures show. Without it they fit the scene.
        pub view: Option<View> = None,
        /// The rigid bodies.
        pub bodies: Vec<Body> = Vec::new(),
        /// The soft bodies.
        pub soft_bodies: Vec<SoftBody> = Vec::new(),
        /// The joints.
        pub joints: Vec<Joint> = Vec::new(),
        /// The bodies that never collide with each other, whatever their categories.
        pub pass_through: Vec<NamePair> = Vec::new(),
        /// What happens during the run. Actions of one step happen in this order.
        pub actions: Vec<Action> = Vec::new(),
    }
}

record! {
    /// An item of `pass_through`: every body of one name against every body of another, or of the same.
    pub struct NamePair {
        /// One name.
        pub a: String,
        /// The other.
        pub b: String,
    }
}

record! {
    /// A rectangle of the world.
    #[derive(Copy)]
    pub struct View {
        /// The x of the picture's left side.
        pub left: f32,
        /// The x of its right side.
        pub right: f32,
        /// The y of its bottom.
        pub bottom: f32,
        /// The y of its top.
        pub top: f32,
    }
}

impl Scene {
    /// Reads a scene file.
    ///
    /// # Errors
    /// If the file cannot be read or is over 256 MiB, and as [`Self::from_json`].
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::read_scene(path).and_then(Self::from_json).map_err(|error| error.in_file(path))
    }

    /// Reads the text or the bytes of a scene file: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If they are not JSON, are of a later version, or have a key that is unknown, missing, given twice or
    /// of the wrong type. Whether the values make sense is checked when the world is built.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self> {
        let text = json::decode(bytes.as_ref())?;
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty; the smallest scene is {}"));
        }
        let mut object = Node::root(&text)?.object()?;
        // First, since a later version may well have keys that this one would call unknown.
        if let Some(version) = object.get("version").filter(|&node| u32::read(node) != Ok(VERSION)) {
            return Err(version
                .expected(format_args!("{VERSION}, the version that this release reads"))
                .under("version"));
        }
        let scene = Self::read_keys(&mut object)?;
        object.finish()?;
        Ok(scene)
    }

    /// The text of a scene file, without the keys that are at their default. It reads back as an equal scene,
    /// unless a number is not finite.
    pub fn to_json(&self) -> String {
        let mut out = Writer::default();
        out.object(|out| {
            out.entry("version", &VERSION, None);
            self.write_keys(out);
        });
        out.text
    }
}
