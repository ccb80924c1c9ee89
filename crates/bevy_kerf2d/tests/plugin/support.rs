//! A headless game, and the names that every test uses.

pub(crate) use bevy_app::prelude::*;
pub(crate) use bevy_ecs::prelude::*;
pub(crate) use bevy_ecs::system::RunSystemOnce;
use bevy_ecs::system::SystemState;
pub(crate) use bevy_kerf2d::prelude::*;
pub(crate) use bevy_math::{Dir2, Quat, Vec2, Vec3, vec2, vec3};
pub(crate) use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
pub(crate) use bevy_transform::components::Transform;

/// Bevy's fixed timestep.
pub(crate) const DT: f32 = 1.0 / 64.0;

/// A component of the game's own.
#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) struct Flavour(pub(crate) &'static str);

#[derive(Resource)]
struct Log<M: Message>(Vec<M>);

/// An app that takes one fixed step in each frame.
pub(crate) struct Game(pub(crate) App);

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(PhysicsPlugin::default())
    }

    pub(crate) fn weightless() -> Self {
        Self::with(PhysicsPlugin::default().with_gravity(Vec2::ZERO))
    }

    pub(crate) fn with(plugin: PhysicsPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // The first frame only starts the clock.
        app.update();
        let mut game = Self(app);
        game.record::<PhysicsWarning>();
        game
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub(crate) fn physics(&self) -> &Physics {
        self.0.world().resource()
    }

    pub(crate) fn step(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.0.update());
        self.physics().engine().validate().unwrap();
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    /// A floor whose top is at y = 0.
    pub(crate) fn ground(&mut self) -> Entity {
        self.spawn((RigidBody::Static, Collider::rectangle(40.0, 1.0), at(0.0, -0.5)))
    }

    pub(crate) fn ball(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((RigidBody::Dynamic, Collider::circle(0.5), at(x, y)))
    }

    pub(crate) fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub(crate) fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.0.world().get::<C>(entity).unwrap().clone()
    }

    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.0.world().get_entity(entity).is_ok()
    }

    pub(crate) fn all<C: Component>(&mut self) -> Vec<Entity> {
        self.world().query_filtered::<Entity, With<C>>().iter(self.world()).collect()
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.truncate()
    }

    pub(crate) fn mass(&self, entity: Entity) -> f32 {
        self.physics().body(entity).unwrap().mass()
    }

    pub(crate) fn cut<T>(&mut self, cut: impl FnOnce(&mut Cutter) -> T) -> T {
        let mut state = SystemState::<Cutter>::new(self.world());
        let result = cut(&mut state.get_mut(self.world()).unwrap());
        state.apply(self.world());
        result
    }

    /// The pieces that an upright slice at `x` makes.
    pub(crate) fn slice_at(&mut self, x: f32) -> Vec<Entity> {
        let cuts = self.cut(|cutter| cutter.slice(&[vec2(x, 50.0), vec2(x, -50.0)])).unwrap();
        cuts.into_iter().flat_map(|cut| cut.pieces).collect()
    }

    pub(crate) fn ask<T>(&mut self, ask: impl FnOnce(SpatialQuery) -> T) -> T {
        ask(SystemState::<SpatialQuery>::new(self.world()).get(self.world()).unwrap())
    }

    pub(crate) fn colliders_at(&mut self, x: f32, y: f32) -> Vec<Entity> {
        self.ask(|query| query.point_intersections(vec2(x, y), &Default::default())).unwrap()
    }

    pub(crate) fn record<M: Message + Clone>(&mut self) {
        let keep =
            |mut reader: MessageReader<M>, mut log: ResMut<Log<M>>| log.0.extend(reader.read().cloned());
        self.0.insert_resource(Log::<M>(Vec::new())).add_systems(Last, keep);
    }

    /// The recorded messages since the last call.
    pub(crate) fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Log<M>>().0)
    }
}

pub(crate) fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub(crate) fn assert_at(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
