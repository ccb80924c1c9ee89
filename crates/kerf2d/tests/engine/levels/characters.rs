//! A character that runs, jumps, drops and is flung at random.

use kerf2d::{Body, BodyId, BodyKind, Character, Pose, Stride, Vec2, World, vec2};

use super::brute_force::Union;
use super::level::{Dice, Division, Level};
use super::{Verdict, check_levels, require};
use crate::support::DT;

const STEPS: i32 = 300;
/// Two moves that end this close are the same.
const SAME: f32 = 2e-3;
/// So are two moves whose starts, if they were this far apart, would explain the difference. A foot may land on an
/// edge or miss it by rounding alone.
const NUDGE: f32 = 5e-4;

#[test]
fn a_character_stays_out_of_solids_and_feels_no_seams() {
    check_levels(0..40, play);
}

#[derive(Clone)]
struct Game {
    world: World,
    hero: BodyId,
    platforms: Vec<BodyId>,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    start: Vec2,
    velocity: Vec2,
    character: Character,
}

#[derive(Clone, Copy, Debug)]
struct Outcome {
    end: Vec2,
    stride: Stride,
}

fn play(seed: u64) -> Verdict {
    let mut dice = Dice::new(seed);
    let (level, (shape, _)) = (Level::new(&mut dice), dice.figure());
    let division = if dice.one_in(2) { Division::Bodies } else { Division::Fixtures };
    let [mut whole, mut tiled] = [Division::Whole, division].map(|division| {
        let (mut world, platforms) = level.build(division);
        Game { hero: world.add_body(Body::kinematic().with(shape.clone())).unwrap(), world, platforms }
    });
    let statics = [&whole, &tiled]
        .map(|game| Union::of(game.world.bodies().filter(|body| body.kind() == BodyKind::Static)));
    let figure = Union::of(whole.world.body(whole.hero));
    let all = Union::of(whole.world.bodies().filter(|body| body.id() != whole.hero));
    let is_free = |&point: &Vec2| all.gap(&figure.moved(point)) > 0.02;
    let mut start = std::iter::repeat_with(|| level.point(&mut dice)).find(is_free).unwrap();

    let character = match dice.one_in(2) {
        true => Character::default(),
        false => Character::default()
            .max_slope(dice.between(0.3, 1.2))
            .step_height(dice.between(0.0, 0.5))
            .snap_distance(dice.between(0.0, 0.5)),
    };
    let (mut run, mut velocity, mut before) = (0.0, Vec2::ZERO, whole.clone());
    for step in 0..STEPS {
        run = if dice.one_in(30) { dice.between(-9.0, 9.0) } else { run };
        velocity = match dice.one_in(60) {
            true => dice.direction() * dice.between(5.0, 20.0),
            false => vec2(velocity.x + (run - velocity.x).clamp(-1.5, 1.5), velocity.y - 20.0 * DT),
        };
        let next = Move { start, velocity, character: character.drop_through(dice.one_in(40)) };
        [&mut whole, &mut tiled].into_iter().for_each(|game| game.drive_platforms(&level, step));
        before.world.clone_from(&whole.world);
        let tell = |fault| format!("step {step}: {fault}, in {next:?}");
        let first = whole.take(next, &statics[0], &figure).map_err(tell)?;
        let second = tiled.take(next, &statics[1], &figure).map_err(tell)?;
        require(first.is_like(second) || before.could_give(next, second), || {
            tell(format!("{first:?} in one piece, {second:?} on tiles"))
        })?;

        (start, velocity) = (first.end, first.stride.velocity);
        match first.stride.ground {
            Some(_) if dice.one_in(15) => velocity.y = dice.between(3.0, 12.0),
            Some(_) => {}
            None => velocity += first.stride.ground_velocity,
        }
    }
    Ok(())
}

impl Outcome {
    fn is_like(self, other: Self) -> bool {
        let flags = |Stride { ground, crushed_by, .. }| (ground.is_some(), crushed_by.is_some());
        self.end.distance(other.end) <= SAME
            && self.stride.velocity.distance(other.stride.velocity) * DT <= SAME
            && flags(self.stride) == flags(other.stride)
    }
}

impl Game {
    fn drive_platforms(&mut self, level: &Level, step: i32) {
        for (&id, platform) in self.platforms.iter().zip(&level.platforms) {
            let sign = if step / platform.steps_each_way % 2 == 0 { 1.0 } else { -1.0 };
            let mut body = self.world.body_mut(id).unwrap();
            body.set_velocity(platform.velocity * sign).and_then(|()| body.set_spin(platform.spin)).unwrap();
        }
    }

    fn go(&mut self, Move { start, velocity, character }: Move) -> Outcome {
        self.world.body_mut(self.hero).unwrap().set_pose(Pose::new(start, 0.0)).unwrap();
        let stride = self.world.move_character(self.hero, character, velocity, DT).unwrap();
        self.world.step(DT).unwrap();
        Outcome { end: self.world.body(self.hero).unwrap().pose().position, stride }
    }

    fn could_give(&self, next: Move, outcome: Outcome) -> bool {
        let nudges =
            (0..16_u8).map(|i| NUDGE * Vec2::from_angle(f32::from(i) * std::f32::consts::TAU / 16.0));
        nudges
            .flat_map(|nudge| [nudge, 0.2 * nudge])
            .any(|nudge| self.clone().go(Move { start: next.start + nudge, ..next }).is_like(outcome))
    }

    /// Makes a move, and checks that it ends neither inside nor beyond anything solid.
    fn take(&mut self, next: Move, statics: &Union, figure: &Union) -> Result<Outcome, String> {
        let poses = Vec::from_iter(self.platforms.iter().map(|&id| self.world.body(id).unwrap().pose()));
        let outcome @ Outcome { end, stride } = self.go(next);
        let gap = statics.gap(&figure.moved(end));
        require(gap > 0.0, || format!("it ends {} m inside the level: {outcome:?}", -gap))?;
        require(statics.gap(&Union::segment(next.start, end)) > 0.0, || {
            format!("it ends beyond a wall: {outcome:?}")
        })?;
        for (&id, pose) in self.platforms.iter().zip(poses).filter(|_| stride.crushed_by.is_none()) {
            let body = self.world.body(id).unwrap();
            let (platform, start) = (Union::of([body]), body.pose().to_world(pose.to_model(next.start)));
            let gap = platform.gap(&figure.moved(end));
            require(gap > -0.006, || {
                format!("it ends {} m inside a platform, and is not crushed: {outcome:?}", -gap)
            })?;
            let was_clear = Union::of_body(body, pose).gap(&figure.moved(next.start)) > -0.006;
            require(!was_clear || platform.gap(&Union::segment(start, end)) > 0.0, || {
                format!("it ends beyond a platform: {outcome:?}")
            })?;
        }
        Ok(outcome)
    }
}
