//! The main traits of a scene, for telling at a glance what failing scenes have in common.

use std::fmt;

use kerf2d::{BodyKind, Vec2};
use kerf2d_scene::{Playback, Result, Scene};

use crate::part::{Part, reach};
use crate::room::ROOM;

/// What a scene's room is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    /// There is no body named `room`.
    None,
    /// A chain, which has no thickness.
    Chain,
    /// Solid shapes.
    Solid {
        /// That of the thinnest.
        thickness: f32,
    },
}

/// The main traits of a scene at step 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// The least number of substeps in a step.
    pub substeps: u32,
    /// The highest of any fixture.
    pub restitution: f32,
    /// The lowest of any fixture.
    pub friction: f32,
    /// Whether things fall.
    pub has_gravity: bool,
    /// What the room is made of.
    pub walls: Walls,
    /// The median diameter of the dynamic bodies.
    pub size: f32,
    /// How many bodies are dynamic, before any cut.
    pub bodies: usize,
    /// How many soft bodies there are, likewise.
    pub soft_bodies: usize,
    /// How many joints there are.
    pub joints: usize,
    /// How many actions there are. Those of a generated scene are cuts and conversions.
    pub actions: usize,
    /// The highest speed of any body.
    pub speed: f32,
}

impl Profile {
    /// Measures a scene.
    ///
    /// # Errors
    /// If its world cannot be built.
    pub fn of(scene: &Scene) -> Result<Self> {
        let playback = Playback::new(scene)?;
        let world = playback.world();
        let fixtures = || world.bodies().flat_map(|body| body.fixtures());
        let dynamic = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        let mut sizes: Vec<_> = dynamic.map(|body| 2.0 * reach(body)).collect();
        sizes.sort_by(f32::total_cmp);
        let thicknesses = playback.bodies_named(ROOM).flat_map(Part::all_of).map(|part| {
            // Rounding would give a link a little thickness.
            if part.vertices.len() == 2 { 2.0 * part.radius } else { part.thickness() }
        });
        let velocities =
            world.bodies().map(|body| body.velocity()).chain(world.soft_bodies().map(|soft| soft.velocity()));
        Ok(Self {
            substeps: scene.substeps,
            restitution: fixtures().map(|fixture| fixture.restitution()).fold(0.0, f32::max),
            friction: fixtures().map(|fixture| fixture.friction()).reduce(f32::min).unwrap_or(0.0),
            has_gravity: world.gravity() != Vec2::ZERO,
            walls: match thicknesses.reduce(f32::min) {
                None => Walls::None,
                Some(0.0) => Walls::Chain,
                Some(thickness) => Walls::Solid { thickness },
            },
            size: sizes.get(sizes.len() / 2).copied().unwrap_or(0.0),
            bodies: sizes.len(),
            soft_bodies: scene.soft_bodies.len(),
            joints: scene.joints.len(),
            actions: scene.actions.len(),
            speed: velocities.map(Vec2::length).fold(0.0, f32::max),
        })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { substeps, restitution, friction, size, bodies, joints, actions, speed, .. } = self;
        write!(out, "substeps={substeps} restitution={restitution:.2} friction={friction:.2} ")?;
        match self.walls {
            Walls::None => write!(out, "room=none")?,
            Walls::Chain => write!(out, "room=chain")?,
            Walls::Solid { thickness } => write!(out, "room={thickness:.2}m")?,
        }
        write!(out, " size={size:.2}m bodies={bodies} joints={joints} actions={actions} speed={speed:.0}")?;
        if self.soft_bodies > 0 {
            write!(out, " soft={}", self.soft_bodies)?;
        }
        if self.has_gravity { Ok(()) } else { write!(out, " gravity=0") }
    }
}
