//! Finds what each skin touches in the coming step, and reports it afterwards.
//!
//! A pair with a proxy body is made, woken and dropped like any other. Only its contacts are found here.

mod blow;
mod point;
mod rigid;
mod self_collision;
mod soft;

use glam::Vec2;
use smallvec::SmallVec;

use crate::matter::FixtureData;
use crate::pipeline::{ChangedPairs, settle_pair};
use crate::state::{
    Bodies, ContactLayout, Event, Events, Impact, Joints, Pairs, Settings, SkinContact, SoftBodies,
    SoftBodyData, SoftMaterial, WorldState,
};
use crate::store::{AtomicF32, BLOCK, Threads};
use crate::tolerances::Tolerances;
use blow::SkinImpact;
use point::Near;

/// The share of its thickness by which a skin may give under a load.
const ALLOWED_SAG: f32 = 0.2;

/// What finding contacts reads of the world.
struct SkinContext<'a> {
    bodies: &'a Bodies,
    tolerances: &'a Tolerances,
    dt: f32,
    substeps: u32,
}

impl<'a> SkinContext<'a> {
    fn new(bodies: &'a Bodies, tolerances: &'a Tolerances, settings: &Settings, dt: f32) -> Self {
        Self { bodies, tolerances, dt, substeps: settings.substeps }
    }

    /// A contact of `bodies`, which has no levers and no key as yet.
    #[inline]
    fn contact(
        &self,
        bodies: [u32; 3],
        near: Near,
        point: Vec2,
        own: &SoftMaterial,
        other: &FixtureData,
    ) -> SkinContact {
        let (speed, material) = (near.closing / self.dt, own.surface.mixed_with(other));
        SkinContact {
            normal: near.normal,
            share: near.share,
            separation: near.separation,
            levers: [0.0; 2],
            friction: material.friction,
            belt_speed: material.belt_speed,
            last_forces: Default::default(),
            impact: if speed >= self.tolerances.impact_speed { speed } else { 0.0 },
            restitution: material.restitution,
            totals: Default::default(),
            allowed_sag: crate::math::max(ALLOWED_SAG * own.radius, self.tolerances.least_sag),
            bodies,
            is_flipped: false,
            point,
            fixture: other.id,
            key: bodies[0].into(),
        }
    }

    /// Those that matter, each with the proxy body that takes it.
    #[inline]
    fn blows(
        &self,
        [a, b]: [u32; 2],
        soft_bodies: &SoftBodies,
        contacts: &[SkinContact],
    ) -> impl Iterator<Item = (u32, SkinImpact)> {
        let blow = move |[proxy_body, other]: [u32; 2]| {
            let skin = soft_bodies.of_proxy_body(proxy_body, self.bodies).filter(|_| !contacts.is_empty())?;
            let blow = SkinImpact::on(skin, other, contacts, self.bodies, self.dt);
            (blow.is_hard || blow.need.count() > self.substeps).then_some((proxy_body, blow))
        };
        [[a, b], [b, a]].into_iter().filter_map(blow)
    }

    fn meet(
        &self,
        [a, b]: [u32; 2],
        soft_bodies: &SoftBodies,
        joints: &Joints,
        found: &mut Vec<SkinContact>,
    ) {
        let is_exempt = |soft: &SoftBodyData, other| soft.forbids_contact(other, self.bodies, joints);
        match [a, b].map(|body| soft_bodies.of_proxy_body(body, self.bodies)) {
            [Some(first), Some(second)] if !is_exempt(first, b) => soft::meet(self, [first, second], found),
            [Some(skin), None] if !is_exempt(skin, b) => rigid::meet(self, skin, b, found),
            [None, Some(skin)] if !is_exempt(skin, a) => {
                rigid::meet(self, skin, a, found);
                found.iter_mut().for_each(|contact| contact.is_flipped = true);
            }
            _ => {}
        }
    }
}

/// Replaces `contacts` by those `found`, each starting from the forces of its forerunner.
fn renew(contacts: &mut Vec<SkinContact>, found: &mut Vec<SkinContact>) {
    const ALIKE: f32 = 0.8;
    // A tangled node can meet one part twice, and the order of the parts depends on their tree's history.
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
            context.meet(pair.bodies, soft_bodies, &world.joints, found);
            renew(contacts, found);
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
                || context.blows(pair.bodies, soft_bodies, contacts).next().is_some()
        },
    );

    let SoftBodies { data, found, .. } = &mut world.soft_bodies;
    threads.each(data, |_, soft| {
        let is_needed = soft.bvh.may_self_collide || !soft.self_contacts.is_empty();
        if is_needed && awake.contains(soft.proxy_body) {
            let mut found = found.borrow();
            self_collision::meet(&context, soft, &mut found);
            renew(&mut soft.self_contacts, &mut found);
        }
    });
    for index in changed.iter() {
        prepare_for_impacts(world, index);
        settle_pair(world, index);
    }
}

fn prepare_for_impacts(world: &mut WorldState, pair: u32) {
    let context = SkinContext::new(&world.bodies, &world.tolerances, &world.settings, world.dt);
    let (bodies, contacts) =
        (world.pairs.pairs[pair as usize].bodies, &world.pairs.skin_contacts[pair as usize]);
    let blows: SmallVec<[_; 2]> = context.blows(bodies, &world.soft_bodies, contacts).collect();
    for (proxy_body, SkinImpact { is_hard, need }) in blows {
        if let Some(slot) = world.bodies.soft_slot_of(proxy_body) {
            world.soft_bodies.data[slot as usize].is_struck |= is_hard;
        }
        world.bodies.ask_for_substeps([proxy_body; 2], need);
    }
}

/// Follows the solver.
pub(crate) fn report_skins(
    bodies: &Bodies,
    pairs: &mut Pairs,
    soft_bodies: &SoftBodies,
    events: &mut Events,
    tolerances: &Tolerances,
) {
    for index in pairs.skinned.iter().filter(|&index| pairs.active.contains(index)) {
        let (pair, contacts) = (&mut pairs.pairs[index as usize], &pairs.skin_contacts[index as usize]);
        let touches =
            |contact: &&SkinContact| contact.totals[0].get() > 0.0 || contact.separation <= tolerances.slop;
        let force = |contact: &SkinContact| if contact.totals[0].get() > 0.0 { contact.impact } else { 0.0 };
        let hardest = contacts
            .iter()
            .filter(touches)
            .reduce(|best, next| if force(next) > force(best) { next } else { best });
        let Some(contact) = hardest.filter(|contact| !pair.is_touching || force(contact) > 0.0) else {
            continue;
        };

        let fixtures = soft_bodies.fixtures_of(contact, bodies);
        let parties = [0, 1].map(|side| bodies.party(pair.bodies[side], fixtures[side]));
        if !std::mem::replace(&mut pair.is_touching, true) {
            pairs.first_fixtures[index as usize] = fixtures;
            events.push(Event::ContactBegan(parties));
        }
        if force(contact) > 0.0 {
            let (point, normal, speed) = (contact.point, contact.pair_normal(), contact.impact);
            let impulse = contacts.iter().map(|contact| contact.totals[0].get()).sum();
            events.push(Event::Impact(Impact::new(parties, point, normal, speed, impulse)));
        }
    }
}
