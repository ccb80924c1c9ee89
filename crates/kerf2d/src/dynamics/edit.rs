//! Edits to bodies between steps. Each keeps every store consistent and wakes what it disturbs.

use std::sync::Arc;

use glam::Vec2;

use super::bodies::Role;
use super::broad_phase::Layer;
use super::continuous::MOST_CLEARANCE;
use super::proxy::Proxy;
use super::{Body, BodyKind, Dynamics, GROUND, Motion, Traits};
use crate::error::Result;
use crate::math::{Aabb, Pose};
use crate::matter::{Fixture, FixtureId, Solid};
use crate::store::put;
use crate::tolerances::Tolerances;

impl Dynamics {
    pub(crate) fn add_body(&mut self, body: &Body) -> Result<u32> {
        body.check(&self.tolerances)?;
        let mut solid = Solid::default();
        for (serial, fixture) in (self.bodies.next_fixture..).zip(&body.fixtures) {
            solid.add_fixture(FixtureId(serial), fixture, &self.tolerances)?;
        }
        self.bodies.next_fixture += body.fixtures.len() as u64;
        Ok(self.insert_body(body, Arc::new(solid), Role::Rigid))
    }

    /// Adds a checked body that is made of `solid`, whatever fixtures it lists.
    pub(crate) fn insert_body(&mut self, body: &Body, solid: Arc<Solid>, role: Role) -> u32 {
        let index = self.bodies.insert(body, solid, role);
        let proxy = Proxy::new(&self.bodies.motions[index as usize], &self.bodies.solids[index as usize]);
        put(&mut self.broad_phase.proxies, index, proxy);
        let is_still = body.velocity == Vec2::ZERO && body.spin == 0.0;
        self.enter(index, body.is_asleep && is_still && self.settings.sleep);
        index
    }

    pub(crate) fn remove_body(&mut self, index: u32) {
        for joint in self.joints.neighbours.sorted_ties(index) {
            self.remove_joint(joint);
        }
        self.leave(index);
        self.pair_filter.forget(&self.bodies, index);
        self.bodies.remove(index);
    }

    /// Replaces a body by the pieces that `divide` makes of its solid. They keep its model frame, traits
    /// and velocity field. Each joint goes to the piece that `holder` picks for its anchor, in the model
    /// frame. Returns their indices.
    pub(crate) fn split_body(
        &mut self,
        parent: u32,
        divide: impl FnOnce(Arc<Solid>) -> Vec<Solid>,
        holder: impl Fn(&[Arc<Solid>], Vec2) -> usize,
    ) -> Vec<u32> {
        let (motion, whole) =
            (self.bodies.motions[parent as usize], self.bodies.solids[parent as usize].mass().mass);
        let (traits, drive) = (self.bodies.traits[parent as usize], self.bodies.drives[parent as usize]);
        let mut body =
            Body { pose: motion.pose(), spin: motion.spin, traits, drive, ..Body::new(motion.kind) };
        self.leave(parent);
        // The solid is handed over, so that the largest piece can be made of it without a copy.
        let nothing = Arc::clone(&self.bodies.solids[GROUND as usize]);
        let solid = std::mem::replace(&mut self.bodies.solids[parent as usize], nothing);
        let pieces: Vec<_> = divide(solid).into_iter().map(Arc::new).collect();

        let mut indices = Vec::with_capacity(pieces.len());
        for solid in &pieces {
            let share = if whole > 0.0 { solid.mass().mass / whole } else { 1.0 / pieces.len() as f32 };
            body.velocity = motion.velocity
                + (motion.rotation * (solid.mass().center - motion.local_center)).perp() * motion.spin;
            body.traits.mass = traits.mass.filter(|_| share > 0.0).map(|mass| mass * share);
            (body.drive.force, body.drive.torque) = (drive.force * share, drive.torque * share);
            indices.push(self.insert_body(&body, Arc::clone(solid), Role::Rigid));
        }
        for &piece in &indices {
            self.bodies.windings[piece as usize] = self.bodies.windings[parent as usize];
            self.pair_filter.inherit(&self.bodies, parent, piece);
        }
        if !pieces.is_empty() {
            self.joints.anchor_gears_at_axle(parent, &self.bodies);
            for joint in self.joints.neighbours.sorted_ties(parent) {
                let piece = indices[holder(&pieces, self.joints.anchor_on(joint, parent))];
                self.move_joint(joint, parent, piece);
            }
        }
        self.remove_body(parent);
        indices
    }

    pub(crate) fn add_fixture(&mut self, index: u32, fixture: &Fixture) -> Result<FixtureId> {
        let id = FixtureId(self.bodies.next_fixture);
        self.edit_solid(index, |solid, tolerances| solid.add_fixture(id, fixture, tolerances))?;
        self.bodies.next_fixture += 1;
        Ok(id)
    }

    /// `edit` returns the area that it changed, in the model frame, or leaves the solid as it was.
    /// For a static body only what is near that area is disturbed.
    pub(crate) fn edit_solid(
        &mut self,
        index: u32,
        edit: impl FnOnce(&mut Solid, &Tolerances) -> Result<Aabb>,
    ) -> Result<()> {
        let row = index as usize;
        let changed = edit(Arc::make_mut(&mut self.bodies.solids[row]), &self.tolerances)?;
        self.follow_solid(index, changed);
        Ok(())
    }

    /// [`Self::edit_solid`], for an edit that cannot fail.
    pub(crate) fn change_solid(&mut self, index: u32, edit: impl FnOnce(&mut Solid) -> Aabb) {
        let changed = edit(Arc::make_mut(&mut self.bodies.solids[index as usize]));
        self.follow_solid(index, changed);
    }

    fn follow_solid(&mut self, index: u32, changed: Aabb) {
        let row = index as usize;
        let (had_fluid, has_fluid) =
            (self.bodies.fluid_holders.contains(index), self.bodies.solids[row].has_fluid());
        self.bodies.fluid_holders.set(index, has_fluid);
        self.bodies.motions[row].measure(&self.bodies.solids[row], &self.bodies.traits[row]);
        if self.bodies.motions[row].kind != BodyKind::Static {
            if (had_fluid || has_fluid) && !changed.is_empty() {
                self.disturb(changed.placed(self.bodies.motions[row].pose()));
            }
            self.wake_neighbours(index);
            self.wake(index);
            self.invalidate_contacts(index);
        } else if !changed.is_empty() && self.bodies.traits[row].is_enabled {
            self.disturb(changed.placed(self.bodies.motions[row].pose()));
            self.drop_contacts_of_lost_parts(index);
        }
        self.place(index);
    }

    pub(crate) fn edit_traits(&mut self, index: u32, edit: impl FnOnce(&mut Traits)) {
        let row = index as usize;
        let mut traits = self.bodies.traits[row];
        edit(&mut traits);
        let is_toggled = traits.is_enabled != self.bodies.traits[row].is_enabled;
        if is_toggled {
            self.leave(index);
        }
        self.bodies.traits[row] = traits;
        self.bodies.motions[row].measure(&self.bodies.solids[row], &traits);
        if is_toggled { self.enter(index, false) } else { self.wake(index) }
    }

    pub(crate) fn set_kind(&mut self, index: u32, kind: BodyKind) {
        let row = index as usize;
        if self.bodies.motions[row].kind != kind {
            self.leave(index);
            self.bodies.motions[row].kind = kind;
            self.bodies.motions[row].measure(&self.bodies.solids[row], &self.bodies.traits[row]);
            self.enter(index, false);
        }
    }

    pub(crate) fn teleport(&mut self, index: u32, pose: Pose) {
        let row = index as usize;
        self.disturb_around(index);
        let motion = &mut self.bodies.motions[row];
        let old_rotation = std::mem::replace(&mut motion.rotation, pose.rotation);
        motion.center = pose.to_world(motion.local_center);
        if old_rotation.angle() != pose.rotation.angle() {
            self.bodies.windings[row].jump(old_rotation, pose.rotation);
            for joint in self.joints.neighbours.sorted_ties(index) {
                self.joints.drop_turns_outside_limits(joint, &self.bodies);
            }
        }
        self.wake(index);
        self.pairs.invalidate(index, |_, _| false);
        self.place(index);
        self.disturb_around(index);
    }

    /// Changes the velocity or spin of a body that is not static.
    pub(crate) fn edit_velocity(&mut self, index: u32, edit: impl FnOnce(&mut Motion)) {
        let row = index as usize;
        self.wake(index);
        self.bodies.tissue_of(index).into_iter().for_each(|slot| self.stir(slot));
        edit(&mut self.bodies.motions[row]);
        let has_moved =
            self.broad_phase.proxies[row].refit(&self.bodies.motions[row], self.dt, &self.tolerances);
        if has_moved && self.broad_phase.tree(Layer::Awake).contains(index) {
            self.broad_phase.follow(index);
        }
    }

    /// Has the body look for pairs again in the next step.
    pub(super) fn seek_pairs(&mut self, index: u32) {
        if self.bodies.motions[index as usize].kind != BodyKind::Static
            && self.bodies.traits[index as usize].is_enabled
            && self.bodies.traits[index as usize].is_listed
        {
            self.broad_phase.moved.insert(index);
        }
    }

    /// Brings a body into the simulation, if it is enabled.
    fn enter(&mut self, index: u32, is_asleep: bool) {
        let motion = &mut self.bodies.motions[index as usize];
        motion.rest_time = 0.0;
        if !is_asleep && motion.kind != BodyKind::Static && self.bodies.traits[index as usize].is_enabled {
            self.bodies.awake.insert(index);
        }
        self.place(index);
        self.joints.refresh_activity(index, &self.bodies);
        self.disturb_around(index);
    }

    /// Ends a body's contacts. It will find them again.
    pub(crate) fn unpair(&mut self, index: u32) {
        self.wake_neighbours(index);
        for pair in self.pairs.neighbours.sorted_ties(index) {
            self.remove_pair(pair);
        }
        self.seek_pairs(index);
    }

    /// Takes a body out of the simulation. Its joints stay, idle.
    fn leave(&mut self, index: u32) {
        self.disturb_around(index);
        for pair in self.pairs.neighbours.sorted_ties(index) {
            self.remove_pair(pair);
        }
        self.bodies.awake.remove(index);
        self.broad_phase.place(index, None);
    }

    /// Makes the body's proxy anew, and puts it where it belongs.
    pub(super) fn place(&mut self, index: u32) {
        let row = index as usize;
        let (motion, proxy) = (&self.bodies.motions[row], &mut self.broad_phase.proxies[row]);
        *proxy = Proxy::new(motion, &self.bodies.solids[row]);
        proxy.refit(motion, self.dt, &self.tolerances);
        proxy.is_listed = self.bodies.traits[row].is_listed;
        self.broad_phase.place(index, self.layer_of(index));
        self.seek_pairs(index);
        self.sensors.bearers.insert(index);
    }

    /// The tree that a body belongs in.
    pub(super) fn layer_of(&self, index: u32) -> Option<Layer> {
        let traits = &self.bodies.traits[index as usize];
        match self.bodies.motions[index as usize].kind {
            _ if !(traits.is_enabled && traits.is_listed) => None,
            BodyKind::Static => Some(Layer::Static),
            _ if self.bodies.awake.contains(index) => Some(Layer::Awake),
            _ => Some(Layer::Asleep),
        }
    }

    pub(super) fn disturb_around(&mut self, index: u32) {
        self.wake_neighbours(index);
        let row = index as usize;
        let is_present = self.bodies.traits[row].is_enabled && self.bodies.solids[row].part_count() > 0;
        // Neither has a contact with all that depends on it.
        let is_static = self.bodies.motions[row].kind == BodyKind::Static;
        if is_present && (is_static || self.bodies.fluid_holders.contains(index)) {
            self.disturb(self.broad_phase.proxies[row].fat);
        }
    }

    /// Tells the bodies near `area` that something static or a fluid has changed there.
    fn disturb(&mut self, area: Aabb) {
        let mut near = Vec::new();
        for layer in [Layer::Asleep, Layer::Awake] {
            self.broad_phase
                .tree(layer)
                .query(area.grown(MOST_CLEARANCE * self.tolerances.unit), |body| near.push(body));
        }
        near.drain(..).for_each(|body| self.broad_phase.proxies[body as usize].clearance = 0.0);
        for layer in [Layer::Asleep, Layer::Awake] {
            self.broad_phase
                .tree(layer)
                .query(area.grown(self.tolerances.bounds_margin), |body| near.push(body));
        }
        near.sort_unstable();
        near.retain(|&body| self.bodies.motions[body as usize].is_dynamic());
        for body in near {
            // One that was added asleep, and has met nothing yet, is left so while the level is built.
            let is_new = self.broad_phase.moved.contains(body) && self.pairs.neighbours.of(body).is_empty();
            if !is_new {
                self.wake(body);
            }
            self.invalidate_contacts(body);
            self.seek_pairs(body);
        }
    }

    /// A fast body may have left a part's surroundings in the step in which it met it, and still hold the contact.
    fn drop_contacts_of_lost_parts(&mut self, index: u32) {
        let solid = &self.bodies.solids[index as usize];
        let awake =
            self.pairs.neighbours.of(index).iter().filter(|near| self.bodies.awake.contains(near.body));
        let stale = awake.filter(|near| {
            let side = usize::from(self.pairs.pairs[near.tie as usize].bodies[1] == index);
            let lacks_part = |contact: &super::Contact| solid.get_part(contact.parts[side]).is_none();
            self.pairs.contacts.of(near.tie).iter().any(lacks_part)
        });
        for body in Vec::from_iter(stale.map(|near| near.body)) {
            self.invalidate_contacts(body);
        }
    }

    fn invalidate_contacts(&mut self, index: u32) {
        let solids = &self.bodies.solids;
        self.pairs.invalidate(index, |bodies, contact| {
            (0..2).all(|side| solids[bodies[side] as usize].get_part(contact.parts[side]).is_some())
        });
    }
}
