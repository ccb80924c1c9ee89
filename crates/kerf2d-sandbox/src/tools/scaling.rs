//! The tool that stretches and mirrors.

use kerf2d::{BodyId, Entity, Pose, Vec2, World, vec2};
use kerf2d_render::{DrawList, Pen, WorldPoint, palette};

use super::{Gesture, Outcome, Pointer, is_loose};
use crate::Result;

/// The drag that doubles a body's size, in pixels.
const DOUBLING: f32 = 150.0;

struct Stretch {
    start: Vec2,
    body: BodyId,
    /// As the body was at the press: its model frame, moved to its centre of mass, and its outline in that.
    frame: Pose,
    outline: Vec<Vec<Vec2>>,
}

pub(super) fn scale(world: &World, pointer: Pointer) -> Result<Box<dyn Gesture>> {
    let is_rigid = |entity| matches!(entity, Entity::Body(_)) && is_loose(world, entity);
    let Some(Entity::Body(id)) = pointer.pick(world, is_rigid)? else {
        return Ok(Box::new(Outcome::Missed("There is nothing loose and rigid there.")));
    };
    let body = world.body(id)?;
    let (frame, center) =
        (Pose { position: body.center(), ..body.pose() }, body.pose().to_model(body.center()));
    let rings = body.fixtures().flat_map(|fixture| fixture.outline());
    let outline = rings.map(|ring| ring.iter().map(|point| point - center).collect()).collect();
    Ok(Box::new(Stretch { start: pointer.at, body: id, frame, outline }))
}

impl Stretch {
    /// Each axis of the body takes the drag along whichever axis of the world it lies nearer to.
    fn factor(&self, pointer: Pointer) -> Vec2 {
        let drag = (pointer.at - self.start) / (DOUBLING * pointer.pixel);
        let factor = if pointer.is_still_at(self.start) { vec2(-1.0, 1.0) } else { drag.map(f32::exp2) };
        let is_on_its_side = self.frame.rotation.sin().abs() > self.frame.rotation.cos().abs();
        if is_on_its_side { vec2(factor.y, factor.x) } else { factor }
    }
}

impl Gesture for Stretch {
    /// The engine scales about the model origin, which a piece may lie far from, so the centre is put back.
    fn release(self: Box<Self>, world: &mut World, pointer: Pointer) -> Result<Outcome> {
        let before = world.body(self.body)?;
        let (center, velocity) = (before.center(), before.velocity());
        world.scale(self.body, self.factor(pointer))?;
        let mut body = world.body_mut(self.body)?;
        let (pose, shift) = (body.as_ref().pose(), center - body.as_ref().center());
        body.set_pose(Pose { position: pose.position + shift, ..pose })?;
        body.set_velocity(velocity)?;
        Ok(Outcome::Changed)
    }

    fn preview(&self, pointer: Pointer, list: &mut DrawList) {
        let factor = self.factor(pointer);
        for ring in &self.outline {
            let points = ring.iter().map(|point| WorldPoint(self.frame.to_world(point * factor)));
            list.closed_line(points, Pen::new(palette::INK.faded(0.6), 1.5));
        }
    }
}
