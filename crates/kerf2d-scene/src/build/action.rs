//! Actions.

use kerf2d::{
    BodyId, BodyMut, Carving, Entity, Filter, JointId, JointMut, Pose, Rotation, Slivers, SoftBodyId, World,
};

use super::{body, fill, joint, shape, soft_body, swipe};
use crate::error::Result;
use crate::format::{self, ActionKind, Push, Set, SetJoint};
use crate::names::Names;

/// `index` is the action's place in the file.
pub(crate) fn perform(world: &mut World, action: &ActionKind, index: usize, names: &Names) -> Result<()> {
    apply(world, action, index, &|user_data, name| names.get(user_data) == name)
}

/// The name of what an action is done to.
pub(super) fn subject(action: &ActionKind) -> Option<&str> {
    match action {
        ActionKind::Shatter(shatter) => Some(&shatter.name),
        ActionKind::Soften(soften) => Some(&soften.name),
        ActionKind::Harden(harden) => Some(&harden.name),
        ActionKind::Remove(remove) => Some(&remove.name),
        ActionKind::Push(push) => Some(&push.name),
        ActionKind::Set(set) => Some(&set.name),
        ActionKind::SetJoint(set) => Some(&set.name),
        ActionKind::Glue(glue) => Some(&glue.name),
        ActionKind::Fill(fill) => Some(&fill.name),
        ActionKind::Scale(scale) => Some(&scale.name),
        ActionKind::Slice(_)
        | ActionKind::Swipe(_)
        | ActionKind::Carve(_)
        | ActionKind::Blast(_)
        | ActionKind::ShiftOrigin(_) => None,
    }
}

/// Tells from a thing's user data whether an action is meant for it.
type IsSubject<'a> = &'a dyn Fn(u64) -> bool;

/// `has_name` tells from a thing's user data whether it has a name.
pub(super) fn apply(
    world: &mut World,
    action: &ActionKind,
    index: usize,
    has_name: &dyn Fn(u64, &str) -> bool,
) -> Result<()> {
    let is_subject = &|user_data| subject(action).is_some_and(|name| has_name(user_data, name));
    match action {
        ActionKind::Swipe(swipe) => swipe::begin(world, swipe, index)?,
        ActionKind::Glue(glue) => {
            let Some(host) = bodies(world, is_subject).next() else { return Ok(()) };
            let mut others: Vec<_> =
                bodies(world, &|data| is_subject(data) || has_name(data, &glue.with)).collect();
            // A lone body that is named twice is left for the engine to refuse.
            if others.len() > 1 || glue.name != glue.with {
                others.retain(|&other| other != host);
            }
            others.into_iter().try_for_each(|other| world.glue(host, other))?;
        }
        ActionKind::Fill(fill) => {
            let pieces: Vec<_> = bodies(world, is_subject).collect();
            fill::fill(world, &pieces, shape::shape(&fill.shape)?)?;
        }
        ActionKind::Scale(scale) => {
            bodies(world, is_subject).try_for_each(|id| world.scale(id, scale.factor))?
        }
        ActionKind::Slice(slice) => {
            match slice.mask {
                Some(mask) => world.slice_only(&slice.path, Filter::new(u32::MAX, mask))?,
                None => world.slice(&slice.path)?,
            };
        }
        ActionKind::Carve(carve) => {
            let slivers = match carve.slivers {
                format::Slivers::Keep => Slivers::Keep,
                format::Slivers::Drop => Slivers::Drop,
            };
            let shape = Carving::new(shape::shape(&carve.shape)?).soft(carve.soft).slivers(slivers);
            match carve.mask {
                Some(mask) => world.carve_only(shape, Filter::new(u32::MAX, mask))?,
                None => world.carve(shape)?,
            };
        }
        ActionKind::Shatter(shatter) => {
            let rigid = bodies(world, is_subject).map(Entity::from);
            for id in rigid.chain(soft_bodies(world, is_subject).map(Entity::from)) {
                world.shatter_entity(id, shatter.point, shatter.pieces as usize, shatter.seed)?;
            }
        }
        ActionKind::Soften(soften) => {
            let mut nodes: usize = world.soft_bodies().map(|soft| soft.nodes().len()).sum();
            for id in bodies(world, is_subject) {
                soft_body::check_nodes(nodes)?;
                let id = world.soften(id, soft_body::softening(soften))?;
                nodes += world.soft_body(id)?.nodes().len();
            }
        }
        ActionKind::Harden(_) => {
            soft_bodies(world, is_subject).try_for_each(|id| world.harden(id).map(drop))?
        }
        ActionKind::Blast(blast) => match blast.mask {
            Some(mask) => {
                world.blast_only(blast.center, blast.radius, blast.strength, Filter::new(u32::MAX, mask))?
            }
            None => world.blast(blast.center, blast.radius, blast.strength)?,
        },
        ActionKind::ShiftOrigin(shift) => world.shift_origin(shift.origin)?,
        ActionKind::Remove(_) => {
            joints(world, is_subject).try_for_each(|id| world.remove_joint(id))?;
            bodies(world, is_subject).try_for_each(|id| world.remove_body(id))?;
            soft_bodies(world, is_subject).try_for_each(|id| world.remove_body(id))?;
        }
        ActionKind::Push(push) => {
            bodies(world, is_subject).try_for_each(|id| push_body(world.body_mut(id)?, push))?;
            soft_bodies(world, is_subject)
                .try_for_each(|id| world.soft_body_mut(id)?.apply_impulse(push.impulse))?;
        }
        ActionKind::Set(set) => {
            bodies(world, is_subject).try_for_each(|id| set_body(world.body_mut(id)?, set))?;
            if let Some(velocity) = set.velocity {
                soft_bodies(world, is_subject)
                    .try_for_each(|id| world.soft_body_mut(id)?.set_velocity(velocity))?;
            }
        }
        ActionKind::SetJoint(set) => {
            joints(world, is_subject).try_for_each(|id| set_joint(world.joint_mut(id)?, set))?
        }
    }
    Ok(())
}

fn bodies(world: &World, is_subject: IsSubject<'_>) -> std::vec::IntoIter<BodyId> {
    Vec::from_iter(world.bodies().filter(|body| is_subject(body.user_data())).map(|body| body.id()))
        .into_iter()
}

fn soft_bodies(world: &World, is_subject: IsSubject<'_>) -> std::vec::IntoIter<SoftBodyId> {
    Vec::from_iter(world.soft_bodies().filter(|soft| is_subject(soft.user_data())).map(|soft| soft.id()))
        .into_iter()
}

fn joints(world: &World, is_subject: IsSubject<'_>) -> std::vec::IntoIter<JointId> {
    let is_named = |user_data| user_data != 0 && is_subject(user_data);
    Vec::from_iter(world.joints().filter(|joint| is_named(joint.user_data())).map(|joint| joint.id()))
        .into_iter()
}

fn push_body(mut body: BodyMut<'_>, push: &Push) -> kerf2d::Result<()> {
    match push.point {
        Some(point) => body.apply_impulse_at(push.impulse, point)?,
        None => body.apply_impulse(push.impulse)?,
    }
    body.apply_angular_impulse(push.angular_impulse)
}

fn set_body(mut body: BodyMut<'_>, set: &Set) -> kerf2d::Result<()> {
    if let Some(kind) = set.kind {
        body.set_kind(body::kind(kind));
    }
    if let Some(is_enabled) = set.enabled {
        body.set_enabled(is_enabled);
    }
    let now = body.as_ref().pose();
    let pose = Pose {
        position: set.position.unwrap_or(now.position),
        rotation: set.angle.map_or(now.rotation, Rotation::from_angle),
    };
    match set.arrive_in {
        Some(seconds) => body.move_to(pose, seconds)?,
        None if pose != now => body.set_pose(pose)?,
        None => {}
    }
    set.velocity.map_or(Ok(()), |velocity| body.set_velocity(velocity))?;
    set.spin.map_or(Ok(()), |spin| body.set_spin(spin))
}

fn set_joint(mut joint: JointMut<'_>, set: &SetJoint) -> kerf2d::Result<()> {
    set.rest.map_or(Ok(()), |rest| joint.set_rest(rest))?;
    set.spring.map_or(Ok(()), |spring| joint.set_spring(Some(joint::spring(spring))))?;
    set.limits.map_or(Ok(()), |limits| joint.set_limits(Some(limits)))?;
    set.motor.map_or(Ok(()), |motor| joint.set_motor(Some(joint::motor(motor))))?;
    set.target.map_or(Ok(()), |target| joint.set_target(target))
}
