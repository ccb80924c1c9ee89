//! The queries that a character makes with its own shape.

use glam::Vec2;
use smallvec::SmallVec;

use super::body::CharacterBody;
use super::contact::{CharacterContact, Mobility};
use crate::collision::Gap;
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max};
use crate::query::{Obstacle, PairVisitor, Penetration, PenetrationSearch, Query, UnionSurface};
use crate::state::WorldState;

pub(super) struct CharacterQueries<'a> {
    pub character: CharacterBody<'a>,
    /// The gap that it keeps.
    pub standoff: f32,
    /// Zero without gravity.
    pub up: Vec2,
    /// How far into the coming step the platforms are, in seconds.
    pub time: f32,
    /// For how long they have moved since the character last kept clear of them.
    pub time_unchecked: f32,
    pub drops_through: bool,
    /// The kinematic bodies that the character is inside, each with the shortest move that takes it clear.
    /// They are seen as if so moved. It then meets only their true surface, and can go no deeper.
    pub displaced: SmallVec<[(u32, Vec2); 4]>,
}

impl<'a> CharacterQueries<'a> {
    pub(super) fn state(&self) -> &'a WorldState {
        self.character.state
    }

    /// The first thing in the way, and how far the character can go and keep its standoff.
    pub(super) fn sweep(&self, position: Vec2, travel: Vec2) -> Option<CharacterContact> {
        self.sweep_past(position, travel, |_| false)
    }

    /// Likewise, but through whatever it `passes`.
    pub(super) fn sweep_past(
        &self,
        position: Vec2,
        travel: Vec2,
        passes: impl Fn(&CharacterContact) -> bool,
    ) -> Option<CharacterContact> {
        let (direction, mut first) = (travel.try_normalize()?, None);
        let offsets = Aabb::new(Vec2::ZERO, travel).grown(self.standoff);
        self.each_pair(position, offsets, |shape, obstacle, query| {
            let Some((distance, gap)) = obstacle.cast(shape, self.pose(position), travel, self.standoff)
            else {
                return;
            };
            let (union, placed) = (
                self.union(query, obstacle.one_way.is_some()),
                (shape, self.pose(position + direction * distance)),
            );
            if let Some(hit) = union.correct(obstacle.hit(distance, gap), obstacle, placed, travel)
                && self.is_blocked_by(obstacle, gap, hit.normal, placed.1, query, Overlap::Passes)
                && let contact = CharacterContact::new(obstacle, hit, self.state())
                && !passes(&contact)
            {
                contact.keep_if_first(direction, &mut first);
            }
        });
        first
    }

    /// Visits, in no set order, the solid things that are nearer than `reach`. The distance of each is the
    /// width of the gap, and so is negative where they overlap.
    pub(super) fn each_within(&self, position: Vec2, reach: f32, mut visit: impl FnMut(CharacterContact)) {
        let (pose, offsets) = (self.pose(position), Aabb::new(Vec2::ZERO, Vec2::ZERO).grown(max(reach, 0.0)));
        self.each_pair(position, offsets, |shape, obstacle, query| {
            let gap = gap_to(obstacle, shape, pose);
            let union = self.union(query, obstacle.one_way.is_some());
            if gap.width < reach
                && let Some(hit) =
                    union.correct(obstacle.hit(gap.width, gap), obstacle, (shape, pose), -gap.normal)
                && self.is_blocked_by(obstacle, gap, hit.normal, pose, query, Overlap::Lifts)
            {
                visit(CharacterContact::new(obstacle, hit, self.state()));
            }
        });
    }

    /// The shortest way out of the solid that `body` belongs to: all static bodies, or else that one alone.
    pub(super) fn penetration(&self, position: Vec2, body: u32) -> Option<Penetration> {
        let each_pair = |offsets: Aabb, visit: PairVisitor| {
            self.each_pair(position, offsets, |shape, obstacle, _| {
                let is_joined = match Mobility::of(body, self.state()) {
                    Mobility::Static => Mobility::of(obstacle.body, self.state()) == Mobility::Static,
                    _ => obstacle.body == body,
                };
                if is_joined && !obstacle.is_chain && obstacle.one_way.is_none() {
                    visit(shape, obstacle);
                }
            });
        };
        let (pose, tolerances) = (self.pose(position), &self.state().tolerances);
        PenetrationSearch { pose, each_pair: &each_pair, tolerances }.run()
    }

    /// The first thing on a thin line that the character collides with.
    pub(super) fn ray(&self, from: Vec2, travel: Vec2, sees_one_way: bool) -> Option<CharacterContact> {
        let mut first = None;
        for (_, query) in self.parts() {
            let union = self.union(query, sees_one_way);
            query.each_along(Aabb::new(from, from), travel, |obstacle| {
                let hit = (union.includes)(&obstacle).then(|| union.ray(&obstacle, from, travel))??;
                CharacterContact::new(&obstacle, hit, self.state()).keep_if_first(travel, &mut first);
                Some(hit.distance)
            });
        }
        first
    }

    /// The height of the character's lowest point.
    pub(super) fn feet(&self, position: Vec2) -> f32 {
        position.dot(self.up)
            - self.character.solid().extent(self.character.motion().rotation.inverse() * -self.up)
    }

    /// Half the thickness of the character's thinnest solid part.
    pub(super) fn inner_radius(&self) -> f32 {
        self.parts().map(|(shape, _)| shape.inner_radius()).fold(f32::MAX, crate::math::min)
    }

    pub(super) fn pose(&self, position: Vec2) -> Pose {
        Pose { position, rotation: self.character.motion().rotation }
    }

    /// Each solid part of the character, and a query for what it meets.
    fn parts(&self) -> impl Iterator<Item = (&Convex, Query<'_>)> {
        let solid = self.character.solid();
        let query = Query::new(self.state())
            .ignoring(self.character.id())
            .ahead(self.time)
            .displacing(&self.displaced);
        solid.parts().filter_map(move |(_, part)| {
            let fixture = solid.fixture_of(part);
            (!fixture.is_sensor).then(|| (&part.convex, query.filter(fixture.filter)))
        })
    }

    /// Visits each part with all that it may overlap, if the character is moved by any of the `offsets`.
    fn each_pair(&self, position: Vec2, offsets: Aabb, mut visit: impl FnMut(&Convex, &Obstacle, Query<'_>)) {
        for (shape, query) in self.parts() {
            let bounds = shape.bounds_at(self.pose(position));
            query.each_near(
                Aabb { min: bounds.min + offsets.min, max: bounds.max + offsets.max },
                |obstacle| {
                    if self.collides_with(&obstacle) {
                        visit(shape, &obstacle, query);
                    }
                },
            );
        }
    }

    /// As with contacts, a one-way platform hides no face of anything solid.
    fn union<'q>(&self, query: Query<'q>, has_one_way: bool) -> UnionSurface<'q, impl Fn(&Obstacle) -> bool> {
        let includes =
            move |part: &Obstacle| (has_one_way || part.one_way.is_none()) && self.collides_with(part);
        UnionSurface { query, includes }
    }

    pub(super) fn collides_with(&self, obstacle: &Obstacle) -> bool {
        let state = self.state();
        let is_dropped_through = || {
            self.drops_through
                && obstacle.one_way.is_some()
                && Mobility::of(obstacle.body, state) != Mobility::Dynamic
        };
        !state.pair_filter.forbids_contact(&state.bodies, &state.joints, self.character.index, obstacle.body)
            && !is_dropped_through()
    }
}

/// What becomes of a character that is a little way into the top of a one-way platform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlap {
    /// It is lifted out, before it moves.
    Lifts,
    /// That found no room, so it passes through.
    Passes,
}

/// The way out of a one-way part is by its top. The shortest one would depend on how the platform is divided.
fn gap_to(obstacle: &Obstacle, shape: &Convex, pose: Pose) -> Gap {
    let gap = obstacle.distance(shape, pose);
    let Some(top) = obstacle.one_way.filter(|_| gap.width < 0.0) else { return gap };
    let top = obstacle.pose.rotation * top;
    let far = obstacle.overlap_along(top, shape, pose) + obstacle.tolerances.standoff;
    let above = Pose { position: pose.position + top * far, ..pose };
    let exit = obstacle.cast(shape, above, top * -far, 0.0);
    exit.map_or(gap, |(back, exit)| Gap { width: exit.width + (back - far) * exit.normal.dot(top), ..exit })
}
