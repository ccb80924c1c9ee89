//! One constraint on one rate, as a kernel describes it to a patch.

use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Row {
    /// Indices into the region's bodies. The impulse acts on the second, and its opposite on the first.
    pub bodies: [u32; 2],
    /// The same for both, but in a pulley.
    pub axes: [Vec2; 2],
    pub levers: [f32; 2],
    /// What is added to the rate before it is brought to zero.
    pub bias: f32,
    /// Whether it gives a little under load, as in the solve pass.
    pub is_soft: bool,
    /// The impulse that has been applied so far.
    pub impulse: f32,
    pub role: Role,
}

/// A row that depends on a load finds it in the `loads` rows that start `back` rows before it.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) enum Role {
    /// Its impulse stays within these bounds.
    Hold { least: f32, most: f32 },
    /// Tension makes a light link twang across it faster than a substep can follow, which blows up.
    /// This damps that motion, once `slope` times the load is more than the link's own `inertia`.
    Damper { back: u8, loads: u8, slope: f32, inertia: f32 },
}

impl Role {
    pub(in crate::solver) const LOCK: Self = Self::Hold { least: f32::NEG_INFINITY, most: f32::INFINITY };
}

impl Row {
    /// A row on how fast the bodies turn against each other.
    pub(in crate::solver) fn turning(bodies: [u32; 2], impulse: f32, role: Role) -> Self {
        Self { bodies, axes: [Vec2::ZERO; 2], levers: [1.0; 2], bias: 0.0, is_soft: false, impulse, role }
    }
}
