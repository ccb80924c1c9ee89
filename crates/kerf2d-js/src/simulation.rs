//! The one class that the wasm file exports.

use kerf2d::World;
use wasm_bindgen::prelude::*;

use crate::bridge::{Arguments, Error, Result, ToJs};
use crate::frame::{Meshes, Poses};
use crate::members::drawing::Drawings;
use crate::members::{blade, body, fixture, joint, node, soft_body, world};

/// A world, and what JavaScript would otherwise have to dispose of beside it.
///
/// `tape` and `bytes` hold the arguments of a call. Those of [`read`](Self::read) and [`change`](Self::change)
/// begin with the name of a class and that of its member, and then the handle of the thing, if it is no world.
#[wasm_bindgen]
#[derive(Default)]
pub struct Simulation {
    world: World,
    drawings: Drawings,
    poses: Poses,
    meshes: Meshes,
}

#[wasm_bindgen]
#[expect(private_interfaces, reason = "JavaScript is given the error as an exception")]
impl Simulation {
    /// An empty world.
    pub fn create(tape: &[f64], bytes: &[u8]) -> Result<Self> {
        Ok(Self { world: World::new(Arguments::new(tape, bytes).value()?)?, ..Self::default() })
    }

    /// The world that was saved.
    pub fn load(tape: &[f64], bytes: &[u8]) -> Result<Self> {
        let mut arguments = Arguments::new(tape, bytes);
        let saved = arguments.value()?;
        // `js/engine.ts` takes this one.
        arguments.options(|options| options.get::<u32>("id"))?;
        Ok(Self { world: World::load(saved)?, ..Self::default() })
    }

    /// The whole world as bytes.
    pub fn save(&self) -> Vec<u8> {
        self.world.save()
    }

    /// Becomes as `source` is, in the memory that it has.
    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&mut self, source: &Self) {
        self.world.clone_from(&source.world);
        self.drawings.clone_from(&source.drawings);
    }

    /// Gets a property, or calls a method that changes nothing. The empty name only checks the handle.
    pub fn read(&self, tape: &[f64], bytes: &[u8]) -> Result<JsValue> {
        let (world, mut rest) = (&self.world, Arguments::new(tape, bytes));
        let (class, member) = (rest.value()?, rest.value()?);
        match class {
            "body" => body::read(world.body(rest.value()?)?, member, rest),
            "world" => world::read(world, member, rest),
            "fixture" => fixture::read(world.body(rest.value()?)?.fixture(rest.value()?)?, member),
            "softBody" => soft_body::read(world.soft_body(rest.value()?)?, member, rest),
            "node" => node::read(world.node(rest.value()?)?, member),
            "joint" => joint::read(world.joint(rest.value()?)?, member),
            "blade" => blade::read(world.blade(rest.value()?)?, member),
            "drawing" => self.drawings.find(world, rest.value()?).map(|_| JsValue::UNDEFINED),
            _ => Err(Error::no_member()),
        }
    }

    /// Sets a property, or calls a method that edits the world.
    pub fn change(&mut self, tape: &[f64], bytes: &[u8]) -> Result<JsValue> {
        let (world, mut rest) = (&mut self.world, Arguments::new(tape, bytes));
        let (class, member) = (rest.value()?, rest.value()?);
        match class {
            "body" => body::change(world.body_mut(rest.value()?)?, member, rest),
            "world" if member == "beginDrawing" => self.drawings.begin(world, rest.value()?),
            "world" => world::change(world, member, rest),
            "fixture" => {
                fixture::change(world.body_mut(rest.value()?)?.fixture_mut(rest.value()?)?, member, rest)
            }
            "softBody" => soft_body::change(world.soft_body_mut(rest.value()?)?, member, rest),
            "node" => node::change(world.node_mut(rest.value()?)?, member, rest),
            "joint" => joint::change(world.joint_mut(rest.value()?)?, member, rest),
            "blade" => blade::change(world.blade_mut(rest.value()?)?, member, rest),
            "drawing" => Ok(self.drawings.change(world, member, rest)?.to_js()),
            _ => Err(Error::no_member()),
        }
    }

    /// Fills the arrays of `target` with the poses of rigid bodies.
    pub fn poses(&mut self, tape: &[f64], bytes: &[u8], target: &JsValue) -> Result<()> {
        self.poses.copy_to(target, &self.world, Arguments::new(tape, bytes))
    }

    /// Fills the arrays of `target` with the meshes of bodies.
    pub fn meshes(&mut self, tape: &[f64], bytes: &[u8], target: &JsValue) -> Result<()> {
        self.meshes.copy_to(target, &self.world, Arguments::new(tape, bytes))
    }
}
