//! Reduces a scene that breaks a law, by greedy delta debugging.

mod edits;

use std::mem::discriminant;

use kerf2d_scene::{Result, Scene};

use crate::laws::{Law, Violation, check, initial_overlap};

/// How many steps are kept after a violation, to show what comes of it.
const STEPS_AFTER: u32 = 30;

struct Shrinker {
    law: Law,
    scene: Scene,
    violation: Violation,
    /// An edit must not add overlap at the start, which would break laws through no fault of the engine.
    most_overlap: f32,
    trials_left: u32,
}

/// A smaller scene that breaks `law` in the same way, and its violation, found in at most `trials` further runs.
/// `None` if the scene does not break the law.
///
/// # Errors
/// As [`check`].
pub fn shrink(scene: &Scene, law: Law, trials: u32) -> Result<Option<(Scene, Violation)>> {
    let Some(violation) = check(scene, &[law])?[0].violation().cloned() else { return Ok(None) };
    let most_overlap = initial_overlap(scene)?;
    let mut shrinker = Shrinker { law, scene: scene.clone(), violation, most_overlap, trials_left: trials };
    loop {
        let before = shrinker.scene.clone();
        // Twice the time, since a violation may come later once a body is gone.
        shrinker.cut_steps(2 * shrinker.violation.step + STEPS_AFTER, 1);
        shrinker.drop_items(|scene| scene.bodies.len(), edits::drop_bodies);
        shrinker.drop_items(|scene| scene.soft_bodies.len(), edits::drop_soft_bodies);
        shrinker.drop_items(|scene| scene.actions.len(), |scene, range| drop(scene.actions.drain(range)));
        shrinker.drop_items(|scene| scene.joints.len(), |scene, range| drop(scene.joints.drain(range)));
        shrinker.simplify();
        if shrinker.scene == before {
            break;
        }
    }
    shrinker.cut_steps(shrinker.violation.step + STEPS_AFTER, 0);
    Ok(Some((shrinker.scene, shrinker.violation)))
}

impl Shrinker {
    /// Keeps an edit if the law is still broken. One trial is held back for the last cut of the steps.
    fn attempt(&mut self, edit: impl FnOnce(&mut Scene)) -> bool {
        self.trials_left > 1 && self.trial(edit)
    }

    fn trial(&mut self, edit: impl FnOnce(&mut Scene)) -> bool {
        let mut scene = self.scene.clone();
        edit(&mut scene);
        if scene == self.scene || !initial_overlap(&scene).is_ok_and(|depth| depth <= self.most_overlap) {
            return false;
        }
        self.trials_left -= 1;
        let found = check(&scene, &[self.law]).ok().and_then(|verdicts| verdicts[0].violation().cloned());
        let same = found.filter(|found| discriminant(&found.fault) == discriminant(&self.violation.fault));
        same.map(|violation| (self.scene, self.violation) = (scene, violation)).is_some()
    }

    /// It is tried only if more than `reserve` trials are left.
    fn cut_steps(&mut self, steps: u32, reserve: u32) {
        if self.trials_left > reserve {
            self.trial(|scene| edits::cut_steps(scene, steps));
        }
    }

    /// Drops runs of items from the back of a list, halving their length down to one.
    fn drop_items(&mut self, count: fn(&Scene) -> usize, remove: fn(&mut Scene, std::ops::Range<usize>)) {
        let lengths = std::iter::successors(Some(count(&self.scene).div_ceil(2)), |&length| Some(length / 2));
        for length in lengths.take_while(|&length| length > 0) {
            let mut end = count(&self.scene);
            while end > 0 {
                let start = end.saturating_sub(length);
                self.attempt(|scene| remove(scene, start..end));
                end = start;
            }
        }
    }

    fn simplify(&mut self) {
        for edit in edits::OF_SCENES {
            self.attempt(edit);
        }
        for index in 0..self.scene.actions.len() {
            for edit in edits::OF_ACTIONS {
                while self.attempt(|scene| edit(&mut scene.actions[index])) {}
            }
        }
        for index in 0..self.scene.joints.len() {
            for edit in edits::OF_JOINTS {
                self.attempt(|scene| edit(&mut scene.joints[index]));
            }
        }
        for index in 0..self.scene.soft_bodies.len() {
            for edit in edits::OF_SOFT_BODIES {
                while self.attempt(|scene| edit(&mut scene.soft_bodies[index])) {}
            }
        }
        for index in 0..self.scene.bodies.len() {
            for shape in (0..self.scene.bodies[index].shapes.len()).rev() {
                self.attempt(|scene| edits::drop_shape(&mut scene.bodies[index], shape));
            }
            for edit in edits::OF_BODIES {
                self.attempt(|scene| edit(&mut scene.bodies[index]));
            }
        }
    }
}
