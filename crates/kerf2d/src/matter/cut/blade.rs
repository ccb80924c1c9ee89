//! Where a blade runs through matter.

use glam::{DVec2, Vec2};

use crate::error::{Result, check_count};
use crate::geometry::{Segment, Span, simplify};
use crate::math::Pose;
use crate::matter::part::Part;
use crate::matter::solid::Solid;
use crate::tolerances::Tolerances;

const MAX_BLADE_POINTS: usize = 100_000;

/// A swipe, checked and simplified, in the world frame.
#[derive(Clone, Debug)]
pub(crate) struct Blade {
    points: Vec<DVec2>,
}

/// One passage of a blade from a surface to a surface, as a chord for each segment that it takes.
pub(crate) type BladeCrossing = Vec<Segment>;

/// A blade's way through one solid, in the model frame.
pub(crate) struct Passages {
    pub complete: Vec<BladeCrossing>,
    /// One that begins at a surface, and stops inside.
    pub open: Option<BladeCrossing>,
}

impl Blade {
    pub(crate) fn new(path: &[Vec2], tolerances: &Tolerances) -> Result<Self> {
        check_count("points in the path", path.len(), 2..=MAX_BLADE_POINTS)?;
        path.iter().try_for_each(|&point| tolerances.check_point("point of the path", point))?;
        let points: Vec<DVec2> = path.iter().map(|point| point.as_dvec2()).collect();
        Ok(Self { points: simplify(&points, f64::from(tolerances.slop) / 10.0) })
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + '_ {
        self.points.windows(2).map(|ends| Segment::new(ends[0], ends[1]))
    }

    /// `solid` lies at `pose`.
    pub(crate) fn passages(&self, solid: &Solid, pose: Pose, tolerances: &Tolerances) -> Passages {
        let mut crossings: Vec<BladeCrossing> = Vec::new();
        let (mut starts_inside, mut ends_inside, mut is_inside) = (false, false, false);
        for (index, ends) in self.points.windows(2).enumerate() {
            let segment = Segment::new(pose.to_model_f64(ends[0]), pose.to_model_f64(ends[1]));
            let was_inside = std::mem::take(&mut is_inside);
            ends_inside = false;
            for span in solid.spans_inside(segment, tolerances) {
                let chord = segment.part(span.within(segment.span()));
                match crossings.last_mut() {
                    Some(crossing) if was_inside && span.from <= 0.0 => crossing.push(chord),
                    _ => crossings.push(vec![chord]),
                }
                starts_inside |= index == 0 && span.from < -tolerances.kerf;
                ends_inside = span.to > segment.length + tolerances.kerf;
                is_inside = span.to >= segment.length;
            }
        }
        crossings.drain(..crossings.len().min(usize::from(starts_inside)));
        Passages { open: crossings.pop_if(|_| ends_inside), complete: crossings }
    }
}

impl Solid {
    /// The stretches of `segment` that have matter on both sides and no slit, in order. The first and
    /// the last may run on past its ends.
    fn spans_inside(&self, segment: Segment, tolerances: &Tolerances) -> Vec<Span> {
        let snap = tolerances.snap;
        let (mut left, mut right, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        self.query_along(segment, tolerances, |_, part| {
            let cell = part.cell(tolerances);
            let (offsets, projection) =
                (cell.polygon.offsets(segment), cell.polygon.projection(segment, Span::around(snap)));
            if !projection.is_empty() {
                // Grown so that cells which touch leave no gap.
                let projection = projection.grown(tolerances.touch / 2.0);
                left.extend((offsets.to > snap).then_some(projection));
                right.extend((offsets.from < -snap).then_some(projection));
                gaps.extend(cell.slits.iter().map(|&slit| segment.near(slit, 2.0 * snap)));
            }
        });
        gaps.extend(Span::ALL.less(&mut left).chain(Span::ALL.less(&mut right)));
        Span::ALL.less(&mut gaps).filter(|span| span.within(segment.span()).length() > 0.0).collect()
    }

    /// The parts of `segment` that run inside matter.
    pub(super) fn chords(
        &self,
        segment: Segment,
        tolerances: &Tolerances,
    ) -> impl Iterator<Item = Segment> + use<> {
        self.spans_inside(segment, tolerances)
            .into_iter()
            .map(move |span| segment.part(span.within(segment.span())))
    }

    /// Visits the parts that can be cut and may lie near `segment`, in no fixed order.
    pub(super) fn query_along(
        &self,
        segment: Segment,
        tolerances: &Tolerances,
        mut visit: impl FnMut(u32, &Part),
    ) {
        let mut visit = |index: u32, part: &Part| {
            if !self.fixture_of(part).is_sensor {
                visit(index, part);
            }
        };
        let Some(tree) = self.tree() else {
            return self.query(tolerances.widened(segment.bounds()), visit);
        };
        tree.query_along(segment, tolerances.slop, |index| visit(index, self.part(index)));
    }
}
