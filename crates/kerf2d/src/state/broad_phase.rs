//! The store of the broad phase: bounding volume hierarchies of fat boxes. A body is one entry, however many
//! parts it has.

use super::bodies::{Bodies, BodyKind};
use super::proxy::Proxy;
use crate::geometry::{PackScratch, RefitScratch, Tree};
use crate::math::Aabb;
use crate::store::{BitSet, Scratch, Threads, trim};

/// Each kind of body has a tree of its own, so that those at rest are never packed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Static,
    Asleep,
    Awake,
}

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    pub proxies: Vec<Proxy>,
    /// The bodies that have to look for pairs. Static ones never do: an edit marks those around them.
    pub moved: BitSet,
    /// The bodies that are sunk into many others in this step, and so have only some of their pairs.
    pub crowded: Scratch<BitSet>,
    trees: [Tree; 3],
}

crate::store::clone_in_place!(BroadPhase { proxies, moved, crowded, trees });

/// How many edits for each of its boxes a layer's tree takes before it is packed again.
const WEAR_BEFORE_PACKING: [f32; 3] = [0.5, 0.5, 6.0];

impl BroadPhase {
    /// Packs again the trees that edits have worn.
    pub(crate) fn pack_worn_trees(&mut self, scratch: &mut PackScratch) {
        for (tree, wear) in self.trees.iter_mut().zip(WEAR_BEFORE_PACKING) {
            if tree.is_worn(wear) {
                tree.pack(scratch);
            }
        }
    }

    /// Frees the memory that it does not need for so many rows of bodies.
    pub(crate) fn trim(&mut self, bodies: usize) {
        trim(&mut self.proxies, bodies);
        self.trees.iter_mut().for_each(Tree::trim);
    }

    pub(crate) fn tree(&self, layer: Layer) -> &Tree {
        &self.trees[layer as usize]
    }

    pub(crate) fn trees(&self) -> &[Tree; 3] {
        &self.trees
    }

    /// Visits, in no set order, every enabled body whose fat box overlaps `area`.
    pub(crate) fn query(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        self.trees.iter().for_each(|tree| tree.query(area, &mut visit));
    }

    /// Puts the body's fat box in `layer`, or in none.
    pub(crate) fn place(&mut self, body: u32, layer: Option<Layer>) {
        let Proxy { fat, is_listed, .. } = self.proxies[body as usize];
        let layer = layer.filter(|_| is_listed);
        for (tree, own) in self.trees.iter_mut().zip([Layer::Static, Layer::Asleep, Layer::Awake]) {
            if tree.contains(body) {
                tree.remove(body);
            }
            if layer == Some(own) {
                tree.insert(body, fat);
            }
        }
        if matches!(layer, None | Some(Layer::Static)) {
            self.moved.remove(body);
        }
    }

    /// Takes note of an awake body's new fat box.
    #[inline]
    pub(crate) fn follow(&mut self, body: u32) {
        self.trees[Layer::Awake as usize].update(body, self.proxies[body as usize].fat);
        self.moved.insert(body);
    }

    /// As [`Self::follow`], for many.
    pub(crate) fn follow_all(&mut self, bodies: &BitSet, scratch: &mut RefitScratch, threads: Threads) {
        let fat_box = |body: u32| self.proxies[body as usize].fat;
        self.trees[Layer::Awake as usize].update_all(bodies, fat_box, scratch, threads);
        self.moved.insert_all(bodies);
    }

    /// Whether a pair of these bodies is worth having. A `margin` keeps it from coming and going.
    #[inline]
    pub(crate) fn may_touch(&self, bodies: &Bodies, [a, b]: [u32; 2], margin: f32) -> bool {
        let (proxy_a, proxy_b) = (&self.proxies[a as usize], &self.proxies[b as usize]);
        let (fixed, mover) = match (proxy_a.kind, proxy_b.kind) {
            (BodyKind::Static, BodyKind::Dynamic) => (a, proxy_b),
            (BodyKind::Dynamic, BodyKind::Static) => (b, proxy_a),
            (BodyKind::Dynamic, _) | (_, BodyKind::Dynamic) => {
                return proxy_a.filter.meets(proxy_b.filter) && proxy_a.may_overlap(proxy_b, margin);
            }
            _ => return false,
        };
        let solid = &bodies.solids[fixed as usize];
        let area = mover.fat.grown(margin).placed(bodies.motions[fixed as usize].pose().inverse());
        self.proxies[fixed as usize].fat.overlaps(mover.fat.grown(margin))
            && solid.any(area, |_, part| {
                let fixture = solid.fixture_of(part);
                !fixture.is_sensor && fixture.filter.meets(mover.filter)
            })
    }
}

/// The tree that a body belongs in.
pub(crate) fn layer_of(bodies: &Bodies, index: u32) -> Option<Layer> {
    let config = &bodies.configs[index as usize];
    match bodies.motions[index as usize].kind {
        _ if !(config.is_enabled && config.is_listed) => None,
        BodyKind::Static => Some(Layer::Static),
        _ if bodies.awake.contains(index) => Some(Layer::Awake),
        _ => Some(Layer::Asleep),
    }
}
