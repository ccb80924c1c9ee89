//! Rigid bodies.

use kerf2d::Vec2;

use super::Shape;
use crate::json::{record, words};

record! {
    /// An item of `bodies`.
    pub struct Body {
        /// What joints, actions and reports call it. Its pieces keep it.
        pub name: String = String::new(),
        /// What moves it.
        pub kind: BodyKind = BodyKind::Dynamic,
        /// Where the model frame's origin lies in the world.
        pub position: Vec2 = Vec2::ZERO,
        /// How far the model frame is turned.
        pub angle: f32 = 0.0,
        /// Of the centre of mass.
        pub velocity: Vec2 = Vec2::ZERO,
        /// About the centre of mass.
        pub spin: f32 = 0.0,
        /// Its velocity decays as `exp(-linear_damping * seconds)`.
        pub linear_damping: f32 = 0.0,
        /// Its spin decays as `exp(-angular_damping * seconds)`.
        pub angular_damping: f32 = 0.0,
        /// How many times the scene's gravity it feels.
        pub gravity_scale: f32 = 1.0,
        /// A mass in place of its shapes' own. The inertia is scaled to match.
        pub mass: Option<f32> = None,
        /// Whether it never turns.
        pub rotation_locked: bool = false,
        /// Whether it takes part in the simulation.
        pub enabled: bool = true,
        /// Whether its path is checked against every other body after every step.
        pub bullet: bool = false,
        /// Whether it starts asleep.
        pub asleep: bool = false,
        /// Whether slice and carve touch it. If left out, they do if it is dynamic.
        pub cuttable: Option<bool> = None,
        /// If given, a harder blow than this shatters it.
        pub breaking_impulse: Option<f32> = None,
        /// About how many shards that makes.
        pub shards: u32 = 12,
        /// How many times over it can break.
        pub generations: u32 = 2,
        /// It makes fewer shards where they would be smaller than a square of this side; 0.05 m if left out.
        pub shard_size: Option<f32> = None,
        /// Its shapes, in the model frame.
        pub shapes: Vec<Fixture> = Vec::new(),
        ..
        /// The material of every shape that does not give its own.
        pub material: Material,
    }
}

words! {
    /// What moves a body.
    pub enum BodyKind {
        /// Nothing.
        "static" => Static,
        /// Its own velocity, whatever it meets.
        "kinematic" => Kinematic,
        /// Gravity, contacts and joints.
        #[default]
        "dynamic" => Dynamic,
    }
}

record! {
    /// An item of a body's `shapes`.
    pub struct Fixture {
        ..
        /// Its geometry.
        pub shape: Shape,
        ..
        /// Where it differs from the body's material.
        pub material: Material,
    }
}

record! {
    /// What a shape is made of, and what it collides with.
    #[derive(Copy)]
    pub struct Material {
        /// Mass for each unit of area; 1 if left out.
        pub density: Option<f32> = None,
        /// A pair uses the geometric mean; 0.6 if left out.
        pub friction: Option<f32> = None,
        /// A pair uses the larger; 0 if left out.
        pub restitution: Option<f32> = None,
        /// The torque that resists rolling, as a share of the load times the radius; 0 if left out.
        pub rolling_resistance: Option<f32> = None,
        /// How fast the surface runs clockwise round the shape, like a belt; 0 if left out.
        pub conveyor_speed: Option<f32> = None,
        /// If given, only the side that faces this way, in the model frame, blocks.
        pub one_way: Option<Vec2> = None,
        /// Whether it only reports what overlaps it, and pushes nothing; false if left out.
        pub sensor: Option<bool> = None,
        /// Whether, as a sensor, it also sees what crosses it within one step; false if left out.
        pub swept: Option<bool> = None,
        /// Whether it has an event for each fixture that it touches; false if left out.
        pub contact_events: Option<bool> = None,
        /// Whether a program's hook is given its contacts to edit; false if left out.
        pub editable_contacts: Option<bool> = None,
        /// If given, it blocks nothing and has no mass, but buoys and drags what is in it.
        pub fluid: Option<Fluid> = None,
        /// The bits that say what it is; 1 if left out.
        pub category: Option<u32> = None,
        /// The categories that it collides with; all if left out.
        pub mask: Option<u32> = None,
    }
}

record! {
    /// Water, wind or a field of gravity.
    #[derive(Copy)]
    pub struct Fluid {
        /// Mass for each unit of area. What is less dense floats.
        pub density: f32,
        /// The rate at which what floats in it loses its speed; 3 a second if left out.
        pub drag: Option<f32> = None,
        /// Its velocity in the world.
        pub flow: Vec2 = Vec2::ZERO,
        /// If given, it adds gravity towards a point.
        pub attraction: Option<Attraction> = None,
    }
}

record! {
    /// The gravity of a round planet.
    #[derive(Copy)]
    pub struct Attraction {
        /// Its centre, in the model frame.
        pub center: Vec2 = Vec2::ZERO,
        /// At its surface. A negative one repels.
        pub acceleration: f32,
        /// How far its surface is from the centre.
        pub radius: f32,
    }
}
