use std::io::Cursor;

use kerf2d_render::palette;

use crate::{BALL, Folder};

#[test]
fn a_png_shows_the_view() {
    let folder = Folder::with_scene(BALL);
    folder.run("--steps 0 --out ball.PNG");
    let mut reader = png::Decoder::new(Cursor::new(folder.read("ball.PNG"))).read_info().unwrap();
    let mut pixels = vec![[0; 4]; 800 * 600];
    assert_eq!(reader.next_frame(pixels.as_flattened_mut()).unwrap().width, 800);
    let is_background = |x: usize, y: usize| pixels[800 * y + x] == palette::PAPER.rgba();
    assert!(
        !is_background(60, 100)
            && !is_background(60, 118)
            && is_background(60, 122)
            && is_background(38, 100)
    );
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_a_pause() {
    let folder = Folder::with_scene(BALL);
    folder.run("--out ball.gif --size 80x60");
    let decoder = gif::Decoder::new(Cursor::new(folder.read("ball.gif"))).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (80, 60));
    let delays: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays.iter().sum()), (31, 200_u16));
}

#[test]
fn names_stay_text_in_svg() {
    let name = "</title><script>alert('&')</script>]]> \"Würfel\"\n\u{9B}2J";
    let folder = Folder::with_scene(
        &BALL.replace("\"ball\"", &serde_json::json!(format!("{name}\0\u{1B}")).to_string()),
    );
    folder.run("--out ball.svg");
    let svg = String::from_utf8(folder.read("ball.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let titles: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("title"))
        .filter_map(|node| node.text())
        .collect();
    assert_eq!(titles, ["ground", &format!("{name}\u{FFFD}\u{FFFD}")]);
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    assert!(!svg.contains(|character: char| character.is_control() && character != '\n'));
}

#[test]
fn a_scene_with_nothing_in_it_still_makes_a_picture() {
    let folder = Folder::with_scene("{}");
    folder.run("--steps 1 --out empty.png");
    assert!(folder.read("empty.png").starts_with(b"\x89PNG"));
}
