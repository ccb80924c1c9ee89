//! The description of a body that is yet to be added.

use glam::Vec2;

use super::brittleness::Brittleness;
use super::config::{BodyConfig, BodyKind, ExternalForces};
use crate::error::Result;
use crate::math::Pose;
use crate::matter::Fixture;
use crate::tolerances::Tolerances;

/// A rigid body to add to a world. It is checked by [`World::add_body`](crate::World::add_body).
///
/// ```
/// # use kerf2d::{Body, Fixture, Shape, World, vec2};
/// let hammer = Body::dynamic()
///     .at(vec2(0.0, 5.0))
///     .with(Shape::rect(0.2, 2.0))
///     .with(Fixture::new(Shape::rect(1.0, 0.5).at(vec2(0.0, 1.0))).density(8.0));
/// World::default().add_body(hammer)?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) kind: BodyKind,
    pub(crate) pose: Pose,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    pub(crate) is_asleep: bool,
    pub(crate) config: BodyConfig,
    pub(crate) external: ExternalForces,
    pub(crate) fixtures: Vec<Fixture>,
}

impl Body {
    /// A body of this kind at the origin, with no fixtures.
    pub fn new(kind: BodyKind) -> Self {
        let (config, external) = (BodyConfig::default(), ExternalForces::default());
        Self {
            kind,
            pose: Pose::IDENTITY,
            velocity: Vec2::ZERO,
            spin: 0.0,
            is_asleep: false,
            config,
            external,
            fixtures: Vec::new(),
        }
    }

    /// A [static](BodyKind::Static) body, by a name that is not a keyword.
    #[doc(alias = "static")]
    pub fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// A [kinematic](BodyKind::Kinematic) body.
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A [dynamic](BodyKind::Dynamic) body. If its fixtures weigh nothing, it has a mass of 1 and does not
    /// turn.
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// Adds a fixture, a shape or a stroke, given in the model frame.
    pub fn with(mut self, fixture: impl Into<Fixture>) -> Self {
        self.fixtures.push(fixture.into());
        self
    }

    /// Where the model frame's origin lies in the world.
    pub fn at(mut self, position: Vec2) -> Self {
        self.pose.position = position;
        self
    }

    /// How far the model frame is turned counter-clockwise, in radians.
    pub fn angle(mut self, angle: f32) -> Self {
        self.pose = Pose::new(self.pose.position, angle);
        self
    }

    /// The velocity of the centre of mass.
    pub fn velocity(mut self, velocity: Vec2) -> Self {
        self.velocity = velocity;
        self
    }

    /// The counter-clockwise spin about the centre of mass, in radians a second.
    #[doc(alias = "angular_velocity")]
    pub fn spin(mut self, spin: f32) -> Self {
        self.spin = spin;
        self
    }

    /// Drag: the velocity decays as `exp(-damping * seconds)`. The default is 0.
    pub fn linear_damping(mut self, damping: f32) -> Self {
        self.external.linear_damping = damping;
        self
    }

    /// Drag: the spin decays as `exp(-damping * seconds)`. The default is 0.
    pub fn angular_damping(mut self, damping: f32) -> Self {
        self.external.angular_damping = damping;
        self
    }

    /// How many times the world's gravity the body feels. The default is 1.
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.external.gravity_scale = scale;
        self
    }

    /// A mass in place of the fixtures' own. The inertia is scaled to match, and the centre stays.
    pub fn mass(mut self, mass: f32) -> Self {
        self.config.mass = Some(mass);
        self
    }

    /// Whether the body never turns.
    #[doc(alias = "fixed_rotation")]
    pub fn rotation_locked(mut self, is_locked: bool) -> Self {
        self.config.is_rotation_locked = is_locked;
        self
    }

    /// Whether the body's path is checked against every other body after every step.
    ///
    /// No body needs this to be kept from tunnelling. It adds one case: being struck off course
    /// towards something much lighter within a single step.
    #[doc(alias = "ccd")]
    pub fn bullet(mut self, is_bullet: bool) -> Self {
        self.config.is_bullet = is_bullet;
        self
    }

    /// Whether the body starts asleep, and so hangs still until something wakes it.
    pub fn asleep(mut self, is_asleep: bool) -> Self {
        self.is_asleep = is_asleep;
        self
    }

    /// Whether the body takes part in the simulation. The default is true.
    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.config.is_enabled = is_enabled;
        self
    }

    /// Whether slicing and carving touch the body. By default they do while it is dynamic.
    pub fn cuttable(mut self, is_cuttable: bool) -> Self {
        self.config.is_cuttable = Some(is_cuttable);
        self
    }

    /// Has it shatter under a hard blow, whatever its kind. Its shards are dynamic.
    pub fn brittle(mut self, brittleness: Brittleness) -> Self {
        self.config.brittleness = Some(brittleness);
        self
    }

    /// A number of your own, which pieces inherit and events carry.
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.config.user_data = user_data;
        self
    }

    /// Checks all but the fixtures.
    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        tolerances.check_pose(self.pose)?;
        tolerances.check_velocity("velocity", self.velocity)?;
        tolerances.check_spin("spin", self.spin)?;
        self.config.check()?;
        self.config.brittleness.map_or(Ok(()), |brittleness| brittleness.check(tolerances))?;
        self.external.check()
    }
}
