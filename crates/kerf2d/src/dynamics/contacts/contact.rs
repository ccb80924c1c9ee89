//! One manifold between two parts, in the form that the solver loads.

use glam::Vec2;

use crate::collision::Side;
use crate::dynamics::Motion;
use crate::store::Shared;

/// The first four rows of four numbers are each moved to the lanes at once.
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
    /// The normal in the world, when the contact was found.
    pub first_normal: Vec2,
    pub impulses: Impulses,
    /// The parts of bodies A and B.
    pub parts: [u32; 2],
    pub reference: Side,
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
pub(crate) struct Impulses {
    /// Those of the last substep, with which the next step starts.
    pub normal: [Shared; 2],
    pub friction: Shared,
    pub rolling: Shared,
    /// Over the whole of the latest step.
    pub total_normal: Shared,
    pub total_friction: Shared,
}

impl Contact {
    pub(crate) fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.len)]
    }

    /// The normal in the world, from body A to body B.
    pub(crate) fn world_normal(&self, [a, b]: [&Motion; 2]) -> Vec2 {
        match self.reference {
            Side::A => a.rotation * self.normal,
            Side::B => b.rotation * -self.normal,
        }
    }

    /// A point of the incident surface in the world.
    pub(crate) fn world_point(&self, point: &ContactPoint, motions: [&Motion; 2]) -> Vec2 {
        let [reference, incident] = self.reference.first(motions);
        incident.center + incident.rotation * point.arm - reference.rotation * self.normal * self.radius
    }

    /// Starts from the impulses that the same two parts had before.
    #[inline]
    pub(super) fn inherit(&mut self, old: &Self) {
        let (old_impulses, is_flipped) = (&old.impulses, old.reference != self.reference);
        let [first, second] = [old_impulses.normal[0].get(), old_impulses.normal[1].get()];
        let normal = match (old.len, self.len) {
            // Points are ordered along the reference edge, and the two edges run against each other.
            (2, 2) if is_flipped => [second, first],
            (2, 2) => [first, second],
            (_, 2) if self.points[1].separation < self.points[0].separation => [0.0, first],
            _ => [first + second, 0.0],
        };
        let rolling = if is_flipped { -old_impulses.rolling.get() } else { old_impulses.rolling.get() };
        self.impulses = Impulses {
            normal: normal.map(Shared::new),
            rolling: Shared::new(rolling),
            ..old_impulses.clone()
        };
    }
}
