//! One skin against another: the nodes of each against the sides of the other.

use glam::Vec2;

use super::SkinContext;
use crate::state::{BoundaryEdge, SkinContact, SoftBodyData};

/// A node that faces a side's way by more than this is behind its own neighbours, which touch first.
const AVERTED: f32 = 0.5;

pub(super) fn meet(context: &SkinContext, [a, b]: [&SoftBodyData; 2], found: &mut Vec<SkinContact>) {
    let mut meeting = SkinAgainstSkin {
        context,
        thickness: a.thickness_against(b),
        escape: None,
        is_tangled: false,
        found,
    };
    meeting.probe(b, a, false);
    meeting.probe(a, b, true);
    if meeting.is_tangled {
        // Nodes that each took their shortest way out would work against each other.
        let escape = if a.size() < b.size() {
            -b.escape_for(a.bvh.middle.start)
        } else {
            a.escape_for(b.bvh.middle.start)
        };
        meeting.found.clear();
        meeting.escape = Some(escape);
        meeting.probe(b, a, false);
        meeting.escape = Some(-escape);
        meeting.probe(a, b, true);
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
    fn probe(&mut self, own: &SoftBodyData, skin: &SoftBodyData, is_flipped: bool) {
        let (thickness, margin, escape) = (self.thickness, self.context.tolerances.speculative, self.escape);
        own.nodes_in(skin.bvh.bounds.grown(thickness + margin), |node, own_side| {
            let point = own.bvh.swept_points[node];
            let mut add = |side: &BoundaryEdge, near: super::Near| {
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
            skin.bvh.query(point.bounds().grown(thickness + margin), |side| {
                let side = &skin.boundary.sides[side];
                let Some(near) = skin.touch(side, point, thickness, margin) else { return };
                if near.normal.dot(own.facing(own_side)) < AVERTED
                    && escape.is_none_or(|way| near.normal.dot(way) > 0.0)
                {
                    add(side, near);
                }
            });
        });
    }
}
