//! Slicing, shattering and carving the bodies of a world.

use glam::Vec2;

use super::World;
use super::carving::Carving;
use super::target::Target;
use crate::cutting::{ThreatenedAnchors, meets, sever_along, split_rigid, split_soft};
use crate::error::{Error, Result, check_count};
use crate::geometry::Segment;
use crate::math::Pose;
use crate::matter::{Blade, CutPlan, Cutter, Fracture, MAX_SHARDS, Solid};
use crate::soft::{SoftCut, plan_carvings, plan_shattering, plan_slices};
use crate::state::{BodyId, Entity, WorldState};

/// What a cut did to one body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// What was cut. Its handle is stale, unless it stayed whole.
    pub parent: Entity,
    /// What it is now: its new pieces, or the parent alone if that stayed whole, or nothing if it
    /// was all carved away.
    pub pieces: Vec<Entity>,
    /// The ends of each straight stretch of new surface, in the world frame.
    pub faces: Vec<[Vec2; 2]>,
    /// The parent's user data, which every piece keeps.
    pub user_data: u64,
}

impl World {
    /// Cuts every cuttable body, rigid or soft, that a blade along `path`, in the world frame, passes right
    /// through.
    ///
    /// Where the blade starts or stops inside a body, that crossing is left uncut, and so is one that
    /// would shave off a sliver. A crossing that does not part the body leaves a slit for the next.
    /// Pieces keep the parent's model frame, materials and motion, and the joints anchored in them.
    /// It also severs the [cuttable](crate::Joint::cuttable) joints that it meets.
    ///
    /// ```
    /// use kerf2d::{Body, Shape, World, vec2};
    ///
    /// let mut world = World::default();
    /// let plank = world.add_body(Body::dynamic().with(Shape::rect(4.0, 1.0)))?;
    /// let cuts = world.slice(&[vec2(1.0, 2.0), vec2(1.0, -2.0)])?;
    /// assert_eq!(cuts[0].parent, plank);
    /// assert_eq!(cuts[0].pieces.len(), 2);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the path has fewer than 2 points or more than 100,000, if one is not finite or out of range,
    /// or if it would add over 50,000 parts to a body. Then no body is cut.
    pub fn slice(&mut self, path: &[Vec2]) -> Result<Vec<Cut>> {
        self.slice_within(path, None)
    }

    /// [`slice`](Self::slice), for the bodies that meet a [`Filter`](crate::Filter), or for just one.
    ///
    /// # Errors
    /// As for `slice`, and if the target is stale.
    pub fn slice_only(&mut self, path: &[Vec2], target: impl Into<Target>) -> Result<Vec<Cut>> {
        self.slice_within(path, Some(target.into()))
    }

    /// Takes a shape or a stroke, in the world frame, out of every cuttable rigid body that it overlaps.
    /// A [`Carving`] can ask for soft bodies too.
    ///
    /// What is left falls into pieces as for [`slice`](Self::slice). All that the shape covers is taken, and
    /// [`Slivers`](crate::Slivers) says what becomes of the thinnest remains. The cost depends on what is
    /// near the shape, and not on the size of the body.
    ///
    /// ```
    /// use kerf2d::{Body, Shape, World, vec2};
    ///
    /// let mut world = World::default();
    /// let ground = world.add_body(Body::fixed().cuttable(true).with(Shape::rect(100.0, 10.0)))?;
    /// let cuts = world.carve(Shape::circle(2.0).at(vec2(20.0, 5.0)))?;
    /// assert_eq!(cuts[0].pieces, [ground]);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the shape is a chain or is not valid, or would add over 50,000 parts to a body. Then no
    /// body is carved.
    #[doc(alias = "subtract", alias = "difference")]
    pub fn carve(&mut self, shape: impl Into<Carving>) -> Result<Vec<Cut>> {
        self.carve_within(&shape.into(), None)
    }

    /// [`carve`](Self::carve), for the bodies that meet a [`Filter`](crate::Filter), or for just one.
    ///
    /// # Errors
    /// As for `carve`, and if the target is stale.
    pub fn carve_only(&mut self, shape: impl Into<Carving>, target: impl Into<Target>) -> Result<Vec<Cut>> {
        self.carve_within(&shape.into(), Some(target.into()))
    }

    /// Breaks a rigid body, cuttable or not, into about `pieces` shards, finer near `point` in the world
    /// frame. The same `seed` breaks the same body in the same way.
    ///
    /// The shards move on as for [`slice`](Self::slice): give them impulses to scatter them. A winding
    /// body may yield some more than were asked for, and a small one fewer.
    ///
    /// ```
    /// # use kerf2d::{Body, Shape, World, vec2};
    /// # let mut world = World::default();
    /// let pane = world.add_body(Body::dynamic().with(Shape::rect(4.0, 3.0)))?;
    /// assert_eq!(world.shatter(pane, vec2(1.0, 0.5), 30, 7)?.pieces.len(), 30);
    /// # Ok::<(), kerf2d::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale, the point is not finite or out of range, or `pieces` is not from 1 to 4,096,
    /// or if it would add over 50,000 parts.
    #[doc(alias = "fracture", alias = "voronoi")]
    pub fn shatter(&mut self, body: BodyId, point: Vec2, pieces: usize, seed: u64) -> Result<Cut> {
        self.shatter_entity(body, point, pieces, seed)
    }

    /// [`shatter`](Self::shatter), for a rigid or a soft body.
    ///
    /// # Errors
    /// As for `shatter`, and for a node or the ground, or if the shards are too fine for a soft body.
    pub fn shatter_entity(
        &mut self,
        body: impl Into<Entity>,
        point: Vec2,
        pieces: usize,
        seed: u64,
    ) -> Result<Cut> {
        let (index, tolerances) = (self.state.bodies.resolve_entity(body.into())?, &self.state.tolerances);
        tolerances.check_point("point", point)?;
        check_count("pieces", pieces, 1..=MAX_SHARDS)?;
        if !self.state.bodies.is_rigid(index) {
            return self.shatter_soft(index, Fracture { blow: point.as_dvec2(), count: pieces, seed });
        }
        let (solid, pose) = self.placed_solid(index);
        match solid.plan_shatter(pose.to_model_f64(point.as_dvec2()), pieces, seed, tolerances)? {
            Some(plan) => Ok(self.apply_rigid_cut(index, plan)),
            None => Ok(self.unchanged(index)),
        }
    }

    fn shatter_soft(&mut self, proxy_body: u32, fracture: Fracture) -> Result<Cut> {
        let slot = self
            .state
            .bodies
            .soft_slot_of(proxy_body)
            .filter(|_| self.state.bodies.is_proxy_body(proxy_body));
        let slot =
            slot.ok_or(Error::Invalid { what: "body", why: "a node or the ground cannot be shattered" })?;
        Ok(match plan_shattering(&self.state, slot, fracture)? {
            Some(soft_cut) => self.apply_soft_cut(soft_cut),
            None => self.unchanged(proxy_body),
        })
    }

    fn slice_within(&mut self, path: &[Vec2], target: Option<Target>) -> Result<Vec<Cut>> {
        let tolerances = self.state.tolerances;
        let blade = Blade::new(path, &tolerances)?;
        let mut near = Vec::new();
        for tree in self.state.broad_phase.trees() {
            blade
                .segments()
                .for_each(|segment| tree.query_along(segment, tolerances.slop, |body| near.push(body)));
        }
        let bodies = self.cuttable_among(near, target)?;
        let soft_cuts =
            plan_slices(&self.state, &blade, |soft| is_target(&self.state, soft.proxy_body, target))?;
        let plans = self.plan_each(&bodies, |solid, pose| solid.plan_slice(&blade, pose, &tolerances))?;
        sever_along(&mut self.state, &blade, |state, body| is_target(state, body, target));
        let mut cuts: Vec<Cut> =
            plans.into_iter().map(|(body, plan)| self.apply_rigid_cut(body, plan)).collect();
        cuts.extend(soft_cuts.into_iter().map(|soft_cut| self.apply_soft_cut(soft_cut)));
        Ok(cuts)
    }

    fn carve_within(&mut self, carving: &Carving, target: Option<Target>) -> Result<Vec<Cut>> {
        let tolerances = self.state.tolerances;
        let cutter = Cutter::new(&carving.shape, &tolerances)?;
        let mut near = Vec::new();
        self.state.broad_phase.query(cutter.bounds(), |body| near.push(body));
        let bodies = self.cuttable_among(near, target)?;
        let soft_cuts = match carving.takes_soft {
            true => {
                plan_carvings(&self.state, &cutter, |soft| is_target(&self.state, soft.proxy_body, target))?
            }
            false => Vec::new(),
        };
        let plan = |solid: &Solid, pose| solid.plan_carve(&cutter, pose, carving.slivers, &tolerances);
        let plans = self.plan_each(&bodies, plan)?;
        let carved =
            plans.iter().map(|&(body, _)| body).chain(soft_cuts.iter().map(|soft_cut| soft_cut.proxy_body));
        let anchors = ThreatenedAnchors::new(&self.state, carved, &cutter);
        let mut cuts: Vec<Cut> =
            plans.into_iter().map(|(body, plan)| self.apply_rigid_cut(body, plan)).collect();
        cuts.extend(soft_cuts.into_iter().map(|soft_cut| self.apply_soft_cut(soft_cut)));
        anchors.release(&mut self.state);
        Ok(cuts)
    }

    fn apply_soft_cut(&mut self, mut soft_cut: SoftCut) -> Cut {
        let cut = Cut { faces: std::mem::take(&mut soft_cut.faces), ..self.unchanged(soft_cut.proxy_body) };
        let pieces = split_soft(&mut self.state, soft_cut).into_iter();
        Cut { pieces: pieces.map(|piece| self.state.bodies.entity(piece)).collect(), ..cut }
    }

    /// Those of `bodies` that may be cut, once each and in order.
    fn cuttable_among(&self, mut bodies: Vec<u32>, target: Option<Target>) -> Result<Vec<u32>> {
        bodies.sort_unstable();
        bodies.dedup();
        if let Some(Target::One(entity)) = target {
            self.state.bodies.resolve_entity(entity)?;
        }
        let store = &self.state.bodies;
        bodies.retain(|&body| {
            store.is_rigid(body) && store.is_cuttable(body) && is_target(&self.state, body, target)
        });
        Ok(bodies)
    }

    /// Every cut is planned before any is made, so an error changes nothing.
    fn plan_each(
        &self,
        bodies: &[u32],
        plan: impl Fn(&Solid, Pose) -> Result<Option<CutPlan>>,
    ) -> Result<Vec<(u32, CutPlan)>> {
        let mut plans = Vec::new();
        for &body in bodies {
            let (solid, pose) = self.placed_solid(body);
            plans.extend(plan(solid, pose)?.map(|plan| (body, plan)));
        }
        Ok(plans)
    }

    fn apply_rigid_cut(&mut self, body: u32, plan: CutPlan) -> Cut {
        let pose = self.placed_solid(body).1;
        let ends = |face: &Segment| [face.start, face.end()].map(|end| pose.to_world(end.as_vec2()));
        let cut = Cut { faces: plan.faces().iter().map(ends).collect(), ..self.unchanged(body) };
        let pieces = split_rigid(&mut self.state, body, plan).into_iter();
        Cut { pieces: pieces.map(|piece| self.state.bodies.entity(piece)).collect(), ..cut }
    }

    fn unchanged(&self, body: u32) -> Cut {
        let (parent, user_data) =
            (self.state.bodies.entity(body), self.state.bodies.configs[body as usize].user_data);
        Cut { parent, pieces: vec![parent], faces: Vec::new(), user_data }
    }

    fn placed_solid(&self, body: u32) -> (&Solid, Pose) {
        (&self.state.bodies.solids[body as usize], self.state.bodies.motions[body as usize].pose())
    }
}

/// `body` is rigid, or stands for a soft body.
fn is_target(state: &WorldState, body: u32, target: Option<Target>) -> bool {
    match target {
        Some(Target::Matching(filter)) => meets(state, body, filter),
        Some(Target::One(entity)) => entity == state.bodies.entity(body),
        None => true,
    }
}
