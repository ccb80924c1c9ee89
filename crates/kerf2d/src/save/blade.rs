//! The saved form of the live blades.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require};
use crate::matter::Filter;
use crate::state::{BladeState, BladeTrace, Blades, LiveBlade};
use crate::store::{Key, Slots};
use crate::tolerances::Tolerances;

/// The handles, and a record for each that is live. A world that has never had a blade has none.
pub(super) type BladesRecord = Option<(Slots, Vec<BladeRecord>)>;

#[derive(Serialize, Deserialize)]
pub(super) struct BladeRecord {
    tip: Vec2,
    /// The category and the mask.
    filter: Option<[u32; 2]>,
    parting_speed: f32,
    user_data: u64,
    moves: Vec<Vec2>,
    traces: Vec<(Key, Vec<Vec2>, bool)>,
    cut_count: u64,
}

pub(super) fn record(blades: &Blades) -> BladesRecord {
    let live = blades.slots.live().iter().map(|index| BladeRecord::new(&blades.states[index as usize]));
    (blades.slots.capacity() > 0).then(|| (blades.slots.clone(), live.collect()))
}

pub(super) fn restore(record: BladesRecord, tolerances: &Tolerances) -> Result<Blades> {
    let (slots, records) = record.unwrap_or_default();
    require(slots.live().len() == records.len(), "its blades and their handles differ")?;
    let mut states = vec![BladeState::unused(); slots.capacity()];
    for (index, record) in slots.live().iter().zip(records) {
        states[index as usize] = record.restore(tolerances)?;
    }
    Ok(Blades { slots, states })
}

impl BladeRecord {
    fn new(BladeState { blade, moves, traces, cut_count }: &BladeState) -> Self {
        Self {
            tip: blade.tip,
            filter: blade.filter.map(|filter| [filter.category(), filter.mask()]),
            parting_speed: blade.parting_speed,
            user_data: blade.user_data,
            moves: moves.clone(),
            traces: traces
                .iter()
                .map(|trace| (trace.body, trace.points.clone(), trace.has_changed))
                .collect(),
            cut_count: *cut_count,
        }
    }

    fn restore(self, tolerances: &Tolerances) -> Result<BladeState> {
        /// A shift of the origin can leave a point past where it could have been put.
        const LEEWAY: f32 = 16.0;
        let Self { tip, parting_speed, user_data, moves, cut_count, .. } = self;
        let filter = self.filter.map(|[category, mask]| Filter::new(category, mask));
        let blade = LiveBlade { tip, filter, parting_speed, user_data };
        LiveBlade { tip: Vec2::ZERO, ..blade }.check(tolerances)?;
        let points = self.traces.iter().flat_map(|trace| &trace.1).chain(&moves).chain([&tip]);
        let limit = Vec2::splat(LEEWAY * tolerances.max_coordinate);
        require(points.into_iter().all(|point| point.abs().cmple(limit).all()), "a blade is out of range")?;
        let trace = |(body, points, has_changed)| BladeTrace { body, points, has_changed };
        Ok(BladeState { blade, moves, traces: self.traces.into_iter().map(trace).collect(), cut_count })
    }
}
