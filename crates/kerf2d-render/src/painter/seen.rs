//! What is in view.

use kerf2d::{Aabb, BodyKind, BodyRef, Entity, SoftBodyRef, World};

/// Each list is in the order of drawing.
pub(super) struct Seen<'a> {
    pub rigid: Vec<BodyRef<'a>>,
    pub soft: Vec<SoftBodyRef<'a>>,
}

impl<'a> Seen<'a> {
    /// Asks the broad phase, so what is out of view costs nothing.
    pub(super) fn new(world: &'a World, area: Aabb) -> Self {
        let (mut seen, mut found) = (Self { rigid: Vec::new(), soft: Vec::new() }, Vec::new());
        if world.query().sensors(true).in_box(area, &mut found).is_ok() {
            found.dedup_by_key(|party| party.entity);
            for party in found {
                match party.entity {
                    Entity::Body(id) => seen.rigid.extend(world.body(id)),
                    Entity::SoftBody(id) => seen.soft.extend(world.soft_body(id)),
                    _ => {}
                }
            }
        } else {
            // The view reaches past the range of the world's coordinates.
            seen.rigid
                .extend(world.bodies().filter(|body| body.is_enabled() && body.bounds().overlaps(area)));
            seen.soft.extend(world.soft_bodies().filter(|body| body.bounds().overlaps(area)));
        }
        seen.rigid.sort_by_key(|body| body.kind() != BodyKind::Static);
        seen
    }
}
