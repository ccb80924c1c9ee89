//! The passes that a substep makes over the constraints.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    /// With the bias and softness that correct position errors.
    Solve,
    /// The solve pass after an impact, which has moved bodies since they were measured.
    MeasureAndSolve,
    /// After the bodies have moved: rigid and without bias, to remove the velocity that the bias added.
    Relax,
    /// Restitution, after the last substep. Only skins use it: rigid bodies bounce in [`super::impacts`].
    Bounce,
}
