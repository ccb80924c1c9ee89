//! A constraint as the planner sees it: the bodies that it connects, and where to find the rest.

use super::body_slot::{FIXED, NO_INDEX};

/// The kernel that solves a constraint. Kinds are solved in this order, so the later ones end with the least
/// error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ConstraintKind {
    /// A soft spring between two nodes.
    NodeSpring,
    Spring,
    /// A spring between two nodes that is too stiff for the world's own substeps.
    StiffSpring,
    Turn,
    Gear,
    Slide,
    Distance,
    Pulley,
    /// A pin that is a spring or a drive.
    YieldingPin,
    Pin,
    Area,
    /// A skin against itself.
    SelfContact,
    Skin,
    OnePoint,
    TwoPoints,
    /// Against something that cannot move.
    GroundedSkin,
    GroundedOnePoint,
    GroundedTwoPoints,
}

impl ConstraintKind {
    pub(super) const ALL: [Self; 18] = [
        Self::NodeSpring,
        Self::Spring,
        Self::StiffSpring,
        Self::Turn,
        Self::Gear,
        Self::Slide,
        Self::Distance,
        Self::Pulley,
        Self::YieldingPin,
        Self::Pin,
        Self::Area,
        Self::SelfContact,
        Self::Skin,
        Self::OnePoint,
        Self::TwoPoints,
        Self::GroundedSkin,
        Self::GroundedOnePoint,
        Self::GroundedTwoPoints,
    ];

    pub(super) fn is_contact(self) -> bool {
        matches!(self, Self::OnePoint | Self::TwoPoints) || self.is_grounded()
    }

    /// A contact of any kind, a skin's too.
    pub(super) fn is_any_contact(self) -> bool {
        self as usize >= Self::SelfContact as usize
    }

    /// A contact, or the limit of a triangle's area.
    pub(super) fn is_unilateral(self) -> bool {
        self.is_any_contact() || self == Self::Area
    }

    /// Those of skins act on three bodies, and all others on two.
    #[inline(always)]
    pub(super) fn is_triple(self) -> bool {
        matches!(self, Self::Area | Self::SelfContact | Self::Skin | Self::GroundedSkin)
    }

    pub(super) fn is_joint(self) -> bool {
        self as usize <= Self::Pin as usize
    }

    pub(super) fn is_linear_joint(self) -> bool {
        self.is_joint() && !matches!(self, Self::Turn | Self::Gear)
    }

    pub(super) fn is_grounded(self) -> bool {
        matches!(self, Self::GroundedOnePoint | Self::GroundedTwoPoints)
    }
}

/// How a constraint is solved in this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SolveMethod {
    Iterative,
    /// Iteratively, unless its mechanism is chosen for the direct solver.
    Undecided,
    Direct,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ConstraintRef {
    /// Indices into the world's bodies, and once it is in a bucket, into its partition's. The third is
    /// zero unless the kind [is a triple](ConstraintKind::is_triple).
    pub bodies: [u32; 3],
    /// The pair, joint or soft body.
    pub source: u32,
    /// Which of its joint rows, skin contacts or triangles. For a rigid pair, a place in the table of
    /// contacts.
    pub item: u32,
    pub kind: ConstraintKind,
    /// Whether the pair has not been reported as touching, so that the solver must report a first touch.
    pub is_watched: bool,
    /// It only fills a lane, and acts on the dummy body alone.
    pub is_padding: bool,
    pub method: SolveMethod,
}

impl ConstraintRef {
    #[inline]
    pub(super) fn new(kind: ConstraintKind, [a, b]: [u32; 2], source: u32, item: usize) -> Self {
        Self {
            bodies: [a, b, 0],
            source,
            item: item as u32,
            kind,
            is_watched: false,
            is_padding: false,
            method: SolveMethod::Iterative,
        }
    }

    /// A constraint that fills a lane beside this one.
    pub(super) fn padding(self, dummy_body: u32) -> Self {
        Self { bodies: [dummy_body; 3], is_watched: false, is_padding: true, ..self }
    }

    pub(super) fn bodies(&self) -> &[u32] {
        &self.bodies[..2 + usize::from(self.kind.is_triple())]
    }

    /// Whether a localised constraint acts on a body that the solver does not move.
    #[inline(always)]
    pub(super) fn has_fixed_body(&self) -> bool {
        self.bodies[0] | self.bodies[1] | self.bodies[2] >= FIXED
    }

    /// With the indices of a partition, which `index_of` gives for the bodies that the solver moves.
    #[inline(always)]
    pub(super) fn localised(self, mut index_of: impl FnMut(u32) -> u32) -> Self {
        let mut local = |body| match index_of(body) {
            NO_INDEX => FIXED + body,
            index => index,
        };
        let [a, b, c] = self.bodies;
        Self { bodies: [local(a), local(b), if self.kind.is_triple() { local(c) } else { c }], ..self }
    }
}
