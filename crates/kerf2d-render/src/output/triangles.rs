//! Indexed triangles, for any GPU library.

use glam::Vec2;

use super::ribbon::Ribbon;
use super::vertex::Vertex;
use crate::color::{Color, Pen};
use crate::image::Image;
use crate::list::{Area, DrawList, Item, Paint};

/// One draw call. Draw the batches in order, with alpha blending, and without culling or a depth test.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    image: Option<Image>,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

impl Batch {
    /// The most vertices, and the most indices, that a batch has.
    pub const CAPACITY: usize = 60_000;

    /// The texture, if there is one.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_ref()
    }

    /// The corners.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Three indices of vertices for each triangle.
    pub fn indices(&self) -> &[u16] {
        &self.indices
    }
}

impl DrawList {
    /// The picture as batches of triangles. Edges fade out over one pixel, so no multisampling is needed.
    pub fn to_triangles(&self) -> Vec<Batch> {
        let ribbon = Ribbon::new(self.camera().viewport().display_scale().recip());
        let mut batcher = Batcher { batches: Batches::default(), ribbon };
        for (index, item) in self.items.iter().enumerate() {
            match item {
                Item::Area(area) => batcher.area(area, self.items.get(index + 1)),
                Item::Line { points, pen } => batcher.line(points.iter().copied(), false, *pen),
                Item::Mesh { image, texels, indices } => {
                    let vertex = |i: usize| Vertex::new(texels[i].position, texels[i].uv, Color::WHITE);
                    batcher.batches.add(Some(image), texels.len(), vertex, indices);
                }
                Item::Name { .. } => {}
            }
        }
        batcher.batches.0
    }
}

struct Batcher {
    batches: Batches,
    ribbon: Ribbon,
}

impl Batcher {
    fn area(&mut self, area: &Area, next: Option<&Item>) {
        match &area.paint {
            Paint::Fill(color) => {
                self.fill(area, None, |position, _| Vertex::new(position, Vec2::ZERO, *color));
                // A hairline smooths the edge, unless an outline is about to. It would show through a tint.
                if color.rgba()[3] == u8::MAX && !next.is_some_and(|next| is_edge_of(area, next)) {
                    self.edge(area, Pen::new(*color, self.ribbon.pixel()));
                }
            }
            Paint::Sprite(sprite) => {
                let to_uv = sprite.model_to_uv();
                let vertex =
                    |position, point| Vertex::new(position, to_uv.transform_point2(point), Color::WHITE);
                self.fill(area, Some(sprite.image()), vertex);
            }
            Paint::Edge(pen) => self.edge(area, *pen),
        }
    }

    /// `vertex` is given each point on the screen, and in the region's own frame.
    fn fill(&mut self, area: &Area, image: Option<&Image>, vertex: impl Fn(Vec2, Vec2) -> Vertex) {
        let (points, indices) = area.region.triangles();
        let vertex = |i: usize| vertex(area.to_screen.transform_point2(points[i]), points[i]);
        self.batches.add(image, points.len(), vertex, indices);
    }

    fn edge(&mut self, area: &Area, pen: Pen) {
        let (lines, closed) = area.outline();
        lines.iter().for_each(|line| self.line(area.on_screen(line), closed, pen));
    }

    fn line(&mut self, points: impl Iterator<Item = Vec2>, closed: bool, pen: Pen) {
        let (vertices, indices) = self.ribbon.along(points, closed, pen);
        self.batches.add(None, vertices.len(), |i| vertices[i], indices);
    }
}

fn is_edge_of(area: &Area, item: &Item) -> bool {
    matches!(item, Item::Area(Area { region, paint: Paint::Edge(_), .. }) if std::sync::Arc::ptr_eq(region, &area.region))
}

#[derive(Default)]
struct Batches(Vec<Batch>);

impl Batches {
    fn add(
        &mut self,
        image: Option<&Image>,
        count: usize,
        vertex: impl Fn(usize) -> Vertex,
        indices: &[u32],
    ) {
        if count.max(indices.len()) <= Batch::CAPACITY {
            let batch = self.with_room(image, count, indices.len());
            let first = batch.vertices.len() as u32;
            batch.vertices.extend((0..count).map(vertex));
            batch.indices.extend(indices.iter().map(|index| (first + index) as u16));
            return;
        }
        // Too large for one batch: let each triangle stand alone.
        for triangle in indices.chunks(3) {
            let batch = self.with_room(image, 3, 3);
            batch.indices.extend((0..3).map(|corner| batch.vertices.len() as u16 + corner));
            batch.vertices.extend(triangle.iter().map(|&index| vertex(index as usize)));
        }
    }

    fn with_room(&mut self, image: Option<&Image>, vertices: usize, indices: usize) -> &mut Batch {
        let fits = |batch: &Batch| {
            batch.image() == image
                && (batch.vertices.len() + vertices).max(batch.indices.len() + indices) <= Batch::CAPACITY
        };
        if !self.0.last().is_some_and(fits) {
            self.0.push(Batch { image: image.cloned(), vertices: Vec::new(), indices: Vec::new() });
        }
        let last = self.0.len() - 1;
        &mut self.0[last]
    }
}
