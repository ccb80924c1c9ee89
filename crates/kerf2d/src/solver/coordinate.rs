//! The position constraint `C(x)` of a joint row and its Jacobian, in scalar `f64`, for the direct and impact
//! solvers.

use glam::{DVec2, DVec3};

use crate::state::{Jacobian, JointRow, MotionState, RowKind, WorldState};

/// A joint predicts the arcs of its anchors over a substep up to this turn, in radians. Past it, it loses
/// energy.
pub(super) const MAX_PREDICTED_TURN: f32 = 0.5;

/// Where a body is within a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub center: DVec2,
    /// The cosine and sine.
    rotation: DVec2,
    /// Since the step began.
    turn: f64,
}

impl Placement {
    pub(super) fn of(motion: &MotionState) -> Self {
        Self { center: motion.center.as_dvec2(), rotation: motion.rotation.0.as_dvec2(), turn: 0.0 }
    }

    /// From a centre, cosine and sine.
    pub(super) fn new([x, y, cos, sin]: [f32; 4]) -> Self {
        Self {
            center: DVec2::new(x.into(), y.into()),
            rotation: DVec2::new(cos.into(), sin.into()),
            turn: 0.0,
        }
    }

    /// `displacement` is x, y and angular.
    pub(super) fn moved(&self, displacement: DVec3) -> Self {
        let (sin, cos) = libm::sincos(displacement.z);
        let rotation = DVec2::new(cos, sin).rotate(self.rotation);
        Self { center: self.center + displacement.truncate(), rotation, turn: self.turn + displacement.z }
    }

    pub(super) fn displacement_from(&self, other: &Self) -> DVec3 {
        (self.center - other.center).extend(self.turn - other.turn)
    }
}

#[derive(Clone, Copy)]
enum CoordinateKind {
    /// `start`, plus B's turn, plus `ratio` times A's.
    Angle {
        start: f64,
        ratio: f64,
    },
    /// The offset between the anchors along an axis of the world.
    Offset(DVec2),
    /// The same along an axis of A.
    Travel(DVec2),
    Distance,
    /// The weighted sum of the distances from fixed points to the anchors.
    Pulley {
        grounds: [DVec2; 2],
        weights: [f64; 2],
    },
}

#[derive(Clone, Copy)]
pub(super) struct Coordinate {
    measure: CoordinateKind,
    /// From each body's centre to its anchor, in its model frame.
    arms: [DVec2; 2],
    pub arm_lengths: [f64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Linearisation {
    pub value: f64,
    /// Against each body's x, y and angle.
    pub gradients: [DVec3; 2],
}

impl Linearisation {
    pub(super) fn jacobian(self) -> Jacobian {
        let [a, b] = [-self.gradients[0], self.gradients[1]].map(|gradient| gradient.as_vec3());
        Jacobian { axes: [a.truncate(), b.truncate()], levers: [a.z, b.z] }
    }
}

/// The gradient of the motion of an arm's end along `axis`.
fn along(axis: DVec2, arm: DVec2) -> DVec3 {
    axis.extend(arm.perp_dot(axis))
}

/// The length and the direction of a `span`. Ends that coincide may part in any direction.
fn polar(span: DVec2) -> (f64, DVec2) {
    let length = span.length();
    (length, if length > 0.0 { span / length } else { DVec2::X })
}

fn motions_of(joint: u32, world: &WorldState) -> [&MotionState; 2] {
    world.joints.rows[joint as usize].bodies.map(|body| &world.bodies.motions[body as usize])
}

impl Coordinate {
    /// The coordinates of one row of `joint`: two for a pin, and otherwise one.
    pub(super) fn all_of(
        joint_row: &JointRow,
        joint: u32,
        world: &WorldState,
    ) -> impl Iterator<Item = Self> + use<> {
        let (motions @ [a, b], ratio) = (motions_of(joint, world), f64::from(joint_row.axis.y));
        let angle = || match joint_row.counts_turns {
            true => world.joints.counted_angle(joint, &world.bodies),
            false => {
                let (from, to) = ((a.rotation * joint_row.axis).as_dvec2(), b.rotation.0.as_dvec2());
                libm::atan2(from.perp_dot(to), from.dot(to))
            }
        };
        let measure = match joint_row.kind {
            RowKind::Turn => CoordinateKind::Angle { start: angle(), ratio: -1.0 },
            RowKind::Gear => CoordinateKind::Angle { start: angle(), ratio },
            RowKind::Pin => CoordinateKind::Offset(DVec2::X),
            RowKind::Slide => CoordinateKind::Travel(joint_row.axis.as_dvec2()),
            RowKind::Distance => CoordinateKind::Distance,
            RowKind::Pulley => {
                let grounds = world.joints.records[joint as usize].joint.grounds;
                CoordinateKind::Pulley {
                    grounds: grounds.map(|ground| ground.as_dvec2()),
                    weights: [1.0, ratio],
                }
            }
        };
        let arms = [0, 1].map(|end| (joint_row.anchors[end] - motions[end].local_center).as_dvec2());
        let second = (joint_row.kind == RowKind::Pin).then_some(CoordinateKind::Offset(DVec2::Y));
        let arm_lengths = arms.map(DVec2::length);
        std::iter::once(measure).chain(second).map(move |measure| Self { measure, arms, arm_lengths })
    }

    /// The arms in the world, and the offset from A's anchor to B's.
    #[inline(always)]
    fn anchors(&self, [a, b]: [&Placement; 2]) -> ([DVec2; 2], DVec2) {
        let arms = [a.rotation.rotate(self.arms[0]), b.rotation.rotate(self.arms[1])];
        (arms, (b.center - a.center) + (arms[1] - arms[0]))
    }

    /// An angle is linear in the bodies' motion.
    pub(super) fn is_angle(&self) -> bool {
        matches!(self.measure, CoordinateKind::Angle { .. })
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, placements @ [a, b]: [&Placement; 2]) -> Linearisation {
        let (arms, gap) = self.anchors(placements);
        let between = |value, axis, arm_a| Linearisation {
            value,
            gradients: [-along(axis, arm_a), along(axis, arms[1])],
        };
        match self.measure {
            CoordinateKind::Angle { start, ratio } => Linearisation {
                value: start + (b.turn + ratio * a.turn),
                gradients: [DVec3::Z * ratio, DVec3::Z],
            },
            CoordinateKind::Offset(axis) => between(gap.dot(axis), axis, arms[0]),
            CoordinateKind::Travel(axis) => {
                let axis = a.rotation.rotate(axis);
                between(gap.dot(axis), axis, arms[0] + gap)
            }
            CoordinateKind::Distance => {
                let (length, axis) = polar(gap);
                between(length, axis, arms[0])
            }
            CoordinateKind::Pulley { grounds, weights } => {
                let spans = [0, 1].map(|end| polar(placements[end].center - grounds[end] + arms[end]));
                Linearisation {
                    value: weights[0] * spans[0].0 + weights[1] * spans[1].0,
                    gradients: [0, 1].map(|end| along(spans[end].1 * weights[end], arms[end])),
                }
            }
        }
    }

    /// The length of each side of a pulley. Any other has none.
    pub(super) fn sides(self) -> impl Iterator<Item = Self> {
        [[1.0, 0.0], [0.0, 1.0]].into_iter().filter_map(move |weights| match self.measure {
            CoordinateKind::Pulley { grounds, .. } => {
                Some(Self { measure: CoordinateKind::Pulley { grounds, weights }, ..self })
            }
            _ => None,
        })
    }

    /// For each body, the most torque that a unit force along the coordinate can add for each radian of turn.
    pub(super) fn moment_arms(&self, placements: [&Placement; 2]) -> [f64; 2] {
        let lengths = self.arm_lengths;
        match self.measure {
            CoordinateKind::Angle { .. } => [0.0; 2],
            CoordinateKind::Offset(_) | CoordinateKind::Distance => lengths,
            CoordinateKind::Travel(_) => {
                let (arms, gap) = self.anchors(placements);
                [(arms[0] + gap).length() + lengths[1], 2.0 * lengths[1]]
            }
            CoordinateKind::Pulley { weights, .. } => [0, 1].map(|end| weights[end] * lengths[end]),
        }
    }

    /// How many straight spans it measures.
    pub(super) fn span_count(&self) -> usize {
        match self.measure {
            CoordinateKind::Distance => 1,
            CoordinateKind::Pulley { .. } => 2,
            _ => 0,
        }
    }

    /// The Jacobian of the motion across a span. The value is the span's length over its weight.
    pub(super) fn across(&self, span: usize, placements: [&Placement; 2]) -> Linearisation {
        let (arms, gap) = self.anchors(placements);
        if let CoordinateKind::Pulley { grounds, weights } = self.measure {
            let (length, axis) = polar(placements[span].center - grounds[span] + arms[span]);
            let mut gradients = [DVec3::ZERO; 2];
            gradients[span] = along(axis.perp(), arms[span]);
            return Linearisation { value: length / weights[span], gradients };
        }
        let (length, axis) = polar(gap);
        Linearisation {
            value: length,
            gradients: [-along(axis.perp(), arms[0]), along(axis.perp(), arms[1])],
        }
    }
}

/// The inverse of the mass that a row's spring is tuned to: its effective mass when the joint was added, and
/// for a pin, that of the bodies alone. A stiffness that followed the present Jacobian would not conserve
/// energy.
pub(super) fn tuned_inverse_mass_of(joint_row: &JointRow, joint: u32, world: &WorldState) -> f32 {
    let [a, b] = motions_of(joint, world);
    match joint_row.kind {
        RowKind::Turn | RowKind::Gear => a.inverse_inertia + b.inverse_inertia,
        RowKind::Pin | RowKind::Pulley => a.inverse_mass + b.inverse_mass,
        RowKind::Slide | RowKind::Distance => {
            let axis_b = world.joints.records[joint as usize].reference.inverse() * joint_row.axis;
            let moment_arm_a = (joint_row.anchors[0] - a.local_center).perp_dot(joint_row.axis);
            let moment_arm_b = (joint_row.anchors[1] - b.local_center).perp_dot(axis_b);
            a.inverse_mass
                + b.inverse_mass
                + (a.inverse_inertia * moment_arm_a * moment_arm_a
                    + b.inverse_inertia * moment_arm_b * moment_arm_b)
        }
    }
}
