//! What holds for a whole world.

use glam::{Vec2, vec2};

use crate::error::{Result, check_count, check_range};
use crate::math::Simd;
use crate::tolerances::Tolerances;

/// How a [`World`](crate::World) is set up.
///
/// ```
/// # use kerf2d::{Settings, World};
/// // A game that measures in pixels, 32 to the metre.
/// let world = World::new(Settings::default().length_unit(32.0))?;
/// assert_eq!(world.gravity().y, -320.0);
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Settings {
    pub(crate) gravity: Option<Vec2>,
    pub(crate) substeps: u32,
    pub(crate) sleep: bool,
    pub(crate) length_unit: f32,
    pub(crate) simd: Simd,
}

impl Default for Settings {
    fn default() -> Self {
        Self { gravity: None, substeps: 4, sleep: true, length_unit: 1.0, simd: Simd::Auto }
    }
}

impl Settings {
    /// The acceleration of free fall, in world units. The default is 10 m/s² towards -y.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity: Some(gravity), ..self }
    }

    /// How many parts a step is solved in, from 1 to 1,024. More make contacts and joints stiffer.
    /// The default is 4. An island that bears a heavy load takes more by itself, as
    /// [`World::step_profile`](crate::World::step_profile) shows.
    pub fn substeps(self, substeps: u32) -> Self {
        Self { substeps, ..self }
    }

    /// Whether bodies at rest stop costing time. The default is true.
    pub fn sleep(self, sleep: bool) -> Self {
        Self { sleep, ..self }
    }

    /// How many world units make a metre, from 0.001 to 10,000. It scales every tolerance and limit,
    /// and the default gravity. The default is 1.
    pub fn length_unit(self, length_unit: f32) -> Self {
        Self { length_unit, ..self }
    }

    pub(crate) fn gravity_vector(&self) -> Vec2 {
        self.gravity.unwrap_or(vec2(0.0, -10.0 * self.length_unit))
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("length unit", self.length_unit, 1e-3..=1e4)?;
        check_count("substeps", self.substeps as usize, 1..=1024)?;
        Tolerances::new(self.length_unit).check_velocity("gravity", self.gravity_vector())
    }
}

pub(crate) fn check_dt(dt: f32) -> Result<()> {
    check_range("dt", dt, 1e-6..=1.0)
}
