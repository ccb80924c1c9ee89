//! The rules that tie the stores together. Tests check them after every call, and so does loading.

use super::broad_phase::Layer;
use super::{BodyKind, Dynamics, GROUND, Role, SkinContact};
use crate::error::{Error, Result};

pub(crate) fn require(holds: bool, why: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid { what: "world", why }) }
}

impl Dynamics {
    /// It indexes nothing that it has not checked, since a loaded cache may hold anything.
    pub(crate) fn validate(&self) -> Result<()> {
        let bodies = &self.bodies;
        require(bodies.slots.live().contains(GROUND), "it has no ground")?;
        require(
            self.broad_phase.proxies.len() == bodies.motions.len(),
            "bodies and proxies differ in number",
        )?;
        let features = [&bodies.brittle, &bodies.fluid_holders];
        for set in [&bodies.awake, &bodies.stepped, &bodies.forced, &self.broad_phase.moved]
            .into_iter()
            .chain(features)
        {
            require(
                set.iter().all(|body| bodies.slots.live().contains(body)),
                "a removed body is still listed",
            )?;
        }
        (0..bodies.motions.len() as u32).try_for_each(|body| self.validate_place(body))?;
        bodies.slots.live().iter().try_for_each(|body| self.validate_body(body))?;
        self.validate_tissues()?;
        self.joints.validate(bodies)?;
        self.validate_pairs()
    }

    /// Shells and nodes name the tissues that name them.
    fn validate_tissues(&self) -> Result<()> {
        let (live, roles) = (self.bodies.slots.live(), &self.bodies.roles);
        let has_role = |body: u32, role| live.contains(body) && roles[body as usize] == role;
        let mut members = 0;
        for (slot, tissue) in self.tissues.slots.live().iter().zip(self.tissues.iter()) {
            let shell = tissue.shell;
            let has_nodes =
                (0..).zip(&tissue.nodes).all(|(place, &node)| has_role(node, Role::Node { shell, place }));
            require(has_role(shell, Role::Shell { tissue: slot }) && has_nodes, "a soft body lacks a node")?;
            self.validate_skin_contacts(&tissue.folds, [shell; 2])?;
            members += 1 + tissue.nodes.len();
        }
        let is_soft = |&body: &u32| matches!(roles[body as usize], Role::Shell { .. } | Role::Node { .. });
        require(live.iter().filter(is_soft).count() == members, "a node belongs to no soft body")
    }

    /// Each is between bodies of `pair`, and lies on a skin.
    pub(super) fn validate_skin_contacts(&self, contacts: &[SkinContact], pair: [u32; 2]) -> Result<()> {
        let bodies = &self.bodies;
        let is_of_pair = |body: u32| {
            bodies.slots.live().contains(body) && (pair.contains(&body) || pair.contains(&bodies.whole(body)))
        };
        let is_sound = |&SkinContact { bodies: [other, a, b], .. }: &SkinContact| {
            is_of_pair(other) && is_of_pair(a) && bodies.is_node(a) && (b == GROUND || is_of_pair(b))
        };
        require(contacts.iter().all(is_sound), "a skin's contact lacks a body")
    }

    fn validate_place(&self, body: u32) -> Result<()> {
        let layer = self.layer_of(body).filter(|_| self.bodies.slots.live().contains(body));
        for own in [Layer::Static, Layer::Asleep, Layer::Awake] {
            let is_there = self.broad_phase.tree(own).contains(body);
            require(is_there == (layer == Some(own)), "a body is in the wrong tree")?;
        }
        let is_hidden = self.bodies.is_rigid(body) && !self.bodies.traits[body as usize].is_listed;
        require(!is_hidden, "a rigid body is in no tree")?;
        let can_seek = matches!(layer, Some(Layer::Asleep | Layer::Awake));
        require(can_seek || !self.broad_phase.moved.contains(body), "a body that cannot move looks for pairs")
    }

    fn validate_body(&self, body: u32) -> Result<()> {
        let row = body as usize;
        let (motion, proxy) = (&self.bodies.motions[row], &self.broad_phase.proxies[row]);
        let vectors = [motion.center, motion.velocity, motion.rotation.0, proxy.start.position];
        require(vectors.iter().all(|v| v.is_finite()) && motion.spin.is_finite(), "a motion is not finite")?;
        let can_move = motion.kind != BodyKind::Static && self.bodies.traits[row].is_enabled;
        require(can_move || !self.bodies.awake.contains(body), "a body that cannot move is awake")?;
        require(
            (proxy.kind, proxy.is_listed) == (motion.kind, self.bodies.traits[row].is_listed),
            "a body and its proxy differ in kind",
        )?;
        if self.layer_of(body).is_none() {
            return Ok(());
        }
        let rounding = 1e-5 * (motion.center.abs().max_element() + proxy.fat.size().max_element());
        let room = self.tolerances.widened(proxy.fat).grown(rounding);
        let holds_parts = (self.bodies.solids[row].parts())
            .all(|(_, part)| room.contains(part.convex.bounds_at(motion.pose())));
        require(room.size().is_finite() && holds_parts, "a body has left its box")
    }
}
