//! A whole small game: get the caged ball into the basket, by drawing and cutting.
//!
//! `cargo run --example puzzle` plays two attempts from pointer paths, and writes a picture of the last.

use std::error::Error;

use kerf2d::{Body, Entity, Event, Fixture, Joint, Nib, Shape, Stroke, Vec2, World, vec2};
use kerf2d_render::{Camera, DrawList, Fit, Painter, ScreenPoint, View, Viewport, palette};

const BALL: u64 = 1;

/// What the player does, as a path in pixels.
enum Gesture<'a> {
    Draw(&'a [[f32; 2]]),
    Swipe(&'a [[f32; 2]]),
}

fn level() -> kerf2d::Result<World> {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec2(0.0, -0.5)).with(Shape::rect(40.0, 1.0)))?;

    let basket = [vec2(3.0, 1.0), vec2(3.0, 0.1), vec2(8.0, 0.1), vec2(8.0, 4.0)];
    let goal = Fixture::new(Shape::rect(4.6, 0.6).at(vec2(5.5, 0.5))).sensor(true);
    world.add_body(Body::fixed().with(Stroke::new(&basket, 0.2)).with(goal))?;

    let bars = [vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(-1.0, 0.0)];
    let bars = Fixture::new(Stroke::new(&bars, 0.1)).friction(0.0);
    let cage = world.add_body(Body::dynamic().at(vec2(-6.0, 8.0)).with(bars))?;
    world.add_joint(Entity::Ground, cage, Joint::revolute(vec2(-6.0, 9.0)))?;
    world.add_body(
        Body::dynamic().at(vec2(-6.0, 8.0)).user_data(BALL).cuttable(false).with(Shape::circle(0.4)),
    )?;
    Ok(world)
}

fn act(world: &mut World, camera: &Camera, gesture: &Gesture) -> kerf2d::Result<()> {
    let (Gesture::Draw(pixels) | Gesture::Swipe(pixels)) = gesture;
    let path: Vec<Vec2> = pixels.iter().map(|&[x, y]| camera.to_world(ScreenPoint::new(x, y)).0).collect();
    match gesture {
        Gesture::Draw(_) => {
            let ink = Body::fixed().with(Stroke::new(&path[..1], 0.25).nib(Nib::Round));
            let mut drawing = world.begin_drawing(ink)?;
            path.iter().try_for_each(|&point| drawing.line_to(world, point))?;
            drawing.release(world).map(drop)
        }
        Gesture::Swipe(_) => world.slice(&path).map(drop),
    }
}

/// Whether the ball gets to the basket within ten seconds.
fn is_won(world: &mut World) -> kerf2d::Result<bool> {
    for _ in 0..600 {
        world.step(1.0 / 60.0)?;
        let is_goal =
            |event: &Event| matches!(event, Event::SensorEntered([_, visitor]) if visitor.user_data == BALL);
        if world.events().iter().any(is_goal) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn main() -> Result<(), Box<dyn Error>> {
    let camera = Camera::new(Viewport::new(800.0, 440.0)?, View::new(-10.0, 10.0, -1.0, 10.0), Fit::Stretch)?;
    let cut = Gesture::Swipe(&[[90.0, 60.0], [230.0, 60.0]]);
    let ramp = Gesture::Draw(&[[100.0, 140.0], [200.0, 260.0], [340.0, 320.0], [530.0, 345.0]]);

    let (start, mut world) = (level()?, World::default());
    for (name, attempt) in [("a cut alone", vec![&cut]), ("a ramp and a cut", vec![&ramp, &cut])] {
        world.clone_from(&start);
        attempt.into_iter().try_for_each(|gesture| act(&mut world, &camera, gesture))?;
        println!("{name}: {}", if is_won(&mut world)? { "won" } else { "lost" });
    }

    let (mut list, path) = (DrawList::new(&camera, palette::PAPER), std::env::temp_dir().join("puzzle.png"));
    Painter::default().paint(&world, &mut list);
    std::fs::write(&path, list.to_image().to_png())?;
    println!("wrote {}", path.display());
    Ok(())
}
