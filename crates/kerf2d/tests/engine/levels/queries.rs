//! Rays and casts, many of which are aimed at seams or slide along them.

use std::f32::consts::TAU;

use kerf2d::{Aabb, Body, Hit, Pose, Vec2, World};

use super::brute_force::Union;
use super::level::{Dice, Division, Level};
use super::{Verdict, check_levels, require};

/// A gap or an overlap that is surely one.
const CLEAR: f32 = 1e-3;

#[test]
fn queries_see_only_the_surface_of_the_union() {
    check_levels(0..40, |seed| {
        let mut dice = Dice::new(seed);
        let level = Level::new(&mut dice);
        let (world, _) =
            level.build([Division::Whole, Division::Fixtures, Division::Bodies][dice.below(3) as usize]);
        let solid = Union::of(world.bodies());
        (0..60).try_for_each(|_| ask(&world, &solid, &level, &mut dice))
    });
}

fn ask(world: &World, solid: &Union, level: &Level, dice: &mut Dice) -> Verdict {
    let ((shape, half), is_ray, angle) = (dice.figure(), dice.one_in(2), level.frame.rotation.angle());
    let half = if is_ray { Vec2::ZERO } else { half };
    let mut bench = World::default();
    let id = bench.add_body(Body::fixed().angle(angle).with(shape.clone())).unwrap();
    let figure = if is_ray { Union::disc(Vec2::ZERO, 0.0) } else { Union::of(bench.body(id)) };

    // A corner or a side of the figure's box passes through a vertex of the grid, often along a line of that.
    let corner = half * Vec2::from([(); 2].map(|()| dice.below(3) as f32 - 1.0));
    let aim =
        if dice.one_in(4) { level.point(dice) } else { level.vertex(dice) + level.frame.rotation * corner };
    let along_grid = level.frame.rotation * [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][dice.below(4) as usize];
    let way = if dice.one_in(3) { along_grid } else { dice.direction() };
    let (from, to) = (aim - way * dice.between(0.3, 3.0), aim + way * dice.between(0.3, 2.0));

    let is_solid = |party: kerf2d::Party| {
        let kerf2d::Entity::Body(body) = party.entity else { return false };
        world
            .body(body)
            .and_then(|body| body.fixture(party.fixture))
            .is_ok_and(|fixture| fixture.one_way().is_none())
    };
    let query = world.query().only(&is_solid);
    let hit = match is_ray {
        true => query.ray(from, to),
        false => query.cast(&world.probe(shape.clone()).unwrap(), Pose::new(from, angle), to),
    };
    let (hit, solid) = (hit.unwrap(), solid.near(Aabb::new(from, to).grown(6.0)));
    let verdict = match (hit, solid.gap(&figure.moved(from))) {
        (Some(Hit { distance: 0.0, normal, .. }), gap) if gap < -CLEAR => {
            // It fits through no seam.
            let figure = if is_ray { Union::disc(Vec2::ZERO, CLEAR) } else { figure };
            check_way_out(&solid, &figure.moved(from), normal)
        }
        (_, gap) if gap < -CLEAR => Err("it starts inside, and is not told".into()),
        // Either answer is right for so slight an overlap.
        (Some(Hit { distance: 0.0, .. }), gap) if gap < -0.05 * CLEAR => Ok(()),
        // A ray that starts on the surface may count as inside.
        (_, gap) if is_ray && gap < CLEAR => Ok(()),
        _ => check_path(&solid, &figure.moved(from), to - from, hit),
    };
    verdict
        .map_err(|fault| format!("{fault}: {hit:?} of {:?} from {from} to {to}", (!is_ray).then_some(shape)))
}

fn check_path(solid: &Union, figure: &Union, travel: Vec2, hit: Option<Hit>) -> Verdict {
    let (way, free) = (travel.normalize(), hit.map_or(travel.length(), |hit| hit.distance));
    let mut distance = 0.0;
    while distance < free {
        let gap = solid.gap(&figure.moved(way * distance));
        require(gap > -CLEAR, || format!("it is {} m deep after {distance} m", -gap))?;
        distance += gap.max(0.02);
    }
    let Some(Hit { point, normal, .. }) = hit else { return Ok(()) };
    let figure = figure.moved(way * free);
    require(solid.gap(&figure).abs() < CLEAR, || "it stops where it does not touch".into())?;
    require(figure.gap_to_point(point).abs() < CLEAR, || "the point is not on the shape".into())?;
    require(normal.dot(way) < 0.0, || "it does not move into what it hits".into())?;
    // In a corner, the face shows only a little way along.
    let is_open = |aside: f32| {
        let foot = point + normal.perp() * aside;
        solid.gap_to_point(foot).abs() < 0.5 * CLEAR
            && solid.gap_to_point(foot + normal * 2.0 * CLEAR) > 1.5 * CLEAR
    };
    require((-25..=25_i8).any(|i| is_open(f32::from(i) * 2.0 * CLEAR)), || {
        "the normal is not that of the surface".into()
    })
}

fn check_way_out(solid: &Union, figure: &Union, normal: Vec2) -> Verdict {
    let depth_at = |offset: Vec2| -solid.gap(&figure.moved(offset));
    let mut exit = 0.0;
    while depth_at(normal * exit) > 0.9 * CLEAR {
        exit += depth_at(normal * exit).max(0.5 * CLEAR);
    }
    let nearer = [0.3, 0.6, 0.98].map(|share| share * (exit - 5.0 * CLEAR).max(0.0));
    let mut offsets =
        (0..48_u8).flat_map(|i| nearer.map(|reach| reach * Vec2::from_angle(f32::from(i) * TAU / 48.0)));
    match offsets.find(|&offset| depth_at(offset) < -0.5 * CLEAR) {
        Some(offset) => Err(format!("the way out is {exit} m long, and {offset} is shorter")),
        None => Ok(()),
    }
}
