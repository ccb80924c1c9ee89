//! Drawing a body point by point.

use glam::Vec2;

use super::World;
use crate::edit::{edit_config, edit_solid, edit_velocity, set_kind};
use crate::error::{Error, Result};
use crate::matter::{FixtureId, LiveStroke};
use crate::state::{Body, BodyId, BodyKind};

/// A stroke that is being drawn. Its ink is a static body, which already collides.
///
/// If the drawing is dropped without [`release`](Self::release), the body stays static as it is.
/// Remove the body to cancel it.
///
/// ```
/// use kerf2d::{Body, Stroke, World, vec2};
///
/// let mut world = World::default();
/// let mut drawing = world.begin_drawing(Body::dynamic().with(Stroke::new(&[vec2(0.0, 5.0)], 0.3)))?;
/// for pointer in [vec2(1.0, 4.0), vec2(3.0, 7.0)] {
///     drawing.line_to(&mut world, pointer)?;
///     world.step(1.0 / 60.0)?;
/// }
/// let tick = drawing.release(&mut world)?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "the ink stays static until the drawing is released"]
#[doc(alias = "sketch")]
pub struct Drawing {
    body: BodyId,
    fixture: FixtureId,
    stroke: LiveStroke,
    /// What the body becomes when it is released.
    kind: BodyKind,
    velocity: Vec2,
    spin: f32,
    is_cuttable: Option<bool>,
}

impl World {
    /// Adds `body`, whose last fixture is a stroke of one point or more, so that the stroke can be
    /// drawn on. Until it is released, the body is static and cannot be cut.
    ///
    /// # Errors
    /// As for [`add_body`](Self::add_body), and if the last fixture is not a stroke.
    pub fn begin_drawing(&mut self, body: Body) -> Result<Drawing> {
        body.check(&self.state.tolerances)?;
        let stroke = body.fixtures.last().and_then(|fixture| LiveStroke::new(&fixture.shape));
        let stroke =
            stroke.ok_or(Error::Invalid { what: "body", why: "its last fixture must be a stroke" })?;
        let (kind, velocity, spin, is_cuttable) =
            (body.kind, body.velocity, body.spin, body.config.is_cuttable);
        let still = Body { kind: BodyKind::Static, velocity: Vec2::ZERO, spin: 0.0, ..body.cuttable(false) };
        let body = self.add_body(still)?;
        Ok(Drawing {
            body,
            fixture: FixtureId(self.state.bodies.next_fixture - 1),
            stroke,
            kind,
            velocity,
            spin,
            is_cuttable,
        })
    }
}

impl Drawing {
    /// The body that holds the ink, both before and after it is released.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Draws on to `point`, in the world frame. It costs the same however long the stroke is.
    ///
    /// # Errors
    /// If the body or its stroke has been removed, the point is not finite or out of range, or the
    /// stroke has a million points.
    pub fn line_to(&mut self, world: &mut World, point: Vec2) -> Result<()> {
        let index = world.state.bodies.resolve(self.body)?;
        world.state.tolerances.check_point("point", point)?;
        let point = world.state.bodies.motions[index as usize].pose().to_model(point);
        edit_solid(&mut world.state, index, |solid, tolerances| {
            self.stroke.draw(point, solid, self.fixture, tolerances)
        })
    }

    /// Lifts the pen. The next point begins another path of the same body.
    pub fn lift(&mut self) {
        self.stroke.lift();
    }

    /// Whether each path is closed and [filled](crate::Stroke::filled) on release.
    pub fn set_filled(&mut self, is_filled: bool) {
        self.stroke.set_filled(is_filled);
    }

    /// Takes the union of the ink, and gives the body the kind and the motion that it was begun with.
    /// Its shape is just as if the whole stroke had been added at once.
    ///
    /// # Errors
    /// If the body or its stroke has been removed, or the stroke is too tangled. Then the ink stays
    /// as it is.
    pub fn release(self, world: &mut World) -> Result<BodyId> {
        let (index, state) = (world.state.bodies.resolve(self.body)?, &mut world.state);
        let shape = self.stroke.into_stroke().into();
        edit_solid(state, index, |solid, tolerances| solid.replace_shape(self.fixture, &shape, tolerances))?;
        set_kind(state, index, self.kind);
        if self.kind != BodyKind::Static {
            edit_velocity(state, index, |motion| (motion.velocity, motion.spin) = (self.velocity, self.spin));
        }
        edit_config(state, index, |config| config.is_cuttable = self.is_cuttable);
        Ok(self.body)
    }
}
