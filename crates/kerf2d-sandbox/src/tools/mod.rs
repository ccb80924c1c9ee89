//! What the pointer does to a world.
//!
//! Tools are sized in pixels, so they feel the same at any zoom and in any unit of length.

mod cutting;
mod erasing;
mod holding;
mod joining;
mod making;
mod reshaping;
mod scaling;
mod trail;

pub(crate) use trail::Trail;

use kerf2d::{Entity, Vec2, World};
use kerf2d_render::{DrawList, Pen, WorldPoint, palette};
use kerf2d_scene::Playback;

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Draw,
    Fill,
    Jelly,
    Wheel,
    Drag,
    Pin,
    Slice,
    Shatter,
    Carve,
    Erase,
    Soften,
    Harden,
    Dent,
    Glue,
    Mend,
    Scale,
}

impl Tool {
    /// In the order of the toolbar.
    pub(crate) const ALL: [Self; 16] = [
        Self::Draw,
        Self::Fill,
        Self::Jelly,
        Self::Wheel,
        Self::Drag,
        Self::Pin,
        Self::Slice,
        Self::Shatter,
        Self::Carve,
        Self::Erase,
        Self::Soften,
        Self::Harden,
        Self::Dent,
        Self::Glue,
        Self::Mend,
        Self::Scale,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Draw => "Draw",
            Self::Fill => "Fill",
            Self::Jelly => "Jelly",
            Self::Wheel => "Wheel",
            Self::Drag => "Drag",
            Self::Pin => "Pin",
            Self::Slice => "Slice",
            Self::Shatter => "Shatter",
            Self::Carve => "Carve",
            Self::Erase => "Erase",
            Self::Soften => "Soften",
            Self::Harden => "Harden",
            Self::Dent => "Dent",
            Self::Glue => "Glue",
            Self::Mend => "Mend",
            Self::Scale => "Scale",
        }
    }

    pub(crate) fn hint(self) -> &'static str {
        match self {
            Self::Draw => "Draw a line. It is solid at once, and falls when you let go.",
            Self::Fill => "Draw an outline. It is filled when you let go.",
            Self::Jelly => "Draw an outline for a jelly, or a line for a rope.",
            Self::Wheel => "Click for a soft wheel, or drag to give its size.",
            Self::Drag => "Pick something up, and throw it.",
            Self::Pin => "Click to pin something in place, or drag to tie a string.",
            Self::Slice => "Swipe right through anything, strings too.",
            Self::Shatter => "Click on something to break it there.",
            Self::Carve => "Hold and move to dig matter away.",
            Self::Erase => "Sweep over pins and things. Fixed scenery takes a click.",
            Self::Soften => "Click on something rigid to turn it to jelly.",
            Self::Harden => "Click on something soft to set it in its present shape.",
            Self::Dent => "Click near the edge of something to hammer it in.",
            Self::Glue => "Drag from one rigid thing to another to make them one.",
            Self::Mend => "Start at something rigid, and move to add matter to it.",
            Self::Scale => "Drag something rigid right or up to stretch it. A click mirrors it.",
        }
    }

    pub(crate) fn press(self, playback: &mut Playback, pointer: Pointer) -> Result<Box<dyn Gesture>> {
        Ok(match self {
            Self::Draw => Box::new(making::Brush::line(playback, pointer)?),
            Self::Fill => Box::new(making::Brush::outline(playback, pointer)?),
            Self::Jelly => Box::new(making::Jelly::new(playback, pointer)),
            Self::Wheel => Box::new(making::Wheel::new(playback, pointer)),
            Self::Drag => holding::grab(playback.world_mut(), pointer)?,
            Self::Pin => holding::pin(playback.world(), pointer)?,
            Self::Slice => Box::new(cutting::Blade::new(playback.world_mut(), pointer)?),
            Self::Shatter => Box::new(cutting::shatter(playback, pointer)?),
            Self::Carve => Box::new(cutting::Gouge::new(playback.world_mut(), pointer)?),
            Self::Erase => Box::new(erasing::Eraser::new(playback.world_mut(), pointer)?),
            Self::Soften => Box::new(reshaping::soften(playback.world_mut(), pointer)?),
            Self::Harden => Box::new(reshaping::harden(playback.world_mut(), pointer)?),
            Self::Dent => Box::new(reshaping::dent(playback.world_mut(), pointer)?),
            Self::Glue => joining::glue(playback.world(), pointer)?,
            Self::Mend => joining::mend(playback.world_mut(), pointer)?,
            Self::Scale => scaling::scale(playback.world(), pointer)?,
        })
    }

    /// Shows how much the tool takes, where that is more than a point.
    pub(crate) fn hover(self, pointer: Pointer, list: &mut DrawList) {
        let radius = match self {
            Self::Carve => cutting::GOUGE_RADIUS,
            Self::Dent => reshaping::HAMMER_RADIUS,
            Self::Mend => joining::TROWEL_RADIUS,
            _ => return,
        };
        list.closed_line(circle(pointer.at, radius * pointer.pixel), Pen::new(palette::INK.faded(0.6), 1.5));
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    /// In the world.
    pub at: Vec2,
    /// How long one of the pixels that tools are sized in is in the world.
    pub pixel: f32,
    /// How far off a thing may be and still be picked, in the world.
    pub reach: f32,
}

impl Pointer {
    /// Whether the way from `start` is too short to be meant as a drag.
    fn is_still_at(self, start: Vec2) -> bool {
        self.at.distance(start) < 8.0 * self.pixel
    }

    /// The nearest thing that passes `test`. It may be a little way off, since thin ink is hard to hit.
    fn pick(self, world: &World, test: impl Fn(Entity) -> bool) -> Result<Option<Entity>> {
        let hit = world.query().only(&|party| test(party.entity)).closest(self.at, self.reach)?;
        Ok(hit.map(|hit| hit.party.entity))
    }
}

/// One use of a tool, from the press to the release. After an error, the caller rolls the world back.
pub(crate) trait Gesture {
    fn drag(&mut self, _: &mut World, _: Pointer) -> Result {
        Ok(())
    }

    /// Does at once what would wait for the next step. It follows each drag during a pause.
    fn catch_up(&mut self, _: &mut World) -> Result {
        Ok(())
    }

    fn release(self: Box<Self>, world: &mut World, pointer: Pointer) -> Result<Outcome>;

    /// Draws what is not in the world yet.
    fn preview(&self, _: Pointer, _: &mut DrawList) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Changed,
    /// There is nothing to undo, and this is why.
    Missed(&'static str),
}

/// A gesture that was over at the press.
impl Gesture for Outcome {
    fn release(self: Box<Self>, _: &mut World, _: Pointer) -> Result<Outcome> {
        Ok(*self)
    }
}

fn is_loose(world: &World, entity: Entity) -> bool {
    match entity {
        Entity::Body(id) => world.body(id).is_ok_and(|body| body.kind() == kerf2d::BodyKind::Dynamic),
        other => other != Entity::Ground,
    }
}

fn circle(center: Vec2, radius: f32) -> impl Iterator<Item = WorldPoint> + Clone {
    let spoke = |i: u8| Vec2::from_angle(f32::from(i) / 64.0 * std::f32::consts::TAU);
    (0..64).map(move |i| WorldPoint(center + radius * spoke(i)))
}
