//! From a scene's values to calls on the engine, which checks them.

mod action;
mod body;
mod fill;
mod joint;
mod pass_through;
mod references;
mod shape;
mod soft_body;
mod swipe;

pub(crate) use action::perform;
pub(crate) use pass_through::set_pair_filter;
pub(crate) use references::check_references;
pub(crate) use swipe::Swipes;

use std::collections::HashMap;

use kerf2d::{Entity, Settings, World};

use crate::error::{Error, Result, quoted};
use crate::format::{Scene, SoftBody};
use crate::limits::MAX_STEPS;
use crate::names::Names;

/// The scene's world with nothing in it. Making it checks all the keys that are not lists.
pub(crate) fn empty_world(scene: &Scene) -> Result<World> {
    if scene.steps > MAX_STEPS {
        return Err(Error::new(format!("steps is {}, but may be {MAX_STEPS} at most", scene.steps)));
    }
    if scene.view.is_some_and(|view| !(view.left < view.right && view.bottom < view.top)) {
        return Err(Error::new("left must be less than right, and bottom less than top").under("view"));
    }
    let settings =
        Settings::default().substeps(scene.substeps).sleep(scene.sleep).length_unit(scene.length_unit);
    let world = World::new(settings.given(scene.gravity, Settings::gravity))?;
    world.clone().step(scene.dt)?;
    Ok(world)
}

pub(crate) fn populate(world: &mut World, scene: &Scene, names: &mut Names) -> Result<()> {
    soft_body::check_nodes(
        scene.soft_bodies.iter().map(soft_body::foreseen_nodes).fold(0, usize::saturating_add),
    )?;
    let (mut directory, mut nodes) = (Directory::default(), 0);
    for (index, body) in scene.bodies.iter().enumerate() {
        let added = body::add(world, body, names.add(&body.name));
        directory.insert(
            &body.name,
            added.map_err(|error| error.in_item(index, &body.name).under("bodies"))?.into(),
        );
    }
    for (index, soft) in scene.soft_bodies.iter().enumerate() {
        if soft.density.is_some() && soft.mass != SoftBody::default().mass {
            let both = Error::new("it has both a mass and a density: leave one out");
            return Err(both.in_item(index, &soft.name).under("soft_bodies"));
        }
        let added = world.add_soft_body(soft_body::describe(soft).user_data(names.add(&soft.name)));
        let in_item = |refusal| Error::from(refusal).in_item(index, &soft.name).under("soft_bodies");
        let id = added.map_err(in_item)?;
        directory.insert(&soft.name, id.into());
        // An outline that crosses itself has more than was foreseen.
        nodes += world.soft_body(id)?.nodes().count();
        soft_body::check_nodes(nodes)?;
    }
    for (index, joint) in scene.joints.iter().enumerate() {
        let user_data = if joint.name.is_empty() { 0 } else { names.add(&joint.name) };
        joint::add(world, joint, &directory, user_data)
            .map_err(|error| error.in_item(index, &joint.name).under("joints"))?;
    }
    Ok(())
}

/// The body of each name, or `None` where several share it.
#[derive(Default)]
struct Directory<'a>(HashMap<&'a str, Option<Entity>>);

impl<'a> Directory<'a> {
    fn insert(&mut self, name: &'a str, entity: Entity) {
        self.0.entry(name).and_modify(|only| *only = None).or_insert(Some(entity));
    }

    fn find(&self, name: &str) -> Result<Entity> {
        let only = self.0.get(name).ok_or_else(|| no_body_named(name))?;
        only.ok_or_else(|| {
            Error::new(format!("several bodies are named {}, and a joint needs one", quoted(name)))
        })
    }
}

fn no_body_named(name: &str) -> Error {
    Error::new(format!("no body is named {}", quoted(name)))
}

/// Calls a builder's method only if the file gave a value, so that the engine's default holds otherwise.
trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> Given for Builder {}
