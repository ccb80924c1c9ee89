//! What a character's shape runs into.

use glam::Vec2;

use crate::collision::Gap;
use crate::dynamics::Motion;
use crate::geometry::Convex;
use crate::math::{Aabb, Pose, max};
use crate::world::query::Obstacle;
use crate::world::{BodyRef, Hit, Query};

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub hit: Hit,
    pub body: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub character: BodyRef<'a>,
    /// The gap that it keeps, which is what lets it glide over seams.
    pub standoff: f32,
    /// A body that is carrying it, and so is not in its way.
    pub carrier: Option<u32>,
}

impl<'a> Surroundings<'a> {
    /// The first thing in the way, and how far the character can go and keep its standoff.
    pub(super) fn sweep(&self, position: Vec2, travel: Vec2) -> Option<Touch> {
        let (direction, length) = (travel.try_normalize()?, travel.length());
        // Only what would come within half the standoff is in the way, so the floor under it is not.
        let (far, clearance) = (direction * (length + self.standoff), 0.5 * self.standoff);
        self.first(position, far, |obstacle, convex, pose| {
            let (distance, gap) = obstacle.cast(convex, pose, far, clearance)?;
            let distance = max(distance - (self.standoff - gap.width) / -gap.normal.dot(direction), 0.0);
            (distance <= length && self.is_blocked_by(obstacle, gap)).then(|| obstacle.hit(distance, gap))
        })
    }

    /// The way out of what comes nearest within the standoff. A dynamic body gives way, unless underfoot.
    pub(super) fn way_out(&self, position: Vec2, up: Vec2) -> Option<Vec2> {
        let deepest = self.first(position, Vec2::ZERO, |obstacle, convex, pose| {
            let gap = obstacle.gap(convex, pose);
            let gives_way = self.motion_of(obstacle.body).is_dynamic() && gap.normal.dot(up) < 0.5;
            (gap.width < 0.75 * self.standoff && !gives_way && self.is_blocked_by(obstacle, gap))
                .then(|| obstacle.hit(gap.width, gap))
        });
        deepest.map(|Touch { hit, .. }| hit.normal * (self.standoff - hit.distance))
    }

    /// The first thing that would block the character on a thin line.
    pub(super) fn ray(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let mut first = None;
        for (_, query) in self.parts() {
            query.each_along(Aabb::new(from, from), travel, |obstacle| {
                Some(
                    obstacle
                        .ray(from, travel)
                        .filter(|_| self.collides_with(&obstacle))?
                        .keep_if_first(&mut first),
                )
            });
        }
        first
    }

    /// The height of the character's lowest point.
    pub(super) fn feet(&self, position: Vec2, up: Vec2) -> f32 {
        let down = self.character.motion().rotation.inverse() * -up;
        position.dot(up) - self.parts().map(|(convex, _)| convex.extent(down)).fold(f32::MIN, max)
    }

    pub(super) fn motion_of(&self, body: u32) -> &'a Motion {
        &self.character.dynamics.bodies.motions[body as usize]
    }

    pub(super) fn conveyor_speed(&self, touch: Touch) -> f32 {
        let solid = &self.character.dynamics.bodies.solids[touch.body as usize];
        solid
            .fixture_index(touch.hit.party.fixture)
            .map_or(0.0, |index| solid.fixtures()[index as usize].conveyor_speed)
    }

    /// Each solid part of the character, and a query for what it meets.
    fn parts(&self) -> impl Iterator<Item = (&'a Convex, Query<'a>)> {
        let (solid, query) =
            (self.character.solid(), Query::new(self.character.dynamics).ignoring(self.character.id()));
        solid.parts().filter_map(move |(_, part)| {
            let fixture = solid.fixture_of(part);
            (!fixture.is_sensor).then(|| (&part.convex, query.filter(fixture.filter)))
        })
    }

    fn first(
        &self,
        position: Vec2,
        travel: Vec2,
        meet: impl Fn(&Obstacle, &Convex, Pose) -> Option<Hit>,
    ) -> Option<Touch> {
        let (pose, mut first) =
            (Pose { position, rotation: self.character.motion().rotation }, None::<Touch>);
        for (convex, query) in self.parts() {
            query.each_near(convex.bounds_at(pose).swept(travel).grown(self.standoff), |obstacle| {
                if let Some(hit) = meet(&obstacle, convex, pose).filter(|_| self.collides_with(&obstacle))
                    && first.is_none_or(|first| {
                        hit.order(&first.hit).then(obstacle.body.cmp(&first.body)).is_lt()
                    })
                {
                    first = Some(Touch { hit, body: obstacle.body });
                }
            });
        }
        first
    }

    fn collides_with(&self, obstacle: &Obstacle) -> bool {
        self.carrier != Some(obstacle.body)
            && !self.character.dynamics.forbids_contact(self.character.index, obstacle.body)
    }

    /// A one-way platform holds only what has cleared its top.
    fn is_blocked_by(&self, obstacle: &Obstacle, gap: Gap) -> bool {
        let is_above =
            |top: Vec2| gap.normal.dot(obstacle.pose.rotation * top) > 0.5 && gap.width > -self.standoff;
        obstacle.faces(gap.normal) && obstacle.one_way.is_none_or(is_above)
    }
}
