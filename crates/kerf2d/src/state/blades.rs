//! The store of live blades. What they do is in `cutting/blades`.

use glam::{DAffine2, Vec2};

use super::bodies::Bodies;
use super::handles::BladeId;
use crate::error::{Error, Result, check_count, check_range};
use crate::matter::Filter;
use crate::store::{Key, Slots, put};
use crate::tolerances::Tolerances;

const MAX_BLADES: usize = 1024;
/// The most moves of one blade that may wait for a step.
const MAX_MOVES: usize = 100_000;

/// A blade that is moved from step to step, for [`World::add_blade`](crate::World::add_blade). It is a point,
/// and pushes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "swipe", alias = "knife")]
#[must_use]
pub struct LiveBlade {
    pub(crate) tip: Vec2,
    pub(crate) filter: Option<Filter>,
    pub(crate) parting_speed: f32,
    pub(crate) user_data: u64,
}

impl LiveBlade {
    /// A blade whose tip is at this point in the world.
    pub fn new(tip: Vec2) -> Self {
        Self { tip, filter: None, parting_speed: 0.0, user_data: 0 }
    }

    /// Cuts only the bodies with a fixture that meets `filter`, and their joints.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// How fast the two sides of a cut are sent apart. Their momentum is kept. The default is 0.
    pub fn parting_speed(self, parting_speed: f32) -> Self {
        Self { parting_speed, ..self }
    }

    /// A number of your own.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn check(&self, tolerances: &Tolerances) -> Result<()> {
        tolerances.check_point("tip of the blade", self.tip)?;
        check_range("parting speed", self.parting_speed, 0.0..=tolerances.max_speed)
    }
}

#[derive(Debug)]
pub(crate) struct BladeState {
    pub blade: LiveBlade,
    /// Where the tip goes in the coming step, at even times.
    pub moves: Vec<Vec2>,
    /// One for each body that the tip is in.
    pub traces: Vec<BladeTrace>,
    pub cut_count: u64,
}

crate::store::clone_in_place!(BladeState { blade, moves, traces, cut_count });

/// The way that a tip has come through one body.
#[derive(Debug)]
pub(crate) struct BladeTrace {
    /// A rigid body, or the one that stands for a soft body.
    pub body: Key,
    /// In a rigid body's model frame. In a soft body they are in the world, and move with the material.
    pub points: Vec<Vec2>,
    /// Whether it may have come out of the body since it was last looked at.
    pub has_changed: bool,
}

crate::store::clone_in_place!(BladeTrace { body, points, has_changed });

impl BladeState {
    pub(crate) fn new(blade: LiveBlade) -> Self {
        Self { blade, moves: Vec::new(), traces: Vec::new(), cut_count: 0 }
    }

    pub(crate) fn unused() -> Self {
        Self::new(LiveBlade::new(Vec2::ZERO))
    }

    pub(crate) fn add_move(&mut self, tip: Vec2, tolerances: &Tolerances) -> Result<()> {
        tolerances.check_point("tip of the blade", tip)?;
        check_count("moves of a blade in one step", self.moves.len() + 1, 1..=MAX_MOVES)?;
        self.moves.push(tip);
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Blades {
    pub slots: Slots,
    /// An unused one has no moves and no traces.
    pub states: Vec<BladeState>,
}

crate::store::clone_in_place!(Blades { slots, states });

impl Blades {
    pub(crate) fn add(&mut self, blade: LiveBlade, tolerances: &Tolerances) -> Result<u32> {
        blade.check(tolerances)?;
        check_count("blades", self.slots.live().len() + 1, 1..=MAX_BLADES)?;
        let index = self.slots.allocate();
        put(&mut self.states, index, BladeState::new(blade));
        Ok(index)
    }

    pub(crate) fn remove(&mut self, index: u32) {
        self.states[index as usize] = BladeState::unused();
        self.slots.free(index);
    }

    pub(crate) fn resolve(&self, id: BladeId) -> Result<u32> {
        self.slots.resolve(id.0).ok_or(Error::StaleHandle { what: "blade" })
    }

    pub(crate) fn id(&self, index: u32) -> BladeId {
        BladeId(self.slots.key(index))
    }

    /// Has every passage through `parent` go on in each of its pieces.
    pub(crate) fn pass_on(&mut self, parent: Key, pieces: &[u32], bodies: &Bodies) {
        for BladeState { traces, .. } in &mut self.states {
            if let Some(place) = traces.iter().position(|trace| trace.body == parent) {
                let points = traces.remove(place).points;
                let inherited = |&piece: &u32| BladeTrace {
                    body: bodies.slots.key(piece),
                    points: points.clone(),
                    has_changed: true,
                };
                traces.extend(pieces.iter().map(inherited));
            }
        }
    }

    /// Has every passage through the rigid body `from` go on in `to`, into whose frame `map` takes it. One
    /// that is in both already keeps the trace that it has in `to`.
    pub(crate) fn merge_traces(&mut self, from: Key, to: Key, map: DAffine2) {
        for BladeState { traces, .. } in &mut self.states {
            if traces.iter().all(|trace| trace.body != to)
                && let Some(trace) = traces.iter_mut().find(|trace| trace.body == from)
            {
                trace.body = to;
                trace
                    .points
                    .iter_mut()
                    .for_each(|point| *point = map.transform_point2(point.as_dvec2()).as_vec2());
            }
        }
    }

    /// Every point that is kept in the world frame.
    pub(crate) fn world_points<'a>(&'a mut self, bodies: &'a Bodies) -> impl Iterator<Item = &'a mut Vec2> {
        let is_soft = |body: Key| bodies.slots.resolve(body).is_some_and(|body| bodies.is_proxy_body(body));
        let live = self.slots.live();
        let states = (0..).zip(&mut self.states).filter(|(index, _)| live.contains(*index));
        states.flat_map(move |(_, BladeState { blade, moves, traces, .. })| {
            let soft = traces.iter_mut().filter(move |trace| is_soft(trace.body));
            soft.flat_map(|trace| &mut trace.points).chain(moves).chain([&mut blade.tip])
        })
    }
}
