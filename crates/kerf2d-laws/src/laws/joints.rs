//! The laws of joints: a limit is not passed, and what a joint holds rigidly stays together.
//!
//! Errors are lengths or angles, so each is judged as a share of its own tolerance.

use std::collections::{BTreeMap, VecDeque};

use kerf2d::{Entity, JointId, JointKind, JointRef, Rotation, Vec2, World};
use kerf2d_scene::{Playback, Result, Scene, format};

use super::motion::steps_in;
use super::{Fault, Figure, Monitor, Verdict, Violation, is_at_rest};

/// In metres and in radians.
const MOST_LENGTH: f32 = 0.01;
const MOST_ANGLE: f32 = 0.02;
/// A blow may open a joint for less than this.
const RECOVERY_SECONDS: f32 = 0.5;

/// Whether the scene starts with a motor or a drive that does work.
pub(super) fn has_running_motor(scene: &Scene) -> bool {
    scene.joints.iter().any(|joint| {
        joint.motor.is_some_and(|motor| motor.speed != 0.0)
            || matches!(&joint.kind, format::JointKind::Drive(drive) if drive.velocity != Vec2::ZERO)
    })
}

/// A length or an angle by which a joint is off.
#[derive(Clone, Copy)]
struct JointError {
    joint: JointId,
    figure: Figure,
    /// Of the tolerance.
    share: f32,
}

impl JointError {
    fn length(joint: JointRef<'_>, length: f32, length_unit: f32) -> Self {
        let metres = length / length_unit;
        Self { joint: joint.id(), figure: Figure::Length(metres), share: metres / MOST_LENGTH }
    }

    fn angle(joint: JointRef<'_>, angle: f32) -> Self {
        Self { joint: joint.id(), figure: Figure::Angle(angle), share: angle / MOST_ANGLE }
    }

    fn worst(errors: impl Iterator<Item = Self>) -> Option<Self> {
        errors.max_by(|a, b| a.share.total_cmp(&b.share))
    }

    fn verdict(self, playback: &Playback, fault: fn(JointKind, Figure) -> Fault) -> Verdict {
        let (world, figure) = (playback.world(), Figure::Share(self.share.into()));
        if self.share <= 1.0 {
            return Verdict::Held(figure);
        }
        let joint = world.joint(self.joint).expect("it was measured in this step");
        let user_data = match joint.entities()[1] {
            Entity::Body(id) => world.body(id).map_or(0, |body| body.user_data()),
            Entity::Node(id) => world.node(id).map_or(0, |node| node.soft_body().user_data()),
            _ => 0,
        };
        Verdict::Broken(Violation::now(playback, fault(joint.kind(), self.figure), user_data, figure))
    }
}

pub(super) struct Limits {
    length_unit: f32,
}

impl Limits {
    pub(super) fn new(scene: &Scene) -> Option<Self> {
        scene
            .joints
            .iter()
            .any(|joint| joint.limits.is_some())
            .then_some(Self { length_unit: scene.length_unit })
    }
}

impl Monitor for Limits {
    fn verdict(&self, end: &Playback) -> Result<Verdict> {
        let errors = end.world().joints().filter_map(|joint| {
            let [lower, upper] = joint.limits()?;
            let past = |value: f32| (value - value.clamp(lower, upper)).abs();
            Some(match joint.kind() {
                JointKind::Revolute => JointError::angle(joint, past(joint.unwrapped_angle())),
                _ => JointError::length(joint, past(joint.coordinate()), self.length_unit),
            })
        });
        let verdict = |worst: JointError| worst.verdict(end, |kind, by| Fault::PastLimit { kind, by });
        Ok(JointError::worst(errors).map_or(Verdict::NotApplicable, verdict))
    }
}

pub(super) struct Rigidity {
    length_unit: f32,
    /// Of each slider and wheel, in the model frame of its first body.
    axes: BTreeMap<JointId, Vec2>,
    recovery_steps: usize,
    /// Each joint's errors in so many of the latest steps.
    recent: BTreeMap<JointId, VecDeque<JointError>>,
    /// On the worst error that has lasted so long.
    worst: Verdict,
}

impl Rigidity {
    pub(super) fn new(scene: &Scene, start: &Playback) -> Option<Self> {
        let axes = start.world().joints().zip(&scene.joints).filter_map(|(joint, given)| match &given.kind {
            format::JointKind::Prismatic(slider) | format::JointKind::Wheel(slider) => {
                Some((joint.id(), first_rotation(start.world(), joint)?.inverse() * slider.axis.normalize()))
            }
            _ => None,
        });
        let (length_unit, recovery_steps) =
            (scene.length_unit, steps_in(RECOVERY_SECONDS, start.dt()).max(1) as usize);
        (!scene.joints.is_empty()).then(|| Self {
            length_unit,
            axes: axes.collect(),
            recovery_steps,
            recent: BTreeMap::new(),
            worst: Verdict::NotApplicable,
        })
    }

    /// The worst error in what a joint holds rigidly, if it holds anything so.
    fn error(&self, world: &World, joint: JointRef<'_>) -> Option<JointError> {
        let ([a, b], off_rest) = (joint.anchors(), joint.coordinate() - joint.rest());
        let off_axis =
            || Some((first_rotation(world, joint)? * *self.axes.get(&joint.id())?).perp_dot(b - a).abs());
        let is_plain = joint.spring().is_none() && joint.limits().is_none() && joint.motor().is_none();
        let (length, angle) = match joint.kind() {
            JointKind::Distance if is_plain => (Some(off_rest), None),
            JointKind::Revolute => (Some(a.distance(b)), None),
            JointKind::Prismatic => (off_axis(), Some(joint.unwrapped_angle())),
            JointKind::Wheel => (off_axis(), None),
            JointKind::Weld if is_plain => {
                (Some(a.distance(b)), Some(joint.unwrapped_angle() - joint.rest()))
            }
            JointKind::Gear => (None, Some(off_rest)),
            JointKind::Pulley => (Some(off_rest.max(0.0)), None),
            _ => (None, None),
        };
        let length = length.map(|length| JointError::length(joint, length.abs(), self.length_unit));
        JointError::worst(length.into_iter().chain(angle.map(|angle| JointError::angle(joint, angle.abs()))))
    }
}

impl Monitor for Rigidity {
    fn after_step(&mut self, playback: &Playback) {
        let (world, is_at_rest) = (playback.world(), is_at_rest(playback.world()));
        for error in world.joints().filter_map(|joint| self.error(world, joint)).collect::<Vec<_>>() {
            let recent = self.recent.entry(error.joint).or_default();
            recent.push_back(error);
            if recent.len() > self.recovery_steps {
                recent.pop_front();
            }
            // Once all is asleep, an error lasts for ever.
            let lasting = match recent.len() == self.recovery_steps {
                _ if is_at_rest => Some(error),
                true => recent.iter().copied().min_by(|a, b| a.share.total_cmp(&b.share)),
                false => None,
            };
            let is_worse = |error: &JointError| self.worst.figure() < Some(Figure::Share(error.share.into()));
            if let Some(error) = lasting.filter(is_worse) {
                let step = self.worst.violation().map(|first| first.step);
                self.worst = error.verdict(playback, |kind, by| Fault::Parted { kind, by });
                if let (Verdict::Broken(violation), Some(step)) = (&mut self.worst, step) {
                    violation.step = step;
                }
            }
        }
    }

    fn verdict(&self, _: &Playback) -> Result<Verdict> {
        Ok(self.worst.clone())
    }
}

/// `None` for the node of a soft body, which does not show its rotation.
fn first_rotation(world: &World, joint: JointRef<'_>) -> Option<Rotation> {
    match joint.entities()[0] {
        Entity::Ground => Some(Rotation::IDENTITY),
        Entity::Body(id) => world.body(id).ok().map(|body| body.pose().rotation),
        _ => None,
    }
}
