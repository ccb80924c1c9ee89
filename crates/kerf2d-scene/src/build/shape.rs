//! Shapes and fixtures.

use kerf2d::{Bitmap, Filter, Fixture, Fluid, Nib, Result, Shape, Stroke};

use super::Given;
use crate::format;

pub(super) fn shape(shape: &format::Shape) -> Result<Shape> {
    Ok(match shape {
        format::Shape::Box(rect) => {
            Shape::rect(rect.size.x, rect.size.y).at(rect.center).angle(rect.angle).rounded(rect.rounding)
        }
        format::Shape::Circle(circle) => Shape::circle(circle.radius).at(circle.center),
        format::Shape::Capsule(capsule) => Shape::capsule(capsule.a, capsule.b, capsule.radius),
        format::Shape::Polygon(polygon) => {
            Shape::polygon_with_holes(&polygon.points, &polygon.holes).rounded(polygon.rounding)
        }
        format::Shape::Chain(chain) if chain.closed => Shape::closed_chain(&chain.points),
        format::Shape::Chain(chain) => Shape::chain(&chain.points),
        format::Shape::Stroke(drawn) => stroke(drawn).into(),
        format::Shape::Bitmap(bitmap) => Shape::bitmap(Bitmap::from_rows(&bitmap.rows)?, bitmap.cell),
    })
}

pub(super) fn stroke(drawn: &format::Stroke) -> Stroke {
    let nib = match drawn.nib {
        format::Nib::Box => Nib::Box,
        format::Nib::Round => Nib::Round,
    };
    let first = Stroke::new(&drawn.points, drawn.width).nib(nib).filled(drawn.filled);
    drawn.more_points.iter().fold(first, |stroke, points| stroke.and(points))
}

/// `shared` is the body's material, which fills in what the shape leaves out.
pub(super) fn fixture(fixture: &format::Fixture, shared: &format::Material) -> Result<Fixture> {
    let own = &fixture.material;
    Ok(Fixture::new(shape(&fixture.shape)?)
        .given(own.density.or(shared.density), Fixture::density)
        .given(own.friction.or(shared.friction), Fixture::friction)
        .given(own.restitution.or(shared.restitution), Fixture::restitution)
        .given(own.rolling_resistance.or(shared.rolling_resistance), Fixture::rolling_resistance)
        .given(own.conveyor_speed.or(shared.conveyor_speed), Fixture::conveyor_speed)
        .given(own.one_way.or(shared.one_way), Fixture::one_way)
        .given(own.sensor.or(shared.sensor), Fixture::sensor)
        .given(own.swept.or(shared.swept), Fixture::swept)
        .given(own.contact_events.or(shared.contact_events), Fixture::contact_events)
        .given(own.editable_contacts.or(shared.editable_contacts), Fixture::editable_contacts)
        .given(own.fluid.or(shared.fluid).map(fluid), Fixture::fluid)
        .filter(filter(own.category.or(shared.category), own.mask.or(shared.mask))))
}

fn fluid(fluid: format::Fluid) -> Fluid {
    Fluid::new(fluid.density)
        .given(fluid.drag, Fluid::drag)
        .flow(fluid.flow)
        .given(fluid.attraction, |fluid, pull| fluid.attraction(pull.center, pull.acceleration, pull.radius))
}

pub(super) fn filter(category: Option<u32>, mask: Option<u32>) -> Filter {
    let default = Filter::default();
    Filter::new(category.unwrap_or(default.category()), mask.unwrap_or(default.mask()))
}
