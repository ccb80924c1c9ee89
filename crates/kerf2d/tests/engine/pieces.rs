//! What holds for the pieces of any cut, checked at points that know nothing of cells and bonds.

use kerf2d::{
    Body, BodyRef, Convex, Cut, Entity, Filter, Fixture, FixtureRef, Joint, Pose, Shape, Vec2, World, vec2,
};
use proptest::prelude::*;

use crate::matter_support::*;
use crate::support::*;

/// A point this far inside or outside is so whatever was flattened, snapped or dropped as a sliver.
const MARGIN: f32 = 0.02;

/// In the model frame.
#[derive(Clone, Debug)]
enum Blow {
    Slice(Vec<Vec2>),
    Shatter(Vec2, usize),
}

impl Blow {
    fn strike(&self, world: &mut World, pose: Pose) -> Vec<Cut> {
        match self {
            Self::Slice(path) => {
                world.slice(&path.iter().map(|&point| pose.to_world(point)).collect::<Vec<_>>()).unwrap()
            }
            Self::Shatter(point, count) => {
                let first = world.bodies().next().unwrap().id();
                vec![world.shatter(first, pose.to_world(*point), *count, 3).unwrap()]
            }
        }
    }
}

fn blows() -> impl Strategy<Value = Vec<Blow>> {
    let blow = prop_oneof![
        4 => points(6, 2..5).prop_map(Blow::Slice),
        1 => (points(3, 1..2), 2usize..12).prop_map(|(point, count)| Blow::Shatter(point[0], count)),
    ];
    prop::collection::vec(blow, 1..8)
}

fn poses() -> impl Strategy<Value = Pose> {
    prop_oneof![Just(Pose::IDENTITY), (0f32..6.3).prop_map(|angle| Pose::new(vec2(800.0, -600.0), angle))]
}

fn spinning(pose: Pose) -> Body {
    Body::dynamic().at(pose.position).angle(pose.rotation.angle()).velocity(vec2(2.0, -1.0)).spin(0.7)
}

/// An odd grid, so that next to no probe falls on an edge.
fn probes() -> impl Iterator<Item = Vec2> {
    (0..400).map(|i| vec2((i % 20) as f32 * 0.3131 - 2.9713, (i / 20) as f32 * 0.3117 - 2.9371))
}

/// Negative inside.
fn distance_to_part(part: &Convex, point: Vec2) -> f32 {
    let mut ring: Vec<Vec2> = part.vertices().collect();
    ring.push(ring[0]);
    let is_left = |ends: &[Vec2]| (ends[1] - ends[0]).perp_dot(point - ends[0]) > 0.0;
    distance_to_path(&ring, point) * if ring.windows(2).all(is_left) { -1.0 } else { 1.0 } - part.radius()
}

fn distance_to_fixture(fixture: FixtureRef, point: Vec2) -> f32 {
    fixture.parts().map(|part| distance_to_part(part, point)).fold(f32::MAX, f32::min)
}

fn distance_to_body(body: BodyRef, point: Vec2) -> f32 {
    body.fixtures().map(|fixture| distance_to_fixture(fixture, point)).fold(f32::MAX, f32::min)
}

/// All bodies must share one model frame.
fn distance_to_matter(world: &World, point: Vec2) -> f32 {
    world.bodies().map(|body| distance_to_body(body, point)).fold(f32::MAX, f32::min)
}

fn material(fixture: FixtureRef) -> (u64, [f32; 3], Filter) {
    (fixture.user_data(), [fixture.density(), fixture.friction(), fixture.restitution()], fixture.filter())
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_point_keeps_its_place_material_and_velocity(
        shapes in prop::collection::vec(shapes(), 1..4),
        blows in blows(),
        pose in poses(),
    ) {
        let fixture = |(i, shape): (u8, Shape)| {
            let number = f32::from(i);
            let fixture = Fixture::new(shape).density(number).friction(number).restitution(number / 4.0);
            fixture.filter(Filter::new(i.into(), 7)).user_data(i.into())
        };
        let mut before = space();
        let parent = before.add_body((1..).zip(shapes).map(fixture).fold(spinning(pose), Body::with)).unwrap();
        let (parent, mut after) = (before.body(parent).unwrap(), before.clone());
        blows.iter().for_each(|blow| _ = blow.strike(&mut after, pose));

        for piece in after.bodies() {
            assert_close(piece.pose().to_world(Vec2::ONE), pose.to_world(Vec2::ONE), 1e-3);
            assert_close(piece.velocity(), parent.velocity_at(piece.center()), 1e-3);
            prop_assert_eq!(piece.spin(), parent.spin());
        }
        for old in parent.fixtures() {
            let heirs = after.bodies().flat_map(BodyRef::fixtures).filter(|&new| material(new) == material(old));
            let heirs: Vec<_> = heirs.collect();
            for probe in probes() {
                let was = distance_to_fixture(old, probe);
                let is = heirs.iter().map(|&new| distance_to_fixture(new, probe)).fold(f32::MAX, f32::min);
                prop_assert!(was.abs() < MARGIN || (was < 0.0) == (is < 1e-4), "at {probe}");
            }
        }
    }

    #[test]
    fn the_result_accounts_for_every_body(shape in shapes(), blows in blows(), pose in poses()) {
        let mut world = space();
        let mut known = vec![Entity::from(world.add_body(spinning(pose).with(shape)).unwrap())];
        for blow in &blows {
            for cut in blow.strike(&mut world, pose) {
                known.remove(known.iter().position(|&entity| entity == cut.parent).unwrap());
                known.extend(cut.pieces);
                for end in cut.faces.into_iter().flatten().map(|end| pose.to_model(end)) {
                    prop_assert!(distance_to_matter(&world, end) < MARGIN);
                    if let Blow::Slice(path) = blow {
                        prop_assert!(distance_to_path(path, end) < 2e-3);
                    }
                }
            }
            prop_assert_eq!(known.len(), world.bodies().count());
            prop_assert!(world.bodies().all(|body| known.contains(&body.id().into())));
        }
    }

    #[test]
    fn a_joint_stays_with_the_piece_nearest_to_its_anchor(
        shape in shapes(),
        anchor in points(4, 1..2),
        blows in blows(),
        pose in poses(),
    ) {
        let (mut world, anchor) = (space(), anchor[0]);
        let body = world.add_body(spinning(pose).with(shape)).unwrap();
        let pin = world.add_joint(Entity::Ground, body, Joint::revolute(pose.to_world(anchor))).unwrap();
        for blow in &blows {
            let holder = |world: &World| world.joint(pin).unwrap().entities()[1];
            let parent = holder(&world);
            let Some(cut) = blow.strike(&mut world, pose).into_iter().find(|cut| cut.parent == parent) else {
                continue;
            };
            let distance = |piece: Entity| {
                distance_to_body(world.bodies().find(|body| piece == body.id()).unwrap(), anchor).max(0.0)
            };
            prop_assert!(cut.pieces.iter().all(|&piece| distance(holder(&world)) <= distance(piece) + 1e-3));
            assert_close(world.joint(pin).unwrap().anchors()[1], pose.to_world(anchor), 1e-3);
        }
    }

    #[test]
    fn a_blade_that_stops_inside_a_convex_body_cuts_nothing(
        ends in points(2, 2..3),
        blade in points(5, 1..2),
        pose in poses(),
    ) {
        let mut world = space();
        world.add_body(spinning(pose).with(Shape::capsule(ends[0], ends[1], 1.0))).unwrap();
        for path in [vec![blade[0], ends[0]], vec![ends[1], ends[0], blade[0]]] {
            prop_assert_eq!(Blow::Slice(path).strike(&mut world, pose), []);
        }
    }

    #[test]
    fn carving_takes_just_what_the_shape_covers(shape in shapes(), tool in shapes(), pose in poses()) {
        let (mut before, cutter) = (space(), alone(tool.clone()).0);
        let parent = before.add_body(spinning(pose).with(shape)).unwrap();
        let (parent, mut after) = (before.body(parent).unwrap(), before.clone());
        after.carve(tool.at(pose.position).angle(pose.rotation.angle())).unwrap();

        for piece in after.bodies() {
            assert_close(piece.velocity(), parent.velocity_at(piece.center()), 1e-3);
        }
        for probe in probes() {
            let (was, taken) = (distance_to_body(parent, probe), distance_to_matter(&cutter, probe));
            let is_clear = was.abs() > MARGIN && taken.abs() > MARGIN;
            let is_there = distance_to_matter(&after, probe) < 1e-4;
            prop_assert!(!is_clear || is_there == (was < 0.0 && taken > 0.0), "at {probe}");
        }
    }
}
