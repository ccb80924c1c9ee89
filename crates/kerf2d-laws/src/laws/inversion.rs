//! The inversion law: no part of a soft body ends inside out.
//!
//! A blow may fold a triangle for a moment, so one counts only if it stays folded. A body without a skin has
//! nothing to unfold it, and is not judged.

use std::collections::BTreeMap;

use kerf2d::{NodeId, SoftBodyRef, World};
use kerf2d_scene::format::ActionKind;
use kerf2d_scene::{Playback, Result, Scene};

use super::motion::steps_in;
use super::{Fault, Figure, Monitor, Verdict, Violation};

/// How many metres a corner may lie beyond its opposite side, for rounding.
const LIMIT: f32 = 1e-4;
/// What is folded at the end has this much longer to unfold.
const RECOVERY_SECONDS: f32 = 0.5;

pub(super) struct Inversion {
    length_unit: f32,
}

/// A triangle that is inside out.
struct Fold {
    /// Its height over its longest side, in metres.
    depth: f32,
    user_data: u64,
}

impl Inversion {
    pub(super) fn new(scene: &Scene, start: &Playback) -> Option<Self> {
        let softens = scene.actions.iter().any(|action| matches!(action.kind, ActionKind::Soften(_)));
        let is_judged = |soft: SoftBodyRef<'_>| soft.has_skin() && !soft.triangles().is_empty();
        (softens || start.world().soft_bodies().any(is_judged))
            .then_some(Self { length_unit: scene.length_unit })
    }

    /// By their corners.
    fn folds(&self, world: &World) -> BTreeMap<[NodeId; 3], Fold> {
        let mut folds = BTreeMap::new();
        for soft in world.soft_bodies().filter(|soft| soft.has_skin()) {
            let nodes: Vec<_> = soft.nodes().collect();
            for corners in soft.triangles().iter().map(|triangle| triangle.map(|place| nodes[place as usize]))
            {
                let [a, b, c] = corners.map(|node| node.position());
                let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
                let depth = (c - a).perp_dot(b - a) / longest / self.length_unit;
                if depth > LIMIT {
                    folds.insert(corners.map(|node| node.id()), Fold { depth, user_data: soft.user_data() });
                }
            }
        }
        folds
    }
}

impl Monitor for Inversion {
    fn verdict(&self, end: &Playback) -> Result<Verdict> {
        let (mut world, mut lasting) = (end.world().clone(), self.folds(end.world()));
        for _ in 0..steps_in(RECOVERY_SECONDS, end.dt()) {
            if lasting.is_empty() {
                break;
            }
            world.step(end.dt())?;
            let now = self.folds(&world);
            lasting.retain(|corners, _| now.contains_key(corners));
        }
        Ok(match lasting.values().max_by(|a, b| a.depth.total_cmp(&b.depth)) {
            Some(fold) => Verdict::Broken(Violation::now(
                end,
                Fault::InsideOut,
                fold.user_data,
                Figure::Length(fold.depth),
            )),
            None => Verdict::Held(Figure::Length(0.0)),
        })
    }
}

#[cfg(test)]
mod tests {
    use kerf2d::vec2;

    use super::*;

    /// No scene can do this, since a scene has no pins.
    #[test]
    fn a_corner_that_is_pinned_beyond_its_base_is_inside_out() {
        let json = r#"{"soft_bodies": [{"name": "sail", "type": "custom", "nodes": [[0, 5], [2, 5], [1, 6]],
            "springs": [[0, 1], [1, 2], [2, 0]], "outline": [0, 1, 2]}]}"#;
        let scene = Scene::from_json(json).unwrap();
        let mut playback = Playback::new(&scene).unwrap();
        let world = playback.world_mut();
        let nodes = Vec::from_iter(world.soft_bodies().flat_map(SoftBodyRef::nodes).map(|node| node.id()));
        nodes.iter().for_each(|&node| world.node_mut(node).unwrap().set_pinned(true));
        world.node_mut(nodes[2]).unwrap().set_position(vec2(1.0, 4.5)).unwrap();

        let verdict = Inversion::new(&scene, &playback).unwrap().verdict(&playback).unwrap();
        let found = verdict.violation().unwrap();
        assert_eq!((&found.fault, found.body.as_str()), (&Fault::InsideOut, "sail"));
        assert_eq!(found.figure, Figure::Length(0.5));
    }
}
