//! What the public types promise beyond their methods. A later release may not take any of it away.

use std::fmt::Debug;
use std::hash::Hash;

use kerf2d::*;

use crate::showcase::showcase;

fn is_shared<T: Debug + Send + Sync>() {}
fn is_owned<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_key<T: Copy + Ord + Hash + Debug + Send + Sync>() {}

/// It is checked by being compiled.
const _: fn() = || {
    is_owned::<(World, Settings, Clock, Drawing, Probe, Character, Error)>();
    is_owned::<(Body, SoftBody, Joint, Fixture, Shape, Stroke, Filter, Spring, Motor, Carving, Softening)>();
    is_owned::<(Event, Cut, Hit, Stride, Pose, Aabb, Convex, Target, StepProfile)>();
    is_owned::<(Brittleness, Fluid, Attraction, Bitmap, LiveBlade)>();
    is_key::<(BodyId, SoftBodyId, NodeId, JointId, FixtureId, Entity, Party, Stage)>();
    is_shared::<(BodyRef, SoftBodyRef, NodeRef, JointRef, FixtureRef, ContactRef)>();
    is_shared::<(BodyMut, SoftBodyMut, NodeMut, JointMut, FixtureMut)>();
};

#[test]
fn an_error_can_be_boxed_and_sent() {
    let error: Box<dyn std::error::Error + Send + Sync> = World::default().step(f32::NAN).unwrap_err().into();
    assert_eq!(error.to_string(), "dt must be a finite number");
}

#[test]
fn a_world_prints_as_a_summary() {
    let text = format!("{:?}", showcase());
    assert!(text.len() < 300 && text.contains("soft_bodies: 4"), "{text}");
}
