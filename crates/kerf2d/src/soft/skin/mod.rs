//! The narrow phase of soft bodies: speculative vertex-edge contacts between a skin and a rigid body, another
//! skin or itself.
//!
//! A pair with a proxy body is made, woken and dropped like any other. Only its contacts are found here. Two
//! bodies are *tangled* if they overlap too deeply for each point to take its own shortest way out. All their
//! contacts then push along one direction, the *escape*.

mod context;
mod events;
mod impact;
mod obstacle;
mod point;
mod rigid;
mod self_collision;
mod soft;

pub(crate) use events::report_skins;

use smallvec::SmallVec;

use crate::pipeline::{ChangedPairs, settle_pair};
use crate::state::{ContactLayout, Joints, SkinContact, SoftBodies, SoftBodyData, WorldState};
use crate::store::{AtomicF32, BLOCK, Threads};
use context::SkinContext;
use impact::SkinImpact;

pub(crate) fn collide_skins(
    world: &mut WorldState,
    ChangedPairs(changed): &mut ChangedPairs,
    threads: Threads,
) {
    if world.soft_bodies.data.is_empty() {
        return;
    }
    let context = SkinContext::new(&world.bodies, &world.tolerances, &world.settings, world.dt);
    let pairs = &mut world.pairs;
    let (soft_bodies, awake) = (&world.soft_bodies, &world.bodies.awake);
    let rows = pairs.pairs.len().min(BLOCK * pairs.skinned.words().len());
    pairs.skin_contacts.resize_with(rows, Vec::new);
    let tables = (&mut pairs.pairs[..], &mut pairs.skin_contacts[..]);
    threads.each_member(
        &pairs.skinned,
        tables,
        changed,
        &soft_bodies.found,
        |index, pair, contacts, found| {
            if !pairs.active.contains(index) {
                return false;
            }
            context.collide(pair.bodies, soft_bodies, &world.joints, found);
            replace_contacts(contacts, found);
            pair.layout = if contacts.is_empty() { ContactLayout::Empty } else { ContactLayout::Skin };
            let margin = context.tolerances.bounds_margin;
            pair.is_expired =
                contacts.is_empty() && !world.broad_phase.may_touch(context.bodies, pair.bodies, margin);
            pair.is_close =
                contacts.iter().any(|contact| contact.separation <= context.tolerances.speculative);
            let has_sleeper = pair.bodies.iter().any(|&body| context.bodies.is_asleep(body));
            let is_idle = !pair.bodies.iter().any(|&body| awake.contains(body));
            pair.is_expired
                || is_idle
                || (pair.is_touching && !pair.is_close)
                || (pair.has_contacts() && has_sleeper)
                || context.impacts(pair.bodies, soft_bodies, contacts).next().is_some()
        },
    );

    let SoftBodies { data, found, .. } = &mut world.soft_bodies;
    threads.each(data, |_, soft| {
        let is_needed = soft.bvh.may_self_collide || !soft.self_contacts.is_empty();
        if is_needed && awake.contains(soft.proxy_body) {
            let mut found = found.borrow();
            self_collision::collide(&context, soft, &mut found);
            replace_contacts(&mut soft.self_contacts, &mut found);
        }
    });
    for index in changed.iter() {
        prepare_for_impacts(world, index);
        settle_pair(world, index);
    }
}

impl SkinContext<'_> {
    /// The impacts that are hard or need more substeps, each with the proxy body that takes it.
    #[inline]
    fn impacts(
        &self,
        [a, b]: [u32; 2],
        soft_bodies: &SoftBodies,
        contacts: &[SkinContact],
    ) -> impl Iterator<Item = (u32, SkinImpact)> {
        let impact = move |[proxy_body, other]: [u32; 2]| {
            let skin = soft_bodies.of_proxy_body(proxy_body, self.bodies).filter(|_| !contacts.is_empty())?;
            let impact = SkinImpact::on(skin, other, contacts, self.bodies, self.dt);
            (impact.is_hard || impact.need.count() > self.substeps).then_some((proxy_body, impact))
        };
        [[a, b], [b, a]].into_iter().filter_map(impact)
    }

    fn collide(
        &self,
        [a, b]: [u32; 2],
        soft_bodies: &SoftBodies,
        joints: &Joints,
        found: &mut Vec<SkinContact>,
    ) {
        let is_exempt = |soft: &SoftBodyData, other| soft.forbids_contact(other, self.bodies, joints);
        match [a, b].map(|body| soft_bodies.of_proxy_body(body, self.bodies)) {
            [Some(first), Some(second)] if !is_exempt(first, b) => {
                soft::collide(self, [first, second], found)
            }
            [Some(skin), None] if !is_exempt(skin, b) => rigid::collide(self, skin, b, found),
            [None, Some(skin)] if !is_exempt(skin, a) => {
                rigid::collide(self, skin, a, found);
                found.iter_mut().for_each(|contact| contact.is_flipped = true);
            }
            _ => {}
        }
    }
}

/// Replaces `contacts` by those `found`, each warm started from the old one with its key and the nearest
/// normal.
fn replace_contacts(contacts: &mut Vec<SkinContact>, found: &mut Vec<SkinContact>) {
    const ALIKE: f32 = 0.8;
    // A tangled node can have two contacts with one part, and the order of the parts depends on their tree's
    // history.
    let place = |contact: &SkinContact| {
        [contact.normal.x, contact.normal.y, contact.separation, contact.point.x, contact.point.y]
            .map(f32::to_bits)
    };
    found.sort_unstable_by(|a, b| {
        (a.key, a.bodies).cmp(&(b.key, b.bodies)).then_with(|| place(a).cmp(&place(b)))
    });
    let mut rest = &contacts[..];
    for new in found.iter_mut() {
        rest = &rest[rest.iter().take_while(|old| old.key < new.key).count()..];
        let loaded =
            rest.iter().take_while(|old| old.key == new.key).filter(|old| old.last_forces[0].get() > 0.0);
        let likeness = |old: &SkinContact| old.normal.dot(new.normal);
        let best = loaded.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        if let Some(old) = best.filter(|old| likeness(old) > ALIKE) {
            (new.last_forces, new.impact) = (old.last_forces.each_ref().map(AtomicF32::clone), 0.0);
            old.last_forces[0].set(0.0);
        }
    }
    contacts.clear();
    contacts.append(found);
}

fn prepare_for_impacts(world: &mut WorldState, pair: u32) {
    let context = SkinContext::new(&world.bodies, &world.tolerances, &world.settings, world.dt);
    let (bodies, contacts) =
        (world.pairs.pairs[pair as usize].bodies, &world.pairs.skin_contacts[pair as usize]);
    let impacts: SmallVec<[_; 2]> = context.impacts(bodies, &world.soft_bodies, contacts).collect();
    for (proxy_body, SkinImpact { is_hard, need }) in impacts {
        if let Some(slot) = world.bodies.soft_slot_of(proxy_body) {
            world.soft_bodies.data[slot as usize].is_struck |= is_hard;
        }
        world.bodies.ask_for_substeps([proxy_body; 2], need);
    }
}
