//! Every joint is a few *links*. A link measures one thing, and obeys one law about it.
//!
//! The solver knows only links, so a new kind of joint is one more arm of [`links`].

use glam::{Vec2, vec2};
use smallvec::SmallVec;

use super::{Joint, JointKind, Spring};
use crate::dynamics::{Jacobian, Motion};
use crate::math::Rotation;
use crate::store::Shared;

/// What a link measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkKind {
    /// The angle of B against A, less the rotation in `axis`.
    Turn,
    /// The offset between the anchors along `axis`, which turns with A.
    Slide,
    /// The distance between the anchors.
    Distance,
    /// The whole offset between the anchors.
    Pin,
    /// The angle of B plus `axis.y` times that of A.
    Gear,
    /// The distance from A's anchor to its ground point, plus `axis.y` times that on B's side.
    Pulley,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Law {
    /// Changes at `speed`.
    Motor,
    /// Is pulled to `lower`.
    Spring,
    /// Stays from `lower` to `upper`.
    Limit,
    /// Stays at `lower`.
    Lock,
}

/// The first three rows of four numbers are each moved to the lanes at once.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Link {
    /// Each in its body's model frame.
    pub anchors: [Vec2; 2],

    /// Infinite for a rigid link, and zero for a motor.
    pub hertz: f32,
    pub damping: f32,
    pub lower: f32,
    pub max_force: f32,

    /// For a pin, the velocity that it holds, in A's frame.
    pub axis: Vec2,
    pub upper: f32,
    pub speed: f32,

    /// Of the last substep, for the warm start. Only a pin uses the second.
    pub last_force: [Shared; 2],
    /// The mean over the latest step, on B.
    pub force: [Shared; 2],
    /// The force by which the solver judges whether the link still needs a patch.
    pub remembered_load: Shared,
    pub kind: LinkKind,
    pub law: Law,
    /// Whether its value is the joint's [counted angle](super::Joints::counted_angle), and is not wrapped.
    pub counts_turns: bool,
}

pub(super) type Links = SmallVec<[Link; 1]>;

impl Link {
    fn lock(kind: LinkKind, anchors: [Vec2; 2], axis: Vec2) -> Self {
        let (last_force, force, remembered_load) = Default::default();
        let (hertz, max_force) = (f32::INFINITY, f32::INFINITY);
        Self {
            anchors,
            hertz,
            damping: 0.0,
            lower: 0.0,
            max_force,
            axis,
            upper: 0.0,
            speed: 0.0,
            last_force,
            force,
            remembered_load,
            kind,
            law: Law::Lock,
            counts_turns: false,
        }
    }

    /// A wrapped angle is only known to within a whole turn, so it is measured from the middle of its range.
    fn between(self, lower: f32, upper: f32) -> Self {
        let middle = 0.5 * (lower + upper);
        match self.kind {
            LinkKind::Turn if !self.counts_turns => Self {
                axis: Rotation::from_angle(middle) * self.axis,
                lower: lower - middle,
                upper: upper - middle,
                ..self
            },
            _ => Self { lower, upper, ..self },
        }
    }

    fn sprung(self, spring: Option<Spring>) -> Self {
        match spring {
            Some(Spring { hertz, damping }) => Self { hertz, damping, law: Law::Spring, ..self },
            None => self,
        }
    }

    fn driven(self, speed: f32, max_force: f32) -> Self {
        Self { hertz: 0.0, speed, max_force, law: Law::Motor, ..self }
    }

    /// The rows of what it measures, as the bodies stand: two for a pin, and otherwise one.
    pub(crate) fn jacobians(
        &self,
        joint: &Joint,
        motions @ [a, b]: [&Motion; 2],
    ) -> impl Iterator<Item = Jacobian> + use<> {
        let arms = [0, 1].map(|end| motions[end].rotation * (self.anchors[end] - motions[end].local_center));
        let offset = b.center - a.center + arms[1] - arms[0];
        let first = match self.kind {
            LinkKind::Turn => Jacobian::TURN,
            LinkKind::Slide => Jacobian::along(a.rotation * self.axis, [arms[0] + offset, arms[1]]),
            LinkKind::Distance => Jacobian::along(offset.normalize_or(Vec2::X), arms),
            LinkKind::Pin => Jacobian::along(Vec2::X, arms),
            LinkKind::Gear => Jacobian::gear(joint.ratio),
            LinkKind::Pulley => {
                let spans = [0, 1].map(|end| motions[end].center - joint.grounds[end] + arms[end]);
                Jacobian::pulley(joint.ratio, spans, arms)
            }
        };
        std::iter::once(first).chain((self.kind == LinkKind::Pin).then(|| Jacobian::along(Vec2::Y, arms)))
    }

    /// The force and the torque on B, given A's rotation and the anchors in the world.
    pub(super) fn reaction(&self, joint: &Joint, rotation_a: Rotation, [a, b]: [Vec2; 2]) -> (Vec2, f32) {
        let force = self.force[0].get();
        match self.kind {
            LinkKind::Turn | LinkKind::Gear => (Vec2::ZERO, force),
            LinkKind::Slide => (rotation_a * self.axis * force, 0.0),
            LinkKind::Distance => ((b - a).normalize_or_zero() * force, 0.0),
            LinkKind::Pulley => ((b - joint.grounds[1]).normalize_or_zero() * (joint.ratio * force), 0.0),
            LinkKind::Pin => (vec2(force, self.force[1].get()), 0.0),
        }
    }
}

/// The links of a joint whose anchors are in model frames. B stood at `reference` against A when it was added.
pub(super) fn links(joint: &Joint, reference: Rotation) -> Links {
    let counts_turns = joint.counts_turns();
    let link = |kind, axis| Link {
        counts_turns: counts_turns && matches!(kind, LinkKind::Turn | LinkKind::Gear),
        ..Link::lock(kind, joint.anchors, axis)
    };
    let (turn, pin) = (link(LinkKind::Turn, reference.0), link(LinkKind::Pin, Vec2::ZERO));
    let (slide, rail) = (link(LinkKind::Slide, joint.axis), link(LinkKind::Slide, joint.axis.perp()));
    let rest = joint.rest.unwrap_or(0.0);
    // Later links win within a pass, so the softest come first.
    let free = |motored: &Link, coordinate: &Link| -> Links {
        let motor = joint.motor.map(|motor| motored.clone().driven(motor.speed, motor.max));
        let spring = joint.spring.map(|_| coordinate.clone().between(rest, rest).sprung(joint.spring));
        let limit = joint
            .limits
            .map(|[lower, upper]| Link { law: Law::Limit, ..coordinate.clone().between(lower, upper) });
        [motor, spring, limit].into_iter().flatten().collect()
    };
    let and = |mut links: Links, more: &[Link]| {
        links.extend(more.iter().cloned());
        links
    };
    match joint.kind {
        JointKind::Distance => {
            let distance = link(LinkKind::Distance, Vec2::ZERO);
            let links = free(&distance, &distance);
            if links.is_empty() { and(links, &[distance.between(rest, rest)]) } else { links }
        }
        JointKind::Revolute => and(free(&turn, &turn), &[pin]),
        JointKind::Prismatic => and(free(&slide, &slide), &[turn, rail]),
        JointKind::Wheel => and(free(&turn, &slide), &[rail]),
        JointKind::Weld => {
            and(Links::new(), &[turn.between(rest, rest).sprung(joint.spring), pin.sprung(joint.spring)])
        }
        JointKind::Gear => {
            and(Links::new(), &[link(LinkKind::Gear, vec2(0.0, joint.ratio)).between(rest, rest)])
        }
        JointKind::Pulley => {
            let rope = link(LinkKind::Pulley, vec2(0.0, joint.ratio)).between(0.0, rest);
            and(Links::new(), &[Link { law: Law::Limit, ..rope }])
        }
        JointKind::Drive => {
            let [max_force, max_torque] = joint.strength;
            let (spin, max_torque) = joint.motor.map_or((0.0, max_torque), |motor| (motor.speed, motor.max));
            let turn = turn.between(rest, rest).driven(spin, max_torque).sprung(joint.spring);
            let pin = Link { axis: joint.axis, ..pin }.driven(0.0, max_force).sprung(joint.spring);
            [turn, pin].into_iter().filter(|link| link.max_force > 0.0).collect()
        }
    }
}
