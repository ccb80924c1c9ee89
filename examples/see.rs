//! Follows one point through the model, world and screen frames, and finds a body under the pointer.
//!
//! `cargo run --example see [FOLDER]` writes a picture.

mod picture;

use kerf2d::{Body, Shape, World, vec2};
use kerf2d_render::{Layer, ModelPoint, Painter, Pen, ScreenPoint, Transform, View, palette};

fn main() -> picture::Result {
    let mut world = World::default();
    world.add_body(Body::fixed().with(Shape::rect(38.0, 2.0)))?;
    let hook = [(0.0, 0.0), (8.0, 0.0), (8.0, 2.0), (2.0, 2.0), (2.0, 6.0), (0.0, 6.0)].map(Into::into);
    let hook = Body::dynamic().at(vec2(-8.0, 1.0)).angle(0.3).user_data(2).with(Shape::polygon(&hook));
    let hook = world.add_body(hook)?;
    world.add_body(Body::dynamic().at(vec2(8.0, 4.0)).user_data(4).with(Shape::circle(3.0)))?;
    world.step(1.0 / 60.0)?;

    let mut painter = Painter::default();
    for layer in [Layer::Fixtures, Layer::Bounds, Layer::Contacts, Layer::Centers] {
        painter.show(layer, true);
    }
    let mut list = picture::take(&world, View::new(-20.0, 20.0, -3.0, 12.0), painter)?;
    let (camera, to_world) = (*list.camera(), Transform::from(world.body(hook)?.pose()));

    let corner = ModelPoint::new(8.0, 2.0);
    let pixel = camera.to_screen(to_world.apply(corner));
    println!("{corner:?} is {:?} and {pixel:?}", to_world.apply(corner));
    list.dot(pixel, 5.0, palette::CORAL);
    let axes = [ModelPoint::new(11.0, 0.0), ModelPoint::new(0.0, 0.0), ModelPoint::new(0.0, 9.0)];
    list.line(axes.map(|point| to_world.apply(point)), Pen::new(palette::CORAL, 2.0));

    let (pointer, mut found) = (ScreenPoint::new(620.0, 160.0), Vec::new());
    world.query().at_point(camera.to_world(pointer).0, &mut found)?;
    found.iter().for_each(|party| println!("{pointer:?} is over {:?}", party.entity));
    picture::save(&list, "rendering-layers")
}
