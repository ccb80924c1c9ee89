//! Puts a fabric into the world, as bodies and joints, and takes it out.

use std::sync::Arc;

use super::SoftBody;
use super::fabric::{Fabric, Knot};
use crate::dynamics::{Body, Drive, Dynamics, Flesh, Healing, Role, Tissue, Traits};
use crate::error::Result;
use crate::math::Pose;
use crate::matter::{FixtureId, Solid};
use crate::store::{BitSet, put};

/// What a new node is like.
struct Pattern {
    disc: Arc<Solid>,
    drive: Drive,
    user_data: u64,
}

impl Dynamics {
    /// Returns its shell.
    pub(crate) fn add_soft_body(&mut self, soft: &SoftBody) -> Result<u32> {
        let (fabric, flesh, disc) = soft.build(FixtureId(self.bodies.next_fixture), &self.tolerances)?;
        self.bodies.next_fixture += 1;
        let slot = self.instantiate(fabric, flesh, disc, &soft.whole);
        Ok(self.tissues.tissues[slot as usize].shell)
    }

    /// Adds a checked fabric, with the traits and the drive of `whole`. Returns its slot.
    pub(super) fn instantiate(&mut self, fabric: Fabric, flesh: Flesh, disc: Solid, whole: &Body) -> u32 {
        let slot = self.add_tissue(flesh, whole.traits);
        self.weave(
            slot,
            fabric,
            &Pattern { disc: Arc::new(disc), drive: whole.drive, user_data: whole.traits.user_data },
        );
        slot
    }

    pub(crate) fn remove_soft_body(&mut self, slot: u32) {
        // The shell leaves first, so that nothing is left touching a node that has gone.
        let nodes = std::mem::take(&mut self.tissues.tissues[slot as usize].nodes);
        self.unpair(self.tissues.tissues[slot as usize].shell);
        nodes.into_iter().for_each(|node| self.remove_body(node));
        self.remove_tissue(slot);
    }

    /// A copy of a soft body as it stands.
    pub(super) fn fabric_of(&self, slot: u32) -> Fabric {
        let tissue = &self.tissues.tissues[slot as usize];
        let knot = |(&node, &rest): (&u32, _)| {
            let motion = &self.bodies.motions[node as usize];
            Knot {
                rest,
                position: motion.center,
                velocity: motion.velocity,
                mass: self.bodies.node_mass(node),
                body: Some(node),
                is_held: !motion.is_dynamic() || self.outer_joints(node).next().is_some(),
            }
        };
        Fabric {
            knots: tissue.nodes.iter().zip(&tissue.rests).map(knot).collect(),
            mesh: tissue.mesh.clone(),
        }
    }

    /// Makes a soft body into `pieces`, and removes the nodes that none of them has. Returns their shells.
    pub(super) fn reweave(&mut self, slot: u32, mut pieces: Vec<Fabric>) -> Vec<u32> {
        let Tissue { shell, flesh, healing, ref nodes, .. } = self.tissues.tissues[slot as usize];
        let (first, traits) = (nodes[0] as usize, self.bodies.traits[shell as usize]);
        let drive = Drive { force: Default::default(), torque: 0.0, ..self.bodies.drives[first] };
        let pattern =
            Pattern { disc: Arc::clone(&self.bodies.solids[first]), drive, user_data: traits.user_data };
        let mut kept = BitSet::default();
        pieces
            .iter()
            .flat_map(|piece| &piece.knots)
            .filter_map(|knot| knot.body)
            .for_each(|node| kept.set(node, true));
        let lost: Vec<u32> = nodes.iter().copied().filter(|&node| !kept.contains(node)).collect();
        let (parent, before) = (&self.tissues.tissues[slot as usize], self.fabric_of(slot));
        let dilatations: Vec<_> =
            pieces.iter().map(|piece| piece.inherited_dilatation(parent, &before)).collect();
        if pieces.len() != 1 || !lost.is_empty() {
            // Contacts end in the parent's name.
            nodes.clone().into_iter().chain([shell]).for_each(|body| self.unpair(body));
        }
        if let [whole] = &mut pieces[..] {
            self.tissues.tissues[slot as usize].plastic_dilatation = dilatations[0];
            self.weave(slot, std::mem::take(whole), &pattern);
            self.remove_nodes(&lost, &[shell]);
            return vec![shell];
        }

        let family = healing.map_or(self.bodies.slots.key(shell), |healing| healing.family);
        let add = |(piece, dilatation)| {
            let slot = self.add_tissue(flesh, traits);
            self.tissues.tissues[slot as usize].plastic_dilatation = dilatation;
            self.tissues.tissues[slot as usize].healing =
                flesh.has_skin.then_some(Healing { family, grown: 0.0 });
            self.weave(slot, piece, &pattern);
            self.tissues.tissues[slot as usize].shell
        };
        let shells: Vec<u32> = pieces.into_iter().zip(dilatations).map(add).collect();
        shells.iter().for_each(|&piece| self.pair_filter.inherit(&self.bodies, shell, piece));
        self.remove_nodes(&lost, &shells);
        self.remove_tissue(slot);
        shells
    }

    /// The user's joints on them go to the soft bodies of `heirs`.
    fn remove_nodes(&mut self, nodes: &[u32], heirs: &[u32]) {
        for &node in nodes {
            self.hand_joints_to_nodes(node, heirs);
            self.remove_body(node);
        }
    }

    /// Moves each of the user's joints on `body` to the node of `shells` that is nearest to its anchor.
    pub(super) fn hand_joints_to_nodes(&mut self, body: u32, shells: &[u32]) {
        for joint in self.joints.neighbours.sorted_ties(body) {
            if self.joints.is_inner(joint) {
                continue;
            }
            let anchor =
                self.bodies.motions[body as usize].pose().to_world(self.joints.anchor_on(joint, body));
            let distance = |node: &u32| self.bodies.motions[*node as usize].center.distance_squared(anchor);
            let tissues = shells.iter().filter_map(|&shell| self.tissues.of_shell(shell, &self.bodies));
            let nearest = tissues.map(|tissue| tissue.nearest_node(anchor, &self.bodies));
            if let Some(node) = nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                self.transfer_joint(joint, body, node);
            }
        }
    }

    /// A shell, with no nodes as yet.
    fn add_tissue(&mut self, flesh: Flesh, traits: Traits) -> u32 {
        let slot = self.tissues.slots.allocate();
        let body = Body { traits: Traits { is_listed: flesh.has_skin, ..traits }, ..Body::dynamic() };
        let shell = self.insert_body(&body.gravity_scale(0.0), Arc::default(), Role::Shell { tissue: slot });
        put(&mut self.tissues.tissues, slot, Tissue { shell, flesh, ..Tissue::default() });
        slot
    }

    fn remove_tissue(&mut self, slot: u32) {
        self.remove_body(self.tissues.tissues[slot as usize].shell);
        self.tissues.tissues[slot as usize] = Tissue::default();
        self.tissues.slots.free(slot);
    }

    /// Makes the tissue what the fabric says.
    fn weave(&mut self, slot: u32, fabric: Fabric, pattern: &Pattern) {
        let Tissue { shell, flesh, .. } = self.tissues.tissues[slot as usize];
        self.wake(shell);
        let node = |(place, knot): (u32, &Knot)| match (knot.body, Role::Node { shell, place }) {
            (Some(node), role) => self.adopt_node(node, knot, role),
            (None, role) => self.add_node(knot, role, &flesh, pattern),
        };
        let nodes = (0..).zip(&fabric.knots).map(node).collect();
        let rests = fabric.knots.iter().map(|knot| knot.rest).collect();
        self.tissues.tissues[slot as usize].lay_out(nodes, rests, fabric.mesh);
        self.tie(slot);
        self.fit_shell(slot);
    }

    fn add_node(&mut self, knot: &Knot, role: Role, flesh: &Flesh, pattern: &Pattern) -> u32 {
        let traits = flesh.node_traits(knot.mass, pattern.user_data);
        let body = Body { traits, drive: pattern.drive, ..Body::dynamic() };
        self.insert_body(&body.at(knot.position).velocity(knot.velocity), Arc::clone(&pattern.disc), role)
    }

    fn adopt_node(&mut self, node: u32, knot: &Knot, role: Role) -> u32 {
        let motion = self.bodies.motions[node as usize];
        self.bodies.roles[node as usize] = role;
        self.edit_traits(node, |traits| traits.mass = Some(knot.mass));
        if motion.center != knot.position {
            self.teleport(node, Pose { position: knot.position, rotation: motion.rotation });
        }
        if motion.is_dynamic() {
            self.edit_velocity(node, |motion| motion.velocity = knot.velocity);
        }
        node
    }
}
