//! Glue, fill and scale. Each is worked out in full before anything is changed.

use glam::{DAffine2, DVec2, Vec2};

use crate::edit::{
    change_solid, edit_config, edit_velocity, reanchor_joint, remove_body, set_kind, transfer_joint,
};
use crate::error::{Error, Result, check_range};
use crate::geometry::Moments;
use crate::matter::{Shape, Solid, Union};
use crate::state::{BodyKind, JointKind, MotionState, WorldState};
use crate::tolerances::Tolerances;

/// The sizes of a factor of scale.
const SCALES: std::ops::RangeInclusive<f32> = 1e-6..=1e6;

/// Makes `other` a part of `host`.
pub(crate) fn glue(world: &mut WorldState, host: u32, other: u32) -> Result<()> {
    if host == other {
        return Err(Error::Invalid { what: "glue", why: "a body cannot be glued to itself" });
    }
    let (rows, tolerances) = ([host as usize, other as usize], world.tolerances);
    let (motions, config) =
        (rows.map(|row| world.bodies.motions[row]), rows.map(|row| world.bodies.configs[row]));
    let solids = rows.map(|row| &*world.bodies.solids[row]);
    let map = motions[0].pose().affine().inverse() * motions[1].pose().affine();
    let mut union = solids[0].plan_union(solids[1].transformed(map, &tolerances)?, &tolerances)?;

    let mut colliding = [0, 1].map(|side| solids[side].moments_at(config[side].mass));
    colliding[1].center = map.transform_point2(colliding[1].center);
    let kept_share = match solids[1].moments_at(None).mass {
        0.0 => 1.0,
        whole => (union.addition.moments_at(None).mass / whole) as f32,
    };
    let masses = [config[0].mass, config[1].mass.map(|mass| mass * kept_share).filter(|&mass| mass > 0.0)];
    let moments = [solids[0].moments_at(masses[0]), union.addition.moments_at(masses[1])];
    // A mass that was set explicitly becomes a density, so that each side goes on weighing what it did.
    let dense = |solid: &Solid, mass: Option<f32>| {
        mass.map(|mass| solid.fixtures_at(mass, &tolerances).ok_or(())).transpose()
    };
    let (own_fixtures, mass) = match (dense(solids[0], masses[0]), dense(&union.addition, masses[1])) {
        (Ok(own), Ok(added)) => {
            added.into_iter().for_each(|fixtures| union.addition.set_fixtures(fixtures));
            (own, None)
        }
        _ => (None, Some((moments[0].mass + moments[1].mass) as f32)),
    };

    add_fixtures(world, host, union, config[1].user_data, |solid| {
        own_fixtures.into_iter().for_each(|fixtures| solid.set_fixtures(fixtures));
    });
    edit_config(world, host, |config| config.mass = mass);
    if motions[0].is_dynamic() {
        set_kind(world, host, motions[1].kind);
        share_motion(world, host, &motions, colliding);
    }
    for joint in world.joints.neighbours.sorted_edges(other) {
        transfer_joint(world, joint, other, host);
    }
    let [from, to] = [other, host].map(|body| world.bodies.slots.key(body));
    world.blades.merge_traces(from, to, map);
    remove_body(world, other);
    Ok(())
}

fn add_fixtures(
    world: &mut WorldState,
    host: u32,
    union: Union,
    source: u64,
    prepare: impl FnOnce(&mut Solid),
) {
    let first_id = world.bodies.next_fixture;
    world.bodies.next_fixture += union.addition.fixtures().len() as u64;
    change_solid(world, host, |solid| {
        prepare(solid);
        union.add_fixtures(solid, first_id, source)
    });
}

/// Gives the host the motion in which two bodies, which moved as `before`, end a perfectly inelastic
/// collision. `moments` are theirs in its frame, overlap and all. If the second could not be pushed, the host
/// takes its motion.
fn share_motion(world: &mut WorldState, host: u32, before: &[MotionState; 2], moments: [Moments; 2]) {
    let (now, both) = (world.bodies.motions[host as usize], moments[0] + moments[1]);
    let is_locked = world.bodies.configs[host as usize].is_rotation_locked;
    let (velocity, spin) = match now.kind {
        BodyKind::Static => return,
        BodyKind::Kinematic => (before[1].velocity_at(now.center), before[1].spin),
        BodyKind::Dynamic if both.mass == 0.0 => return,
        BodyKind::Dynamic => {
            let arm_to = |point: DVec2| now.rotation * (point.as_vec2() - now.local_center);
            let (mut momentum, mut angular_momentum) = (DVec2::ZERO, 0.0);
            for (motion, own) in before.iter().zip(moments) {
                let linear = motion.velocity_at(now.center + arm_to(own.center)).as_dvec2() * own.mass;
                let arm = (arm_to(own.center) - arm_to(both.center)).as_dvec2();
                momentum += linear;
                angular_momentum += own.inertia * f64::from(motion.spin) + arm.perp_dot(linear);
            }
            let can_turn = !is_locked && both.inertia > 0.0;
            let spin = if can_turn { (angular_momentum / both.inertia) as f32 } else { 0.0 };
            let spin = spin.clamp(-Tolerances::MAX_SPIN, Tolerances::MAX_SPIN);
            ((momentum / both.mass).as_vec2() - arm_to(both.center).perp() * spin, spin)
        }
    };
    let spin = if is_locked { 0.0 } else { spin };
    edit_velocity(world, host, |motion| (motion.velocity, motion.spin) = (velocity, spin));
}

/// Adds what `shape`, in the world frame, covers and `body` does not. Returns its area.
pub(crate) fn fill(world: &mut WorldState, body: u32, shape: &Shape) -> Result<f32> {
    let (row, tolerances) = (body as usize, world.tolerances);
    let (solid, to_model) = (&world.bodies.solids[row], world.bodies.motions[row].pose().affine().inverse());
    let addition = Solid::of_area(shape, &tolerances)?.transformed(to_model, &tolerances)?;
    let no_material = Error::Invalid { what: "body", why: "it has no matter to take a material from" };
    let fixture = solid.material_for(addition.bounds(), &tolerances).ok_or(no_material)?;
    let union = solid.plan_union(addition, &tolerances)?;
    let (area, before) = (union.addition.mass().mass, solid.mass().mass);
    if union.addition.part_count() > 0 {
        change_solid(world, body, |solid| union.extend_fixture(solid, fixture));
        follow_mass(world, body, before);
    }
    Ok(area)
}

/// Stretches `body` along the axes of its model frame, about the origin of that.
pub(crate) fn scale(world: &mut WorldState, body: u32, factor: Vec2) -> Result<()> {
    if factor.cmpeq(Vec2::ZERO).any() {
        return Err(Error::Invalid {
            what: "scale factor",
            why: "it is zero, which would leave nothing of the body",
        });
    }
    factor
        .abs()
        .to_array()
        .into_iter()
        .try_for_each(|size| check_range("size of the scale factor", size, SCALES))?;
    let (solid, tolerances) = (&world.bodies.solids[body as usize], world.tolerances);
    let scaled = solid.transformed(DAffine2::from_scale(factor.as_dvec2()), &tolerances)?;
    if solid.is_thick(&tolerances) && !scaled.is_thick(&tolerances) {
        return Err(Error::Invalid {
            what: "scale factor",
            why: "it would leave the body too thin to have an area",
        });
    }
    let joints = world.joints.neighbours.sorted_edges(body);
    for &joint in &joints {
        tolerances.check_point("joint anchor", world.joints.anchor_on(joint, body) * factor)?;
    }

    let before = solid.mass().mass;
    change_solid(world, body, |solid| std::mem::replace(solid, scaled).bounds().union(solid.bounds()));
    follow_mass(world, body, before);
    for index in joints {
        let side = usize::from(world.joints.rows[index as usize].bodies[1] == body);
        reanchor_joint(world, index, |joint| {
            joint.anchors[side] *= factor;
            if side == 0 && matches!(joint.kind, JointKind::Prismatic | JointKind::Wheel) {
                joint.axis = (joint.axis * factor).normalize();
            }
        });
    }
    Ok(())
}

/// Scales an explicit mass by the ratio of the fixtures' mass to `before`.
fn follow_mass(world: &mut WorldState, body: u32, before: f32) {
    let gain = world.bodies.solids[body as usize].mass().mass / before;
    if gain.is_normal() && world.bodies.configs[body as usize].mass.is_some() {
        edit_config(world, body, |config| {
            config.mass = config.mass.map(|mass| (mass * gain).clamp(1e-12, 1e18))
        });
    }
}
