//! The description of a soft body that is yet to be added.

use glam::Vec2;

use super::fabric::Fabric;
use super::layouts::{self, Tuning};
use crate::dynamics::{Body, Flesh, Spring};
use crate::error::{Error, Result, check_range};
use crate::matter::{Filter, Fixture, FixtureId, Shape, Solid};
use crate::tolerances::Tolerances;

/// A soft body to add to a world: nodes on springs, in a skin. It is checked by
/// [`World::add_soft_body`](crate::World::add_soft_body).
///
/// The points that you give are its *rest coordinates*. They never change, and pieces keep them.
///
/// ```
/// # use kerf2d::{Shape, SoftBody, Spring, World, vec2};
/// let mut world = World::default();
/// world.add_soft_body(SoftBody::ring(vec2(5.0, 8.0), 1.5))?;
/// let jelly = SoftBody::lattice(Shape::rect(3.0, 2.0), 0.5).at(vec2(0.0, 4.0)).spring(Spring::new(6.0, 0.3));
/// world.add_soft_body(jelly)?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoftBody {
    layout: Layout,
    segments: Option<usize>,
    outline: Option<Vec<usize>>,
    mass: f32,
    spring: Spring,
    node_radius: Option<f32>,
    has_skin: bool,
    pressure: f32,
    tear_strain: Option<f32>,
    /// Only its material counts.
    surface: Fixture,
    /// The place, motion and traits of the whole.
    pub(super) whole: Body,
}

#[derive(Clone, Debug)]
enum Layout {
    Ring { center: Vec2, radius: f32 },
    Lattice { shape: Shape, spacing: f32 },
    Rope { path: Vec<Vec2>, spacing: f32 },
    Custom { nodes: Vec<Vec2>, springs: Vec<[usize; 2]> },
}

impl SoftBody {
    /// A wheel: rim nodes, each sprung to its neighbour and to a hub, all of equal mass. The rim nodes
    /// come first, counter-clockwise from the right, and the hub is last.
    pub fn ring(center: Vec2, radius: f32) -> Self {
        Self::of(Layout::Ring { center, radius })
    }

    /// A shape or a stroke, filled with sprung triangles whose sides are about `spacing` long. Rim nodes
    /// lie on its outline, and mass is spread by area.
    pub fn lattice(shape: impl Into<Shape>, spacing: f32) -> Self {
        Self::of(Layout::Lattice { shape: shape.into(), spacing })
    }

    /// A line of nodes along `path`, in order and about `spacing` apart. Mass is spread by length.
    pub fn rope(path: &[Vec2], spacing: f32) -> Self {
        Self::of(Layout::Rope { path: path.to_vec(), spacing })
    }

    /// Your own nodes, of equal mass, and springs between them, given by their places in `nodes`. The
    /// skin lies on every spring, as in a net, unless there is an [outline](Self::outline).
    pub fn custom(nodes: &[Vec2], springs: &[[usize; 2]]) -> Self {
        Self::of(Layout::Custom { nodes: nodes.to_vec(), springs: springs.to_vec() })
    }

    fn of(layout: Layout) -> Self {
        Self {
            layout,
            segments: None,
            outline: None,
            mass: 1.0,
            spring: Spring::new(4.0, 0.5),
            node_radius: None,
            has_skin: true,
            pressure: 1.0,
            tear_strain: None,
            surface: Fixture::new(Shape::circle(1.0)),
            whole: Body::dynamic(),
        }
    }

    /// How many rim nodes a [ring](Self::ring) has, from 3 to 1,024. The default is 12.
    pub fn segments(self, segments: usize) -> Self {
        Self { segments: Some(segments), ..self }
    }

    /// The nodes of a [custom](Self::custom) body that make its rim, in order. What they enclose is
    /// solid, and keeps its area.
    pub fn outline(self, nodes: &[usize]) -> Self {
        Self { outline: Some(nodes.to_vec()), ..self }
    }

    /// Moves it from its rest coordinates by `offset`.
    pub fn at(self, offset: Vec2) -> Self {
        Self { whole: self.whole.at(offset), ..self }
    }

    /// The velocity of its centre of mass.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { whole: self.whole.velocity(velocity), ..self }
    }

    /// Its counter-clockwise spin about its centre of mass, in radians a second.
    pub fn spin(self, spin: f32) -> Self {
        Self { whole: self.whole.spin(spin), ..self }
    }

    /// The mass of all its nodes together, from 10⁻⁶ to 10¹². The default is 1.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// How stiff it is, and how soon it stops wobbling. The default is 4 Hz and a damping ratio of 0.5.
    ///
    /// In a ring or a custom body, every spring is this one. A lattice or a rope rings at about this
    /// frequency as a whole, whatever its spacing.
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring, ..self }
    }

    /// The radius of each node, which is also how far the skin stands out. The default is 0.1 m.
    pub fn node_radius(self, radius: f32) -> Self {
        Self { node_radius: Some(radius), ..self }
    }

    /// Whether the rim is a closed surface that keeps its area, as it is by default. Without a skin the
    /// nodes are discs that spin and collide, and small things slip between them.
    pub fn skin(self, has_skin: bool) -> Self {
        Self { has_skin, ..self }
    }

    /// The area that the skin seeks, as a multiple of the area at rest, from 0.1 to 10. The default is 1.
    pub fn pressure(self, pressure: f32) -> Self {
        Self { pressure, ..self }
    }

    /// It tears where a spring is stretched by more than this share of its length, from 0.01 to 1,000.
    pub fn tear_strain(self, strain: f32) -> Self {
        Self { tear_strain: Some(strain), ..self }
    }

    /// As for a [fixture](Fixture::friction).
    pub fn friction(self, friction: f32) -> Self {
        Self { surface: self.surface.friction(friction), ..self }
    }

    /// As for a [fixture](Fixture::restitution). The springs add a bounce of their own.
    pub fn restitution(self, restitution: f32) -> Self {
        Self { surface: self.surface.restitution(restitution), ..self }
    }

    /// What it meets. It meets itself only if the filter does.
    pub fn filter(self, filter: Filter) -> Self {
        Self { surface: self.surface.filter(filter), ..self }
    }

    /// As for a [rigid body](Body::linear_damping).
    pub fn linear_damping(self, damping: f32) -> Self {
        Self { whole: self.whole.linear_damping(damping), ..self }
    }

    /// As for a [rigid body](Body::gravity_scale).
    pub fn gravity_scale(self, scale: f32) -> Self {
        Self { whole: self.whole.gravity_scale(scale), ..self }
    }

    /// Whether slicing touches it. The default is true.
    pub fn cuttable(self, is_cuttable: bool) -> Self {
        Self { whole: self.whole.cuttable(is_cuttable), ..self }
    }

    /// A number of your own, which pieces inherit and events carry.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { whole: self.whole.user_data(user_data), ..self }
    }

    /// Checks everything, and lays the nodes and springs out. The solid is a node's disc.
    pub(super) fn build(&self, id: FixtureId, tolerances: &Tolerances) -> Result<(Fabric, Flesh, Solid)> {
        let radius = self.node_radius.unwrap_or(0.1 * tolerances.unit);
        self.whole.check(tolerances)?;
        self.spring.check()?;
        check_range("mass", self.mass, 1e-6..=1e12)?;
        tolerances.check_size("node radius", radius)?;
        check_pressure(self.pressure)?;
        check_tear_strain(self.tear_strain)?;
        let (mut disc, mut fixture) = (Solid::default(), self.surface.clone());
        fixture.shape = Shape::circle(radius);
        disc.add_fixture(id, &fixture, tolerances)?;

        let tuning = Tuning::new(self.mass, self.spring);
        let (mut fabric, modulus) = match (&self.layout, self.segments, self.outline.as_deref()) {
            (&Layout::Ring { center, radius }, segments, None) => {
                layouts::ring(center, radius, segments.unwrap_or(12), tuning, tolerances)
            }
            (Layout::Lattice { shape, spacing }, None, None) => {
                layouts::lattice(shape, *spacing, tuning, tolerances)
            }
            (Layout::Rope { path, spacing }, None, None) => layouts::rope(path, *spacing, tuning, tolerances),
            (Layout::Custom { nodes, springs }, None, outline) => {
                layouts::custom(nodes, springs, outline, tuning, tolerances)
            }
            (Layout::Ring { .. }, ..) | (_, None, _) => {
                Err(Error::Invalid { what: "outline", why: "only a custom soft body takes one" })
            }
            _ => Err(Error::Invalid { what: "segments", why: "only a ring has them" }),
        }?;
        fabric.launch(self.whole.pose.position, self.whole.velocity, self.whole.spin);
        for knot in &fabric.knots {
            tolerances.check_point("position", knot.position)?;
            tolerances.check_velocity("velocity", knot.velocity)?;
        }
        let flesh = Flesh {
            radius,
            surface: disc.fixtures()[0],
            has_skin: self.has_skin,
            modulus,
            lag: tuning.lag,
            pressure: self.pressure,
            tear_strain: self.tear_strain,
        };
        Ok((fabric, flesh, disc))
    }
}

pub(crate) fn check_pressure(pressure: f32) -> Result<()> {
    check_range("pressure", pressure, 0.1..=10.0)
}

pub(crate) fn check_tear_strain(strain: Option<f32>) -> Result<()> {
    strain.map_or(Ok(()), |strain| check_range("tear strain", strain, 0.01..=1e3))
}
