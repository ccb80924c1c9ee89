//! The overlap law: bodies at rest do not sink into each other.

use kerf2d::{BodyKind, BodyRef, Filter, World};
use kerf2d_scene::format::NamePair;
use kerf2d_scene::{Playback, Result, Scene};

use super::{Fault, Figure, Monitor, Verdict, Violation, dynamic_bodies};
use crate::part::Part;

/// In metres.
const LIMIT: f32 = 0.01;

pub(super) struct Overlap {
    pass_through: Vec<NamePair>,
    /// The names of the bodies of each joint that keeps them from colliding.
    joined: Vec<[String; 2]>,
    length_unit: f32,
}

/// A part that blocks from every side.
struct Collider<'a> {
    body: BodyRef<'a>,
    filter: Filter,
    part: Part,
}

impl Overlap {
    pub(super) fn new(scene: &Scene) -> Self {
        let joined = scene.joints.iter().filter(|joint| !joint.collide);
        let joined = joined.filter_map(|joint| Some([joint.a.clone()?, joint.b.clone()])).collect();
        Self { pass_through: scene.pass_through.clone(), joined, length_unit: scene.length_unit }
    }

    /// The deepest overlap in metres between the chosen bodies, and their user data.
    fn deepest(&self, playback: &Playback, is_chosen: fn(&BodyRef<'_>) -> bool) -> Option<(f32, [u64; 2])> {
        let bodies = playback.world().bodies().filter(|body| body.is_enabled()).filter(is_chosen);
        let mut colliders: Vec<_> = bodies.flat_map(colliders).collect();
        // Sweep and prune along x.
        colliders.sort_by(|a, b| a.part.bounds.min.x.total_cmp(&b.part.bounds.min.x));
        let pairs = colliders.iter().enumerate().flat_map(|(index, a)| {
            let near =
                colliders[index + 1..].iter().take_while(|b| b.part.bounds.min.x <= a.part.bounds.max.x);
            near.filter(|b| a.part.bounds.overlaps(b.part.bounds)).map(move |b| (a, b))
        });
        let depths = pairs.filter(|(a, b)| self.collide(playback, a, b)).map(|(a, b)| {
            (-a.part.separation(&b.part) / self.length_unit, [a.body.user_data(), b.body.user_data()])
        });
        depths.filter(|&(depth, _)| depth > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn collide(&self, playback: &Playback, a: &Collider<'_>, b: &Collider<'_>) -> bool {
        let names = [a, b].map(|collider| playback.name(collider.body.user_data()));
        let is_listed = |pair: &NamePair| names == [&pair.a, &pair.b] || names == [&pair.b, &pair.a];
        a.body.id() != b.body.id()
            && [a, b].iter().any(|collider| collider.body.kind() == BodyKind::Dynamic)
            && meet(a.filter, b.filter)
            && !self.pass_through.iter().any(is_listed)
            && !self.joined.iter().any(|[a, b]| names == [a, b] || names == [b, a])
    }
}

impl Monitor for Overlap {
    fn verdict(&self, end: &Playback) -> Result<Verdict> {
        if !dynamic_bodies(end.world()).any(BodyRef::is_asleep) {
            return Ok(Verdict::NotApplicable);
        }
        Ok(match self.deepest(end, |body| body.is_asleep() || body.kind() == BodyKind::Static) {
            Some((depth, [a, b])) if depth > LIMIT => {
                let fault = Fault::Overlap { with: end.name(a.min(b)).into() };
                Verdict::Broken(Violation::now(end, fault, a.max(b), Figure::Length(depth)))
            }
            deepest => Verdict::Held(Figure::Length(deepest.map_or(0.0, |(depth, _)| depth))),
        })
    }
}

/// The depth in metres of the deepest overlap between two bodies of a scene, after the actions of step 0.
/// The skin of a soft body counts, but not against other pieces of the same body.
///
/// # Errors
/// If the engine refuses the scene or one of those actions.
pub fn initial_overlap(scene: &Scene) -> Result<f32> {
    let mut playback = Playback::new(scene)?;
    playback.act()?;
    let rigid = Overlap::new(scene).deepest(&playback, |_| true).map_or(0.0, |(depth, _)| depth);
    Ok(rigid.max(skin_overlap(playback.world()) / scene.length_unit))
}

fn skin_overlap(world: &World) -> f32 {
    let rigid = world.bodies().filter(|body| body.is_enabled()).flat_map(colliders);
    let mut earlier: Vec<_> = rigid.map(|own| (own.body.user_data(), own.filter, own.part)).collect();
    let mut deepest = 0.0_f32;
    for soft in world.soft_bodies() {
        let (parts, bounds) = (Part::all_of_soft(soft), soft.bounds());
        for (user_data, filter, other) in &earlier {
            if *user_data != soft.user_data() && meet(*filter, soft.filter()) && bounds.overlaps(other.bounds)
            {
                let near = parts.iter().filter(|part| part.bounds.overlaps(other.bounds));
                deepest = near.map(|part| -part.separation(other)).fold(deepest, f32::max);
            }
        }
        earlier.extend(parts.into_iter().map(|part| (soft.user_data(), soft.filter(), part)));
    }
    deepest
}

fn meet(a: Filter, b: Filter) -> bool {
    a.category() & b.mask() != 0 && b.category() & a.mask() != 0
}

fn colliders(body: BodyRef<'_>) -> impl Iterator<Item = Collider<'_>> {
    let solid = body.fixtures().filter(|fixture| !fixture.is_sensor() && fixture.one_way().is_none());
    solid.flat_map(move |fixture| {
        let filter = fixture.filter();
        fixture.parts().map(move |convex| Collider { body, filter, part: Part::new(convex, body.pose()) })
    })
}
