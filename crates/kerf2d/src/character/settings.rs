//! The settings of a character.

use std::f32::consts::FRAC_PI_4;

use crate::error::{Result, check_range};
use crate::tolerances::Tolerances;

/// How a character gets about, for [`World::move_character`](crate::World::move_character).
///
/// It holds no state: the character is a kinematic body, so it is cloned and saved with its world, and
/// queries and sensors see it. Up is against gravity. Without gravity there is no ground, and all that it
/// meets is a wall.
///
/// ```
/// use kerf2d::{Body, Character, Shape, Vec2, World, vec2};
///
/// let (mut world, dt) = (World::default(), 1.0 / 60.0);
/// world.add_body(Body::fixed().with(Shape::rect(40.0, 1.0)))?;
/// let shape = Shape::capsule(vec2(0.0, 0.4), vec2(0.0, 1.4), 0.4);
/// let hero = world.add_body(Body::kinematic().at(vec2(0.0, 2.0)).with(shape))?;
/// let mut velocity = Vec2::ZERO;
/// for _ in 0..60 {
///     velocity = vec2(3.0, velocity.y) + world.gravity() * dt;
///     velocity = world.move_character(hero, Character::default(), velocity, dt)?.velocity;
///     world.step(dt)?;
/// }
/// assert!(world.body(hero)?.pose().position.distance(vec2(3.0, 0.5)) < 0.02);
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[doc(alias = "character controller", alias = "KinematicCharacterController")]
pub struct Character {
    pub(super) max_slope: f32,
    step_height: Option<f32>,
    snap_distance: Option<f32>,
    pub(crate) push_force: f32,
    pub(crate) weight: f32,
    pub(super) drops_through: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            max_slope: FRAC_PI_4,
            step_height: None,
            snap_distance: None,
            push_force: 0.0,
            weight: 0.0,
            drops_through: false,
        }
    }
}

impl Character {
    /// The steepest ground, from 0 to 1.5 radians. It slides down what is steeper. The default is π/4.
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// The tallest ledge that it walks up. The default is 0.3 m.
    pub fn step_height(self, height: f32) -> Self {
        Self { step_height: Some(height), ..self }
    }

    /// The deepest drop on which it keeps to the ground. The default is 0.3 m.
    pub fn snap_distance(self, distance: f32) -> Self {
        Self { snap_distance: Some(distance), ..self }
    }

    /// The most force with which it pushes a dynamic body that is in its way. The default is 0.
    pub fn push_force(self, push_force: f32) -> Self {
        Self { push_force, ..self }
    }

    /// The force with which it presses on dynamic ground, such as a seesaw or a soft body. The default is 0.
    ///
    /// It builds up over several steps on ground that is much lighter, and never throws that ground down.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Whether it falls through [one-way](crate::Fixture::one_way) platforms that are not dynamic. One move
    /// with this set is enough to drop from the one that it stands on. The default is false.
    pub fn drop_through(self, drops_through: bool) -> Self {
        Self { drops_through, ..self }
    }

    /// The step height and the snap distance.
    pub(super) fn reaches(&self, tolerances: &Tolerances) -> [f32; 2] {
        [self.step_height, self.snap_distance].map(|reach| reach.unwrap_or(0.3 * tolerances.unit))
    }

    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        let [step_height, snap_distance] = self.reaches(tolerances);
        check_range("max slope", self.max_slope, 0.0..=1.5)?;
        check_range("step height", step_height, 0.0..=tolerances.max_coordinate)?;
        check_range("snap distance", snap_distance, 0.0..=tolerances.max_coordinate)?;
        check_range("push force", self.push_force, 0.0..=f32::MAX)?;
        check_range("weight", self.weight, 0.0..=f32::MAX)
    }
}
