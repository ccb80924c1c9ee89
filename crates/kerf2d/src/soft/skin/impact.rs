//! Predicts the impacts on a skin in the coming step, and the substeps that they need.

use crate::math::max;
use crate::state::{Bodies, SkinContact, SoftBodyData, SubstepNeed};

/// The share of a triangle's height that an impact may push a node in a step, with no regard to the
/// triangles behind it.
const HARMLESS: f32 = 0.25;
/// Likewise in a substep, for the limits of their areas to keep up.
const FOLLOWED: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct SkinImpact {
    /// Whether it could squeeze any triangle.
    pub is_hard: bool,
    pub need: SubstepNeed,
}

impl SkinImpact {
    /// What the body `other` does to `skin` through their `contacts`.
    ///
    /// A node gives way at once, and then has no speed against the other body. So the speed is that of the
    /// whole skin.
    #[inline]
    pub(super) fn on(
        skin: &SoftBodyData,
        other: u32,
        contacts: &[SkinContact],
        bodies: &Bodies,
        dt: f32,
    ) -> Self {
        let motion = &bodies.motions[other as usize];
        let closing = |contact: &SkinContact| {
            let own = (skin.bvh.middle.travel - motion.velocity_at(contact.point) * dt).dot(contact.normal);
            let whole = if bodies.whole(contact.bodies[0]) == other { own } else { -own };
            let travel = max(whole, contact.impact * dt);
            if travel > contact.separation { travel } else { 0.0 }
        };
        let (travel, height) = (contacts.iter().map(closing).fold(0.0, max), skin.mesh_height());
        let is_hard = height > 0.0 && travel > HARMLESS * height;
        let mut need = SubstepNeed::at_least(if is_hard { travel / (FOLLOWED * height) } else { 0.0 });
        if let Some(contact) =
            contacts.first().filter(|_| motion.is_dynamic() && !bodies.is_proxy_body(other))
        {
            let (nodes, node) = (skin.nodes.len() as f32, &bodies.motions[contact.bodies[1] as usize]);
            let ratio = node.inverse_mass / (motion.inverse_mass * nodes);
            need = need.max(SubstepNeed::for_travel(travel * nodes.sqrt(), ratio, contact.allowed_sag));
        }
        Self { is_hard, need }
    }
}
