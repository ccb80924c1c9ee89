use kerf2d_render::{Color, Ink, ModelPoint, Sprite, palette};

fn color_at(sprite: &Sprite, x: f32, y: f32) -> Color {
    let texel = sprite.texel(ModelPoint::new(x, y));
    sprite.image().pixel(texel.x as u32, texel.y as u32).unwrap()
}

#[test]
fn ink_has_no_gaps_and_is_anchored_at_the_origin() {
    let path = [ModelPoint::new(5.0, 1.0), ModelPoint::new(9.0, 1.0), ModelPoint::new(9.0, 4.0)];
    let sprite = Ink::default().stroke(path, 0.25, palette::TEAL).to_sprite(32.0).unwrap();
    assert!((0..=40).all(|i| color_at(&sprite, 5.0 + i as f32 / 10.0, 1.0) == palette::TEAL));
    assert_eq!(color_at(&sprite, 9.0, 3.9), palette::TEAL);
    assert_eq!(color_at(&sprite, 6.0, 3.0).rgba()[3], 0);
}

#[test]
fn a_tap_leaves_a_dot_of_the_brush_s_area() {
    let sprite =
        Ink::default().stroke([ModelPoint::new(1.0, 1.0)], 1.0, palette::INK).to_sprite(40.0).unwrap();
    let covered: f32 = sprite.image().rgba().chunks(4).map(|pixel| f32::from(pixel[3]) / 255.0).sum();
    assert!((covered / (std::f32::consts::PI * 400.0) - 1.0).abs() < 0.01, "{covered}");
}

#[test]
fn a_later_mark_covers_an_earlier_one() {
    let dot = [ModelPoint::default()];
    let sprite = Ink::default()
        .stroke(dot, 2.0, palette::SKY)
        .stroke([], 1.0, palette::INK)
        .stroke(dot, 1.0, palette::AMBER)
        .to_sprite(16.0)
        .unwrap();
    assert_eq!([color_at(&sprite, 0.0, 0.0), color_at(&sprite, 0.75, 0.0)], [palette::AMBER, palette::SKY]);
}

#[test]
fn ink_that_is_empty_or_too_large_is_refused() {
    let refusal = |points: &[ModelPoint]| {
        Ink::default()
            .stroke(points.iter().copied(), 0.2, palette::INK)
            .to_sprite(32.0)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&[]).contains("no points"));
    assert!(refusal(&[ModelPoint::new(f32::NAN, 0.0)]).contains("finite"));
    assert!(refusal(&[ModelPoint::default(), ModelPoint::new(1e9, 1e9)]).contains("width"));
}
