//! From a world to a draw list.

mod cache;
mod figure;
mod layers;
mod look;
mod rigid;
mod role;
mod seen;
mod soft;
mod tiles;

pub use layers::Layer;
pub use look::Look;

use std::collections::BTreeSet;

use kerf2d::{BodyKind, Entity, World};

use crate::list::DrawList;
use cache::FigureCache;
use seen::Seen;

/// Adds what a camera sees of a world to a [`DrawList`].
///
/// Keep one painter from frame to frame: it remembers the outlines that it has traced. It notices edits, cuts
/// and rollbacks by itself. Of a body with many parts it traces only what is in view, and after an edit only what
/// is near that.
///
/// ```
/// use kerf2d::{Body, Shape, World};
/// use kerf2d_render::{Camera, DrawList, Fit, Layer, Painter, View, Viewport, palette};
///
/// let mut world = World::default();
/// world.add_body(Body::fixed().with(Shape::rect(38.0, 2.0)))?;
///
/// let camera = Camera::new(Viewport::new(800.0, 600.0)?, View::new(-20.0, 20.0, -5.0, 25.0), Fit::Stretch)?;
/// let mut painter = Painter::default();
/// painter.show(Layer::Contacts, true);
///
/// let mut list = DrawList::new(&camera, palette::PAPER);
/// painter.paint(&world, &mut list);
/// assert_eq!(list.to_triangles().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Painter {
    layers: BTreeSet<Layer>,
    share_of_step: f32,
    margin: f32,
    figures: FigureCache,
}

impl Default for Painter {
    /// A painter that shows only the layer of joints.
    fn default() -> Self {
        Self {
            layers: [Layer::Joints].into(),
            share_of_step: 1.0,
            margin: 0.0,
            figures: FigureCache::default(),
        }
    }
}

impl Painter {
    /// Turns a layer on or off.
    pub fn show(&mut self, layer: Layer, is_shown: bool) {
        if is_shown {
            self.layers.insert(layer)
        } else {
            self.layers.remove(&layer)
        };
    }

    /// Whether a layer is on.
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    /// Draws bodies this share of the way through the latest step, from 0 to 1, so that they move smoothly at
    /// any frame rate. The default is 1. Layers always show the end of the step.
    pub fn set_share_of_step(&mut self, share: f32) {
        self.share_of_step = share;
    }

    /// Also draws bodies that are up to so many metres out of view, for the sake of
    /// [overhanging](crate::Sprite::overhanging) sprites. The default is 0.
    pub fn set_margin(&mut self, margin: f32) {
        self.margin = margin.max(0.0);
    }

    /// How many convex parts the latest picture had to trace. It is for this crate's tests, and may go.
    #[doc(hidden)]
    pub fn traced_parts(&self) -> usize {
        self.figures.traced_parts
    }

    /// Draws every enabled body in view with its default [`Look`], and then the layers.
    pub fn paint(&mut self, world: &World, list: &mut DrawList) {
        self.paint_with(world, list, |_, _, look| look);
    }

    /// Like [`Self::paint`], but asks `dress` for each body's look. It is given the body, its user data and its
    /// default look. Choose by user data, and a body's pieces go on looking as it did. It is asked again for
    /// matter that was [glued on](World::glue), with the user data of the body which that came from.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World};
    /// # use kerf2d_render::{Camera, DrawList, Fit, Painter, View, Viewport, palette};
    /// # let camera = Camera::new(Viewport::new(80.0, 60.0)?, View::new(-4.0, 4.0, -3.0, 3.0), Fit::Stretch)?;
    /// # let (mut world, mut painter) = (World::default(), Painter::default());
    /// # let mut list = DrawList::new(&camera, palette::PAPER);
    /// const COIN: u64 = 7;
    /// world.add_body(Body::dynamic().user_data(COIN).with(Shape::circle(0.5)))?;
    /// painter.paint_with(&world, &mut list, |_, user_data, look| match user_data {
    ///     COIN => look.color(palette::AMBER).name("coin"),
    ///     _ => look,
    /// });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paint_with<'a>(
        &mut self,
        world: &World,
        list: &mut DrawList,
        mut dress: impl FnMut(Entity, u64, Look<'a>) -> Look<'a>,
    ) {
        let camera = *list.camera();
        // An outline reaches into the view from just outside it.
        let view = camera.visible_bounds().grown(8.0 / camera.pixels_per_meter());
        let seen = Seen::new(world, view.grown(self.margin));
        let shows_sleep = self.shows(Layer::Sleep);
        let mut look = |entity, user_data, kind, is_asleep: bool| {
            let look = dress(entity, user_data, Look::of(kind, user_data));
            if shows_sleep && is_asleep && kind != BodyKind::Static { look.drowsy() } else { look }
        };

        self.figures.begin_picture(&camera);
        for &body in &seen.rigid {
            let mut look_of = |user_data| look(body.id().into(), user_data, body.kind(), body.is_asleep());
            let look = look_of(body.user_data());
            let pose = body.interpolated_pose(self.share_of_step);
            self.figures.with_figure(body, pose, view, |figure| {
                list.named(look.name, |list| rigid::draw(list, figure, pose, look, look_of));
            });
        }
        self.figures.end_picture();
        for &body in &seen.soft {
            let look = look(body.id().into(), body.user_data(), BodyKind::Dynamic, body.is_asleep());
            let points: Vec<_> =
                body.nodes().map(|node| node.interpolated_position(self.share_of_step)).collect();
            list.named(look.name, |list| soft::draw(list, body, &points, look));
            // Without a skin, only the springs show that the discs belong together.
            if self.shows(Layer::Springs) || !body.has_skin() {
                soft::draw_springs(list, body, &points);
            }
        }
        self.layers.iter().for_each(|&layer| layers::draw(list, layer, &seen));
    }
}
