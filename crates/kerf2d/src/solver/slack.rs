//! Keeps the stiff springs of soft bodies passive.
//!
//! Such a spring is as stiff as its island's substeps or a direct solve can make it, which changes from step
//! to step. One that stiffened while it was squeezed would gain energy. So it begins each step with no more
//! elastic energy than it ended the last. The rest of its error is *slack*, which bears no load and is taken
//! up slowly.

/// The rate at which slack is taken up, in 1/s. A load that is lifted by half a metre at this rate is not
/// thrown.
pub(super) const TAKE_UP_RATE: f32 = 4.0;
