//! The narrow phase for one pair of bodies: which parts touch in the coming step, and where.

use glam::Vec2;
use smallvec::SmallVec;

use super::relative_motion::RelativeMotion;
use super::seams;
use crate::collision::{
    Manifold, PairSide, Sweep, closing_bound, collide, collide_with_face, first_touch, nearest,
};
use crate::math::{Aabb, Pose, max, min};
use crate::matter::{FixtureData, Part, Solid};
use crate::state::{
    Bodies, BodyKind, BroadPhase, Contact, ContactBlock, ContactPoint, Joints, MotionState, PairFilter,
};
use crate::store::bits;
use crate::tolerances::Tolerances;

/// What the narrow phase reads of the world.
pub(crate) struct NarrowPhaseContext<'a> {
    pub bodies: &'a Bodies,
    pub broad_phase: &'a BroadPhase,
    pub joints: &'a Joints,
    pub pair_filter: &'a PairFilter,
    pub tolerances: &'a Tolerances,
    pub dt: f32,
    pub substeps: u32,
}

pub(super) struct PairCollider<'a> {
    pub context: &'a NarrowPhaseContext<'a>,
    pub bodies: [u32; 2],
    pub solids: [&'a Solid; 2],
    motions: [&'a MotionState; 2],
    /// B's model frame in A's.
    pose: Pose,
    motion: f32,
    /// The inner radius of the thinner body.
    pub thickness: f32,
    /// The world's, or less for a body that is so thin that it would show.
    pub slop: f32,
}

/// Two parts, and their manifold at some time within the step.
pub(super) struct PartManifold<'a> {
    pub indices: [u32; 2],
    pub parts: [&'a Part; 2],
    pub fixtures: [&'a FixtureData; 2],
    /// B's model frame in A's, at that time.
    pub pose: Pose,
    pub time: f32,
    pub manifold: Manifold,
}

impl<'a> PairCollider<'a> {
    #[inline]
    pub(super) fn new(
        context: &'a NarrowPhaseContext<'a>,
        bodies: [u32; 2],
        motions: [&'a MotionState; 2],
        relative: RelativeMotion,
    ) -> Self {
        let Pose { mut position, rotation } = relative.seen;
        if position == Vec2::ZERO {
            // Bodies spawned at one point would otherwise all part along one line.
            position = (scatter(bodies[1]) - scatter(bodies[0])) * context.tolerances.min_size;
        }
        let pose = Pose {
            position: position + motions[0].local_center - rotation * motions[1].local_center,
            rotation,
        };
        let solids =
            [&*context.bodies.solids[bodies[0] as usize], &*context.bodies.solids[bodies[1] as usize]];
        let thickness = min(motions[0].inner_radius, motions[1].inner_radius);
        let slop = min(context.tolerances.slop, 0.5 * thickness + context.tolerances.min_size);
        Self { context, bodies, solids, motions, pose, motion: relative.motion, thickness, slop }
    }

    /// Replaces the contacts at `row`, and returns how far the bodies may move before they need it again.
    #[inline]
    pub(super) fn refresh(&self, block: &mut ContactBlock, row: usize, found: &mut Vec<Contact>) -> f32 {
        let (contacts, mut recycling_distance) = (block.of(row), f32::MAX);
        if let (Some(a), Some(b)) = (self.solids[0].only_part(), self.solids[1].only_part()) {
            let contact = self.meet(a, b, contacts, &mut recycling_distance);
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
        self.each_near_parts(|a, b| found.extend(self.meet(a, b, contacts, &mut recycling_distance)));
        found.sort_unstable_by_key(|contact| contact.parts);
        if contacts.iter().flat_map(Contact::points).any(|point| point.separation < -tolerances.speculative) {
            let share = self.useful_share(contacts);
            found.iter_mut().for_each(|contact| contact.loads.scale(share));
        }
        block.replace(row, found.drain(..));
        recycling_distance
    }

    /// The share of the loads of these contacts that is worth a warm start.
    ///
    /// Compounds that are tangled push each other both ways, with forces that grow from step to step and cancel.
    /// Once one of those contacts ended, the warm start of the others would be an explosion.
    #[cold]
    fn useful_share(&self, contacts: &[Contact]) -> f32 {
        let (mut net, mut sum) = (Vec2::ZERO, 0.0);
        for contact in contacts {
            let load = contact.loads.normal[0].get() + contact.loads.normal[1].get();
            let force = contact.reference.first(self.motions)[0].rotation * contact.normal * load;
            (net, sum) = (net + if contact.reference == PairSide::A { force } else { -force }, sum + load);
        }
        // A load in a right-angled notch is kept whole.
        if 2.0 * net.length() < sum { 2.0 * net.length() / sum } else { 1.0 }
    }

    pub(super) fn margin(&self) -> f32 {
        self.context.tolerances.speculative + self.motion
    }

    fn sweeps(&self) -> [Sweep; 2] {
        let [a, b] = self.motions;
        [a.forecast(a.center, self.context.dt), b.forecast(a.center, self.context.dt)]
    }

    /// A distance of several steps that parts a simple body from every part of a compound, if there is one.
    fn clearance(&self) -> Option<f32> {
        const STEPS: f32 = 4.0;
        let clearance = self.context.tolerances.bounds_margin + STEPS * self.motion;
        let area = self.solids[1].only_part()?.1.bounds.placed(self.pose).grown(clearance);
        (!self.solids[0].any(area, |_, _| true)).then_some(clearance)
    }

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

    /// The contact of two parts, if they have one. Lowers `recycling_distance` to the motion that it is good for.
    #[inline]
    fn meet(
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

        let mut touch = PartManifold {
            indices: [a.0, b.0],
            parts: [a.1, b.1],
            fixtures,
            pose: self.pose,
            time: 0.0,
            manifold,
        };
        if manifold.gap < -self.thickness && self.motions[0].kind == BodyKind::Static {
            self.face_the_middle(&mut touch);
        }
        if !self.look_ahead(&mut touch) {
            return None;
        }
        let old = old.binary_search_by_key(&touch.indices, |contact| contact.parts).ok().map(|at| &old[at]);
        if !touch.is_on_solid_sides(old.is_some(), tolerances) || !seams::smooth(self, &mut touch) {
            return None;
        }
        *recycling_distance = min(before, self.holds_for(&touch));

        let mut contact = self.contact(&touch);
        if let Some(old) = old {
            contact.inherit(old);
        }
        Some(contact)
    }

    /// The shortest way out of a thin static part may be through it. Continuous collision keeps the moving
    /// part's middle on one side, so the contact has to push towards that side.
    #[cold]
    fn face_the_middle(&self, touch: &mut PartManifold) {
        let [wall, shape] = touch.parts.map(|part| &part.convex);
        let found = nearest(wall, self.pose.to_world(shape.middle()));
        let is_behind_chain = touch.parts[0].is_chain && found.face != Some(1);
        let is_opposed = found.distance > 0.0 && found.normal.dot(touch.outward(PairSide::A)) < 0.0;
        if let Some(face) = found.face.filter(|_| is_opposed && !is_behind_chain) {
            let manifold =
                collide_with_face(PairSide::A, wall, face as usize, shape, self.pose, self.margin());
            touch.manifold = if manifold.len > 0 { manifold } else { touch.manifold };
        }
    }

    /// How far the bodies may move against each other while a contact stays true.
    #[inline]
    fn holds_for(&self, touch: &PartManifold) -> f32 {
        let (tolerances, manifold) = (self.context.tolerances, &touch.manifold);
        let slide = min(tolerances.slide, 0.25 * self.thickness + tolerances.min_size);
        match manifold.face {
            _ if touch.time > 0.0 => 0.0,
            // A normal that comes from a vertex turns as the bodies slide.
            None => 0.1 * slide,
            Some(_) => min(slide, max(tolerances.recycle, manifold.next_gap - tolerances.recycle)),
        }
    }

    /// Whether the parts need a contact in the coming step.
    ///
    /// A speculative contact is an endless plane, which a part may cross while it passes the shape by. So
    /// where it would act, the parts are swept, and get the manifold of the moment when they really touch.
    #[inline]
    fn look_ahead(&self, touch: &mut PartManifold) -> bool {
        let (tolerances, separation) = (self.context.tolerances, touch.manifold.separation());
        // A normal that comes from a vertex is wrong by the angle that this distance makes with a radius.
        let near =
            if touch.manifold.face.is_some() { self.slop } else { tolerances.allowed_sag(self.thickness) };
        if separation <= near {
            return true;
        }
        let is_exact = self.motion <= max(touch.manifold.gap, near) || self.stays_on_face(touch);
        if is_exact && (separation <= tolerances.speculative || touch.manifold.len == 0) {
            return touch.manifold.len > 0;
        }
        let sweeps = self.sweeps();
        let normal = touch.manifold.world_normal([sweeps[0].rotation, sweeps[1].rotation]);
        let closing = closing_bound(&sweeps, [self.motions[0].reach, self.motions[1].reach], normal, 0.0);
        if is_exact || closing <= touch.manifold.gap {
            return touch.manifold.len > 0 && separation - max(closing, 0.0) <= tolerances.speculative;
        }
        let shapes = [&touch.parts[0].convex, &touch.parts[1].convex];
        let Some((time, manifold)) = first_touch(shapes, &sweeps, touch.manifold, self.margin(), near) else {
            return false;
        };
        (touch.time, touch.manifold) = (time, manifold);
        touch.pose = sweeps[0].pose_at(time).relative(sweeps[1].pose_at(time));
        true
    }

    /// Whether the parts are slow, and the nearest point cannot slide off the reference face in this step.
    #[inline]
    fn stays_on_face(&self, PartManifold { manifold, parts, pose, .. }: &PartManifold) -> bool {
        let Some(face) =
            manifold.face.filter(|_| manifold.len > 0 && self.motion <= self.context.tolerances.sweep_motion)
        else {
            return false;
        };
        let [first, last] = [manifold.points[0], manifold.points[manifold.len - 1]];
        let nearest = if last.separation < first.separation { last.position } else { first.position };
        let (convex, point) = match manifold.reference {
            PairSide::A => (&parts[0].convex, pose.to_world(nearest)),
            PairSide::B => (&parts[1].convex, pose.to_model(nearest)),
        };
        let [start, end] =
            [face as usize, convex.after(face as usize)].map(|corner| convex.corners[corner].point);
        min(manifold.normal.perp_dot(point - start), manifold.normal.perp_dot(end - point)) > self.motion
    }

    #[inline]
    fn contact(&self, touch: &PartManifold) -> Contact {
        let (manifold, [a, b]) = (&touch.manifold, touch.fixtures);
        let [reference, incident] = manifold.reference.first(self.motions);
        let radii = manifold.reference.first([touch.parts[0].convex.radius, touch.parts[1].convex.radius]);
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
            parts: touch.indices,
            reference: manifold.reference,
            len: manifold.len as u8,
        };
        if touch.time > 0.0 {
            rewind(&mut contact, &manifold.reference.first(self.sweeps()), touch.time);
        }
        contact
    }
}

/// A point of the unit square for each body, spread evenly by two irrational steps.
fn scatter(body: u32) -> Vec2 {
    Vec2::from([0xc13f_a9a9, 0x91e1_0da5_u32].map(|step| body.wrapping_mul(step) as f32 / u32::MAX as f32))
}

/// Restates a contact of a later `time` for the start of the step. It keeps the normal and the lever
/// arms that it will have then, and opens by as much as it will have closed.
fn rewind(contact: &mut Contact, [reference, incident]: &[Sweep; 2], time: f32) {
    let (offset, travel) = (incident.center - reference.center, incident.travel - reference.travel);
    let (normal, turned) = (reference.rotation_at(time) * contact.normal, incident.rotation_at(time));
    (contact.normal, contact.lead) = (reference.rotation.inverse() * normal, travel * time);
    for point in &mut contact.points {
        let arm = turned * point.arm;
        let far_arm = offset + contact.lead + arm;
        let opening = travel.dot(normal) + incident.turn * arm.perp_dot(normal)
            - reference.turn * far_arm.perp_dot(normal);
        point.separation -= time * min(opening, 0.0);
        point.arm = incident.rotation.inverse() * arm;
        point.offset = (offset + arm).dot(normal) - point.separation;
    }
}

impl PartManifold<'_> {
    /// The normal out of one side's part, in that part's frame.
    #[inline]
    pub(super) fn outward(&self, side: PairSide) -> Vec2 {
        match (side, self.manifold.reference) {
            (PairSide::A, PairSide::A) | (PairSide::B, PairSide::B) => self.manifold.normal,
            (PairSide::A, PairSide::B) => self.pose.rotation * -self.manifold.normal,
            (PairSide::B, PairSide::A) => self.pose.rotation.inverse() * -self.manifold.normal,
        }
    }

    /// Chains and one-way platforms block from one side only.
    #[inline]
    pub(super) fn is_on_solid_sides(&self, was_touching: bool, tolerances: &Tolerances) -> bool {
        [PairSide::A, PairSide::B].into_iter().all(|side| {
            let (part, fixture) = (self.parts[side as usize], self.fixtures[side as usize]);
            // What is on its way through a platform is not caught until it has cleared the top.
            let has_cleared = || was_touching || self.manifold.separation() > -tolerances.speculative;
            let is_open = part.is_chain || fixture.one_way.is_some();
            !is_open || part.blocks(fixture.one_way, self.outward(side), has_cleared)
        })
    }
}
