//! Every length and speed that the engine compares against, scaled by the world's length unit.

use glam::Vec2;

use crate::error::{Result, check_finite, check_range, check_vector};
use crate::math::{Aabb, Pose, max, min};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerances {
    /// World units in a metre.
    pub unit: f32,
    /// The gap or overlap that nobody sees. Arcs are flattened to within it.
    pub slop: f32,
    /// Contacts are made this far ahead of touching, so that resting ones do not flicker.
    pub speculative: f32,
    /// How far parts that are close but have no contact may move before they are looked at again. It
    /// is below `speculative`, so nothing can come to touch unseen.
    pub recycle: f32,
    /// How far a part may move on the face of another before their contact is found afresh.
    pub slide: f32,
    /// How far a body may move before the broad phase hears of it.
    pub bounds_margin: f32,
    /// A body that moves farther than this in a step looks for pairs in every step.
    pub fast_travel: f32,
    /// Parts that may close by more than this in a step are swept, so that a near miss stays a miss.
    pub sweep_motion: f32,
    /// Parts this close are flush: there is no seam between them.
    pub flush: f32,
    /// How much deeper a contact may get by being moved from a covered face to an open one.
    pub bend_depth: f32,
    /// However large its bodies, a contact that would give more than this under load asks for more substeps.
    pub most_sag: f32,
    /// However small they are, one that gives less does not.
    pub least_sag: f32,
    /// The gap that a character keeps from everything.
    pub standoff: f32,
    /// Overlap is pushed out no faster than this, so that nothing explodes.
    pub push_speed: f32,
    /// The farthest that continuous collision looks for static parts.
    pub most_clearance: f32,
    /// Overlap may go on opening at this speed after its load has stopped, which is too slow to make anything
    /// jump.
    pub unloaded_push_speed: f32,
    /// A body whose every point is slower than this is at rest.
    pub sleep_speed: f32,
    /// So is one whose every point stays this near to where it came to rest.
    pub sleep_drift: f32,
    /// Slower motion is rounding, and says nothing of where a body is going.
    pub still_speed: f32,
    /// The floor of the restitution threshold: slower impacts never bounce, even without gravity.
    pub bounce_speed: f32,
    /// Slower impacts are not reported.
    pub impact_speed: f32,
    /// The least size of a shape.
    pub min_size: f32,
    /// The largest coordinate or size. An `f32` has steps of 6 cm there.
    pub max_coordinate: f32,
    /// The largest speed. A body that passes it by itself has run away.
    pub max_speed: f32,
    /// A vertex this close to a blade is on it. That is about the step of an `f32` at 1 km.
    pub snap: f64,
    /// Fixtures this close touch. It is over twice `snap`, which is how far cut faces can overlap.
    pub touch: f64,
    /// Nothing holds together this close to a slit. It is over `snap` and `touch` together.
    pub kerf: f64,
    /// Cells of one fixture this close touch. They are exact, so it only allows for rounding.
    pub hair: f64,
    /// A cut is declined where it would part off a piece that is shallower than this, on average.
    pub sliver: f64,
}

impl Tolerances {
    /// The largest spin, in radians a second.
    pub(crate) const MAX_SPIN: f32 = 1e6;

    pub(crate) fn new(unit: f32) -> Self {
        Self {
            unit,
            slop: 0.005 * unit,
            speculative: 0.02 * unit,
            recycle: 0.01 * unit,
            slide: 0.04 * unit,
            bounds_margin: 0.05 * unit,
            fast_travel: 0.02 * unit,
            sweep_motion: 0.04 * unit,
            flush: 0.0025 * unit,
            bend_depth: 0.05 * unit,
            most_sag: 0.003 * unit,
            least_sag: 1e-4 * unit,
            standoff: 0.01 * unit,
            push_speed: 3.0 * unit,
            most_clearance: 0.5 * unit,
            unloaded_push_speed: 0.1 * unit,
            sleep_speed: 0.05 * unit,
            sleep_drift: 0.01 * unit,
            still_speed: 0.0005 * unit,
            bounce_speed: 0.01 * unit,
            impact_speed: unit,
            min_size: 1e-4 * unit,
            max_coordinate: 1e6 * unit,
            max_speed: 1e6 * unit,
            snap: 1e-4 * f64::from(unit),
            touch: 2.5e-4 * f64::from(unit),
            kerf: 4e-4 * f64::from(unit),
            hair: 1e-7 * f64::from(unit),
            sliver: 0.005 * f64::from(unit),
        }
    }

    /// How far a contact may give under load, where the thinner body has this inner radius.
    #[inline]
    pub(crate) fn allowed_sag(&self, inner_radius: f32) -> f32 {
        /// A share of the radius that does not show.
        const SHARE: f32 = 0.06;
        max(min(SHARE * inner_radius, self.most_sag), self.least_sag)
    }

    /// Grows a box until it overlaps that of every part whose exact cell could touch what it holds.
    pub(crate) fn widened(&self, bounds: Aabb) -> Aabb {
        bounds.grown(self.slop)
    }

    pub(crate) fn check_point(&self, what: &'static str, point: Vec2) -> Result<()> {
        check_vector(what, point, self.max_coordinate)
    }

    pub(crate) fn check_pose(&self, pose: Pose) -> Result<()> {
        self.check_point("position", pose.position)?;
        check_finite("angle", pose.rotation.cos())?;
        check_range("the length of a rotation", pose.rotation.0.length(), 0.99..=1.01)
    }

    pub(crate) fn check_spin(&self, what: &'static str, spin: f32) -> Result<()> {
        check_range(what, spin, -Self::MAX_SPIN..=Self::MAX_SPIN)
    }

    pub(crate) fn check_size(&self, what: &'static str, size: f32) -> Result<()> {
        check_range(what, size, self.min_size..=self.max_coordinate)
    }

    pub(crate) fn check_velocity(&self, what: &'static str, velocity: Vec2) -> Result<()> {
        check_vector(what, velocity, self.max_speed)
    }
}

impl Default for Tolerances {
    fn default() -> Self {
        Self::new(1.0)
    }
}
