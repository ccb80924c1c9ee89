//! Foretells how far constraints would give way under their latest loads, if they had no patch.

use crate::dynamics::{Link, Motion};
use crate::math::{max, min};
use crate::solver::edge::Edge;
use crate::solver::step::Step;

/// From this ratio of masses on, a patch is made before there is any load, since one step later is too late.
const LOPSIDED: f32 = 24.0;
/// The share of their length by which links may stretch.
const STRETCH: f32 = 0.003;
/// How far a load may sink, in slops.
const SINKING: f32 = 2.5;

/// Each is how many times over its limit the give would be.
pub(super) struct Need {
    pub of_links: f32,
    pub of_contacts: f32,
}

impl Need {
    /// Bodies with an inverse mass from `light` on are light.
    pub(super) fn of<'a>(edges: impl Iterator<Item = &'a Edge>, light: f32, step: &Step) -> Self {
        let (mut stretch, mut most_stretch, mut links, mut is_lopsided) = (0.0, 0.0, 0, false);
        let (mut sinking, mut bearings, mut has_load) = (0.0, 0, false);
        let (mut first_bearer, mut has_two_bearers) = (None, false);
        for edge in edges {
            let ends = ends_of(edge, step);
            if edge.kind.is_contact() {
                let heavier = min(ends[0].inverse_mass, ends[1].inverse_mass);
                sinking += sinking_of(edge, step);
                if heavier < light {
                    let bearer = edge.bodies[usize::from(ends[1].inverse_mass == heavier)];
                    has_two_bearers |= *first_bearer.get_or_insert(bearer) != bearer;
                    (bearings, has_load) = (bearings + 1, has_load || heavier > 0.0);
                }
            } else if let Some((own, most)) = stretch_of(edge, step) {
                (stretch, most_stretch, links) = (stretch + own, most_stretch + most, links + 1);
                is_lopsided |= mass_ratio(ends) >= LOPSIDED;
            }
        }
        // A load goes in at one bearing and out at another. Paths side by side sink together.
        let paths = max(0.5 * bearings as f32, 1.0);
        // What only rides on one heavy body, as cargo does, bears none of its weight.
        let is_squeezed = has_load && (has_two_bearers || links > 0);
        Self {
            of_links: match links {
                0 | 1 => 0.0,
                _ if is_lopsided => f32::INFINITY,
                _ => stretch / most_stretch,
            },
            of_contacts: if is_squeezed {
                sinking / (paths * SINKING * step.world.tolerances.slop)
            } else {
                0.0
            },
        }
    }
}

/// Whether a patch is worth looking for around this link.
pub(super) fn is_strained(link: &Edge, step: &Step) -> bool {
    stretch_of(link, step)
        .is_some_and(|(stretch, most)| stretch > most || mass_ratio(ends_of(link, step)) >= LOPSIDED)
}

/// Has a link of a patch count as more loaded than it is, for a while. A patch that came and went with
/// the load would let a bridge sag and lift it again, for ever.
pub(super) fn remember_load(link: &Link) {
    const MARGIN: f32 = 3.0;
    const FADING: f32 = 0.98;
    link.remembered_load.set(max(MARGIN * load_on(link), FADING * link.remembered_load.get()));
}

fn load_on(link: &Link) -> f32 {
    link.force[0].get().abs() + link.force[1].get().abs()
}

fn ends_of<'a>(edge: &Edge, step: &Step<'a>) -> [&'a Motion; 2] {
    [0, 1].map(|end| &step.world.bodies.motions[edge.bodies[end] as usize])
}

/// How many times heavier one end is than the other, if both can move.
fn mass_ratio([a, b]: [&Motion; 2]) -> f32 {
    let least = min(a.inverse_mass, b.inverse_mass);
    if least > 0.0 { max(a.inverse_mass, b.inverse_mass) / least } else { 1.0 }
}

/// How far a rigid link would give, and how far it may.
fn stretch_of(edge: &Edge, step: &Step) -> Option<(f32, f32)> {
    let (link, [a, b]) = (step.link_of(edge), ends_of(edge, step));
    (edge.kind.is_linear_link() && step.is_rigid(link)).then(|| {
        let latest = link.impulse[0].get().abs() + link.impulse[1].get().abs();
        let impulse = max(latest, max(load_on(link), link.remembered_load.get()) * step.h);
        let lighter = if a.inverse_mass > b.inverse_mass { a } else { b };
        let length = max(max(2.0 * lighter.outer_radius, link.upper), step.world.tolerances.speculative);
        (step.rigid_link.sag(impulse * (a.inverse_mass + b.inverse_mass)), STRETCH * length)
    })
}

/// How far a contact would give under its load, or under a blow that is on its way.
fn sinking_of(edge: &Edge, step: &Step) -> f32 {
    let (contact, ends @ [a, b]) = (step.contact_of(edge), ends_of(edge, step));
    let impulse = contact.impulses.total_normal.get() / step.substeps as f32;
    let softness = if edge.kind.is_grounded() { step.grounded_contact } else { step.contact };
    let resting = softness.sag(impulse * (a.inverse_mass + b.inverse_mass));
    if impulse > 0.0 || mass_ratio(ends) < LOPSIDED {
        return resting;
    }
    // Each pass takes from the heavy body only what the light one can hold.
    let (point, normal) = (contact.world_point(&contact.points[0], ends), contact.world_normal(ends));
    let closing = (a.velocity_at(point) - b.velocity_at(point)).dot(normal);
    max(closing, 0.0) * 0.5 * step.h * mass_ratio(ends)
}
