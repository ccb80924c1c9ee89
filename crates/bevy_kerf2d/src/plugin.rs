//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use kerf2d::Settings;

use crate::error::PhysicsWarning;
use crate::math::to_engine;
use crate::physics::Physics;
use crate::{events, step, sync};

/// Simulates bodies, colliders and joints, one step of `Time<Fixed>` at a time.
#[derive(Clone, Debug)]
#[must_use]
pub struct PhysicsPlugin {
    settings: Settings,
    schedule: InternedScheduleLabel,
}

impl Default for PhysicsPlugin {
    fn default() -> Self {
        Self { settings: Settings::default(), schedule: FixedPostUpdate.intern() }
    }
}

impl PhysicsPlugin {
    /// How many units make a metre. It scales every tolerance and the default gravity, for games in pixels.
    pub fn with_length_unit(self, units_per_metre: f32) -> Self {
        Self { settings: self.settings.length_unit(units_per_metre), ..self }
    }

    /// The acceleration of free fall, in your units. The default is 10 m/s² downwards.
    pub fn with_gravity(self, gravity: Vec2) -> Self {
        Self { settings: self.settings.gravity(to_engine(gravity)), ..self }
    }

    /// Replaces all the engine's settings, such as its substeps and whether bodies sleep.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Steps in this schedule, in place of `FixedPostUpdate`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }
}

/// The stages of a step, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Changed components go to the engine. It runs while paused too, so that queries see them.
    Sync,
    /// For your systems that must see the latest changes and act in this step, such as a character's.
    Control,
    /// The engine steps.
    Step,
    /// The transforms and velocities of the bodies that moved are written.
    Writeback,
    /// Pieces are spawned, messages are written and observers run.
    Events,
}

/// Pauses the simulation while the rest of the game goes on.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct PhysicsTime {
    is_paused: bool,
}

impl PhysicsTime {
    /// Stops every stage but [`PhysicsSystems::Sync`].
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Goes on from where it was paused.
    pub fn unpause(&mut self) {
        self.is_paused = false;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::{Control, Events, Step, Sync, Writeback};

        let engine = kerf2d::World::new(self.settings).unwrap_or_else(|error| {
            log::error!("the default physics settings are in use, since {error}");
            kerf2d::World::default()
        });
        app.insert_resource(Physics::new(engine))
            .init_resource::<PhysicsTime>()
            .init_resource::<Time<Fixed>>()
            .add_message::<PhysicsWarning>();
        events::register(app);
        sync::watch(app);

        let is_running = |time: Res<PhysicsTime>| !time.is_paused();
        app.configure_sets(
            self.schedule,
            (Sync, (Control, Step, Writeback, Events).chain().run_if(is_running)).chain(),
        )
        .add_systems(
            self.schedule,
            (
                sync::sync.in_set(Sync),
                step::step.in_set(Step),
                sync::write_back.in_set(Writeback),
                step::publish_events.in_set(Events),
            ),
        )
        .add_systems(FixedFirst, sync::end_interpolation)
        .add_systems(RunFixedMainLoop, sync::interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));

        #[cfg(feature = "mesh")]
        app.add_systems(
            PostUpdate,
            crate::mesh::update_meshes
                .before(bevy_transform::TransformSystems::Propagate)
                .before(bevy_asset::AssetEventSystems),
        );
    }
}
