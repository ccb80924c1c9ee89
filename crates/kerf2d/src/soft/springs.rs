//! From the stiffness of a spring edge to the spring of its joint.

use std::f64::consts::TAU;

use super::attachment::{AttachmentFrame, attachment_of};
use crate::state::{SoftBodyData, Spring, SpringEdge, WorldState};

/// The *swing* `ω·h` and the damping ratio at which the solver makes a spring rigid.
const RIGID: (f64, f64) = (0.25 * TAU, 2.0);
/// The greatest `ω·h`, for a substep `h`, of an eased spring or of one in an attachment frame. Gauss-Seidel
/// passes deliver a spring's force late, so under a heavy load a stiffer one would feed its own oscillation.
const MOST_SWING: f64 = 1.0;

pub(super) struct SpringTuner {
    inverse_masses: Vec<f32>,
    /// Each node's *crowd*: its valence, with each spring weighted by `2·w / (w + w_other)` for inverse
    /// masses `w`.
    crowds: Vec<f32>,
    damping_time: f64,
    substep: f64,
}

impl SpringTuner {
    pub(super) fn new(soft: &SoftBodyData, world: &WorldState) -> Self {
        let inverse_masses: Vec<_> =
            soft.nodes.iter().map(|&node| world.bodies.motions[node as usize].inverse_mass).collect();
        let mut crowds = vec![0.0; inverse_masses.len()];
        for ends in soft.mesh.spring_edges().map(|spring_edge| spring_edge.ends.map(|end| end as usize)) {
            let both = inverse_masses[ends[0]] + inverse_masses[ends[1]];
            ends.into_iter()
                .filter(|_| both > 0.0)
                .for_each(|end| crowds[end] += 2.0 * inverse_masses[end] / both);
        }
        // An attachment frame that bears a load has two more rows for each spring.
        crowds
            .iter_mut()
            .zip(&soft.nodes)
            .filter(|(_, node)| {
                attachment_of(&world.joints, &world.tolerances, **node) == Some(AttachmentFrame::Firm)
            })
            .for_each(|(crowd, _)| *crowd *= 3.0);
        let substep = f64::from(world.dt) / f64::from(world.settings.substeps);
        Self { inverse_masses, crowds, damping_time: soft.material.damping_time.into(), substep }
    }

    pub(super) fn spring(&self, spring_edge: &SpringEdge) -> Spring {
        self.spring_within(spring_edge, f64::INFINITY)
    }

    /// For an arm of an attachment frame. `turning` is what the frame's rotation adds to the inverse mass at
    /// its end.
    pub(super) fn attachment_spring(&self, spring_edge: &SpringEdge, turning: f32) -> Spring {
        let tuned: f32 = spring_edge.ends.map(|end| self.inverse_masses[end as usize]).iter().sum();
        let share = if tuned > 0.0 { tuned / (tuned + turning) } else { 1.0 };
        self.spring_within(spring_edge, MOST_SWING * f64::from(share).sqrt())
    }

    fn spring_within(&self, spring_edge: &SpringEdge, most_swing: f64) -> Spring {
        let [a, b] = spring_edge.ends.map(|end| end as usize);
        let omega = (f64::from(spring_edge.stiffness)
            * f64::from(self.inverse_masses[a] + self.inverse_masses[b]))
        .sqrt();
        let omega = omega.min(most_swing / self.substep);
        let crowd = crate::math::max(self.crowds[a], self.crowds[b]);
        let (swing, damping) = eased(omega * self.substep, 0.5 * self.damping_time * omega, crowd.into());
        // The solver's θ suits a spring that is alone. This makes up what a node's crowd of them needs.
        let theta = |crowd: f64| (0.5 * swing * swing * crowd).min(1.0);
        let damping = damping + 0.5 * swing * (theta(f64::from(crowd).max(1.0)) - theta(1.0) * theta(1.0));
        Spring::new((swing / (TAU * self.substep)).clamp(1e-6, 1e12) as f32, damping.clamp(0.0, 1e6) as f32)
    }
}

/// Softens a spring until it is stable. Springs are solved by warm-started Gauss-Seidel. Where many firm ones
/// meet at a light node, as at the hub of a ring, they overshoot each other and the node shakes ever harder.
///
/// A spring corrects the share `b / (1 + b)` of its ends' motion, for `b = swing · (2 · damping + swing)`.
/// By trial, `crowd` of them stay calm if that share is below `14 / (crowd + 5)`. Damping gives way first.
fn eased(swing: f64, damping: f64, crowd: f64) -> (f64, f64) {
    let share = 14.0 / (crowd + 5.0);
    let is_calm = |(swing, damping): (f64, f64)| {
        let b = swing * (2.0 * damping + swing);
        b / (1.0 + b) <= share
    };
    let swing = if is_calm(RIGID) { swing } else { swing.min(MOST_SWING) };
    if swing >= RIGID.0 || is_calm((swing, damping)) {
        return (swing, damping);
    }
    let most = share / (1.0 - share);
    // The last of these is the swing at a damping ratio of a half.
    let swing = swing.min(MOST_SWING).min((most + 0.25).sqrt() - 0.5);
    (swing, 0.5 * (most / swing - swing))
}
