//! Joints.

use kerf2d::Vec2;

use crate::json::{record, tagged};

record! {
    /// An item of `joints`. Its anchors and axes are in the world at step 0.
    ///
    /// The rest, spring, limits and motor act on what its type leaves free: a length, an angle or a travel.
    pub struct Joint {
        /// What actions call it.
        pub name: String = String::new(),
        /// The name of the first body. If left out, the second is joined to the world.
        pub a: Option<String> = None,
        /// The name of the second body.
        pub b: String,
        /// Whether the two may touch.
        pub collide: bool = false,
        /// What the spring pulls towards, or the length of a rigid rod or a pulley's rope; as it starts if left out.
        pub rest: Option<f32> = None,
        /// Makes it springy.
        pub spring: Option<Spring> = None,
        /// The lower and upper limit. Angles and travels count from where they start.
        pub limits: Option<[f32; 2]> = None,
        /// Drives the second body against the first.
        pub motor: Option<Motor> = None,
        /// It breaks under a greater force.
        pub breaking_force: Option<f32> = None,
        /// It breaks under a greater torque.
        pub breaking_torque: Option<f32> = None,
        /// Whether blades sever it, and it lets go when the matter at an anchor is carved away.
        pub cuttable: bool = false,
        ..
        /// What it holds.
        pub kind: JointKind,
    }
}

tagged! {
    /// What a joint holds.
    pub enum JointKind {
        "distance" => Distance(Distance),
        "revolute" => Revolute(Pivot),
        "prismatic" => Prismatic(Slider),
        "wheel" => Wheel(Slider),
        "weld" => Weld(Pivot),
        "drive" => Drive(Drive),
        "drag" => Drag(Drag),
        "gear" => Gear(Gear),
        "pulley" => Pulley(Pulley),
    }
}

record! {
    /// Holds two points at a distance.
    pub struct Distance {
        /// The point on the first body.
        pub anchor_a: Vec2,
        /// The point on the second body.
        pub anchor_b: Vec2,
    }
}

record! {
    /// The place of a hinge or a weld.
    pub struct Pivot {
        /// The point that both bodies share.
        pub anchor: Vec2,
    }
}

record! {
    /// The line of a slider, or of a wheel's suspension.
    pub struct Slider {
        /// The point of the second body that slides.
        pub anchor: Vec2,
        /// The way that it slides, which turns with the first body.
        pub axis: Vec2,
    }
}

record! {
    /// A motor joint: it holds the second body at a velocity against the first.
    pub struct Drive {
        /// The point of the second body that is held.
        pub anchor: Vec2,
        /// In the first body's frame.
        pub velocity: Vec2 = Vec2::ZERO,
        /// The most force that it uses.
        pub max_force: f32,
        /// The most torque that it uses.
        pub max_torque: f32 = 0.0,
    }
}

record! {
    /// Pulls a point of the second body towards a target, as a mouse does.
    pub struct Drag {
        /// The point, and the first target.
        pub anchor: Vec2,
        /// The most force that it uses.
        pub max_force: f32,
    }
}

record! {
    /// Turns the second body with the first.
    pub struct Gear {
        /// The angle of the second body plus this times that of the first stays as it was.
        pub ratio: f32,
    }
}

record! {
    /// A rope from one body to the other, over two fixed points.
    pub struct Pulley {
        /// The point on the first body.
        pub anchor_a: Vec2,
        /// The point on the second body.
        pub anchor_b: Vec2,
        /// The fixed point on the first body's side.
        pub ground_a: Vec2,
        /// The fixed point on the second body's side.
        pub ground_b: Vec2,
        /// The length on the first body's side plus this times that on the second's never grows.
        pub ratio: f32 = 1.0,
    }
}

record! {
    /// A stiffness that does not depend on the masses.
    #[derive(Copy)]
    pub struct Spring {
        /// The frequency of the pair's effective mass.
        pub hertz: f32,
        /// The damping ratio: 0 rings for ever, and 1 does not overshoot.
        pub damping: f32,
    }
}

record! {
    /// Drives a joint.
    #[derive(Copy)]
    pub struct Motor {
        /// The speed or spin that it aims for.
        pub speed: f32,
        /// The most force or torque that it uses.
        pub max: f32,
    }
}
