//! A film of what kerf2d is for: a word is written and tumbles down, a wheel bounces, and a blade cuts it all up.
//!
//! `cargo run --release --example tour [FILE [WIDTH]]` needs no display, and writes `target/tour.gif`.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::PathBuf;

use kerf2d::{Body, Entity, Fixture, Nib, Shape, SoftBody, Spring, Stroke, Vec2, World, vec2};
use kerf2d_render::{Camera, DrawList, Fit, Gif, Layer, Painter, Pen, View, Viewport, WorldPoint, palette};
use kerf2d_scene::scenes::handwriting;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const DT: f32 = 1.0 / 60.0;
const STEPS_PER_FRAME: u32 = 2;
const VIEW: View = View::new(-14.0, 14.0, -1.0, 14.75);

fn main() -> Result {
    let mut arguments = std::env::args_os().skip(1);
    let path = PathBuf::from(arguments.next().unwrap_or_else(|| "target/tour.gif".into()));
    let width = arguments.next().map_or(Ok(960), |width| width.to_string_lossy().parse::<u16>());
    let width = f32::from(width.map_err(|_| "the width must be a whole number of pixels")?);
    let camera = Camera::new(Viewport::new(width, (width * 9.0 / 16.0).round())?, VIEW, Fit::KeepAspect)?;
    let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
    let file = file.map_err(|error| format!("cannot write {}: {error}", path.display()))?;

    let gif = Gif::new(BufWriter::new(file), camera.viewport().physical_size())?;
    let (world, mut painter) = (World::default(), Painter::default());
    painter.show(Layer::Springs, true);
    let mut film = Film { world, painter, camera, gif, caption: "", blade: Vec::new() };
    furnish(&mut film.world)?;
    draw(&mut film)?;
    squish(&mut film)?;
    cut(&mut film)?;
    film.gif.finish()?;
    println!("Wrote {}", fs::canonicalize(&path)?.display());
    Ok(())
}

/// User data picks a body's colour, and its pieces keep it.
fn furnish(world: &mut World) -> Result {
    world.add_body(Body::fixed().at(vec2(0.0, -2.0)).with(Shape::rect(80.0, 4.0)))?;
    for x in [-15.2, 15.2] {
        world.add_body(Body::fixed().at(vec2(x, 10.0)).with(Shape::rect(2.0, 20.0)))?;
    }
    for (row, i) in (0..3_u8).flat_map(|row| (0..3 - row).map(move |i| (f32::from(row), f32::from(i)))) {
        let place = vec2(8.6 + 1.6 * i + 0.8 * row, 0.75 + 1.5 * row);
        world.add_body(Body::dynamic().at(place).user_data(4).with(Shape::rect(1.5, 1.5)))?;
    }
    Ok(())
}

/// Each letter is one body, which is solid while it is written and falls when it is released.
fn draw(film: &mut Film) -> Result {
    film.caption = "draw";
    let (origin, mut letters) = (vec2(-6.8, 6.6), Vec::new());
    for (letter, color) in handwriting("kerf", 3.0).into_iter().zip([1, 3, 5, 1]) {
        let ink = Fixture::new(Stroke::new(&letter.strokes[0][..1], 0.5).nib(Nib::Round)).density(2.0);
        let mut drawing = film.world.begin_drawing(Body::dynamic().at(origin).user_data(color).with(ink))?;
        for path in &letter.strokes {
            for points in path.chunks(4) {
                points.iter().try_for_each(|&point| drawing.line_to(&mut film.world, origin + point))?;
                film.shoot(1)?;
            }
            drawing.lift();
        }
        letters.push(drawing);
    }
    film.shoot(12)?;
    for drawing in letters {
        drawing.release(&mut film.world)?;
        film.shoot(4)?;
    }
    film.shoot(40)
}

fn squish(film: &mut Film) -> Result {
    film.caption = "squish";
    let wheel = SoftBody::ring(vec2(-10.6, 17.0), 2.0).segments(24).mass(4.0).spring(Spring::new(4.0, 0.1));
    film.world.add_soft_body(wheel.velocity(vec2(0.2, -3.0)).spin(-0.5).user_data(0))?;
    film.shoot(30)?;
    let jelly = SoftBody::lattice(Shape::rect(6.0, 2.6), 0.6).mass(5.0).spring(Spring::new(2.0, 0.3));
    film.world.add_soft_body(jelly.at(vec2(0.6, 16.5)).velocity(vec2(0.0, -2.0)).user_data(2))?;
    film.shoot(75)
}

fn cut(film: &mut Film) -> Result {
    film.caption = "cut";
    for (from, bend, to) in [
        (vec2(-14.5, 3.4), vec2(-1.0, -0.8), vec2(14.5, 3.6)),
        (vec2(3.0, 12.0), vec2(0.0, 6.0), vec2(-0.6, -0.6)),
        (vec2(14.5, 0.4), vec2(-2.0, 4.6), vec2(-14.5, 0.6)),
    ] {
        let along = |t: f32| from.lerp(bend, t).lerp(bend.lerp(to, t), t);
        let path: Vec<_> = (0..=24_u8).map(|i| along(f32::from(i) / 24.0)).collect();
        for reach in (4..=path.len()).step_by(3) {
            film.blade = path[..reach].to_vec();
            film.shoot(1)?;
        }
        for cut in film.world.slice(&path)? {
            toss(&mut film.world, &cut.pieces)?;
        }
        for tail in (5..=path.len()).step_by(5) {
            film.blade = path[tail..].to_vec();
            film.shoot(1)?;
        }
        film.shoot(26)?;
    }
    film.shoot(30)
}

/// A cut leaves pieces where they were. A flick, this way and that, shows that they have parted.
fn toss(world: &mut World, pieces: &[Entity]) -> Result {
    for (&piece, side) in pieces.iter().zip([-1.0, 1.0].into_iter().cycle()) {
        let flick = |center: Vec2| vec2(side, (1.5 + 1.6 * center.y).min(7.0));
        match piece {
            Entity::Body(id) => {
                let mut body = world.body_mut(id)?;
                body.set_velocity(flick(body.as_ref().center()))?;
                body.set_spin(-side)?;
            }
            Entity::SoftBody(id) => {
                let velocity = flick(world.soft_body(id)?.center());
                world.soft_body_mut(id)?.set_velocity(velocity)?;
            }
            _ => {}
        }
    }
    Ok(())
}

struct Film {
    world: World,
    painter: Painter,
    camera: Camera,
    gif: Gif<BufWriter<File>>,
    caption: &'static str,
    /// From its tail to its tip.
    blade: Vec<Vec2>,
}

impl Film {
    fn shoot(&mut self, frames: u32) -> Result {
        for _ in 0..frames {
            (0..STEPS_PER_FRAME).try_for_each(|_| self.world.step(DT))?;
            let (mut list, scale) =
                (DrawList::new(&self.camera, palette::PAPER), self.camera.pixels_per_meter());
            for path in handwriting(self.caption, 0.75).iter().flat_map(|letter| &letter.strokes) {
                // A lone point is the dot of an i.
                let points = path[..1].iter().chain(path).map(|&point| WorldPoint(vec2(-13.2, 12.7) + point));
                list.line(points, Pen::new(palette::SLATE, 0.11 * scale));
            }
            self.painter.paint(&self.world, &mut list);
            for (i, ends) in (1_u8..).zip(self.blade.windows(2)) {
                let width = 0.16 * scale * f32::from(i) / self.blade.len() as f32;
                list.line([ends[0], ends[1]].map(WorldPoint), Pen::new(palette::INK, width));
            }
            self.gif.add(&list.to_image(), STEPS_PER_FRAME as f32 * DT)?;
        }
        Ok(())
    }
}
