//! What happens during a run.

use kerf2d::Vec2;

use super::{BodyKind, Motor, Shape, Spring};
use crate::json::{record, tagged, words};

record! {
    /// An item of `actions`. Its points are in the world frame.
    pub struct Action {
        /// It happens once so many steps have been taken.
        pub step: u32,
        ..
        /// What happens.
        pub kind: ActionKind,
    }
}

tagged! {
    /// What an action does.
    pub enum ActionKind {
        "slice" => Slice(Slice),
        "shatter" => Shatter(Shatter),
        "carve" => Carve(Carve),
        "remove" => Remove(Remove),
        "push" => Push(Push),
        "blast" => Blast(Blast),
        "shift_origin" => ShiftOrigin(ShiftOrigin),
        "set" => Set(Set),
        "set_joint" => SetJoint(SetJoint),
        "soften" => Soften(Soften),
        "harden" => Harden(Harden),
        "swipe" => Swipe(Swipe),
        "glue" => Glue(Glue),
        "fill" => Fill(Fill),
        "scale" => Scale(Scale),
    }
}

record! {
    /// Cuts every cuttable body that a blade passes right through.
    pub struct Slice {
        /// Two or more points.
        pub path: Vec<Vec2>,
        /// If given, only bodies of these categories are cut.
        pub mask: Option<u32> = None,
    }
}

record! {
    /// Breaks every body of one name.
    pub struct Shatter {
        /// The name.
        pub name: String,
        /// The pieces are finest here.
        pub point: Vec2,
        /// About how many pieces each body makes.
        pub pieces: u32,
        /// Picks one pattern of cracks.
        pub seed: u64 = 0,
    }
}

record! {
    /// Takes a shape out of every cuttable body that it overlaps.
    pub struct Carve {
        /// The shape.
        pub shape: Shape,
        /// If given, only bodies of these categories are cut.
        pub mask: Option<u32> = None,
        /// Whether it takes from soft bodies too.
        pub soft: bool = false,
        /// What becomes of the slivers that it leaves.
        pub slivers: Slivers = Slivers::Keep,
    }
}

words! {
    /// What a carve does with remains that are too thin to be pieces.
    pub enum Slivers {
        /// They stay with the nearest piece, or as the body itself.
        #[default]
        "keep" => Keep,
        /// They go too.
        "drop" => Drop,
    }
}

record! {
    /// Moves a live blade, which cuts each body as it comes out of it.
    pub struct Swipe {
        /// Two or more points. The tip starts at the first, and goes on to the next in each step.
        pub path: Vec<Vec2>,
        /// If given, only bodies of these categories are cut.
        pub mask: Option<u32> = None,
        /// How fast the two sides of each cut are sent apart.
        pub parting_speed: f32 = 0.0,
    }
}

record! {
    /// Makes the rigid bodies of two names one. Matter that overlaps counts once.
    pub struct Glue {
        /// The name that the result has.
        pub name: String,
        /// The other. It may be the same, to join the pieces of one body.
        pub with: String,
    }
}

record! {
    /// Adds matter to a rigid body, wherever a shape covers none of it. Pieces that the shape touches become one.
    pub struct Fill {
        /// The name.
        pub name: String,
        /// The shape.
        pub shape: Shape,
    }
}

record! {
    /// Stretches every rigid body of one name about the origin of its model frame.
    pub struct Scale {
        /// The name.
        pub name: String,
        /// Along each axis of the model frame. A negative one mirrors.
        pub factor: Vec2,
    }
}

record! {
    /// Turns every rigid body of one name into a lattice of the same name, shape, mass and motion.
    pub struct Soften {
        /// The name.
        pub name: String,
        /// The distance between nodes.
        pub spacing: f32,
        /// The frequency of its springs.
        pub hertz: f32 = 4.0,
        /// The damping ratio of its springs.
        pub damping: f32 = 0.5,
        /// How far its skin stands out; a tenth of the spacing, and 0.1 m at most, if left out.
        pub node_radius: Option<f32> = None,
        /// If given, strain past this stays.
        pub yield_strain: Option<f32> = None,
        /// If given, it tears where a spring is stretched by more than this share of its length.
        pub tear_strain: Option<f32> = None,
    }
}

record! {
    /// Makes every soft body of one name rigid, in the shape that it has now.
    pub struct Harden {
        /// The name.
        pub name: String,
    }
}

record! {
    /// Removes every body and joint of one name.
    pub struct Remove {
        /// The name.
        pub name: String,
    }
}

record! {
    /// Gives an impulse to every body of one name. A soft body takes only `impulse`.
    pub struct Push {
        /// The name.
        pub name: String,
        /// The change of momentum.
        pub impulse: Vec2 = Vec2::ZERO,
        /// Where it acts; at the centre of mass if left out.
        pub point: Option<Vec2> = None,
        /// A further change of angular momentum.
        pub angular_impulse: f32 = 0.0,
    }
}

record! {
    /// Throws the dynamic bodies near a point away from it.
    pub struct Blast {
        /// The point.
        pub center: Vec2,
        /// It fades to nothing at this distance.
        pub radius: f32,
        /// The impulse at the centre for each unit of a body's width. A negative one pulls.
        pub strength: f32,
        /// If given, only bodies of these categories are struck.
        pub mask: Option<u32> = None,
    }
}

record! {
    /// Moves the world's origin. Later actions, reports and the view are measured from the new one.
    pub struct ShiftOrigin {
        /// The point that becomes the origin.
        pub origin: Vec2,
    }
}

record! {
    /// Changes every body of one name. What is left out stays as it is. A soft body takes only a velocity.
    pub struct Set {
        /// The name.
        pub name: String,
        /// What moves it.
        pub kind: Option<BodyKind> = None,
        /// Whether it takes part in the simulation.
        pub enabled: Option<bool> = None,
        /// Where its origin is put.
        pub position: Option<Vec2> = None,
        /// The angle that it is turned to.
        pub angle: Option<f32> = None,
        /// If given, it is not put there at once, but given the velocity and spin to arrive in so many seconds.
        pub arrive_in: Option<f32> = None,
        /// Of its centre of mass.
        pub velocity: Option<Vec2> = None,
        /// About its centre of mass.
        pub spin: Option<f32> = None,
    }
}

record! {
    /// Changes every joint of one name. What is left out stays as it is.
    pub struct SetJoint {
        /// The name.
        pub name: String,
        /// The length, angle or travel that its spring pulls towards.
        pub rest: Option<f32> = None,
        /// Its spring.
        pub spring: Option<Spring> = None,
        /// Its lower and upper limit.
        pub limits: Option<[f32; 2]> = None,
        /// Its motor.
        pub motor: Option<Motor> = None,
        /// Where a drive or a drag pulls to.
        pub target: Option<Vec2> = None,
    }
}
