//! The contents of a scene file, as plain values.
//!
//! Each field is the key of the same name, and `Default` gives each key's default. Units are metres,
//! kilograms, seconds and radians, and y points up. `None` stands for a key that is left out.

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
    /// let scene = Scene::parse(br#"{"bodies": [{"name": "ball", "shapes": [{"type": "circle", "radius": 1}]}]}"#)?;
    /// assert_eq!(scene.bodies[0].name, "ball");
    /// assert_eq!(Scene::parse(scene.to_json().as_bytes())?, scene);
    /// # Ok::<(), kerf2d_scene::Error>(())
    /// ```
    pub struct Scene {
        /// The acceleration of everything that falls; 10 m/s² downwards if left out.
        pub gravity: Option<Vec2> = None,
        /// The length of a step.
        pub dt: f32 = 1.0 / 60.0,
        /// The least number of substeps in a step.
        pub substeps: u32 = 4,
        /// How many steps a run takes.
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
    /// If the file cannot be read or is over 256 MiB, and as [`Self::parse`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::read(path).and_then(|bytes| Self::parse(&bytes)).map_err(|error| error.in_file(path))
    }

    /// Reads the bytes of a scene file: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If they are not JSON, are of a later version, or have a key that is unknown, missing, given twice or
    /// of the wrong type. Whether the values make sense is checked when the world is built.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = json::decode(bytes)?;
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

    /// The text of a scene file that reads back to the same bits. Keys at their default are left out.
    pub fn to_json(&self) -> String {
        let mut out = Writer::default();
        out.object(|out| {
            out.entry("version", &VERSION, None);
            self.write_keys(out);
        });
        out.text
    }
}
