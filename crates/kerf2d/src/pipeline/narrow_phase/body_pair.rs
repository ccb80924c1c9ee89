//! The narrow phase for one pair of bodies: which parts touch in the coming step, and where.

use glam::Vec2;
use smallvec::SmallVec;

use super::collider::PairCollider;
use super::part_manifold::PartManifold;
use super::seams;
use super::speculative::restate_at_start;
use crate::collision::{PairSide, collide, collide_with_face, nearest};
use crate::math::{Aabb, max, min};
use crate::matter::Part;
use crate::state::{BodyKind, Contact, ContactBlock, ContactPoint};
use crate::store::bits;

impl<'a> PairCollider<'a> {
    /// Replaces the contacts at `row`, and returns how far the bodies may move before they need it again.
    #[inline]
    pub(super) fn refresh(&self, block: &mut ContactBlock, row: usize, found: &mut Vec<Contact>) -> f32 {
        let (contacts, mut recycling_distance) = (block.of(row), f32::MAX);
        if let (Some(a), Some(b)) = (self.solids[0].only_part(), self.solids[1].only_part()) {
            let contact = self.collide_parts(a, b, contacts, &mut recycling_distance);
            block.replace(row, contact.into_iter());
            return recycling_distance;
        }
        let tolerances = self.context.tolerances;
        if contacts.is_empty()
            && let Some(clearance) = self.clearance()
        {
            return clearance - tolerances.recycle;
        }
        recycling_distance = tolerances.speculative;
        self.each_near_parts(|a, b| {
            found.extend(self.collide_parts(a, b, contacts, &mut recycling_distance))
        });
        found.sort_unstable_by_key(|contact| contact.parts);
        if contacts.iter().flat_map(Contact::points).any(|point| point.separation < -tolerances.speculative) {
            let share = self.warm_start_share(contacts);
            found.iter_mut().for_each(|contact| contact.loads.scale(share));
        }
        block.replace(row, found.drain(..));
        recycling_distance
    }

    /// The share of the loads of these contacts that is worth a warm start.
    ///
    /// Compounds that are tangled push each other both ways, with forces that grow from step to step and
    /// cancel. Once one of those contacts ended, the warm start of the others would be an explosion.
    #[cold]
    fn warm_start_share(&self, contacts: &[Contact]) -> f32 {
        let (mut net, mut sum) = (Vec2::ZERO, 0.0);
        for contact in contacts {
            let load = contact.loads.normal[0].get() + contact.loads.normal[1].get();
            let force = contact.reference.first(self.motions)[0].rotation * contact.normal * load;
            (net, sum) = (net + if contact.reference == PairSide::A { force } else { -force }, sum + load);
        }
        // A load in a right-angled notch is kept whole.
        if 2.0 * net.length() < sum { 2.0 * net.length() / sum } else { 1.0 }
    }

    /// A distance of several steps that parts a simple body from every part of a compound, if there is one.
    fn clearance(&self) -> Option<f32> {
        const STEPS: f32 = 4.0;
        let clearance = self.context.tolerances.bounds_margin + STEPS * self.motion;
        let area = self.solids[1].only_part()?.1.bounds.placed(self.pose).grown(clearance);
        (!self.solids[0].any(area, |_, _| true)).then_some(clearance)
    }

    /// The mid-phase: visits the pairs of parts whose swept boxes overlap.
    fn each_near_parts(&self, mut visit: impl FnMut((u32, &'a Part), (u32, &'a Part))) {
        const GROUP: usize = 8;
        let ([a, b], [solid_a, solid_b]) = (self.sweeps(), self.solids);
        // B's path as A sees it is this line, give or take B's own turn and the curve of A's.
        let travel = a.rotation.inverse() * (b.travel - a.travel - b.center.perp() * a.turn);
        let curve = a.turn.abs() * (b.travel.distance(a.travel) + 0.5 * a.turn.abs() * b.center.length());
        let swing = min((b.turn - a.turn).abs(), 2.0) * self.motions[1].reach;
        let slack = self.context.tolerances.speculative + self.context.tolerances.recycle + swing + curve;
        let reach_of_a = solid_a.bounds().swept(-travel).grown(slack).placed(self.pose.inverse());
        // Each list is fetched before it is used, since the parts of a heap do not fit in cache.
        let (mut near, mut pairs) = (SmallVec::<[u32; 32]>::new(), SmallVec::<[(u32, u32); 32]>::new());
        solid_b.fetch_near(reach_of_a, |index| near.push(index));
        let bounds_of_a = solid_a.bounds();
        // Parts that follow each other in a tree lie close together, so they share one walk of the other.
        for indices in near.chunks(GROUP) {
            let (mut areas, mut kept, mut count) = ([Aabb::EMPTY; GROUP], [0; GROUP], 0);
            for &index in indices {
                let area = solid_b.part(index).convex.bounds_at(self.pose).swept(travel).grown(slack);
                (areas[count % GROUP], kept[count % GROUP]) = (area, index);
                count += usize::from(area.overlaps(bounds_of_a));
            }
            if count > 0 {
                solid_a.fetch_near_each(&areas[..count], |index, hits| pairs.push((index, hits)));
            }
            for &(a, hits) in &pairs {
                for b in bits(hits.into()).map(|place| kept[place as usize % GROUP]) {
                    visit((a, solid_a.part(a)), (b, solid_b.part(b)));
                }
            }
            pairs.clear();
        }
    }

    /// The contact of two parts, if they have one. Lowers `recycling_distance` to the motion that it is good
    /// for.
    #[inline]
    fn collide_parts(
        &self,
        a: (u32, &'a Part),
        b: (u32, &'a Part),
        old: &[Contact],
        recycling_distance: &mut f32,
    ) -> Option<Contact> {
        let tolerances = self.context.tolerances;
        let manifold = collide(&a.1.convex, &b.1.convex, self.pose, self.margin(), self.slop);
        // Parts with no contact may move until they could touch.
        let before = *recycling_distance;
        *recycling_distance = min(before, max(2.0 * self.slop, manifold.gap - tolerances.recycle));
        if manifold.gap > self.margin() {
            return None;
        }
        let fixtures = [self.solids[0].fixture_of(a.1), self.solids[1].fixture_of(b.1)];
        if !fixtures[0].collides_with(fixtures[1]) {
            return None;
        }

        let mut part_manifold = PartManifold {
            indices: [a.0, b.0],
            parts: [a.1, b.1],
            fixtures,
            pose: self.pose,
            time: 0.0,
            manifold,
        };
        if manifold.gap < -self.thickness && self.motions[0].kind == BodyKind::Static {
            self.push_towards_middle(&mut part_manifold);
        }
        if !self.confirm_by_sweep(&mut part_manifold) {
            return None;
        }
        let old =
            old.binary_search_by_key(&part_manifold.indices, |contact| contact.parts).ok().map(|at| &old[at]);
        if !part_manifold.is_on_solid_sides(old.is_some(), tolerances)
            || !seams::smooth(self, &mut part_manifold)
        {
            return None;
        }
        *recycling_distance = min(before, self.recycling_distance_of(&part_manifold));

        let mut contact = self.contact(&part_manifold);
        if let Some(old) = old {
            contact.inherit(old);
        }
        Some(contact)
    }

    /// The shortest way out of a thin static part may be through it. Continuous collision keeps the moving
    /// part's middle on one side, so the contact has to push towards that side.
    #[cold]
    fn push_towards_middle(&self, part_manifold: &mut PartManifold) {
        let [wall, shape] = part_manifold.parts.map(|part| &part.convex);
        let found = nearest(wall, self.pose.to_world(shape.middle()));
        let is_behind_chain = part_manifold.parts[0].is_chain && found.face != Some(1);
        let is_opposed = found.distance > 0.0 && found.normal.dot(part_manifold.outward(PairSide::A)) < 0.0;
        if let Some(face) = found.face.filter(|_| is_opposed && !is_behind_chain) {
            let manifold =
                collide_with_face(PairSide::A, wall, face as usize, shape, self.pose, self.margin());
            part_manifold.manifold = if manifold.len > 0 { manifold } else { part_manifold.manifold };
        }
    }

    /// How far the bodies may move against each other while a contact stays true.
    #[inline]
    fn recycling_distance_of(&self, part_manifold: &PartManifold) -> f32 {
        let (tolerances, manifold) = (self.context.tolerances, &part_manifold.manifold);
        let slide = min(tolerances.slide, 0.25 * self.thickness + tolerances.min_size);
        match manifold.face {
            _ if part_manifold.time > 0.0 => 0.0,
            // A normal that comes from a vertex turns as the bodies slide.
            None => 0.1 * slide,
            Some(_) => min(slide, max(tolerances.recycle, manifold.next_gap - tolerances.recycle)),
        }
    }

    #[inline]
    fn contact(&self, part_manifold: &PartManifold) -> Contact {
        let (manifold, [a, b]) = (&part_manifold.manifold, part_manifold.fixtures);
        let [reference, incident] = manifold.reference.first(self.motions);
        let radii = manifold
            .reference
            .first([part_manifold.parts[0].convex.radius, part_manifold.parts[1].convex.radius]);
        let (offset, normal) = (incident.center - reference.center, reference.rotation * manifold.normal);
        let point = |at: usize| {
            let (arm, separation) =
                (manifold.points[at].position - incident.local_center, manifold.points[at].separation);
            ContactPoint {
                arm,
                offset: (offset + incident.rotation * arm).dot(normal) - separation,
                separation,
            }
        };
        let material = a.mixed_with(b);
        let mut contact = Contact {
            normal: manifold.normal,
            radius: radii[1],
            friction: material.friction,
            points: [point(0), point(1)],
            lead: Vec2::ZERO,
            restitution: material.restitution,
            belt_speed: material.belt_speed,
            rolling_arm: max(a.rolling_resistance, b.rolling_resistance) * max(radii[0], radii[1]),
            allowed_sag: self.context.tolerances.allowed_sag(self.thickness),
            loads: Default::default(),
            parts: part_manifold.indices,
            reference: manifold.reference,
            len: manifold.len as u8,
        };
        if part_manifold.time > 0.0 {
            restate_at_start(&mut contact, &manifold.reference.first(self.sweeps()), part_manifold.time);
        }
        contact
    }
}
