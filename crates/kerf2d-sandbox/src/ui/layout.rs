//! Where the controls are, in logical pixels.

use kerf2d::{Aabb, Vec2, vec2};
use kerf2d_render::Viewport;

use super::sheet::area;
use crate::command::{self, Binding};
use crate::gallery::EXHIBITS;
use crate::tools::Tool;

const BAR_HEIGHT: f32 = 48.0;
const FOOT_HEIGHT: f32 = 34.0;
const TOOLBAR_WIDTH: f32 = 84.0;
const MARGIN: f32 = 14.0;
const PADDING: f32 = 6.0;
pub(super) const ROW: f32 = 26.0;
pub(super) const CAPTION: f32 = 32.0;
/// The width of a gallery picture over its height.
pub(super) const PICTURE_SHAPE: f32 = 5.0 / 3.0;
/// Below this the controls are cut off, and not squeezed further.
const LEAST_SIZE: Vec2 = vec2(800.0, 480.0);

#[derive(Clone, Copy)]
pub(super) struct Layout {
    size: Vec2,
}

/// What the controls leave free for the world.
pub(crate) fn canvas(viewport: Viewport) -> Aabb {
    let layout = Layout::new(viewport);
    Aabb::new(vec2(layout.toolbar().max.x + MARGIN, BAR_HEIGHT), layout.page().max - vec2(MARGIN, 0.0))
}

impl Layout {
    pub(super) fn new(viewport: Viewport) -> Self {
        Self { size: viewport.size().max(LEAST_SIZE) }
    }

    pub(super) fn bar(self) -> Aabb {
        area(Vec2::ZERO, vec2(self.size.x, BAR_HEIGHT))
    }

    pub(super) fn foot(self) -> Aabb {
        Aabb::new(vec2(0.0, self.size.y - FOOT_HEIGHT), self.size)
    }

    /// All between the bar and the foot.
    pub(super) fn page(self) -> Aabb {
        Aabb::new(vec2(0.0, BAR_HEIGHT), self.size - vec2(0.0, FOOT_HEIGHT))
    }

    pub(super) fn toolbar(self) -> Aabb {
        let height = (self.page().size().y - 2.0 * MARGIN).min(60.0 * Tool::ALL.len() as f32 + 2.0 * PADDING);
        area(self.page().min + MARGIN, vec2(TOOLBAR_WIDTH, height))
    }

    pub(super) fn tool_buttons(self) -> impl Iterator<Item = (Aabb, Binding)> {
        let inside = self.toolbar().grown(-PADDING);
        let size = inside.size() / vec2(1.0, Tool::ALL.len() as f32);
        (0_u8..).map(move |i| area(inside.min + vec2(0.0, f32::from(i) * size.y), size)).zip(command::tools())
    }

    /// The gallery's is on the left, and the rest are on the right.
    pub(super) fn bar_buttons(self) -> impl Iterator<Item = (Aabb, Binding)> {
        let count = command::BAR.len() as f32;
        let pitch = ((self.size.x - 230.0) / count).min(104.0);
        let button = |left: f32, width: f32| area(vec2(left, 8.0), vec2(width, BAR_HEIGHT - 16.0));
        let left = move |i: u8| self.size.x - MARGIN + PADDING - (count - f32::from(i)) * pitch;
        let rest = (0..).map(move |i| button(left(i), pitch - PADDING)).zip(command::BAR);
        [(button(TOOLBAR_WIDTH + 2.0 * MARGIN, 98.0), command::GALLERY)].into_iter().chain(rest)
    }

    /// A heading, the layers, another heading and the stages each take a row.
    pub(super) fn inspector(self) -> Aabb {
        area(vec2(self.size.x - MARGIN - 224.0, BAR_HEIGHT + MARGIN), vec2(224.0, 18.0 * ROW))
    }

    pub(super) fn inspector_row(self, row: usize) -> Aabb {
        let inside = self.inspector().grown(-PADDING);
        area(inside.min + vec2(0.0, row as f32 * ROW), vec2(inside.size().x, ROW))
    }

    pub(super) fn layer_buttons(self) -> impl Iterator<Item = (Aabb, Binding)> {
        (1..).map(move |row| self.inspector_row(row)).zip(command::LAYERS)
    }

    /// One for each exhibit: a picture over a caption.
    pub(super) fn gallery_cards(self) -> impl Iterator<Item = Aabb> {
        const COLUMNS: usize = 5;
        let cells = vec2(COLUMNS as f32, EXHIBITS.len().div_ceil(COLUMNS) as f32);
        let room = (self.page().size() - 2.0 * MARGIN) / cells - MARGIN;
        let width = room.x.min((room.y - CAPTION) * PICTURE_SHAPE).min(400.0);
        let size = vec2(width, width / PICTURE_SHAPE + CAPTION).round();
        let corner = (self.page().center() - (cells * (size + MARGIN) - MARGIN) / 2.0).round();
        let cell = |i: usize| vec2((i % COLUMNS) as f32, (i / COLUMNS) as f32);
        (0..EXHIBITS.len()).map(move |i| area(corner + cell(i) * (size + MARGIN), size))
    }
}
