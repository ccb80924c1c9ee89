//! Cuts a soft body along a blade, as it now stands.
//!
//! Where the blade passes close to a node, the node slides through the material to meet it. Elsewhere
//! the edges that it crosses are split. Either way the blade ends up running along edges, which open.

use glam::{DVec2, Vec2};

use super::fabric::Fabric;
use super::surgery::Surgery;
use crate::dynamics::{Dynamics, Rim, Tissue};
use crate::error::{Error, Result};
use crate::geometry::{Segment, area_of, simplify};
use crate::math::{Aabb, max, min};
use crate::matter::Blade;
use crate::tolerances::Tolerances;

/// A node slides by up to this share of an edge.
const MOST_SLIDE: f32 = 0.3;
/// A node of the rim slides only if that moves the outline by less than this share of the edge.
const MOST_DENT: f32 = 0.03;
/// A curved blade is followed to within this share of the mean spring.
const MOST_STRAY: f32 = 0.02;
/// The most that the blade's segments within a body, times its springs, may come to.
const MAX_WORK: usize = 50_000_000;

/// A cut that is yet to be made.
pub(crate) struct Incision {
    pub shell: u32,
    pub faces: Vec<[Vec2; 2]>,
    pieces: Vec<Fabric>,
}

/// The points of the blade from where it enters the flesh to where it leaves.
type Passage = Vec<DVec2>;

impl Dynamics {
    /// Plans the cuts of the soft bodies that `is_chosen`.
    pub(crate) fn plan_incisions(
        &self,
        blade: &Blade,
        is_chosen: impl Fn(&Tissue) -> bool,
    ) -> Result<Vec<Incision>> {
        let reach = blade.segments().fold(Aabb::EMPTY, |all, segment| all.union(segment.bounds()));
        let mut incisions = Vec::new();
        for (slot, tissue) in self.tissues.slots.live().iter().zip(self.tissues.iter()) {
            if !self.bodies.is_cuttable(tissue.shell) || !self.bodies.traits[tissue.shell as usize].is_enabled
            {
                continue;
            }
            let centers = || tissue.nodes.iter().map(|&node| self.bodies.motions[node as usize].center);
            let bounds = if tissue.has_hull() { tissue.hull.bounds } else { Aabb::around(centers()) };
            let bounds = self.tolerances.widened(bounds);
            if bounds.overlaps(reach)
                && is_chosen(tissue)
                && blade.segments().any(|s| s.bounds().overlaps(bounds))
            {
                incisions.extend(plan(tissue, &self.fabric_of(slot), blade, bounds, &self.tolerances)?);
            }
        }
        Ok(incisions)
    }

    /// Returns the shells of the pieces.
    pub(crate) fn incise(&mut self, incision: Incision) -> Vec<u32> {
        let slot = self.bodies.tissue_of(incision.shell);
        slot.map_or(Vec::new(), |slot| self.reweave(slot, incision.pieces))
    }
}

fn plan(
    tissue: &Tissue,
    fabric: &Fabric,
    blade: &Blade,
    bounds: Aabb,
    tolerances: &Tolerances,
) -> Result<Option<Incision>> {
    let springs = tissue.mesh.fibres().count();
    let spacing = tissue.mesh.fibres().map(|fibre| tissue.rest_length(fibre)).sum::<f32>() / springs as f32;
    let path: Vec<_> = blade
        .segments()
        .map(|segment| segment.start)
        .chain(blade.segments().last().map(Segment::end))
        .collect();
    let path = simplify(&path, (MOST_STRAY * spacing).into());
    let segments = || path.windows(2).map(|ends| Segment::new(ends[0], ends[1]));
    let near: Vec<_> = segments().filter(|segment| segment.bounds().overlaps(bounds)).collect();
    check_work(near.len(), springs)?;
    let rounding = 4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
    let width = tolerances.kerf + f64::from(rounding);

    let mut passages = passages(&near, fabric, &tissue.rim, width);
    check_work(near.len() + passages.len(), springs + 4 * passages.len())?;
    let cut = |passages: &[Passage]| {
        let mut knife = Knife { surgery: Surgery::new(fabric.clone()), width, faces: Vec::new() };
        passages.iter().for_each(|passage| knife.follow(passage));
        near.iter().for_each(|&segment| knife.cut_strands(segment));
        let Knife { mut surgery, faces, .. } = knife;
        surgery.has_cut().then(|| {
            surgery.open_slits();
            surgery.tidy(spacing);
            Incision { shell: tissue.shell, faces, pieces: surgery.finish(fabric, &tissue.flesh) }
        })
    };
    // A splinter that is nearly all skin lodges in its neighbours.
    let least_depth = max(min(0.25 * tissue.flesh.radius, 0.2 * depth_of(fabric)), tolerances.sliver as f32);
    let is_sound = |incision: &Incision| !incision.pieces.iter().any(|piece| is_sliver(piece, least_depth));
    let whole = cut(&passages);
    if whole.as_ref().is_none_or(is_sound) {
        return Ok(whole);
    }
    // Each passage is tried alone, so that a graze in one place does not stop a cut in another.
    check_work(20 * passages.len(), springs)?;
    passages.retain(|passage| cut(std::slice::from_ref(passage)).as_ref().is_none_or(is_sound));
    Ok(cut(&passages).filter(is_sound))
}

fn check_work(segments: usize, springs: usize) -> Result<()> {
    let why = "it turns or crosses too often within one soft body: simplify it";
    if segments.saturating_mul(springs + segments) > MAX_WORK {
        Err(Error::Invalid { what: "path", why })
    } else {
        Ok(())
    }
}

/// The area of its triangles, over its length.
fn depth_of(fabric: &Fabric) -> f32 {
    let area: f32 = fabric.mesh.triangles.iter().map(|&triangle| fabric.rest_area(triangle)).sum();
    area / Aabb::around(fabric.knots.iter().map(|knot| knot.rest)).size().length()
}

fn is_sliver(piece: &Fabric, least_depth: f32) -> bool {
    piece.mesh.strands.is_empty() && depth_of(piece) < least_depth
        || piece.mesh.triangles.iter().any(|&triangle| piece.rest_area(triangle) <= 0.0)
}

/// Where a line crosses the way from `a` to `b`: the share of that way, and the distance along the
/// line. A point on the line counts as being on its left, so a corner is crossed once or not at all.
fn crossing(line: Segment, [a, b]: [DVec2; 2]) -> Option<(f64, f64)> {
    let (first, last) = (line.offset(a), line.offset(b));
    ((first < 0.0) != (last < 0.0)).then(|| {
        let share = first / (first - last);
        (share, line.along(a.lerp(b, share)))
    })
}

/// The stretches of the blade that run right through the flesh. Its ends reach `width` farther.
fn passages(segments: &[Segment], fabric: &Fabric, rim: &Rim, width: f64) -> Vec<Passage> {
    let (mut passages, mut open) = (Vec::new(), None::<Passage>);
    for &line in segments {
        // Each crossing of the whole line, and how it changes the depth of flesh.
        let sides = rim.sides.iter().filter(|side| side.before.is_some());
        let ends = sides.map(|side| side.ends.map(|end| fabric.knots[end as usize].position.as_dvec2()));
        let step = |ends: [DVec2; 2]| if line.offset(ends[0]) < 0.0 { -1 } else { 1 };
        let mut steps: Vec<(f64, i32)> =
            ends.filter_map(|ends| Some((crossing(line, ends)?.1, step(ends)))).collect();
        steps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        let (mut depth, mut entry, mut carried) = (0, 0.0, open.take());
        for (distance, step) in steps {
            depth += step;
            if depth == 1 && step == 1 {
                entry = distance;
            } else if depth == 0 && step == -1 && distance >= -width && entry <= line.length + width {
                let begun = if entry >= -width { Some(vec![line.at(entry)]) } else { carried.take() };
                let Some(mut passage) = begun else { continue };
                if distance <= line.length + width {
                    passage.push(line.at(distance));
                    passages.push(passage);
                } else {
                    passage.push(line.end());
                    open = Some(passage);
                }
            }
        }
    }
    passages
}

struct Knife {
    surgery: Surgery,
    /// A node this close to the blade is on it.
    width: f64,
    faces: Vec<[Vec2; 2]>,
}

impl Knife {
    fn point(&self, node: u32) -> DVec2 {
        self.surgery.knot(node).position.as_dvec2()
    }

    fn follow(&mut self, passage: &[DVec2]) {
        for (index, ends) in passage.windows(2).enumerate() {
            if index + 2 < passage.len() {
                self.put_node_at(ends[1].as_vec2(), ends[0]);
            }
            self.cut_along(Segment::new(ends[0], ends[1]));
        }
    }

    /// Makes a node where the blade bends. That at `last` is needed where it is.
    fn put_node_at(&mut self, point: Vec2, last: DVec2) {
        const ON_EDGE: f32 = 1e-3;
        let weights = |triangle: [u32; 3]| {
            let [a, b, c] = triangle.map(|node| self.surgery.knot(node).position);
            let whole = area_of([a, b, c]);
            (whole > 0.0).then(|| {
                [area_of([point, b, c]), area_of([a, point, c]), area_of([a, b, point])]
                    .map(|part| part / whole)
            })
        };
        let least = |weights: &[f32; 3]| weights.iter().copied().fold(f32::MAX, min);
        let triangles = (0..).zip(&self.surgery.fabric.mesh.triangles);
        let weighed = triangles.filter_map(|(index, &triangle)| Some((index, triangle, weights(triangle)?)));
        let Some((index, triangle, weights)) = weighed.max_by(|a, b| least(&a.2).total_cmp(&least(&b.2)))
        else {
            return;
        };

        let mut corners = [0, 1, 2].map(|corner| (weights[corner], triangle[corner]));
        corners.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [(heaviest, a), (middle, b), (lightest, c)] = corners;
        if middle < ON_EDGE || self.point(a).distance(point.as_dvec2()) <= self.width {
            return;
        }
        let share = middle / (heaviest + middle);
        let knot =
            self.surgery.knot(a).lerp(self.surgery.knot(b), share).lerp(self.surgery.knot(c), lightest);
        let is_spare = self.surgery.rim_neighbours(a).is_empty() && self.point(a).distance(last) > self.width;
        if is_spare && self.surgery.slide(a, knot) {
            return;
        }
        if lightest < ON_EDGE {
            self.surgery.split_edge([a, b], share);
        } else {
            self.surgery.split_triangle(index, knot);
        }
    }

    fn is_on(&self, chord: Segment, node: u32) -> bool {
        chord.distance_squared(self.point(node)) <= 4.0 * self.width * self.width
    }

    /// The share of an edge at which a chord crosses it, clear of both its ends.
    fn share_at(&self, chord: Segment, edge: [u32; 2]) -> Option<f32> {
        let (share, distance) = crossing(chord, edge.map(|node| self.point(node)))?;
        let is_within = (-self.width..=chord.length + self.width).contains(&distance);
        (is_within && !self.is_on(chord, edge[0]) && !self.is_on(chord, edge[1])).then_some(share as f32)
    }

    fn cut_along(&mut self, chord: Segment) {
        let crossed = self.surgery.edges_where(|edge| self.share_at(chord, edge).is_some());
        let both_ways = crossed.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let mut slides: Vec<_> =
            both_ways.filter_map(|edge| Some((self.share_at(chord, edge)?, edge))).collect();
        slides.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, edge) in slides {
            if let Some(share) = self.share_at(chord, edge).filter(|&share| share < MOST_SLIDE) {
                self.try_slide(edge, share);
            }
        }
        for edge in crossed {
            if let Some(share) = self.share_at(chord, edge) {
                self.surgery.split_edge(edge, share);
            }
        }
        let along = self.surgery.edges_where(|edge| edge.iter().all(|&node| self.is_on(chord, node)));
        if along.into_iter().filter(|&edge| self.surgery.slit(edge)).count() > 0 {
            self.faces.push([chord.start.as_vec2(), chord.end().as_vec2()]);
        }
    }

    /// Slides the first end of an edge along it.
    fn try_slide(&mut self, [node, other]: [u32; 2], share: f32) {
        let (from, to) = (self.surgery.knot(node), self.surgery.knot(other));
        let place = from.lerp(to, share);
        let keeps_outline = match self.surgery.rim_neighbours(node)[..] {
            [] => true,
            [a, b] if a == other || b == other => {
                let behind = self.surgery.knot(a + b - other).rest;
                let dent = 2.0 * area_of([behind, from.rest, place.rest]).abs() / behind.distance(place.rest);
                dent < MOST_DENT * from.rest.distance(to.rest)
                    && (from.rest - behind).dot(to.rest - from.rest) > 0.0
            }
            _ => false,
        };
        if keeps_outline {
            self.surgery.slide(node, place);
        }
    }

    fn cut_strands(&mut self, line: Segment) {
        /// A strand is parted from its node rather than left with a stub that is a smaller share than this.
        const STUB: f64 = 0.02;
        for index in 0..self.surgery.fabric.mesh.strands.len() {
            let ends = self.surgery.fabric.mesh.strands[index].ends.map(|end| self.point(end));
            match crossing(line, ends).filter(|(_, distance)| (0.0..=line.length).contains(distance)) {
                Some((share, _)) if (STUB..1.0 - STUB).contains(&share) => {
                    self.surgery.cut_strand(index, share as f32)
                }
                Some((share, _)) => _ = self.surgery.detach_strand(index, usize::from(share > 0.5)),
                None => {}
            }
        }
    }
}
