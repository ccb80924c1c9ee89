//! The user's own rules for which bodies collide: a function, and pairs that ignore each other.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::bodies::Bodies;
use super::handles::Entity;
use super::joints::Joints;
use crate::error::{Error, Result};

/// It sees only user data, so its answer for a pair changes only when that is edited.
pub(crate) type Rule = Arc<dyn Fn(u64, u64) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct PairFilter {
    pub rule: Option<Rule>,
    /// Rigid and soft bodies, both ways round.
    ignored: BTreeSet<[Entity; 2]>,
}

impl PairFilter {
    #[inline]
    pub(crate) fn forbids(&self, bodies: &Bodies, pair: [u32; 2]) -> bool {
        let wholes = || pair.map(|body| bodies.whole(body));
        !self.ignored.is_empty() && self.ignores(wholes().map(|body| bodies.entity(body)))
            || self.rule.as_ref().is_some_and(|collides| {
                let [a, b] = wholes().map(|body| bodies.configs[body as usize].user_data);
                !collides(a.min(b), a.max(b))
            })
    }

    /// The bodies of a pair that could ignore each other.
    pub(crate) fn resolve([a, b]: [Entity; 2], bodies: &Bodies) -> Result<[u32; 2]> {
        let refusal = |why| Err(Error::Invalid { what: "ignored pair", why });
        let resolve = |entity| match entity {
            Entity::Ground | Entity::Node(_) => {
                refusal("it must name whole bodies, and not a node or the ground")
            }
            _ if a == b => refusal("it names one body twice"),
            _ => bodies.resolve_entity(entity),
        };
        Ok([resolve(a)?, resolve(b)?])
    }

    pub(crate) fn ignores(&self, pair: [Entity; 2]) -> bool {
        self.ignored.contains(&pair)
    }

    /// Each once, in order.
    pub(crate) fn ignored<'a>(&'a self, bodies: &'a Bodies) -> impl Iterator<Item = [Entity; 2]> + 'a {
        let is_live = |entity: &Entity| bodies.resolve_entity(*entity).is_ok();
        self.ignored.iter().copied().filter(move |pair| pair[0] < pair[1] && pair.iter().all(is_live))
    }

    /// Returns whether that is a change.
    pub(crate) fn set_ignored(&mut self, [a, b]: [Entity; 2], is_ignored: bool) -> bool {
        match is_ignored {
            true => self.ignored.insert([a, b]) & self.ignored.insert([b, a]),
            false => self.ignored.remove(&[a, b]) & self.ignored.remove(&[b, a]),
        }
    }

    /// Has a body that is made of `parent` ignore all that it does.
    pub(crate) fn inherit(&mut self, bodies: &Bodies, parent: u32, heir: u32) {
        let heir = bodies.entity(heir);
        for other in self.partners(bodies.entity(parent)).into_iter().filter(|&other| other != heir) {
            self.set_ignored([heir, other], true);
        }
    }

    /// Drops the pairs of a body that is about to be removed.
    pub(crate) fn forget(&mut self, bodies: &Bodies, body: u32) {
        let entity = bodies.entity(body);
        for other in self.partners(entity) {
            self.set_ignored([entity, other], false);
        }
    }

    fn partners(&self, entity: Entity) -> Vec<Entity> {
        let from_first = self.ignored.range([entity, Entity::Ground]..);
        from_first.take_while(|pair| pair[0] == entity).map(|pair| pair[1]).collect()
    }

    /// Whether a joint or the user's rule keeps two bodies from colliding.
    pub(crate) fn forbids_contact(&self, bodies: &Bodies, joints: &Joints, a: u32, b: u32) -> bool {
        joints.forbid_contact(a, b) || self.forbids(bodies, [a, b])
    }
}

impl fmt::Debug for PairFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PairFilter")
            .field("rule", &self.rule.is_some())
            .field("ignored", &self.ignored)
            .finish()
    }
}
