//! One skin against another: the nodes of each against the sides of the other.

use glam::Vec2;

use super::context::SkinContext;
use super::point::Proximity;
use crate::collision::PairSide;
use crate::state::{BoundaryEdge, GroupBounds, SkinContact, SoftBodyData};

/// A node whose outward normal has a greater cosine than this with the contact normal faces away from the
/// edge, and its neighbours touch first.
const AVERTED: f32 = 0.5;

pub(super) fn collide(context: &SkinContext, [a, b]: [&SoftBodyData; 2], found: &mut Vec<SkinContact>) {
    let mut collider = SkinAgainstSkin {
        context,
        thickness: a.thickness_against(b),
        escape: None,
        is_tangled: false,
        found,
    };
    collider.collide_nodes(b, a, PairSide::A);
    collider.collide_nodes(a, b, PairSide::B);
    if collider.is_tangled {
        // Nodes that each took their shortest way out would work against each other.
        let escape = if a.size() < b.size() {
            -b.escape_for(a.bvh.middle.start)
        } else {
            a.escape_for(b.bvh.middle.start)
        };
        collider.found.clear();
        collider.escape = Some(escape);
        collider.collide_nodes(b, a, PairSide::A);
        collider.escape = Some(-escape);
        collider.collide_nodes(a, b, PairSide::B);
    }
}

struct SkinAgainstSkin<'a> {
    context: &'a SkinContext<'a>,
    thickness: f32,
    /// The way in which the probing body leaves, once they are known to be tangled.
    escape: Option<Vec2>,
    is_tangled: bool,
    found: &'a mut Vec<SkinContact>,
}

impl SkinAgainstSkin<'_> {
    /// Collides the nodes of `own` with the edges of `skin`, which is on `skin_side` of the pair.
    fn collide_nodes(&mut self, own: &SoftBodyData, skin: &SoftBodyData, skin_side: PairSide) {
        let is_flipped = skin_side == PairSide::B;
        let (thickness, margin, escape) = (self.thickness, self.context.tolerances.speculative, self.escape);
        own.nodes_in(skin.bvh.bounds.grown(thickness + margin), |node, own_side| {
            let point = own.bvh.swept_points[node];
            let mut add = |side: &BoundaryEdge, near: Proximity| {
                let [a, b] = skin.bodies_of(side);
                let place = point.start - near.normal * own.material.radius;
                let contact = self.context.contact(
                    [own.nodes[node], a, b],
                    near,
                    place,
                    &skin.material,
                    &own.material.surface,
                );
                self.found.push(SkinContact { is_flipped, ..contact });
            };
            if skin.winding(point.start) > 0 {
                let exit = match escape {
                    Some(escape) => skin.deep_exit(point, escape, thickness),
                    None => skin.shallow_exit(point, own.facing(own_side), thickness),
                };
                match exit {
                    Some((side, near)) => add(side, near),
                    None => self.is_tangled = true,
                }
                return;
            }
            let least_separation = |group: &GroupBounds| group.least_distance(point) - thickness;
            let area = point.bounds().grown(thickness + margin);
            let touched = skin.nearest_sides(area, margin, least_separation, |side| {
                skin.collide_point(side, point, thickness, margin).filter(|near| {
                    near.normal.dot(own.facing(own_side)) < AVERTED
                        && escape.is_none_or(|way| near.normal.dot(way) > 0.0)
                })
            });
            touched.into_iter().for_each(|(side, near)| add(side, near));
        });
    }
}
