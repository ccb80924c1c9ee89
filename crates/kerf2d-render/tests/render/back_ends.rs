use std::io::ErrorKind;

use kerf2d::Vec2;
use kerf2d_render::{Batch, Color, DrawList, Gif, Image, Pen, ScreenPoint, Viewport, WorldPoint, palette};

use crate::camera::camera;

pub(crate) const CLEAR: Color = Color::from_rgba([0; 4]);

/// The area that the triangles cover, in square logical pixels, weighted by opacity.
pub(crate) fn triangle_cover(list: &DrawList) -> f32 {
    let cover = |batch: &Batch, triangle: &[u16]| {
        let corners = [0, 1, 2].map(|i| batch.vertices()[usize::from(triangle[i])]);
        let [a, b, c] = corners.map(|corner| Vec2::from(corner.position));
        let opacity = corners.iter().map(|corner| f32::from(corner.color[3])).sum::<f32>() / (3.0 * 255.0);
        f64::from((b - a).perp_dot(c - a).abs() / 2.0 * opacity)
    };
    let batches = list.to_triangles();
    batches
        .iter()
        .flat_map(|batch| batch.indices().chunks(3).map(|triangle| cover(batch, triangle)))
        .sum::<f64>() as f32
}

/// The same for the raster image, in square physical pixels.
pub(crate) fn raster_cover(list: &DrawList) -> f32 {
    list.to_image().rgba().chunks(4).map(|pixel| u32::from(pixel[3])).sum::<u32>() as f32 / 255.0
}

#[test]
fn lines_keep_their_width_at_any_zoom_and_display_scale() {
    for (zoom, display_scale, width) in [(1.0, 1.0, 1.0), (40.0, 1.0, 1.0), (0.02, 1.5, 2.0), (3.0, 1.0, 0.5)]
    {
        let mut camera = camera(-4.0, 4.0, -3.0, 3.0);
        camera.resize(Viewport::scaled(800.0, 600.0, display_scale).unwrap());
        camera.zoom(ScreenPoint::new(400.0, 300.0), zoom).unwrap();
        let mut list = DrawList::new(&camera, CLEAR);
        list.line([-2.5, 2.5].map(|x| WorldPoint::new(x / zoom, 0.0)), Pen::new(palette::INK, width));
        for cover in [triangle_cover(&list), raster_cover(&list) / display_scale.powi(2)] {
            assert!((cover / 500.0 - width).abs() < 0.04, "{cover} at zoom {zoom}");
        }
        assert!(list.to_svg().contains(&format!("stroke-width=\"{width}\"")));
    }
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_alike_by_each_back_end() {
    let mut list = DrawList::new(&camera(0.0, 8.0, 0.0, 6.0), CLEAR);
    let bow_tie = [(1.0, 1.0), (3.0, 3.0), (3.0, 1.0), (1.0, 3.0)].map(|(x, y)| WorldPoint::new(x, y));
    list.polygon(bow_tie, palette::SKY.faded(0.6));
    for cover in [triangle_cover(&list), raster_cover(&list)] {
        assert!((cover / 12_000.0 - 1.0).abs() < 0.01, "{cover}");
    }
}

#[test]
fn a_line_too_long_for_one_batch_is_split() {
    let mut list = DrawList::new(&camera(0.0, 8.0, 0.0, 6.0), CLEAR);
    list.line((0..=20_000).map(|i| ScreenPoint::new(i as f32 / 32.0, 9.0)), Pen::new(palette::INK, 1.0));
    let batches = list.to_triangles();
    assert!(batches.len() > 1 && batches.iter().all(|batch| batch.indices().len() <= Batch::CAPACITY));
    assert!((triangle_cover(&list) - 625.0).abs() < 1.0);
}

#[test]
fn marks_that_are_not_finite_or_have_no_size_draw_nothing() {
    let mut list = DrawList::new(&camera(0.0, 8.0, 0.0, 6.0), CLEAR);
    let (point, pen) = (WorldPoint::new(1.0, 1.0), Pen::new(palette::INK, 1.0));
    let broken = [point, WorldPoint::new(f32::NAN, 0.0), WorldPoint::new(2.0, 1.0)];
    list.polygon(broken, palette::INK);
    list.polygon([point; 4], palette::INK);
    list.line(broken, pen);
    list.line([point, broken[2]], Pen::new(palette::INK, f32::NAN));
    list.closed_line([point; 0], pen);
    [f32::NAN, f32::INFINITY, -1.0].into_iter().for_each(|radius| list.dot(point, radius, palette::INK));
    assert_eq!((triangle_cover(&list), raster_cover(&list)), (0.0, 0.0));
    assert!(!list.to_svg().contains("NaN"));
}

#[test]
fn marks_that_reach_far_off_the_screen_are_drawn_where_they_cross_it() {
    let covers = |far: f32| {
        let blank = DrawList::new(&camera(0.0, 8.0, 0.0, 6.0), CLEAR);
        let [mut filled, mut ruled, mut framed, mut blotted] = [(); 4].map(|()| blank.clone());
        let wedge = [(-far, -far), (far, far), (far, -far)].map(|(x, y)| ScreenPoint::new(x, y));
        filled.polygon(wedge, palette::INK);
        ruled.line([-far, far].map(|x| ScreenPoint::new(x, 300.0)), Pen::new(palette::INK, 4.0));
        framed.closed_line(wedge, Pen::new(palette::INK, 4.0));
        blotted.line([ScreenPoint::new(0.0, 0.0), wedge[1]], Pen::new(palette::INK, far));
        [filled, ruled, framed, blotted].map(|list| raster_cover(&list))
    };
    let near = covers(2e3);
    assert!(near.iter().all(|&cover| cover > 3000.0), "{near:?}");
    for far in [1e4, 1e6, 1e8, 1e10, 1e12].map(covers) {
        assert!((0..4).all(|i| (far[i] / near[i] - 1.0).abs() < 0.01), "{far:?} is not {near:?}");
    }
}

#[test]
fn a_polygon_may_repeat_a_point() {
    let mut list = DrawList::new(&camera(0.0, 8.0, 0.0, 6.0), CLEAR);
    let dart = [(0.0, 0.0), (2.0, 1.0), (2.0, 1.0), (4.0, 0.0), (2.0, 3.0), (0.0, 0.0)];
    list.polygon(dart.map(|(x, y)| WorldPoint::new(x + 1.0, y + 1.0)), palette::SKY.faded(0.6));
    assert!((triangle_cover(&list) / 24_000.0 - 1.0).abs() < 0.01);
}

/// Each frame's pixels as a viewer shows them, and its delay.
fn play(gif: &[u8]) -> Vec<(Vec<u8>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; 4 * width * usize::from(decoder.height())];
    let shown = |frame: Result<gif::Frame, _>| {
        let frame = frame.unwrap();
        for (i, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
            screen[4 * ((top + i / columns) * width + left + i % columns)..][..4].copy_from_slice(pixel);
        }
        (screen.clone(), frame.delay)
    };
    decoder.into_iter().map(shown).collect()
}

#[test]
fn a_gif_plays_back_its_frames_and_keeps_time() {
    let stripe =
        |at| Image::from_fn(30, 20, |x, y| if x == at && y > 4 { palette::CORAL } else { palette::PAPER });
    let frames = [3, 9, 9].map(|at| stripe(at).unwrap());
    let mut gif = Gif::new(Vec::new(), [30, 20]).unwrap();
    frames.iter().for_each(|frame| gif.add(frame, 1.0 / 30.0).unwrap());
    assert!(gif.add(&Image::new(1, 1, vec![0; 4]).unwrap(), 1.0).is_err());
    let played = play(&gif.finish().unwrap());
    assert!(played.iter().map(|(pixels, _)| &pixels[..]).eq(frames.iter().map(Image::rgba)));
    assert_eq!(played.iter().map(|(_, delay)| delay).sum::<u16>(), 10);
}

#[test]
fn a_gif_frame_of_255_near_colours_is_exact_even_after_one_of_more() {
    let ramp = |x: u32, y: u32| Color::from_rgba([x as u8, y as u8, 90, 255]);
    let few = Image::from_fn(64, 64, |x, y| if x < 15 && y < 17 { ramp(x, y) } else { ramp(0, 0) }).unwrap();
    let mut gif = Gif::new(Vec::new(), [64, 64]).unwrap();
    [&few, &Image::from_fn(64, 64, ramp).unwrap(), &few]
        .into_iter()
        .for_each(|frame| gif.add(frame, 1.0).unwrap());
    let played = play(&gif.finish().unwrap());
    assert!(played[0].0 == few.rgba() && played[2].0 == few.rgba());
}

#[test]
fn a_gif_of_many_colours_stays_close() {
    let image = Image::from_fn(64, 64, |x, y| Color::from_rgba([4 * x as u8, 4 * y as u8, 90, 255])).unwrap();
    let mut gif = Gif::new(Vec::new(), image.size()).unwrap();
    gif.add(&image, 1.0).unwrap();
    let played = play(&gif.finish().unwrap());
    assert!(played[0].0.iter().zip(image.rgba()).all(|(shown, given)| shown.abs_diff(*given) <= 24));
}

#[test]
fn a_gif_gives_back_its_writer_s_own_error() {
    let mut too_small = [0; 4];
    assert_eq!(Gif::new(&mut too_small[..], [8, 8]).unwrap_err().kind(), ErrorKind::WriteZero);
}

#[test]
fn a_side_past_the_limit_is_refused_before_any_pixel_is_made() {
    for [width, height] in [[16_385, 1], [1, 0], [u32::MAX; 2]] {
        let refusal = Image::from_fn(width, height, |_, _| unreachable!()).unwrap_err();
        assert!(refusal.to_string().ends_with("from 1 to 16384"), "{refusal}");
        assert_eq!(Gif::new(Vec::new(), [width, height]).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}
