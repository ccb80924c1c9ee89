//! What happened, as a list to read after the step.
//!
//! Users' saved data, and worlds of version 1, hold these types by position. So a new variant goes last, and
//! gets a code in `save/event.rs`.

use glam::Vec2;

use super::handles::{BladeId, Entity, JointId, SoftBodyId};
use super::impact::Impact;
use super::party::Party;

/// Something that happened during the latest step, or by an edit just before it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// Two things began to touch. There is one event for the pair, however many fixtures meet later.
    /// A soft body with no skin has one for each node that touches.
    ContactBegan([Party; 2]),
    /// Two things stopped touching, or one was removed, disabled or cut apart. It names the same
    /// entities and fixtures as its [`Event::ContactBegan`], in the same order.
    ContactEnded([Party; 2]),
    /// Two things struck each other at 1 m/s or more. A pair reports only its hardest impact of a step.
    Impact(Impact),
    /// A joint passed its breaking load, and was removed.
    #[non_exhaustive]
    JointBroke {
        /// The handle is stale.
        joint: JointId,
        /// A and B, which it had joined.
        entities: [Entity; 2],
        /// The joint's own.
        user_data: u64,
    },
    /// A body came to rest and stopped costing time.
    FellAsleep(Entity),
    /// A sleeping body was touched or edited.
    Woke(Entity),
    /// A body passed the limit on position or speed. It was stopped where it last stood, and disabled.
    RanAway(Entity),
    /// A sensor, the first party, began to overlap the second. There is one event for each visitor,
    /// however many of its fixtures are inside.
    SensorEntered([Party; 2]),
    /// The visitor left, or one of the two was removed, disabled or cut apart. It names the same
    /// parties as its [`Event::SensorEntered`].
    SensorExited([Party; 2]),
    /// A soft body was stretched past its tear strain, and tore.
    #[non_exhaustive]
    Tore {
        /// Its handle is stale if it fell into pieces.
        soft_body: SoftBodyId,
        /// The place, in the world.
        point: Vec2,
        /// The soft body's own.
        user_data: u64,
    },
    /// A soft body was torn apart. There is one event for each piece, and every piece is new.
    #[non_exhaustive]
    CameLoose {
        /// What it was a part of. The handle is stale.
        parent: SoftBodyId,
        /// What it is now.
        piece: SoftBodyId,
        /// The parent's, which the piece keeps.
        user_data: u64,
    },
    /// A fixture with [contact events](crate::Fixture::contact_events), the first party, began to touch the
    /// fixture of the second. If both have them, each has an event of its own.
    FixtureContactBegan([Party; 2]),
    /// The two fixtures stopped touching, or one was removed, disabled or cut apart. It names the same
    /// parties as its [`Event::FixtureContactBegan`].
    FixtureContactEnded([Party; 2]),
    /// A [live blade](crate::World::add_blade) came out of a body, and cut it. If that parted it, a
    /// [`SplitOff`](Event::SplitOff) follows for each piece.
    #[non_exhaustive]
    Sliced {
        /// What cut it.
        blade: BladeId,
        /// What was cut. The handle is stale if it fell into pieces.
        parent: Entity,
        /// Where the cut begins and ends, in the world.
        ends: [Vec2; 2],
        /// The parent's own.
        user_data: u64,
    },
    /// A [brittle](crate::Body::brittle) body broke under a blow. A [`SplitOff`](Event::SplitOff) follows for
    /// each shard.
    #[non_exhaustive]
    Shattered {
        /// What broke. The handle is stale.
        parent: Entity,
        /// The place of the blow, in the world.
        point: Vec2,
        /// What the blow would have come to had the body held, in newton seconds.
        impulse: f32,
        /// The parent's own.
        user_data: u64,
    },
    /// A piece of a body that was [sliced](Event::Sliced) or [shattered](Event::Shattered) during a step.
    #[non_exhaustive]
    SplitOff {
        /// What it was a part of. The handle is stale.
        parent: Entity,
        /// What it is now. It may be cut again later in the same list.
        piece: Entity,
        /// The parent's, which the piece keeps.
        user_data: u64,
    },
    /// A [cuttable](crate::Joint::cuttable) joint met a blade or lost the matter at an anchor, and was
    /// removed.
    #[non_exhaustive]
    JointCut {
        /// The handle is stale.
        joint: JointId,
        /// A and B, which it had joined.
        entities: [Entity; 2],
        /// The place, in the world.
        point: Vec2,
        /// The joint's own.
        user_data: u64,
    },
}

impl Event {
    /// Those in the world frame.
    pub(crate) fn points_mut(&mut self) -> &mut [Vec2] {
        match self {
            Self::Impact(Impact { point, .. })
            | Self::Tore { point, .. }
            | Self::Shattered { point, .. }
            | Self::JointCut { point, .. } => std::slice::from_mut(point),
            Self::Sliced { ends, .. } => ends,
            _ => &mut [],
        }
    }
}

/// Events are gathered from the end of one step to the end of the next, and then shown.
#[derive(Debug, Default)]
pub(crate) struct Events {
    pub gathered: Vec<Event>,
    pub shown: Vec<Event>,
}

crate::store::clone_in_place!(Events { gathered, shown });

impl Events {
    #[inline]
    pub(crate) fn push(&mut self, event: Event) {
        self.gathered.push(event);
    }

    pub(crate) fn publish(&mut self) {
        std::mem::swap(&mut self.gathered, &mut self.shown);
        self.gathered.clear();
    }
}
