//! One row of an impact, and the contact or joint that it comes from.

use crate::state::{Contact, Jacobian, WorldState};
use crate::store::AtomicF32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ContactId {
    pub pair: u32,
    /// In the table of contacts.
    pub place: u32,
}

impl ContactId {
    pub(super) fn contact(self, world: &WorldState) -> &Contact {
        world.pairs.contacts.at(self.pair, self.place)
    }
}

/// What a row stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum RowSource {
    /// `speed` is zero for a support.
    Contact {
        id: ContactId,
        point: u8,
        speed: f32,
    },
    Joint {
        joint: u32,
        joint_row: u8,
        row: u8,
    },
}

impl RowSource {
    /// Adds the impulses along the normal and the tangent to what the user can read.
    pub(super) fn add_load(self, [normal, tangent]: [f32; 2], world: &WorldState) {
        let add = |slot: &AtomicF32, amount: f32| slot.set(slot.get() + amount);
        match self {
            Self::Contact { id, .. } => {
                add(&id.contact(world).loads.total_normal, normal);
                add(&id.contact(world).loads.total_friction, tangent);
            }
            Self::Joint { joint, joint_row, row } => {
                let joint_row = &world.joints.rows[joint as usize].list[usize::from(joint_row)];
                add(&joint_row.force[usize::from(row)], normal / world.dt);
            }
        }
    }
}

/// Which way a row's impulse can act.
#[derive(Clone, Copy)]
pub(super) enum ImpulseSign {
    None,
    Push,
    Pull,
}

#[derive(Clone, Copy)]
pub(super) struct ImpactFriction {
    pub jacobian: Jacobian,
    pub coefficient: f32,
    pub belt_speed: f32,
}

#[derive(Clone, Copy)]
pub(super) struct ImpactRow {
    pub source: RowSource,
    pub jacobian: Jacobian,
    pub limit: ImpulseSign,
    /// With its impulse, this weighs the row's restitution in that of the whole impact.
    pub impact_speed: f32,
    pub restitution: f32,
    pub friction: Option<ImpactFriction>,
}
