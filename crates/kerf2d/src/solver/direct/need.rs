//! Foretells how far joints would give way under their latest loads, if they had no patch.

use crate::dynamics::{Link, Motion};
use crate::math::{max, min};
use crate::solver::edge::Edge;
use crate::solver::step::Step;

/// From this ratio of masses on, a patch is made before there is any load, since one step later is too late.
const LOPSIDED: f32 = 24.0;
/// The share of their length by which links may stretch.
const STRETCH: f32 = 0.003;

/// Whether these links would stretch by more than they may.
pub(super) fn is_needed<'a>(edges: impl Iterator<Item = &'a Edge>, step: &Step) -> bool {
    let (mut stretch, mut most_stretch, mut links, mut is_lopsided) = (0.0, 0.0, 0, false);
    for edge in edges {
        if let Some((own, most)) = stretch_of(edge, step) {
            (stretch, most_stretch, links) = (stretch + own, most_stretch + most, links + 1);
            is_lopsided |= mass_ratio(ends_of(edge, step)) >= LOPSIDED;
        }
    }
    links > 1 && (is_lopsided || stretch > most_stretch)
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
        let latest = link.last_force[0].get().abs() + link.last_force[1].get().abs();
        let impulse = max(latest, max(load_on(link), link.remembered_load.get())) * step.h;
        let lighter = if a.inverse_mass > b.inverse_mass { a } else { b };
        let length = max(max(2.0 * lighter.outer_radius, link.upper), step.world.tolerances.speculative);
        (step.rigid_link.sag(impulse * (a.inverse_mass + b.inverse_mass)), STRETCH * length)
    })
}
