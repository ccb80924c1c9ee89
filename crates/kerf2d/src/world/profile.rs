//! How much work a step took.

/// How much work a step took, as [`World::step_profile`](crate::World::step_profile) gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "statistics", alias = "counters")]
pub struct StepProfile {
    /// The most substeps that any island took. An island is a group of bodies that touch or are joined. One
    /// that bears a heavy load takes more than [`Settings::substeps`](crate::Settings::substeps).
    /// It is zero if nothing dynamic was awake.
    pub most_substeps: u32,
    /// How many bodies were in islands that took more substeps than the world's own.
    pub refined_bodies: usize,
}
