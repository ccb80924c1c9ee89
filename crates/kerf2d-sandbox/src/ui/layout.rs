//! Where the controls are, in logical pixels.

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_render::Viewport;

use super::sheet::area;
use crate::command::{self, Binding};
use crate::gallery::EXHIBITS;
use crate::input::Key;
use crate::tools::Tool;

const BAR_HEIGHT: f32 = 48.0;
const FOOT_HEIGHT: f32 = 34.0;
const TOOLBAR_WIDTH: f32 = 84.0;
const MARGIN: f32 = 14.0;
const PADDING: f32 = 6.0;
const INSPECTOR_ROW: f32 = 26.0;
/// The width of a gallery picture over its height.
pub(super) const PICTURE_SHAPE: f32 = 5.0 / 3.0;

/// On a small screen: the height of a row of the bar, and the side of a tool's button.
const BAR_ROW: f32 = 40.0;
const TOOL_SIDE: f32 = 48.0;
const ARROW_SIDE: f32 = 56.0;

/// The least size of each form. Below the last, the controls are cut off and not squeezed further.
const LEAST_WIDE: Vec2 = vec2(800.0, 560.0);
const LEAST_LANDSCAPE: Vec2 = vec2(540.0, 240.0);
const LEAST_PORTRAIT: Vec2 = vec2(300.0, 400.0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A desktop or a tablet.
    Wide,
    /// A phone on its side, with the tools in a grid on the left.
    Landscape,
    /// An upright phone, with the tools in a grid at the bottom.
    Portrait,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    size: Vec2,
    form: Form,
}

/// What the controls leave free for the world.
pub(crate) fn canvas(viewport: Viewport) -> Aabb {
    Layout::new(viewport).canvas()
}

/// Whether the screen is a phone's, or as small.
pub(crate) fn is_compact(viewport: Viewport) -> bool {
    Layout::new(viewport).is_compact()
}

impl Layout {
    pub(super) fn new(viewport: Viewport) -> Self {
        // A fractional display scale can make a size come out a little short.
        let size = viewport.size().round();
        if size.cmpge(LEAST_WIDE).all() {
            Self { size: viewport.size(), form: Form::Wide }
        } else if size.x >= LEAST_LANDSCAPE.x.max(size.y) {
            Self { size: viewport.size().max(LEAST_LANDSCAPE), form: Form::Landscape }
        } else {
            Self { size: viewport.size().max(LEAST_PORTRAIT), form: Form::Portrait }
        }
    }

    pub(super) fn is_compact(self) -> bool {
        self.form != Form::Wide
    }

    pub(super) fn canvas(self) -> Aabb {
        let left = if self.form == Form::Portrait { 0.0 } else { self.toolbar().max.x };
        let margin = if self.is_compact() { 0.0 } else { MARGIN };
        Aabb::new(vec2(left + margin, self.bar().max.y), vec2(self.size.x - margin, self.foot().min.y))
    }

    pub(super) fn bar(self) -> Aabb {
        let height = if self.is_compact() { self.bar_rows() as f32 * BAR_ROW + 4.0 } else { BAR_HEIGHT };
        area(Vec2::ZERO, vec2(self.size.x, height))
    }

    fn bar_rows(self) -> usize {
        if self.size.x < LEAST_LANDSCAPE.x { 2 } else { 1 }
    }

    /// The strip for hints. Where it is narrow, it has room for two lines.
    pub(super) fn foot(self) -> Aabb {
        let (left, bottom) = match self.form {
            Form::Wide => (0.0, self.size.y),
            Form::Landscape => (self.toolbar().max.x, self.size.y),
            Form::Portrait => (0.0, self.toolbar().min.y),
        };
        let height = match self.form {
            Form::Wide => FOOT_HEIGHT,
            _ if self.size.x - left < 420.0 => 38.0,
            _ => 24.0,
        };
        Aabb::new(vec2(left, bottom - height), vec2(self.size.x, bottom))
    }

    pub(super) fn toolbar(self) -> Aabb {
        let (top, count) = (self.bar().max.y, Tool::ALL.len());
        let columns = self.tool_columns();
        match self.form {
            Form::Wide => {
                let room = self.size.y - top - FOOT_HEIGHT - 2.0 * MARGIN;
                area(
                    vec2(0.0, top) + MARGIN,
                    vec2(TOOLBAR_WIDTH, room.min(60.0 * count as f32 + 2.0 * PADDING)),
                )
            }
            Form::Landscape => Aabb::new(vec2(0.0, top), vec2(columns as f32 * TOOL_SIDE + 4.0, self.size.y)),
            Form::Portrait => {
                Aabb::new(vec2(0.0, self.size.y - (count / columns) as f32 * TOOL_SIDE - 4.0), self.size)
            }
        }
    }

    fn tool_columns(self) -> usize {
        let count = Tool::ALL.len();
        match self.form {
            Form::Wide => 1,
            Form::Landscape => count.div_ceil(((self.size.y - self.bar().max.y - 4.0) / 42.0) as usize),
            Form::Portrait if self.size.x < count as f32 * TOOL_SIDE => count / 2,
            Form::Portrait => count,
        }
    }

    pub(super) fn tool_buttons(self) -> impl Iterator<Item = (Aabb, Binding)> {
        let inside = self.toolbar().grown(if self.is_compact() { -2.0 } else { -PADDING });
        grid(inside, self.tool_columns(), Tool::ALL.len()).zip(command::tools())
    }

    /// On a wide screen the gallery's is on the left, and the rest are on the right.
    pub(super) fn bar_buttons(self) -> Vec<(Aabb, Binding)> {
        if self.is_compact() {
            let bindings = [&[command::GALLERY][..], &command::BAR, &[command::FIT]].concat();
            let cells = grid(self.bar().grown(-2.0), bindings.len() / self.bar_rows(), bindings.len());
            return cells.map(|cell| cell.grown(-2.0)).zip(bindings).collect();
        }
        let count = command::BAR.len() as f32;
        let pitch = ((self.size.x - 230.0) / count).min(104.0);
        let button = |left: f32, width: f32| area(vec2(left, 8.0), vec2(width, BAR_HEIGHT - 16.0));
        let left = move |i: u8| self.size.x - MARGIN + PADDING - (count - f32::from(i)) * pitch;
        let rest = (0..).map(move |i| button(left(i), pitch - PADDING)).zip(command::BAR);
        [(button(TOOLBAR_WIDTH + 2.0 * MARGIN, 98.0), command::GALLERY)].into_iter().chain(rest).collect()
    }

    /// For a wide touch screen, whose bar has no such button.
    pub(super) fn fit_button(self) -> (Aabb, Binding) {
        (
            Aabb::new(self.size - vec2(MARGIN + 72.0, FOOT_HEIGHT - 2.0), self.size - vec2(MARGIN, 2.0)),
            command::FIT,
        )
    }

    /// Left and right are under the left thumb, and down and up under the other.
    pub(super) fn arrow_button(self, key: Key) -> Aabb {
        let (room, pitch) = (self.canvas().grown(-10.0), ARROW_SIDE + 8.0);
        let left = match key {
            Key::Left => room.min.x,
            Key::Right => room.min.x + pitch,
            Key::Down => room.max.x - ARROW_SIDE - pitch,
            _ => room.max.x - ARROW_SIDE,
        };
        area(vec2(left, room.max.y - ARROW_SIDE), Vec2::splat(ARROW_SIDE))
    }

    pub(super) fn inspector(self) -> Aabb {
        if self.is_compact() {
            let room = self.canvas().grown(-PADDING);
            let size = room.size().min(vec2(380.0, 270.0));
            return area(vec2(room.max.x - size.x, room.min.y), size);
        }
        area(vec2(self.size.x - MARGIN - 224.0, BAR_HEIGHT + MARGIN), vec2(224.0, 18.0 * INSPECTOR_ROW))
    }

    /// The parts for the layers and for the times. They are side by side on a small screen.
    pub(super) fn inspector_parts(self) -> [Aabb; 2] {
        let inside = self.inspector().grown(-PADDING);
        if self.is_compact() {
            let middle = inside.center().x - 4.0;
            return [
                Aabb::new(inside.min, inside.max.with_x(middle)),
                Aabb::new(inside.min.with_x(middle), inside.max),
            ];
        }
        let layers =
            area(inside.min, vec2(inside.size().x, (command::LAYERS.len() + 1) as f32 * INSPECTOR_ROW));
        [layers, area(vec2(inside.min.x, layers.max.y + 8.0), vec2(inside.size().x, 9.0 * INSPECTOR_ROW))]
    }

    /// A heading, and a row for each layer.
    pub(super) fn layer_rows(self) -> impl Iterator<Item = Aabb> {
        grid(self.inspector_parts()[0], 1, command::LAYERS.len() + 1)
    }

    pub(super) fn layer_buttons(self) -> impl Iterator<Item = (Aabb, Binding)> {
        self.layer_rows().skip(1).zip(command::LAYERS)
    }

    /// On a small screen it takes the foot's place too.
    pub(super) fn gallery(self) -> Aabb {
        let bottom = if self.is_compact() { self.size.y } else { self.foot().min.y };
        Aabb::new(vec2(0.0, self.bar().max.y), self.size.with_y(bottom))
    }

    pub(super) fn caption_height(self) -> f32 {
        if self.is_compact() { 20.0 } else { 32.0 }
    }

    /// One for each exhibit: a picture over a caption, in as many columns as make the cards largest.
    pub(super) fn gallery_cards(self) -> impl Iterator<Item = Aabb> {
        let (gap, caption) = (if self.is_compact() { PADDING } else { MARGIN }, self.caption_height());
        let cells = |columns: usize| vec2(columns as f32, EXHIBITS.len().div_ceil(columns) as f32);
        let width = |columns: usize| {
            let room = (self.gallery().size() - 2.0 * gap) / cells(columns) - gap;
            room.x.min((room.y - caption) * PICTURE_SHAPE)
        };
        let columns = (1..=EXHIBITS.len()).max_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(1);
        let width = width(columns).min(400.0);
        let size = vec2(width, width / PICTURE_SHAPE + caption).round();
        let corner = (self.gallery().center() - (cells(columns) * (size + gap) - gap) / 2.0).round();
        let cell = move |i: usize| vec2((i % columns) as f32, (i / columns) as f32);
        (0..EXHIBITS.len()).map(move |i| area(corner + cell(i) * (size + gap), size))
    }
}

/// Equal cells that fill `whole`, row by row.
pub(super) fn grid(whole: Aabb, columns: usize, count: usize) -> impl Iterator<Item = Aabb> {
    let size = whole.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    (0..count).map(move |i| area(whole.min + vec2((i % columns) as f32, (i / columns) as f32) * size, size))
}
