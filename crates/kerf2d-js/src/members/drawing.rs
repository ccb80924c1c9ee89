//! The members of `Drawing`. Drawings are kept beside their world, so that they need no disposing.

use kerf2d::{Body, BodyId, Drawing, World};
use wasm_bindgen::JsValue;

use crate::bridge::{Arguments, Error, Result, ToJs};

#[derive(Clone, Default)]
pub(crate) struct Drawings(Vec<Drawing>);

impl Drawings {
    pub(crate) fn begin(&mut self, world: &mut World, body: Body) -> Result<JsValue> {
        self.0.retain(|drawing| world.body(drawing.body()).is_ok());
        let drawing = world.begin_drawing(body)?;
        let id = drawing.body();
        self.0.push(drawing);
        Ok(id.to_js())
    }

    pub(crate) fn find(&self, world: &World, body: BodyId) -> Result<usize> {
        world.body(body)?;
        let place = self.0.iter().position(|drawing| drawing.body() == body);
        place.ok_or_else(|| Error::invalid("the body is not being drawn"))
    }

    pub(crate) fn change(&mut self, world: &mut World, member: &str, mut arguments: Arguments) -> Result<()> {
        let place = self.find(world, arguments.value()?)?;
        match member {
            "lineTo" => self.0[place].line_to(world, arguments.value()?)?,
            "lift" => self.0[place].lift(),
            "release" => {
                // A copy, so that the drawing goes on if it is refused.
                let mut drawing = self.0[place].clone();
                if let Some(is_filled) = arguments.options(|options| options.get("filled"))? {
                    drawing.set_filled(is_filled);
                }
                drawing.release(world)?;
                drop(self.0.swap_remove(place));
            }
            _ => return Err(Error::no_member()),
        }
        Ok(())
    }
}
