//! The stage that finds what the sensors overlap.

use super::{Query, World};
use crate::dynamics::{BodyKind, Dynamics, Party};

impl World {
    /// Each sensor and what is inside it, as the latest step left them.
    pub fn sensor_overlaps(&self) -> &[[Party; 2]] {
        &self.dynamics.sensors.overlaps
    }
}

impl Dynamics {
    pub(super) fn sense(&mut self) {
        let mut sensors = std::mem::take(&mut self.sensors);
        sensors.bearers.retain(|body| {
            self.bodies.traits[body as usize].is_enabled
                && self.bodies.solids[body as usize].fixtures().iter().any(|fixture| fixture.is_sensor)
        });
        sensors.found.clear();
        sensors.bearers.iter().for_each(|body| self.find_visitors(body, &mut sensors.found));
        sensors.report(&mut self.events);
        self.sensors = sensors;
    }

    fn find_visitors(&self, body: u32, found: &mut Vec<[Party; 2]>) {
        let (solid, pose) = (&self.bodies.solids[body as usize], self.bodies.motions[body as usize].pose());
        let is_static = |body: u32| self.bodies.motions[body as usize].kind == BodyKind::Static;
        for (_, part) in solid.parts().filter(|(_, part)| solid.fixture_of(part).is_sensor) {
            let fixture = solid.fixture_of(part);
            let sensor = self.bodies.party(body, fixture.id);
            let query = Query::new(self).filter(fixture.filter).ignoring(sensor.entity);
            query.each_near(part.convex.bounds_at(pose), |visitor| {
                let can_meet = !is_static(body) || !is_static(visitor.body);
                if can_meet
                    && !self.pair_filter.forbids(&self.bodies, [body, visitor.body])
                    && visitor.gap(&part.convex, pose).width <= 0.0
                {
                    found.push([sensor, visitor.party]);
                }
            });
        }
    }
}
