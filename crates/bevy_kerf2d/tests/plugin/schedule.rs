use std::time::Duration;

use crate::support::*;

fn set_frame_time(game: &mut Game, steps: f32) {
    game.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(steps * DT)));
}

#[test]
fn a_pause_stops_motion_and_events_but_not_spawning() {
    let mut game = Game::new();
    game.record::<CollisionStart>();
    game.ground();
    game.ball(0.0, 0.5);
    let ball = game.ball(5.0, 9.0);
    game.step(1);
    game.world().resource_mut::<PhysicsTime>().pause();
    let (paused_at, newcomer) = (game.position(ball), game.ball(-5.0, 9.0));
    game.step(10);
    assert_eq!((game.position(ball), game.colliders_at(-5.0, 9.0)), (paused_at, vec![newcomer]));
    assert_eq!(game.take::<CollisionStart>().len(), 1);
    game.world().resource_mut::<PhysicsTime>().unpause();
    game.step(1);
    assert!(game.position(ball).y < paused_at.y);
}

#[test]
fn interpolation_is_smooth_and_leaves_the_simulation_alone() {
    let mut game = Game::weightless();
    let [smooth, plain] = [0.0, 5.0].map(|y| game.ball(0.0, y));
    game.edit(smooth).insert((LinearVelocity(Vec2::X / DT), TransformInterpolation));
    game.edit(plain).insert(LinearVelocity(Vec2::X / DT));
    game.0.add_systems(FixedUpdate, move |transforms: Query<&Transform>| {
        let [smooth, plain] = transforms.get_many([smooth, plain]).unwrap();
        assert_eq!(smooth.translation.x, plain.translation.x);
    });
    game.step(1);
    set_frame_time(&mut game, 0.25);
    for frame in 1..=12 {
        game.step(1);
        assert_near(game.position(smooth).x, 0.25 * frame as f32, 1e-4);
        assert_near(game.position(plain).x, (1 + frame / 4) as f32, 1e-4);
    }
}

#[test]
fn edits_survive_frames_with_no_step() {
    let mut game = Game::weightless();
    let [moved, removed] = [0.0, 5.0].map(|y| game.ball(0.0, y));
    game.edit(moved).insert(TransformInterpolation);
    game.step(1);
    set_frame_time(&mut game, 0.125);
    game.edit(moved).insert(at(9.0, 0.0));
    game.edit(removed).despawn();
    game.step(8);
    assert_eq!((game.position(moved), game.colliders_at(9.0, 0.0)), (vec2(9.0, 0.0), vec![moved]));
    assert_eq!(game.physics().engine().bodies().count(), 1);
}

#[test]
fn a_game_in_pixels_falls_as_one_in_metres() {
    let [metres, pixels] = [1.0, 64.0].map(|unit| {
        let mut game = Game::with(PhysicsPlugin::default().with_length_unit(unit));
        game.spawn(Collider::rectangle(9.0 * unit, unit));
        let ball =
            game.spawn((RigidBody::Dynamic, Collider::circle(unit), Restitution(0.5), at(0.0, 5.0 * unit)));
        game.step(80);
        game.position(ball) / unit
    });
    assert!(metres.y > 2.0 && metres.y < 3.0);
    assert_at(pixels, metres, 1e-3);
}

#[test]
fn it_steps_in_another_schedule_by_the_fixed_timestep_and_the_new_gravity() {
    let mut game = Game::with(PhysicsPlugin::default().in_schedule(Update));
    game.0.insert_resource(Time::<Fixed>::from_hz(100.0));
    game.world().resource_mut::<Physics>().set_gravity(vec2(3.0, 0.0)).unwrap();
    let ball = game.ball(0.0, 0.0);
    game.world().run_schedule(Update);
    assert_at(game.get::<LinearVelocity>(ball).0, vec2(0.03, 0.0), 1e-6);
}

#[test]
fn an_edit_between_the_step_and_the_writeback_is_kept() {
    let mut game = Game::weightless();
    let ball = game.ball(0.0, 0.0);
    game.edit(ball).insert(LinearVelocity(Vec2::X));
    let turn = move |mut commands: Commands| {
        commands.entity(ball).insert(LinearVelocity(Vec2::Y));
    };
    let turn = turn.run_if(run_once).after(PhysicsSystems::Step).before(PhysicsSystems::Writeback);
    game.0.add_systems(FixedPostUpdate, turn);
    game.step(65);
    assert_at(game.position(ball), vec2(DT, 1.0), 1e-4);
}
