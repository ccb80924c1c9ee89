//! A random closed room with blocks, ramps, strokes, craters and platforms, built in one piece or of tiles.

use std::collections::BTreeSet;

use glam::{IVec2, ivec2};
use kerf2d::{Body, BodyId, BodyKind, Fixture, Nib, Pose, Shape, Stroke, Vec2, World, vec2};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub(super) struct Dice(TestRng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    pub(super) fn below(&mut self, end: i32) -> i32 {
        self.0.random_range(0..end)
    }

    pub(super) fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    pub(super) fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// One that a character could have, about its origin, and half its size.
    pub(super) fn figure(&mut self) -> (Shape, Vec2) {
        let half = vec2(self.between(0.2, 0.5), self.between(0.55, 0.95));
        match self.below(6) {
            0 | 1 => (Shape::capsule(Vec2::Y * (half.x - half.y), Vec2::Y * (half.y - half.x), half.x), half),
            2 => (Shape::circle(half.x), Vec2::splat(half.x)),
            3 => (Shape::rect(2.0 * half.x - 0.2, 2.0 * half.y - 0.2).rounded(0.1), half),
            _ => (Shape::rect(2.0 * half.x, 2.0 * half.y), half),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Division {
    /// Each block, ramp and platform is one shape.
    Whole,
    Fixtures,
    Bodies,
}

/// So many cells, each of which climbs by `rise` cells, from the corner of a cell. It heads left or right.
struct Ramp {
    foot: IVec2,
    length: i32,
    rise: f32,
    heading: f32,
}

/// A slab of three tiles that goes to and fro.
pub(super) struct Platform {
    pose: Pose,
    size: Vec2,
    is_one_way: bool,
    pub(super) velocity: Vec2,
    pub(super) spin: f32,
    pub(super) steps_each_way: i32,
}

pub(super) struct Level {
    /// Of the grid, in the world.
    pub(super) frame: Pose,
    pub(super) cell: f32,
    cells: IVec2,
    /// The first cell of each, and its size in cells.
    blocks: Vec<[IVec2; 2]>,
    /// One-way, and each along the top of a row of cells.
    shelves: Vec<(IVec2, i32)>,
    ramps: Vec<Ramp>,
    strokes: Vec<Stroke>,
    craters: Vec<Shape>,
    pub(super) platforms: Vec<Platform>,
    order: u64,
}

impl Level {
    pub(super) fn new(dice: &mut Dice) -> Self {
        let cell =
            if dice.one_in(2) { [0.25, 0.5, 1.0][dice.below(3) as usize] } else { dice.between(0.25, 1.3) };
        let cells = (vec2(14.0, 8.0) / cell).as_ivec2();
        let origin = if dice.one_in(2) { Vec2::ZERO } else { dice.direction() * dice.between(0.0, 60.0) };
        let frame = Pose::new(origin, if dice.one_in(4) { dice.between(-0.6, 0.6) } else { 0.0 });
        let thick = (1.0 / cell).ceil() as i32;
        let blocks = vec![
            [IVec2::splat(-thick), ivec2(cells.x + 2 * thick, thick)],
            [ivec2(-thick, cells.y), ivec2(cells.x + 2 * thick, thick)],
            [ivec2(-thick, 0), ivec2(thick, cells.y)],
            [ivec2(cells.x, 0), ivec2(thick, cells.y)],
        ];
        let (shelves, ramps, strokes, craters, platforms) = Default::default();
        let mut level = Self {
            frame,
            cell,
            cells,
            blocks,
            shelves,
            ramps,
            strokes,
            craters,
            platforms,
            order: dice.below(1000) as u64,
        };
        level.furnish(dice);
        level
    }

    fn furnish(&mut self, dice: &mut Dice) {
        let (cells, cell) = (self.cells, self.cell);
        let spot = |dice: &mut Dice| {
            ivec2(dice.below(cells.x), if dice.one_in(2) { 0 } else { dice.below(cells.y) })
        };
        let span = |dice: &mut Dice, metres: f32| 1 + dice.below((metres / cell).ceil() as i32);
        for _ in 0..2 + dice.below(5) {
            self.blocks.push([spot(dice), ivec2(span(dice, 3.0), span(dice, 3.0))]);
        }
        for _ in 0..dice.below(3) {
            self.shelves.push((spot(dice), span(dice, 5.0)));
        }
        for _ in 0..dice.below(3) {
            let (rise, heading) = (dice.between(0.1, 2.0), if dice.one_in(2) { 1.0 } else { -1.0 });
            self.ramps.push(Ramp { foot: spot(dice), length: span(dice, 3.0), rise, heading });
        }
        for _ in 0..dice.below(3) {
            let (mut point, mut heading) = (self.point(dice), dice.direction());
            let next = |_| {
                heading = Vec2::from_angle(dice.between(-0.6, 0.6)).rotate(heading);
                point += heading * dice.between(0.1, 0.6);
                point
            };
            let points = Vec::from_iter((0..12).map(next));
            self.strokes.push(Stroke::new(&points, dice.between(0.02, 0.3)).nib(if dice.one_in(2) {
                Nib::Box
            } else {
                Nib::Round
            }));
        }
        for _ in 0..dice.below(4) {
            let [first, size] = self.blocks[dice.below(self.blocks.len() as i32) as usize]
                .map(|cells| cells.as_vec2() * cell);
            let center = first + size * vec2(dice.between(0.0, 1.0), dice.between(0.0, 1.0));
            // None opens the room.
            let center = center.clamp(Vec2::splat(-0.3), cells.as_vec2() * cell + 0.3);
            self.craters.push(Shape::circle(dice.between(0.1, 0.6)).at(self.frame.to_world(center)));
        }
        for _ in 0..dice.below(4) {
            let (is_one_way, is_upright) = (dice.one_in(3), dice.one_in(2));
            let heading = [Vec2::X, Vec2::Y, dice.direction()][dice.below(3) as usize];
            self.platforms.push(Platform {
                pose: Pose::new(self.point(dice), 0.0),
                size: if is_upright && !is_one_way {
                    vec2(0.6, 3.0)
                } else {
                    vec2(3.0, dice.between(0.1, 0.6))
                },
                is_one_way,
                velocity: heading * dice.between(-7.0, 7.0),
                spin: if dice.one_in(4) { dice.between(-2.0, 2.0) } else { 0.0 },
                steps_each_way: 20 + dice.below(60),
            });
        }
    }

    /// In the room, and more often low than high.
    pub(super) fn point(&self, dice: &mut Dice) -> Vec2 {
        let share = vec2(dice.between(0.0, 1.0), dice.between(0.0, 1.0).powi(2));
        self.frame.to_world(share * self.cells.as_vec2() * self.cell)
    }

    /// Where four cells meet on the border of a block or within it.
    pub(super) fn vertex(&self, dice: &mut Dice) -> Vec2 {
        let [first, size] = self.blocks[dice.below(self.blocks.len() as i32) as usize];
        self.frame
            .to_world((first + ivec2(dice.below(size.x + 1), dice.below(size.y + 1))).as_vec2() * self.cell)
    }

    /// The world, and the bodies of its platforms.
    pub(super) fn build(&self, division: Division) -> (World, Vec<BodyId>) {
        let (mut world, mut dice) = (World::default(), Dice::new(self.order));
        let mut pieces = self.pieces(division != Division::Whole);
        (1..pieces.len()).for_each(|last| pieces.swap(last, dice.below(last as i32 + 1) as usize));
        let body = |origin: Vec2| {
            Body::fixed().at(self.frame.to_world(origin)).angle(self.frame.rotation.angle()).cuttable(true)
        };
        let fixture = |shape, is_one_way| {
            if is_one_way { Fixture::new(shape).one_way(Vec2::Y) } else { Fixture::new(shape) }
        };
        if division == Division::Bodies {
            for (origin, shape, is_one_way) in pieces {
                world.add_body(body(origin).with(fixture(shape, is_one_way))).unwrap();
            }
        } else {
            let fixtures =
                pieces.into_iter().map(|(origin, shape, is_one_way)| fixture(shape.at(origin), is_one_way));
            world.add_body(fixtures.fold(body(Vec2::ZERO), Body::with)).unwrap();
        }
        self.craters.iter().for_each(|crater| _ = world.carve(crater.clone()).unwrap());
        // What the craters have cut loose stays where it is.
        for id in Vec::from_iter(world.bodies().map(|body| body.id())) {
            world.body_mut(id).unwrap().set_kind(BodyKind::Static);
        }
        self.strokes
            .iter()
            .for_each(|stroke| _ = world.add_body(Body::fixed().with(stroke.clone())).unwrap());

        let add = |platform: &Platform| {
            let (count, Vec2 { x: width, y: height }) =
                (if division == Division::Whole { 1_u8 } else { 3 }, platform.size);
            let step = if width > height {
                vec2(width / f32::from(count), 0.0)
            } else {
                vec2(0.0, height / f32::from(count))
            };
            let size = platform.size - step * f32::from(count - 1);
            let tile =
                |i: u8| Shape::rect(size.x, size.y).at(step * (f32::from(i) - 0.5 * f32::from(count - 1)));
            let tiles = (0..count).map(|i| fixture(tile(i), platform.is_one_way));
            world.add_body(tiles.fold(Body::kinematic().at(platform.pose.position), Body::with)).unwrap()
        };
        let platforms = self.platforms.iter().map(add).collect();
        (world, platforms)
    }

    /// Each shape with its origin on the grid, and whether it is one-way.
    fn pieces(&self, is_tiled: bool) -> Vec<(Vec2, Shape, bool)> {
        let (cell, mut pieces, mut filled) = (self.cell, Vec::new(), BTreeSet::new());
        let rect = |first: Vec2, size: Vec2, is_one_way| {
            ((first + 0.5 * size) * cell, Shape::rect(size.x * cell, size.y * cell), is_one_way)
        };
        for &[first, size] in &self.blocks {
            match is_tiled {
                true => filled
                    .extend((0..size.x * size.y).map(|i| (first + ivec2(i % size.x, i / size.x)).to_array())),
                false => pieces.push(rect(first.as_vec2(), size.as_vec2(), false)),
            }
        }
        pieces.extend(filled.into_iter().map(|place| rect(IVec2::from(place).as_vec2(), Vec2::ONE, false)));
        let spans = |length: i32| {
            (0..if is_tiled { length } else { 1 })
                .map(move |i| (i as f32, if is_tiled { 1.0 } else { length as f32 }))
        };
        for &(first, length) in &self.shelves {
            pieces
                .extend(spans(length).map(|(start, width)| {
                    rect(first.as_vec2() + vec2(start, 0.75), vec2(width, 0.25), true)
                }));
        }
        for &Ramp { foot, length, rise, heading } in &self.ramps {
            for (start, width) in spans(length) {
                let corners =
                    [(0.0, 0.0), (width, 0.0), (width, (start + width) * rise), (0.0, start * rise)];
                let corners = corners.map(|(x, y)| vec2(x * heading, y) * cell);
                let origin = (foot.as_vec2() + vec2(start * heading, 0.0)) * cell;
                pieces.push((origin, Shape::polygon(&corners[..if start == 0.0 { 3 } else { 4 }]), false));
            }
        }
        pieces
    }
}
