//! How things look. That goes by their names, which their pieces and saved worlds keep.

use kerf2d_render::{Color, DrawList, Layer, Look, Painter, Pen, palette};
use kerf2d_scene::Playback;

use super::painting::{FACE, MELON, ORANGE, PAINTING, SMALL_PAINTING, STRATA};

/// It shows springs from the start, or a soft body at rest would look like a rigid one.
pub(crate) fn painter() -> Painter {
    let mut painter = Painter::default();
    painter.show(Layer::Springs, true);
    painter
}

pub(crate) fn paint(painter: &mut Painter, playback: &Playback, list: &mut DrawList) {
    let world = playback.world();
    match super::exhibit_of(playback) {
        Some(_) => {
            painter.paint_with(world, list, |_, user_data, look| dress(playback.name(user_data), look))
        }
        None => painter.paint(world, list),
    }
}

fn dress<'a>(name: &str, look: Look<'a>) -> Look<'a> {
    match name {
        "painting" => look.color(Color::WHITE).sprite(&PAINTING),
        "small painting" => look.color(Color::WHITE).sprite(&SMALL_PAINTING),
        "earth" => look.color(palette::AMBER.mix(palette::CORAL, 0.5)).sprite(&STRATA),
        "hero" => look.color(palette::CORAL).sprite(&FACE),
        "wood" | "rope" => look.color(palette::AMBER.mix(palette::PAPER, 0.25)),
        "head" => look.color(palette::AMBER.mix(palette::PAPER, 0.6)),
        "iron" | "hub" | "platform" => look.color(palette::MIST),
        "tyre" => look.color(palette::INK.mix(palette::SLATE, 0.4)),
        "car" | "pinion" => look.color(palette::CORAL),
        "melon" | "cut melon" => look.color(palette::LEAF).sprite(&MELON),
        "orange" | "cut orange" => look.color(palette::AMBER).sprite(&ORANGE),
        "bomb" | "shell" | "cannon" => look.color(palette::INK),
        "wind" => look.fluid(Some(palette::MIST.faded(0.25))),
        "glass" => look.color(palette::SKY.mix(palette::PAPER, 0.55)),
        "island" | "planet" => look.color(palette::LEAF.mix(palette::SLATE, 0.25)),
        "barrel" => look.color(palette::CORAL),
        "basket" => look.color(palette::TEAL),
        "gravity" => look.fluid(None),
        "goal" => look.fill(None).outline(None),
        "coin" | "star" => look.color(palette::AMBER).outline(Some(Pen::new(palette::CORAL, 3.0))),
        _ => look,
    }
}
