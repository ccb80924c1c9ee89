//! The description of a soft body that is yet to be added.

use glam::Vec2;

use crate::geometry::Region;
use crate::matter::{Filter, Fixture, FixtureData, Shape};
use crate::state::{Body, Spring};

/// A soft body to add to a world: nodes on springs, in a skin. It is checked by
/// [`World::add_soft_body`](crate::World::add_soft_body).
///
/// The points that you give are its *rest coordinates*. They never change, and pieces keep them.
///
/// ```
/// # use kerf2d::{Shape, SoftBody, Spring, World, vec2};
/// let mut world = World::default();
/// world.add_soft_body(SoftBody::ring(vec2(5.0, 8.0), 1.5))?;
/// let jelly = SoftBody::lattice(Shape::rect(3.0, 2.0), 0.5)
///     .at(vec2(0.0, 4.0))
///     .spring(Spring::new(6.0, 0.3));
/// world.add_soft_body(jelly)?;
/// # Ok::<(), kerf2d::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoftBody {
    pub(super) layout: Layout,
    pub(super) segments: Option<usize>,
    pub(super) outline: Option<Vec<usize>>,
    pub(super) amount: Amount,
    pub(super) spring: Spring,
    pub(super) node_radius: Option<f32>,
    pub(super) has_skin: bool,
    pub(super) pressure: f32,
    pub(super) tear_strain: Option<f32>,
    pub(super) yield_strain: Option<f32>,
    /// Only its material counts.
    pub(super) surface: Fixture,
    /// The place, motion and settings of the whole.
    pub(super) whole: Body,
}

/// How much matter there is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Amount {
    Mass(f32),
    Density(f32),
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// The matter of a rigid body.
    Softened {
        region: Region,
        spacing: f32,
    },
    Ring {
        center: Vec2,
        radius: f32,
    },
    Lattice {
        shape: Shape,
        spacing: f32,
    },
    Rope {
        path: Vec<Vec2>,
        spacing: f32,
    },
    Custom {
        nodes: Vec<Vec2>,
        springs: Vec<[usize; 2]>,
    },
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

    /// A lattice over the matter of a rigid body, with the same surface.
    pub(super) fn softened(region: Region, spacing: f32, surface: FixtureData) -> Self {
        // A node's disc needs some density, to have an inertia when it is an attachment frame.
        let surface = Fixture::of_material(Shape::circle(1.0), surface).density(1.0);
        Self { surface, ..Self::of(Layout::Softened { region, spacing }) }
    }

    fn of(layout: Layout) -> Self {
        Self {
            layout,
            segments: None,
            outline: None,
            amount: Amount::Mass(1.0),
            spring: Spring::new(4.0, 0.5),
            node_radius: None,
            has_skin: true,
            pressure: 1.0,
            tear_strain: None,
            yield_strain: None,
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
    #[doc(alias = "angular_velocity")]
    pub fn spin(self, spin: f32) -> Self {
        Self { whole: self.whole.spin(spin), ..self }
    }

    /// The mass of all its nodes together, from 10⁻⁶ to 10¹². The default is 1.
    pub fn mass(self, mass: f32) -> Self {
        Self { amount: Amount::Mass(mass), ..self }
    }

    /// In place of a [mass](Self::mass): kilograms for each square unit that its rims enclose, from 10⁻¹² to
    /// 10⁹. Of the two, the later call counts. A rope encloses nothing, and is refused.
    pub fn density(self, density: f32) -> Self {
        Self { amount: Amount::Density(density), ..self }
    }

    /// How stiff it is, and how soon it stops wobbling. The default is 4 Hz and a damping ratio of 0.5.
    ///
    /// In a ring or a custom body, every spring is this one. A lattice or a rope rings at about this
    /// frequency as a whole, whatever its spacing.
    pub fn spring(self, spring: Spring) -> Self {
        Self { spring, ..self }
    }

    /// The radius of each node, which is also how far the skin stands out. The default is 0.1 m.
    #[doc(alias = "particle_radius", alias = "thickness")]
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

    /// What a spring is stretched or squeezed beyond this share of its length stays, so that the body keeps
    /// a dent. It is from 0.001 to 10. Without one the body is elastic.
    #[doc(alias = "plasticity")]
    pub fn yield_strain(self, strain: f32) -> Self {
        Self { yield_strain: Some(strain), ..self }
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

    /// Whether slicing and carving touch it. The default is true.
    pub fn cuttable(self, is_cuttable: bool) -> Self {
        Self { whole: self.whole.cuttable(is_cuttable), ..self }
    }

    /// A number of your own, which pieces inherit and events carry.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { whole: self.whole.user_data(user_data), ..self }
    }
}
