//! A soft body.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Rect, Vec2};
use bevy_transform::components::Transform;
use kerf2d::Spring;

use super::collider::bounds_of;
use super::{Collider, LinearVelocity, ShapeChanged};
use crate::error::Result;
use crate::math::to_engine;

/// A mesh of nodes on springs, in a skin. It takes the place of both a rigid body and a collider.
///
/// The translation of its `Transform` follows its centre of mass, and changing that teleports it. Its
/// pressure and strains can change as it runs. Any other change, to this or to its material, mass, rotation
/// or scale, builds it again at rest shape, which is refused once it has been cut.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, LinearVelocity, ShapeChanged)]
#[must_use]
pub struct SoftBody {
    form: Form,
    spring: Option<Spring>,
    node_radius: Option<f32>,
    /// The area that the skin seeks, as a multiple of its area at rest. The default is 1.
    pub pressure: f32,
    /// It tears where it is stretched by more than this share of its length.
    pub tear_strain: Option<f32>,
    /// What it is stretched or squeezed beyond this share of its length stays, as a dent.
    pub yield_strain: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Ring { radius: f32, segments: usize },
    Lattice { shape: Collider, spacing: f32 },
    Rope { path: Arc<[Vec2]>, spacing: f32 },
}

impl SoftBody {
    /// A wheel: `segments` rim nodes, each sprung to its neighbours and to a hub.
    pub fn ring(radius: f32, segments: usize) -> Self {
        Self::new(Form::Ring { radius, segments })
    }

    /// Any shape with an area, filled with sprung triangles whose sides are about `spacing` long.
    pub fn lattice(shape: Collider, spacing: f32) -> Self {
        Self::new(Form::Lattice { shape, spacing })
    }

    /// A line of nodes along `path`, about `spacing` apart.
    pub fn rope(path: impl Into<Arc<[Vec2]>>, spacing: f32) -> Self {
        Self::new(Form::Rope { path: path.into(), spacing })
    }

    fn new(form: Form) -> Self {
        Self { form, spring: None, node_radius: None, pressure: 1.0, tear_strain: None, yield_strain: None }
    }

    /// How stiff it is. 2 Hz is a slack jelly, and 10 Hz is rubber. The default is 4 Hz.
    pub fn with_spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// How far the skin stands out from the nodes. The default is 0.1 m.
    pub fn with_node_radius(self, radius: f32) -> Self {
        Self { node_radius: Some(radius), ..self }
    }

    /// Sets the [`pressure`](Self::pressure).
    pub fn with_pressure(self, pressure: f32) -> Self {
        Self { pressure, ..self }
    }

    /// Sets the [`tear_strain`](Self::tear_strain).
    pub fn with_tear_strain(self, strain: f32) -> Self {
        Self { tear_strain: Some(strain), ..self }
    }

    /// Sets the [`yield_strain`](Self::yield_strain).
    pub fn with_yield_strain(self, strain: f32) -> Self {
        Self { yield_strain: Some(strain), ..self }
    }

    /// The box around the nodes of the whole body at rest, in its own frame.
    pub fn bounds(&self) -> Rect {
        match &self.form {
            Form::Ring { radius, .. } => bounds_of(&[Vec2::ZERO]).inflate(*radius),
            Form::Lattice { shape, .. } => shape.bounds(),
            Form::Rope { path, .. } => bounds_of(path),
        }
    }

    /// Whether the two differ only in what can change as the body runs.
    pub(crate) fn is_built_like(&self, other: &Self) -> bool {
        (&self.form, self.spring, self.node_radius) == (&other.form, other.spring, other.node_radius)
    }

    pub(crate) fn has_area(&self) -> bool {
        !matches!(self.form, Form::Rope { .. })
    }

    /// The engine's description, as `frame` places it.
    pub(crate) fn describe(&self, frame: Affine2) -> Result<kerf2d::SoftBody> {
        let basis = Affine2::from_mat2(frame.matrix2);
        let scale = basis.matrix2.determinant().abs().sqrt();
        let mut body = match &self.form {
            Form::Ring { radius, segments } => {
                kerf2d::SoftBody::ring(kerf2d::Vec2::ZERO, radius * scale).segments(*segments)
            }
            Form::Lattice { shape, spacing } => {
                kerf2d::SoftBody::lattice(shape.shape(basis)?, spacing * scale)
            }
            Form::Rope { path, spacing } => {
                let path: Vec<_> = path.iter().map(|&point| to_engine(basis.matrix2 * point)).collect();
                kerf2d::SoftBody::rope(&path, spacing * scale)
            }
        };
        if let Some(spring) = self.spring {
            body = body.spring(spring);
        }
        if let Some(radius) = self.node_radius {
            body = body.node_radius(radius);
        }
        if let Some(strain) = self.tear_strain {
            body = body.tear_strain(strain);
        }
        if let Some(strain) = self.yield_strain {
            body = body.yield_strain(strain);
        }
        Ok(body.pressure(self.pressure).at(to_engine(frame.translation)))
    }
}
