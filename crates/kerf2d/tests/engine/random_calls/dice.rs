//! Arguments, drawn from a string of bytes.

use kerf2d::{
    Body, BodyKind, Filter, Fixture, Joint, Motor, Nib, Pose, Shape, SoftBody, Spring, Stroke, Vec2, vec2,
};

/// Numbers that are refused, or are at a limit.
const WILD: [f32; 8] = [f32::NAN, f32::INFINITY, -1e30, 9e5, -3e3, 1e-4, 1e-30, 0.0];

/// Once the bytes run out, every roll is zero.
#[derive(Clone, Copy)]
pub(crate) struct Dice<'a>(pub(crate) &'a [u8]);

impl Dice<'_> {
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.split_off_first().map_or(0, |&byte| usize::from(byte) % count)
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// Mostly one of the latest, since older handles are mostly stale.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let among = if self.one_in(8) { 256 } else { 12 };
        items.iter().rev().nth(self.below(items.len().clamp(1, among))).copied()
    }

    pub(crate) fn maybe<T>(&mut self, roll: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(3).then(|| roll(self))
    }

    /// From -4 to 4 in sixteenths, so that things often coincide, or else wild.
    pub(crate) fn number(&mut self) -> f32 {
        match self.below(256) {
            255 => WILD[self.below(WILD.len())],
            roll => (roll / 2) as f32 / 16.0 - 4.0,
        }
    }

    pub(crate) fn size(&mut self) -> f32 {
        0.5 * self.number().abs()
    }

    pub(crate) fn point(&mut self) -> Vec2 {
        vec2(self.number(), self.number())
    }

    pub(crate) fn path(&mut self) -> Vec<Vec2> {
        (0..2 + self.below(4)).map(|_| self.point()).collect()
    }

    pub(crate) fn pose(&mut self) -> Pose {
        Pose::new(self.point(), self.number())
    }

    pub(crate) fn kind(&mut self) -> BodyKind {
        [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic][self.below(6).saturating_sub(3)]
    }

    pub(crate) fn filter(&mut self) -> Filter {
        Filter::new(self.below(4) as u32, self.below(4) as u32)
    }

    pub(crate) fn spring(&mut self) -> Spring {
        Spring::new(8.0 * self.size(), self.size())
    }

    pub(crate) fn motor(&mut self) -> Motor {
        Motor::new(self.number(), 50.0 * self.size())
    }

    pub(crate) fn stroke(&mut self) -> Stroke {
        Stroke::new(&self.path(), 0.25 * self.size()).nib([Nib::Box, Nib::Round][self.below(2)])
    }

    pub(crate) fn shape(&mut self) -> Shape {
        match self.below(9) {
            0 | 1 => Shape::rect(self.size(), self.size()),
            2 => Shape::circle(self.size()).at(0.25 * self.point()),
            3 => Shape::rect(self.size(), self.size()).rounded(0.1).angle(self.number()),
            4 => Shape::capsule(Vec2::ZERO, self.point(), 0.25 * self.size()),
            5 => Shape::polygon(&self.path()),
            6 => Shape::chain(&self.path()),
            7 => self.bitmap(),
            _ => self.stroke().into(),
        }
    }

    pub(crate) fn fixture(&mut self) -> Fixture {
        let (shape, options) = (self.shape(), self.below(16));
        let fixture = Fixture::new(shape)
            .swept(options & 1 == 1)
            .contact_events(options & 2 == 2)
            .editable_contacts(options > 11);
        match self.below(12) {
            0 | 1 => fixture.sensor(true),
            2 => fixture.density(self.size()).restitution(0.5 * self.size()),
            3 => fixture.one_way(self.point()),
            4 => fixture.conveyor_speed(self.number()).rolling_resistance(self.size()),
            5 => fixture.filter(self.filter()),
            11 => fixture.fluid(self.fluid()),
            _ => fixture,
        }
    }

    pub(crate) fn body(&mut self) -> Body {
        let body = Body::new(self.kind()).at(self.point()).user_data(self.below(4) as u64);
        let body = match self.below(10) {
            0 => body.velocity(10.0 * self.point()).spin(self.number()).bullet(self.one_in(2)),
            1 | 2 => body.asleep(true),
            3 => body.enabled(false),
            4 => body.angle(self.number()).cuttable(true),
            5 => body.with(self.fixture()),
            9 => body.brittle(self.brittleness()),
            _ => body,
        };
        if self.one_in(16) { body } else { body.with(self.fixture()) }
    }

    pub(crate) fn soft_body(&mut self) -> SoftBody {
        let soft = match self.below(3) {
            0 => SoftBody::ring(Vec2::ZERO, 0.5 + self.size()).segments(3 + self.below(6)),
            1 => SoftBody::lattice(Shape::rect(1.5, 1.0), 0.7),
            _ => SoftBody::rope(&[Vec2::ZERO, vec2(2.0, 0.5)], 0.5),
        };
        let soft = soft.at(self.point()).skin(!self.one_in(3)).user_data(self.below(4) as u64);
        let soft = if self.one_in(3) { soft.yield_strain(0.05 * self.size()) } else { soft };
        let soft = if self.one_in(6) { soft.density(self.size()) } else { soft };
        if self.one_in(4) { soft.tear_strain(0.25 * self.size()) } else { soft }
    }

    pub(crate) fn joint(&mut self) -> Joint {
        let anchor = self.point();
        let joint = match self.below(10) {
            0 => Joint::distance(anchor, self.point()),
            1 => Joint::revolute(anchor),
            2 => Joint::prismatic(anchor, self.point()),
            3 => Joint::wheel(anchor, self.point()),
            4 => Joint::weld(anchor),
            5 => Joint::drive(anchor, self.point(), 50.0 * self.size(), self.size()),
            6 => Joint::gear(self.number()),
            7 => Joint::pulley(anchor, self.point(), self.point(), self.point(), self.size()),
            8 => Joint::revolute(anchor).limits(-5.0 * self.size(), 5.0 * self.size()),
            _ => Joint::drag(anchor, 50.0 * self.size()),
        };
        match self.below(8) {
            0 => joint.spring(self.spring()),
            1 => joint.motor(self.motor()),
            2 => joint.limits(0.0, self.size()),
            3 => joint.breaking_force(20.0 * self.size()),
            4 => joint.collide(true),
            5 | 6 => joint.cuttable(true),
            _ => joint,
        }
    }
}
