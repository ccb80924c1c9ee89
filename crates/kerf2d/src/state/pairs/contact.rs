//! One manifold between two parts, in the form that the solver loads.

use glam::Vec2;

use crate::collision::PairSide;
use crate::matter::FixtureId;
use crate::state::bodies::{Bodies, MotionState};
use crate::state::jacobian::Jacobian;
use crate::store::AtomicF32;

/// A contact manifold. Its first sixteen numbers are loaded into SIMD lanes four at a time, so their order
/// matters.
///
/// With `d` from the reference body's centre to the incident one's, and `n` and `arm` turned into
/// the world, a point's separation is `(d + arm) · n - offset`.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Contact {
    /// In the reference body's frame, pointing at the incident body.
    pub normal: Vec2,
    /// How far the incident surface lies beyond its points.
    pub radius: f32,
    pub friction: f32,

    pub points: [ContactPoint; 2],

    /// For a contact later in the step: how much `d` will have changed by then, in the world.
    pub lead: Vec2,
    pub restitution: f32,
    /// The greatest torque against rolling for each unit of normal force.
    pub rolling_arm: f32,

    /// The speed at which the surfaces drag each other along, as conveyors.
    pub belt_speed: f32,
    /// How far it may give under a load before that shows.
    pub allowed_sag: f32,
    pub loads: Loads,
    /// The parts of bodies A and B.
    pub parts: [u32; 2],
    pub reference: PairSide,
    pub len: u8,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(4))]
pub(crate) struct ContactPoint {
    /// From the incident body's centre to a point of its core, in its frame.
    pub arm: Vec2,
    pub offset: f32,
    /// When the contact was found.
    pub separation: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Loads {
    /// The forces of the last substep, for the warm start. Unlike impulses, they suit a substep of any
    /// length.
    pub normal: [AtomicF32; 2],
    pub friction: AtomicF32,
    pub rolling: AtomicF32,
    /// The impulses over the whole of the latest step.
    pub total_normal: AtomicF32,
    pub total_friction: AtomicF32,
}

impl Loads {
    /// Scales those of the warm start.
    pub(crate) fn scale(&self, share: f32) {
        self.normal
            .iter()
            .chain([&self.friction, &self.rolling])
            .for_each(|load| load.set(load.get() * share));
    }
}

impl Contact {
    pub(crate) fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.len)]
    }

    /// The normal in the world, from body A to body B.
    pub(crate) fn world_normal(&self, [a, b]: [&MotionState; 2]) -> Vec2 {
        match self.reference {
            PairSide::A => a.rotation * self.normal,
            PairSide::B => b.rotation * -self.normal,
        }
    }

    /// A point of the incident surface in the world.
    pub(crate) fn world_point(&self, point: &ContactPoint, motions: [&MotionState; 2]) -> Vec2 {
        let [reference, incident] = self.reference.first(motions);
        incident.center + incident.rotation * point.arm - reference.rotation * self.normal * self.radius
    }

    /// The normal in the world, and the arms to a point from the reference body and the incident one.
    #[inline]
    fn frame(&self, point: &ContactPoint, motions: [&MotionState; 2]) -> (Vec2, [Vec2; 2]) {
        let [reference, incident] = self.reference.first(motions);
        let (normal, arm) = (reference.rotation * self.normal, incident.rotation * point.arm);
        let arm = arm - normal * self.radius;
        (normal, [incident.center - reference.center + self.lead + arm, arm])
    }

    /// The reference body comes first in it.
    #[inline]
    pub(crate) fn normal_jacobian(&self, point: &ContactPoint, motions: [&MotionState; 2]) -> Jacobian {
        let (normal, arms) = self.frame(point, motions);
        Jacobian::along(normal, arms)
    }

    pub(crate) fn tangent_jacobian(&self, point: &ContactPoint, motions: [&MotionState; 2]) -> Jacobian {
        let (normal, arms) = self.frame(point, motions);
        Jacobian::along(normal.perp(), arms)
    }

    /// As the bodies stand now.
    #[inline]
    pub(crate) fn separation(&self, point: &ContactPoint, motions: [&MotionState; 2]) -> f32 {
        let [reference, incident] = self.reference.first(motions);
        let reach = incident.center - reference.center + incident.rotation * point.arm;
        reach.dot(reference.rotation * self.normal) - point.offset
    }

    /// Warm starts from the forces that the same two parts had before.
    #[inline]
    pub(crate) fn inherit(&mut self, old: &Self) {
        let (old_loads, is_flipped) = (&old.loads, old.reference != self.reference);
        let [first, second] = [old_loads.normal[0].get(), old_loads.normal[1].get()];
        let normal = match (old.len, self.len) {
            // Points are ordered along the reference edge, and the two edges run against each other.
            (2, 2) if is_flipped => [second, first],
            (2, 2) => [first, second],
            (_, 2) if self.points[1].separation < self.points[0].separation => [0.0, first],
            _ => [first + second, 0.0],
        };
        let rolling = if is_flipped { -old_loads.rolling.get() } else { old_loads.rolling.get() };
        self.loads = Loads {
            normal: normal.map(AtomicF32::new),
            rolling: AtomicF32::new(rolling),
            ..old_loads.clone()
        };
    }
}

pub(crate) fn fixtures_of(bodies: &Bodies, pair: [u32; 2], contact: &Contact) -> [FixtureId; 2] {
    [0, 1].map(|side| {
        let solid = &bodies.solids[pair[side] as usize];
        solid.fixture_of(solid.part(contact.parts[side])).id
    })
}
