//! The list of what to draw, which every back end reads.

pub(crate) mod clip;
pub(crate) mod region;
pub(crate) mod texture;

use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::camera::Camera;
use crate::color::{Color, Pen};
use crate::frames::{Point, ScreenPoint, WorldPoint};
use crate::image::Image;
use crate::sprite::Sprite;
use region::{FLATNESS, Region, inflate};
use texture::{Texel, in_image, trim, trim_mesh};

/// One picture, as a list of areas and lines from back to front.
///
/// A [`Painter`](crate::Painter) adds a world to it, and you can add marks of your own, in the world or on the
/// screen. Marks with a point that is not finite are left out. Then turn it into [triangles](Self::to_triangles),
/// or, with the `svg` and `raster` features, into SVG or an [`Image`].
///
/// ```
/// use kerf2d_render::{Camera, DrawList, Fit, Pen, View, Viewport, WorldPoint, palette};
///
/// let camera = Camera::new(Viewport::new(800.0, 600.0)?, View::new(-20.0, 20.0, -5.0, 25.0), Fit::Stretch)?;
/// let mut list = DrawList::new(&camera, palette::PAPER);
/// list.line([WorldPoint::new(-9.0, 1.5), WorldPoint::new(0.0, 2.0)], Pen::new(palette::CORAL, 2.0));
/// assert_eq!(list.to_triangles().len(), 1);
/// # Ok::<(), kerf2d_render::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DrawList {
    camera: Camera,
    background: Color,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Area(Area),
    Line {
        points: Vec<Vec2>,
        pen: Pen,
    },
    /// Triangles that each carry a part of an image, however they have been bent.
    Mesh {
        image: Image,
        texels: Vec<Texel>,
        indices: Vec<u32>,
    },
    /// The name of the `count` items that follow.
    #[cfg_attr(not(feature = "svg"), expect(dead_code, reason = "only SVG shows names"))]
    Name {
        name: String,
        count: usize,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub region: Arc<Region>,
    pub to_screen: Affine2,
    pub paint: Paint,
}

#[derive(Clone, Debug)]
pub(crate) enum Paint {
    Fill(Color),
    Sprite(Sprite),
    Edge(Pen),
}

impl Area {
    /// The lines that its outline is drawn as, and whether they are closed.
    pub(crate) fn outline(&self) -> (&[Vec<Vec2>], bool) {
        (self.region.border.as_ref().unwrap_or(&self.region.rings), self.region.border.is_none())
    }

    pub(crate) fn on_screen(&self, points: &[Vec2]) -> impl Iterator<Item = Vec2> {
        points.iter().map(|&point| self.to_screen.transform_point2(point))
    }
}

/// A point that a camera can find on the screen: a [`WorldPoint`] or a [`ScreenPoint`].
pub trait Visible: Point {
    #[doc(hidden)]
    fn on_screen(self, camera: &Camera) -> ScreenPoint;
}

impl Visible for WorldPoint {
    fn on_screen(self, camera: &Camera) -> ScreenPoint {
        camera.to_screen(self)
    }
}

impl Visible for ScreenPoint {
    fn on_screen(self, _: &Camera) -> ScreenPoint {
        self
    }
}

impl DrawList {
    /// An empty picture, as seen by `camera`.
    pub fn new(camera: &Camera, background: Color) -> Self {
        Self { camera: *camera, background, items: Vec::new() }
    }

    /// The camera that the picture is taken with.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The colour to clear the screen with.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Draws an open line through the points.
    pub fn line(&mut self, points: impl IntoIterator<Item = impl Visible>, pen: Pen) {
        let points = self.project(points);
        if points.len() >= 2 && pen.draws() && points.iter().all(|point| point.is_finite()) {
            self.items.push(Item::Line { points, pen });
        }
    }

    /// Draws a line through three or more points, and back to the first.
    pub fn closed_line(&mut self, points: impl IntoIterator<Item = impl Visible>, pen: Pen) {
        self.screen_area(self.project(points), Paint::Edge(pen));
    }

    /// Fills all that the points wind round. They may be concave or cross themselves.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Visible>, color: Color) {
        self.screen_area(self.project(points), Paint::Fill(color));
    }

    /// Fills a disc whose `radius` is in logical pixels.
    pub fn dot(&mut self, center: impl Visible, radius: f32, color: Color) {
        let tolerance = FLATNESS / self.camera.viewport().display_scale();
        self.screen_area(inflate(&self.project([center]), radius, tolerance), Paint::Fill(color));
    }

    fn project(&self, points: impl IntoIterator<Item = impl Visible>) -> Vec<Vec2> {
        points.into_iter().map(|point| point.on_screen(&self.camera).0).collect()
    }

    fn screen_area(&mut self, ring: Vec<Vec2>, paint: Paint) {
        self.area(&Arc::new(Region::new(vec![ring])), Affine2::IDENTITY, paint);
    }

    pub(crate) fn area(&mut self, region: &Arc<Region>, to_screen: Affine2, paint: Paint) {
        let region = match &paint {
            Paint::Edge(pen) if !pen.draws() => return,
            Paint::Sprite(sprite) => shown_part(sprite, region),
            _ => Arc::clone(region),
        };
        if !region.rings.is_empty() && to_screen.is_finite() {
            self.items.push(Item::Area(Area { region, to_screen, paint }));
        }
    }

    /// Shows a sprite on triangles. Each vertex is a place in the sprite's frame, and where that is now.
    pub(crate) fn mesh(
        &mut self,
        sprite: &Sprite,
        vertices: impl Iterator<Item = (Vec2, WorldPoint)>,
        triangles: impl Iterator<Item = [u32; 3]>,
    ) {
        let (to_uv, to_screen) = (sprite.model_to_uv(), self.camera.transform());
        let texel =
            |(rest, now)| Texel { position: to_screen.apply(now).0, uv: to_uv.transform_point2(rest) };
        let (texels, indices) = trim_mesh(vertices.map(texel).collect(), triangles);
        self.items.push(Item::Mesh { image: sprite.image().clone(), texels, indices });
    }

    /// Gives a name to all that `draw` adds.
    pub(crate) fn named(&mut self, name: Option<&str>, draw: impl FnOnce(&mut Self)) {
        let start = self.items.len();
        draw(self);
        let count = self.items.len() - start;
        if let Some(name) = name.filter(|name| !name.is_empty() && count > 0) {
            self.items.insert(start, Item::Name { name: name.to_owned(), count });
        }
    }
}

/// Where a sprite is seen on a body that covers `region`.
fn shown_part(sprite: &Sprite, region: &Arc<Region>) -> Arc<Region> {
    let to_uv = sprite.model_to_uv();
    let texel = |&position: &Vec2| Texel { position, uv: to_uv.transform_point2(position) };
    if sprite.overhangs() {
        Arc::new(Region::new(vec![sprite.corners().to_vec()]))
    } else if region.rings.iter().flatten().all(|point| in_image(texel(point).uv)) {
        Arc::clone(region)
    } else {
        let trimmed =
            |ring: &Vec<Vec2>| trim(ring.iter().map(texel).collect()).iter().map(|t| t.position).collect();
        Arc::new(Region::new(region.rings.iter().map(trimmed).collect()))
    }
}
