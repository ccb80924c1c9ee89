//! Measures text, breaks it into lines, and words it for the device in use.

use std::sync::LazyLock;

use ttf_parser::Face;

use super::sheet::{Style, Weight};

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF]
        .map(|font| Face::parse(font, 0).expect("the fonts are built in"))
});

/// In logical pixels, without kerning.
pub(crate) fn width(text: &str, style: Style) -> f32 {
    text.chars().map(|character| advance(character, style)).sum()
}

fn advance(character: char, style: Style) -> f32 {
    let face = &FACES[usize::from(style.weight == Weight::Bold)];
    let units = face.glyph_hor_advance(face.glyph_index(character).unwrap_or_default()).unwrap_or(0);
    f32::from(units) * f32::from(style.size) / f32::from(face.units_per_em())
}

/// At most `most` lines that are no wider than `room`. If text is left over, the last ends in an ellipsis.
pub(super) fn wrap(text: &str, style: Style, room: f32, most: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while !rest.is_empty() && lines.len() < most {
        let (line, after) = first_line(rest, style, room);
        lines.push(if after.is_empty() || lines.len() + 1 < most {
            line.to_owned()
        } else {
            format!("{}…", first_line(rest, style, room - advance('…', style)).0)
        });
        rest = after;
    }
    lines
}

/// Breaks at a space if there is one, and else within the word.
fn first_line(text: &str, style: Style, room: f32) -> (&str, &str) {
    let (mut used, mut space) = (0.0, None);
    let end = text.char_indices().find_map(|(index, character)| {
        used += advance(character, style);
        match character {
            '\n' => return Some(index),
            ' ' => space = Some(index),
            _ => {}
        }
        (used > room && index > 0).then(|| space.unwrap_or(index))
    });
    let (line, rest) = text.split_at(end.unwrap_or(text.len()));
    (line, rest.trim_start())
}

/// Picks one side of each `[for keys|for touch]`, and calls a click a tap on a touch screen.
pub(super) fn worded(text: &str, is_touch: bool) -> String {
    let unwanted = if is_touch { 1 } else { 2 };
    let pieces = text.split(['[', '|', ']']).enumerate().filter(|(index, _)| index % 3 != unwanted);
    let text: String = pieces.map(|(_, piece)| piece).collect();
    if is_touch { text.replace("Click", "Tap").replace("click", "tap") } else { text }
}
