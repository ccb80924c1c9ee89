use kerf2d::{Aabb, Body, Entity, Fixture, Fluid, Joint, Nib, Shape, SoftBody, Stroke, Vec2, World, vec2};
use kerf2d_render::{Color, DrawList, Image, Layer, Painter, Sprite, WorldPoint, palette};

use crate::back_ends::{CLEAR, raster_cover, triangle_cover};
use crate::camera::camera;

/// 100 pixels to a metre, about the origin.
fn blank() -> DrawList {
    DrawList::new(&camera(-4.0, 4.0, -3.0, 3.0), CLEAR)
}

fn painted(painter: &mut Painter, world: &World) -> DrawList {
    let mut list = blank();
    painter.paint(world, &mut list);
    list
}

fn world_with(fixture: impl Into<Fixture>) -> World {
    let mut world = World::default();
    world.add_body(Body::dynamic().with(fixture)).unwrap();
    world
}

/// Red rises with x and green with y, so a colour tells which texel is shown.
fn ramp() -> Sprite {
    let image = Image::from_fn(256, 256, |x, y| Color::from_rgba([x as u8, 255 - y as u8, 0, 255])).unwrap();
    Sprite::new(image, Aabb::new(Vec2::splat(-2.0), Vec2::splat(2.0))).unwrap()
}

fn textured(world: &World) -> DrawList {
    let (mut list, sprite, mut painter) = (blank(), ramp(), Painter::default());
    painter.show(Layer::Joints, false);
    painter.paint_with(world, &mut list, |_, _, look| look.fill(None).outline(None).sprite(&sprite));
    list
}

/// Where each textured vertex is in the world, and which point of the sprite's frame it shows.
fn texels(list: &DrawList) -> Vec<(Vec2, Vec2)> {
    let batches = list.to_triangles();
    let vertices = batches.iter().filter(|batch| batch.image().is_some()).flat_map(|batch| batch.vertices());
    let place = |position: [f32; 2]| list.camera().to_world(kerf2d_render::ScreenPoint(position.into())).0;
    vertices.map(|vertex| (place(vertex.position), (Vec2::from(vertex.uv) - 0.5) * vec2(4.0, -4.0))).collect()
}

/// Every pixel that is opaque after the cut has the colour that it had before.
fn assert_no_texel_moves(mut world: World, cut: impl FnOnce(&mut World)) {
    let count = |world: &World| world.bodies().count() + world.soft_bodies().count();
    let before = textured(&world).to_image();
    cut(&mut world);
    assert!(count(&world) > 1);
    let after = textured(&world).to_image();
    let shown: Vec<_> = after
        .rgba()
        .chunks(4)
        .zip(before.rgba().chunks(4))
        .filter(|(new, old)| new[3] & old[3] == 255)
        .collect();
    assert!(shown.len() > 50_000, "{}", shown.len());
    assert!(shown.iter().all(|(new, old)| new.iter().zip(*old).all(|(a, b)| a.abs_diff(*b) <= 1)));
}

#[test]
fn no_texel_moves_at_a_slice_a_shatter_or_a_carve() {
    let mut world = World::default();
    let tile =
        world.add_body(Body::dynamic().at(vec2(0.5, 0.3)).angle(0.4).with(Shape::rect(3.0, 3.0))).unwrap();
    let pose = world.body(tile).unwrap().pose();
    let cuts: [&dyn Fn(&mut World); 3] = [
        &|world| drop(world.slice(&[vec2(-4.0, -1.0), vec2(0.0, 1.0), vec2(4.0, -1.0)]).unwrap()),
        &|world| drop(world.shatter(tile, vec2(1.0, 1.0), 12, 3).unwrap()),
        &|world| drop(world.carve(Shape::capsule(vec2(-4.0, 0.0), vec2(4.0, 0.5), 0.3)).unwrap()),
    ];
    for cut in cuts {
        assert_no_texel_moves(world.clone(), |world| {
            cut(world);
            assert!(
                texels(&textured(world)).iter().all(|&(at, shown)| pose.to_world(shown).distance(at) < 1e-4)
            );
        });
    }
}

#[test]
fn no_texel_moves_when_a_soft_body_is_sliced() {
    let mut world = World::default();
    world.add_soft_body(SoftBody::lattice(Shape::rect(3.0, 3.0), 0.5).spin(2.0).gravity_scale(0.0)).unwrap();
    (0..20).for_each(|_| world.step(1.0 / 60.0).unwrap());
    assert_no_texel_moves(world, |world| drop(world.slice(&[vec2(-4.0, -0.7), vec2(4.0, 0.9)]).unwrap()));
}

#[test]
fn a_sprite_stays_on_its_matter_when_that_is_mirrored_or_glued_on() {
    let mut world = World::default();
    let [base, hat] = [(-1.0, 0.0, 1), (0.9, 0.5, 2)].map(|(x, angle, user_data)| {
        let body = Body::dynamic().at(Vec2::X * x).angle(angle).user_data(user_data);
        world.add_body(body.with(Shape::rect(2.0, 2.0))).unwrap()
    });
    world.scale(base, vec2(-1.0, 2.0)).unwrap();
    world.glue(base, hat).unwrap();
    let (mut list, sprite) = (blank(), ramp());
    Painter::default().paint_with(&world, &mut list, |_, _, look| look.sprite(&sprite));
    let mut plain = blank();
    Painter::default().paint(&world, &mut plain);
    let pixel = |list: &DrawList, point: Vec2| {
        let pixel = list.camera().to_screen(WorldPoint(point)).0.as_uvec2();
        list.to_image().pixel(pixel.x, pixel.y).unwrap()
    };
    let on_hat = vec2(0.9, 0.0) + Vec2::from_angle(0.5).rotate(vec2(0.5, -0.3));
    for (point, shown, user_data) in [(vec2(-1.5, 1.6), vec2(0.5, 0.8), 1), (on_hat, vec2(0.5, -0.3), 2)] {
        let [red, green, ..] = pixel(&list, point).rgba();
        assert!((vec2(red.into(), green.into()) / 64.0 - 2.0).distance(shown) < 0.04);
        assert_eq!(pixel(&plain, point), palette::bright(user_data));
    }
}

#[test]
fn a_fluid_is_a_clear_blue() {
    let mut world = World::default();
    world.add_body(Body::fixed().with(Fixture::new(Shape::rect(2.0, 2.0)).fluid(Fluid::new(1.0)))).unwrap();
    let shown = painted(&mut Painter::default(), &world).to_image().pixel(400, 300).unwrap().rgba();
    assert!(
        shown.iter().zip(palette::SKY.faded(0.4).rgba()).all(|(shown, right)| shown.abs_diff(right) <= 2)
    );
}

#[test]
fn a_sprite_deforms_with_a_soft_body() {
    let mut world = World::default();
    let jelly = world.add_soft_body(SoftBody::lattice(Shape::rect(2.0, 2.0), 0.5)).unwrap();
    world.add_joint(Entity::Ground, jelly, Joint::revolute(vec2(-1.0, 1.0))).unwrap();
    (0..40).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let (list, nodes) = (textured(&world), world.soft_body(jelly).unwrap().nodes());
    let image = list.to_image();
    for (node, (at, shown)) in nodes.zip(texels(&list)) {
        assert!(at.distance(node.position()) < 1e-4 && shown.distance(node.rest_position()) < 1e-4);
        if shown.abs().max_element() < 0.9 {
            let pixel = list.camera().to_screen(WorldPoint(at)).0.as_uvec2();
            let [red, green, ..] = image.pixel(pixel.x, pixel.y).unwrap().rgba();
            assert!((vec2(red.into(), green.into()) / 64.0 - 2.0).distance(shown) < 0.04);
        }
    }
}

#[test]
fn a_stroke_or_a_concave_body_is_one_outline() {
    let zigzag = [vec2(-2.0, -1.0), vec2(-1.0, 1.0), vec2(0.0, -1.0), vec2(1.0, 1.0), vec2(2.0, -1.0)];
    let mut flush = World::default();
    let halves = [-1.0, 1.0].map(|x| Shape::rect(2.0, 1.0).at(vec2(x, 0.0)));
    flush.add_body(halves.into_iter().fold(Body::dynamic().angle(0.3), Body::with)).unwrap();
    let concave = Shape::polygon(&[&zigzag[..], &[vec2(0.0, -2.0)]].concat());
    for world in [world_with(Stroke::new(&zigzag, 0.3).nib(Nib::Round)), world_with(concave), flush] {
        let svg = painted(&mut Painter::default(), &world).to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let edges = document.descendants().filter(|node| node.has_attribute("stroke"));
        assert_eq!(edges.filter_map(|node| node.attribute("d")).collect::<String>().matches('M').count(), 1);
    }
}

#[test]
fn only_what_is_in_view_is_looked_at() {
    let mut world = World::default();
    for i in -200..200_i16 {
        world.add_body(Body::dynamic().at(vec2(2.0 * f32::from(i), 0.0)).with(Shape::circle(0.5))).unwrap();
        world.add_soft_body(SoftBody::ring(vec2(3.0 * f32::from(i), 2.0), 0.5)).unwrap();
    }
    let mut asked = 0;
    Painter::default().paint_with(&world, &mut blank(), |_, _, look| {
        asked += 1;
        look
    });
    assert_eq!(asked, 5 + 3);
}

#[test]
fn a_view_inside_a_body_or_wider_than_the_world_still_shows_it() {
    let mut soft = World::default();
    soft.add_soft_body(SoftBody::ring(vec2(10.0, 0.0), 50.0)).unwrap();
    for world in [world_with(Shape::circle(50.0)), soft] {
        assert_eq!(raster_cover(&painted(&mut Painter::default(), &world)), 800.0 * 600.0);
    }
    let mut list = DrawList::new(&camera(-4e6, 4e6, -3e6, 3e6), CLEAR);
    Painter::default().paint(&world_with(Shape::rect(1e6, 1e6)), &mut list);
    assert!(triangle_cover(&list) > 100.0 * 100.0);
}

#[test]
fn a_close_view_of_a_vast_floor_shows_it() {
    for angle in [0.0, 1e-4, 0.3] {
        let mut world = World::default();
        world.add_body(Body::fixed().angle(angle).with(Shape::rect(1e6, 2.0).at(-Vec2::Y))).unwrap();
        let mut list = DrawList::new(&camera(-0.03, 0.03, -0.02, 0.02), CLEAR);
        Painter::default().paint(&world, &mut list);
        let cover = raster_cover(&list);
        assert!((cover / 240_000.0 - 1.0).abs() < 0.01, "{cover} at {angle}");
    }
}

#[test]
fn a_sprite_that_covers_only_some_of_a_soft_body_is_drawn_there() {
    let mut world = World::default();
    world.add_soft_body(SoftBody::lattice(Shape::rect(6.0, 5.0), 0.5)).unwrap();
    assert!((raster_cover(&textured(&world)) / 160_000.0 - 1.0).abs() < 0.01);
}

#[test]
fn a_painter_notices_edits_and_rollbacks() {
    let (mut painter, whole) = (Painter::default(), world_with(Shape::rect(4.0, 4.0)));
    let mut carved = whole.clone();
    carved.carve(Shape::rect(2.0, 2.0)).unwrap();
    let areas =
        [&whole, &carved, &whole].map(|world| (raster_cover(&painted(&mut painter, world)) / 1e4).round());
    assert_eq!(areas, [16.0, 12.0, 16.0]);
}

#[test]
fn each_layer_shows_on_rigid_and_on_soft_bodies() {
    let floor = || Body::fixed().at(vec2(0.0, -1.6)).with(Shape::rect(6.0, 1.0));
    let (mut rigid, mut soft) = (World::default(), World::default());
    let disc = rigid.add_body(Body::dynamic().with(Shape::circle(1.1))).unwrap();
    let wheel = soft.add_soft_body(SoftBody::ring(Vec2::ZERO, 1.0)).unwrap();
    for (mut world, body, own) in
        [(rigid, Entity::Body(disc), Layer::Fixtures), (soft, Entity::SoftBody(wheel), Layer::Springs)]
    {
        world.add_body(floor()).unwrap();
        world
            .add_joint(Entity::Ground, body, Joint::distance(vec2(0.0, 2.5), Vec2::Y).limits(0.0, 3.0))
            .unwrap();
        (0..400).for_each(|_| world.step(1.0 / 60.0).unwrap());
        let above_the_floor =
            |painter: &mut Painter| painted(painter, &world).to_image().rgba()[..4 * 800 * 407].to_vec();
        let plain = above_the_floor(&mut Painter::default());
        for layer in [own, Layer::Bounds, Layer::Joints, Layer::Contacts, Layer::Centers, Layer::Sleep] {
            let mut painter = Painter::default();
            painter.show(layer, !painter.shows(layer));
            assert!(above_the_floor(&mut painter) != plain, "{layer:?} on {body:?}");
        }
    }
}

#[test]
fn a_pulley_is_drawn_over_its_ground_points_and_a_gear_between_its_wheels() {
    let (left, right, up) = (vec2(-2.0, -1.0), vec2(2.0, -1.0), vec2(0.0, 3.0));
    let is_inked = |joint: Joint, point: Vec2| {
        let mut world = World::default();
        let [a, b] =
            [left, right].map(|at| world.add_body(Body::dynamic().at(at).with(Shape::circle(0.5))).unwrap());
        world.add_joint(a, b, joint).unwrap();
        let list = painted(&mut Painter::default(), &world);
        let pixel = list.camera().to_screen(WorldPoint(point)).0.as_uvec2();
        list.to_image().rgba()[4 * (800 * pixel.y + pixel.x) as usize + 3] > 0
    };
    let (pulley, gear) = (Joint::pulley(left, right, left + up, right + up, 1.0), Joint::gear(1.0));
    let points = [vec2(-2.0, 1.0), vec2(0.0, 2.0), vec2(2.0, 1.0), vec2(0.0, -1.0)];
    assert_eq!(points.map(|point| is_inked(pulley, point)), [true, true, true, false]);
    assert_eq!(points.map(|point| is_inked(gear, point)), [false, false, false, true]);
}

#[test]
fn a_contact_in_view_is_marked_once() {
    let mut world = World::default();
    world.add_body(Body::fixed().at(vec2(0.0, -1.0)).with(Shape::rect(100.0, 1.0))).unwrap();
    for place in [Vec2::ZERO, Vec2::Y, vec2(30.0, 0.0)] {
        world.add_body(Body::dynamic().at(place).with(Shape::circle(0.5))).unwrap();
    }
    world.step(1.0 / 60.0).unwrap();
    let mut painter = Painter::default();
    let mut paths = |is_shown| {
        painter.show(Layer::Contacts, is_shown);
        painted(&mut painter, &world).to_svg().matches("<path").count()
    };
    assert_eq!(paths(true) - paths(false), 2 * 2, "a dot and a normal for each of two");
}
