//! Finds a misspelt name or an action's bad value before the first step, and not late in a run.

use std::collections::HashMap;
use std::mem::discriminant;

use kerf2d::{Body, BodyId, Entity, Shape, World};

use super::action::{apply, subject};
use super::{joint, no_body_named};
use crate::error::{Error, Result, quoted};
use crate::format::{ActionKind, JointKind, NamePair, Scene, Set};
use crate::names::Names;

/// The most that the engine takes, so that an impulse which suits any body suits the stand-in.
const STAND_IN_MASS: f32 = 1e18;

/// What the scene gives one name to. It has nothing for a name that only a saved world knows.
#[derive(Default)]
struct Bearers<'a> {
    rigid: bool,
    soft: bool,
    /// One of each type.
    joints: Vec<&'a JointKind>,
}

impl Bearers<'_> {
    fn has_body(&self) -> bool {
        self.rigid || self.soft
    }

    fn are_all_joints(&self) -> bool {
        !self.has_body() && !self.joints.is_empty()
    }

    fn are_all_bodies(&self) -> bool {
        self.has_body() && self.joints.is_empty()
    }
}

struct Checker<'a> {
    bearers: HashMap<&'a str, Bearers<'a>>,
    /// Each action is tried on a copy of this world, which has only the stand-in.
    stage: World,
    stand_in: BodyId,
    unit: f32,
}

pub(crate) fn check_references(scene: &Scene, empty: &World, names: &Names) -> Result<()> {
    if scene.actions.is_empty() && scene.pass_through.is_empty() {
        return Ok(());
    }
    let checker = Checker::new(scene, empty, names)?;
    for (index, pair) in scene.pass_through.iter().enumerate() {
        checker.check_pair(pair).map_err(|error| error.in_item(index, "").under("pass_through"))?;
    }
    for (index, action) in scene.actions.iter().enumerate() {
        checker.check_action(&action.kind).map_err(|error| error.in_item(index, "").under("actions"))?;
    }
    Ok(())
}

impl<'a> Checker<'a> {
    fn new(scene: &'a Scene, empty: &World, names: &'a Names) -> Result<Self> {
        let mut bearers: HashMap<_, _> = names.iter().map(|name| (name, Bearers::default())).collect();
        for body in &scene.bodies {
            bearers.entry(&body.name).and_modify(|bearers| bearers.rigid = true);
        }
        for soft in &scene.soft_bodies {
            bearers.entry(&soft.name).and_modify(|bearers| bearers.soft = true);
        }
        for action in &scene.actions {
            let Some(bearers) = subject(&action.kind).and_then(|name| bearers.get_mut(name)) else {
                continue;
            };
            match action.kind {
                ActionKind::Soften(_) => bearers.soft |= bearers.rigid,
                ActionKind::Harden(_) => bearers.rigid |= bearers.soft,
                _ => {}
            }
        }
        for joint in scene.joints.iter().filter(|joint| !joint.name.is_empty()) {
            bearers.entry(&joint.name).and_modify(|bearers| {
                if bearers.joints.iter().all(|&kind| discriminant(kind) != discriminant(&joint.kind)) {
                    bearers.joints.push(&joint.kind);
                }
            });
        }
        let (mut stage, side) = (empty.clone(), scene.length_unit);
        let stand_in = stage.add_body(Body::dynamic().with(Shape::rect(side, side)).mass(STAND_IN_MASS))?;
        Ok(Self { bearers, stage, stand_in, unit: side })
    }

    fn bodies(&self, name: &str) -> Result<&Bearers<'a>> {
        self.bearers.get(name).filter(|found| !found.are_all_joints()).ok_or_else(|| no_body_named(name))
    }

    fn check_pair(&self, pair: &NamePair) -> Result<()> {
        self.bodies(&pair.a).map_err(|error| error.under("a"))?;
        self.bodies(&pair.b).map_err(|error| error.under("b")).map(drop)
    }

    fn check_action(&self, action: &ActionKind) -> Result<()> {
        let mut stage = self.stage.clone();
        if let Some(name) = subject(action) {
            for kind in &self.subjects(action, name).map_err(|error| error.under("name"))?.joints {
                stage.add_joint(Entity::Ground, self.stand_in, joint::bare(kind).user_data(1))?;
            }
        }
        if let ActionKind::Soften(soften) = action {
            // Whether a lattice has too many nodes, or too much mass, depends on the true body.
            let side = soften.spacing.clamp(1e-2 * self.unit, 1e2 * self.unit);
            let mut stand_in = stage.body_mut(self.stand_in)?;
            stand_in.set_mass(Some(1.0))?;
            let fixture = stand_in.as_ref().fixtures().map(|fixture| fixture.id()).next();
            fixture.map_or(Ok(()), |id| stand_in.fixture_mut(id)?.set_shape(Shape::rect(side, side)))?;
        }
        if let ActionKind::Set(set @ Set { arrive_in: Some(_), .. }) = action {
            // The true body may have no way to go, so neither must the stand-in.
            apply(&mut stage, &ActionKind::Set(Set { arrive_in: None, ..set.clone() }), 0, &|_, _| true)?;
        }
        match action {
            ActionKind::Glue(glue) => {
                self.subjects(action, &glue.with).map_err(|error| error.under("with"))?;
                stage.add_body(Body::dynamic())?;
            }
            ActionKind::Swipe(swipe) => drop(stage.slice(&swipe.path)?),
            ActionKind::Scale(_) => {
                // Whether the result is too large or too thin depends on the true body. One with no shape is neither.
                stage.remove_body(self.stand_in)?;
                stage.add_body(Body::dynamic())?;
            }
            _ => {}
        }
        apply(&mut stage, action, 0, &|_, _| true)
    }

    fn subjects(&self, action: &ActionKind, name: &str) -> Result<&Bearers<'a>> {
        let none = |what| Error::new(format!("no {what} is named {}", quoted(name)));
        let found = self.bearers.get(name);
        match action {
            ActionKind::Remove(_) => found.ok_or_else(|| none("body or joint")),
            ActionKind::SetJoint(_) => {
                found.filter(|found| !found.are_all_bodies()).ok_or_else(|| none("joint"))
            }
            _ => match self.bodies(name)? {
                Bearers { rigid: false, soft: true, .. } if matches!(action, ActionKind::Soften(_)) => {
                    Err(Error::new("it names a soft body, and nothing hardens that"))
                }
                Bearers { rigid: false, soft: true, .. } if needs_a_rigid_body(action) => Err(Error::new(
                    "it names a soft body, which can be given only an impulse or a velocity: harden it first",
                )),
                Bearers { rigid: true, soft: false, .. } if matches!(action, ActionKind::Harden(_)) => {
                    Err(Error::new("it names a rigid body, and nothing softens that"))
                }
                bodies => Ok(bodies),
            },
        }
    }
}

fn needs_a_rigid_body(action: &ActionKind) -> bool {
    match action {
        ActionKind::Glue(_) | ActionKind::Fill(_) | ActionKind::Scale(_) => true,
        ActionKind::Push(push) => push.point.is_some() || push.angular_impulse != 0.0,
        ActionKind::Set(set) => {
            *set != Set { name: set.name.clone(), velocity: set.velocity, ..Set::default() }
        }
        _ => false,
    }
}
