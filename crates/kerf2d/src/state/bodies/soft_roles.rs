//! Look-ups for the bodies that are nodes or proxy bodies of a soft body.

use super::{Bodies, Role};
use crate::error::{Error, Result};
use crate::state::handles::{NodeId, SoftBodyId};

impl Bodies {
    /// The proxy body of a node. Any other body stands for itself.
    #[inline]
    pub(crate) fn whole(&self, index: u32) -> u32 {
        if let Role::Node { proxy_body, .. } = self.roles[index as usize] { proxy_body } else { index }
    }

    /// The slot of the soft body that a body is the proxy body or a node of.
    #[inline]
    pub(crate) fn soft_slot_of(&self, index: u32) -> Option<u32> {
        if let Role::ProxyBody { slot } = self.roles[self.whole(index) as usize] { Some(slot) } else { None }
    }

    /// The slot of a node's soft body, and its place in that.
    pub(crate) fn seat_of(&self, node: u32) -> (u32, usize) {
        match (self.soft_slot_of(node), self.roles[node as usize]) {
            (Some(soft), Role::Node { place, .. }) => (soft, place as usize),
            _ => unreachable!("body {node} is not a node"),
        }
    }

    /// The slot of the soft body that `id` names.
    pub(crate) fn resolve_soft_body(&self, id: SoftBodyId) -> Result<u32> {
        let proxy_body = self.slots.resolve(id.0).filter(|&index| !self.is_node(index));
        proxy_body
            .and_then(|proxy_body| self.soft_slot_of(proxy_body))
            .ok_or(Error::StaleHandle { what: "soft body" })
    }

    pub(crate) fn resolve_node(&self, id: NodeId) -> Result<u32> {
        self.slots
            .resolve(id.0)
            .filter(|&index| self.is_node(index))
            .ok_or(Error::StaleHandle { what: "node" })
    }

    pub(crate) fn is_proxy_body(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::ProxyBody { .. })
    }

    pub(crate) fn is_node(&self, index: u32) -> bool {
        matches!(self.roles[index as usize], Role::Node { .. })
    }

    /// A pinned node keeps its mass, though nothing moves it.
    pub(crate) fn node_mass(&self, index: u32) -> f32 {
        self.configs[index as usize].mass.unwrap_or(0.0)
    }
}
