//! Joints that blades and carving can cut.

use kerf2d::{Body, Carving, Entity, Event, Joint, JointId, LiveBlade, Shape, SoftBody, Vec2, World, vec2};
use proptest::prelude::*;

use super::*;
use crate::matter_support::*;
use crate::support::*;

/// The point of each cut of `joint` that the latest step reports.
fn cuts_of(world: &World, joint: JointId) -> Vec<Vec2> {
    let point = |event: &Event| match *event {
        Event::JointCut { joint: cut, point, .. } if cut == joint => Some(point),
        _ => None,
    };
    world.events().iter().filter_map(point).collect()
}

fn bead(at: Vec2) -> Body {
    Body::dynamic().at(at).cuttable(false).with(Shape::circle(0.1))
}

#[test]
fn a_hinge_is_cut_by_a_blade_that_passes_within_the_slop() {
    for (miss, is_cut) in [(0.004, true), (0.006, false)] {
        let mut world = space();
        let door = world.add_body(bead(Vec2::ZERO)).unwrap();
        let hinge = Joint::revolute(Vec2::ZERO).cuttable(true).user_data(7);
        let hinge = world.add_joint(Entity::Ground, door, hinge).unwrap();
        world.slice(&path([[-1.0, miss], [1.0, miss]])).unwrap();
        assert_eq!(world.joint(hinge).is_err(), is_cut);
        run(&mut world, 1);
        let joined = [Entity::Ground, door.into()];
        let is_it = |event: &&Event| match event {
            Event::JointCut { entities, user_data, .. } => (*entities, *user_data) == (joined, 7),
            _ => false,
        };
        assert_eq!(world.events().iter().filter(is_it).count(), usize::from(is_cut));
    }
}

#[test]
fn a_rope_that_swings_across_a_still_blade_is_cut_there() {
    let mut world = World::default();
    let bob = world.add_body(bead(vec2(3.0, 0.0))).unwrap();
    let rope = world.add_joint(Entity::Ground, bob, Joint::distance(Vec2::ZERO, vec2(3.0, 0.0))).unwrap();
    world.joint_mut(rope).unwrap().set_cuttable(true);
    world.add_blade(LiveBlade::new(vec2(0.0, -2.0))).unwrap();
    let cuts = trace(&mut world, 90, |world| cuts_of(world, rope)).concat();
    assert!(cuts.len() == 1 && cuts[0].distance(vec2(0.0, -2.0)) < 1e-3, "{cuts:?}");
}

#[test]
fn a_pulley_is_cut_anywhere_along_its_rope() {
    for blade in [[[-1.0, 2.0], [1.0, 2.0]], [[2.0, 4.0], [2.0, 6.0]], [[3.0, 2.0], [5.0, 2.0]]] {
        let mut world = space();
        let ends = [Vec2::ZERO, vec2(4.0, 0.0)];
        let [a, b] = ends.map(|end| world.add_body(bead(end)).unwrap());
        let pulley = Joint::pulley(ends[0], ends[1], vec2(0.0, 5.0), vec2(4.0, 5.0), 1.0);
        world.add_joint(a, b, pulley.cuttable(true)).unwrap();
        world.slice(&path([[2.0, -1.0], [2.0, 1.0]])).unwrap();
        assert_eq!(world.joints().count(), 1);
        world.slice(&path(blade)).unwrap();
        assert_eq!(world.joints().count(), 0);
    }
}

#[test]
fn a_rope_lets_go_of_a_jelly_that_is_carved_away_under_it() {
    for (center, holds) in [(vec2(-1.0, 1.0), true), (Vec2::ONE, false)] {
        let mut world = space();
        let jelly = world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 2.0), 0.4)).unwrap();
        let rope = Joint::distance(vec2(1.0, 4.0), Vec2::ONE).cuttable(true);
        let rope = world.add_joint(Entity::Ground, jelly, rope).unwrap();
        world.carve(Carving::new(Shape::circle(0.7).at(center)).soft(true)).unwrap();
        run(&mut world, 1);
        assert_eq!((world.joint(rope).is_ok(), cuts_of(&world, rope).is_empty()), (holds, holds));
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn just_the_marked_ropes_that_a_blade_crosses_are_cut(
        ropes in prop::collection::vec(([vectors(5.0), vectors(5.0)], any::<bool>()), 1..8),
        (swipe, is_live) in (prop::collection::vec(vectors(5.0), 2..6), any::<bool>()),
    ) {
        let mut world = space();
        world.set_pair_filter(|_, _| false);
        let tie = |&([a, b], is_marked): &([Vec2; 2], bool)| {
            let load = world.add_body(bead(b)).unwrap();
            world.add_joint(Entity::Ground, load, Joint::distance(a, b).cuttable(is_marked)).unwrap()
        };
        let joints: Vec<JointId> = ropes.iter().map(tie).collect();
        if is_live {
            let blade = world.add_blade(LiveBlade::new(swipe[0])).unwrap();
            swipe[1..].iter().for_each(|&tip| world.blade_mut(blade).unwrap().move_to(tip).unwrap());
        } else {
            world.slice(&swipe).unwrap();
        }
        run(&mut world, 1);
        let parts =
            |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        for (&(rope, is_marked), joint) in ropes.iter().zip(joints) {
            let is_met =
                swipe.windows(2).any(|leg| parts(rope, [leg[0], leg[1]]) && parts([leg[0], leg[1]], rope))
                    || rope.iter().any(|&anchor| distance_to_path(&swipe, anchor) <= 0.005);
            let cuts = cuts_of(&world, joint);
            prop_assert_eq!(
                (world.joint(joint).is_err(), cuts.len()),
                (is_marked && is_met, usize::from(is_marked && is_met))
            );
            prop_assert!(
                cuts.iter().all(|&at| distance_to_path(&rope, at).max(distance_to_path(&swipe, at)) < 0.006)
            );
        }
    }

    #[test]
    fn a_marked_hook_lets_go_just_when_a_crater_takes_its_rock(
        hooks in prop::collection::vec((vectors(3.9), any::<bool>()), 1..6),
        craters in prop::collection::vec((vectors(4.0), 0.2f32..2.5), 1..8),
    ) {
        let mut world = space();
        let rock = world.add_body(Body::fixed().cuttable(true).with(Shape::rect(8.0, 8.0))).unwrap();
        let load = world.add_body(bead(vec2(0.0, -20.0))).unwrap();
        let tie = |&(hook, is_marked): &(Vec2, bool)| {
            world.add_joint(rock, load, Joint::distance(hook, vec2(0.0, -20.0)).cuttable(is_marked)).unwrap()
        };
        let joints: Vec<JointId> = hooks.iter().map(tie).collect();
        craters
            .iter()
            .for_each(|&(center, radius)| _ = world.carve(Shape::circle(radius).at(center)).unwrap());
        run(&mut world, 1);
        for (&(hook, is_marked), joint) in hooks.iter().zip(joints) {
            let depth = worst(
                craters.iter().map(|&(center, radius)| radius + 0.02 - center.distance(hook)).collect(),
            );
            if !is_marked || depth == 0.0 {
                prop_assert!(
                    cuts_of(&world, joint).is_empty() && (world.joint(joint).is_ok() || depth > 0.0)
                );
            } else if depth > 0.04 {
                prop_assert!(world.joint(joint).is_err() && cuts_of(&world, joint).len() == 1);
            }
        }
    }
}
