//! The material of a region that blocks nothing, but acts on what is in it.

use glam::Vec2;

use crate::error::{Result, check_range};
use crate::math::max;
use crate::tolerances::Tolerances;

/// Water, wind or a field of gravity, for [`Fixture::fluid`](crate::Fixture::fluid).
///
/// It buoys and drags rigid and soft bodies by the area that they have in it. It keeps its shape, and nothing
/// pushes back on it.
///
/// ```
/// use kerf2d::{Fluid, Vec2, vec2};
///
/// let river = Fluid::new(2.0).flow(vec2(1.5, 0.0));
/// let gale = Fluid::new(0.01).drag(50.0).flow(vec2(-20.0, 0.0));
/// let planet = Fluid::new(0.0).attraction(Vec2::ZERO, 10.0, 6.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "buoyancy", alias = "water", alias = "wind", alias = "force field")]
#[must_use]
#[non_exhaustive]
pub struct Fluid {
    /// In kilograms for each square unit of length.
    pub density: f32,
    /// See [`drag`](Self::drag()).
    pub drag: f32,
    /// See [`flow`](Self::flow()).
    pub flow: Vec2,
    /// See [`attraction`](Self::attraction()).
    pub attraction: Option<Attraction>,
}

/// The gravity of a uniform planet, as [`Fluid::attraction()`] gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attraction {
    /// In the model frame.
    pub center: Vec2,
    /// At the planet's surface. A negative one repels.
    pub acceleration: f32,
    /// How far its surface is from the centre.
    pub radius: f32,
}

impl Fluid {
    /// A still fluid of so many kilograms for each square unit of length, from 0 to 10⁹. What is less dense
    /// floats.
    pub fn new(density: f32) -> Self {
        Self { density, drag: 3.0, flow: Vec2::ZERO, attraction: None }
    }

    /// The force on a body is this, times the mass of fluid that it displaces, times its speed through the
    /// fluid. So what floats loses its speed at this rate, in 1/s. The default is 3.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Its velocity in the world, on top of that of the body which holds it. The default is zero.
    pub fn flow(self, flow: Vec2) -> Self {
        Self { flow, ..self }
    }

    /// Adds gravity towards `center`, in the model frame. It is `acceleration` at `radius` from there, and
    /// falls with the square of the distance outside that, and in a straight line to nothing inside. A
    /// negative one repels.
    #[doc(alias = "point gravity", alias = "planet")]
    pub fn attraction(self, center: Vec2, acceleration: f32, radius: f32) -> Self {
        Self { attraction: Some(Attraction { center, acceleration, radius }), ..self }
    }

    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        check_range("fluid density", self.density, 0.0..=1e9)?;
        check_range("fluid drag", self.drag, 0.0..=1e6)?;
        tolerances.check_velocity("fluid flow", self.flow)?;
        let Some(Attraction { center, acceleration, radius }) = self.attraction else { return Ok(()) };
        tolerances.check_point("centre of attraction", center)?;
        check_range("attraction", acceleration, -tolerances.max_speed..=tolerances.max_speed)?;
        tolerances.check_size("radius of attraction", radius)
    }
}

impl Attraction {
    /// The acceleration of a point from which the centre lies at `offset`.
    pub(crate) fn at(self, offset: Vec2) -> Vec2 {
        let ratio = self.radius / max(offset.length(), self.radius);
        offset / self.radius * (self.acceleration * ratio * ratio * ratio)
    }
}
