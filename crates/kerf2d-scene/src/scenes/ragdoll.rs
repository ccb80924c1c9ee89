//! A doll of ten capsules, seen from the front, on hinges with limits and friction.

use kerf2d::{Vec2, vec2};

use super::kit::*;
use crate::format::{Body, Joint, Motor, Scene};

pub(super) const BONES: u32 = 10;

/// A capsule that hangs from its parent by a hinge at its first end.
struct Bone {
    name: &'static str,
    /// A bone of the same side, or else the trunk.
    parent: Option<&'static str>,
    ends: [Vec2; 2],
    radius: f32,
    limits: [f32; 2],
}

const TRUNK: [Vec2; 2] = [vec2(0.0, 1.0), vec2(0.0, 1.36)];
const HEAD: Bone = Bone {
    name: "head",
    parent: None,
    ends: [vec2(0.0, 1.6), vec2(0.0, 1.68)],
    radius: 0.1,
    limits: [-0.6, 0.6],
};

/// Those on the right. The left ones mirror them.
const LIMBS: [Bone; 4] = [
    Bone {
        name: "arm",
        parent: None,
        ends: [vec2(0.19, 1.42), vec2(0.4, 1.22)],
        radius: 0.055,
        limits: [-0.7, 2.0],
    },
    Bone {
        name: "forearm",
        parent: Some("arm"),
        ends: [vec2(0.4, 1.22), vec2(0.62, 1.0)],
        radius: 0.045,
        limits: [-0.1, 2.2],
    },
    Bone {
        name: "thigh",
        parent: None,
        ends: [vec2(0.1, 0.9), vec2(0.16, 0.5)],
        radius: 0.08,
        limits: [-0.3, 1.3],
    },
    Bone {
        name: "shin",
        parent: Some("thigh"),
        ends: [vec2(0.16, 0.5), vec2(0.2, 0.06)],
        radius: 0.06,
        limits: [-2.0, 0.1],
    },
];

/// Adds a doll that stands on `foot`, and whose trunk is thrown at `velocity`. The names of its bones start
/// with `name`.
pub(super) fn add_ragdoll(scene: &mut Scene, name: &str, foot: Vec2, velocity: Vec2) {
    let limb = |name: &str, [a, b]: [Vec2; 2], radius: f32| {
        body(name, foot + a.midpoint(b), [capsule((a - b) / 2.0, (b - a) / 2.0, radius)]).density(100.0)
    };
    scene.bodies.push(Body { velocity, ..limb(name, TRUNK, 0.16) });
    let sides = [("right", 1.0), ("left", -1.0)];
    let limbs = sides.into_iter().flat_map(|side| LIMBS.iter().map(move |bone| (side, bone)));
    for ((side, sign), bone) in [(("middle", 1.0), &HEAD)].into_iter().chain(limbs) {
        let name_of = |bone: &str| format!("{name} {side} {bone}");
        let (ends, [lower, upper]) = (bone.ends.map(|end| end * vec2(sign, 1.0)), bone.limits);
        scene.bodies.push(limb(&name_of(bone.name), ends, bone.radius));
        scene.joints.push(Joint {
            limits: Some(if sign > 0.0 { [lower, upper] } else { [-upper, -lower] }),
            motor: Some(Motor { speed: 0.0, max: 1.0 }),
            ..hinge(&bone.parent.map_or(name.into(), name_of), &name_of(bone.name), foot + ends[0])
        });
    }
}
