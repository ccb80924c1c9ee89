//! A little of everything.

use kerf2d::{Vec2, vec2};

use super::doodle;
use super::kit::*;
use crate::format::*;

/// Strokes, a pyramid, a hinged chain, wheels and a jelly fall into a bin, and are sliced, shattered and
/// carved. Its hash after its 300 steps shows whether two builds simulate alike.
pub fn medley() -> Scene {
    let nib = |i: u32| if i.is_multiple_of(2) { Nib::Box } else { Nib::Round };
    let scribble = |(i, place): (u32, Vec2)| body("scribble", place, [stroke(doodle(i.into()), 0.2, nib(i))]);
    let mut scene = Scene { steps: 300, actions: actions(), ..Scene::default() };
    scene.bodies.push(bin(70.0, 60.0));
    scene.bodies.push(body("pane", vec2(-30.0, 3.0), [rect(4.0, 6.0)]));
    scene.bodies.extend(grid(16, 4, 5.0, vec2(-17.0, 3.0)).map(scribble));
    scene.bodies.extend(pyramid(36, vec2(15.0, 0.0)));
    scene.soft_bodies.extend(grid(6, 6, 4.0, vec2(-18.0, 24.0)).map(|(i, place)| wheel(place, i > 0)));
    scene.soft_bodies.push(jelly());
    hang_chain(&mut scene);
    scene
}

fn jelly() -> SoftBody {
    let points = regular(7, 2.0).into_iter().map(|point| point + vec2(-14.0, 29.0)).collect();
    let layout = Layout::Lattice(Lattice { points, spacing: 0.7, ..Lattice::default() });
    SoftBody { name: "jelly".into(), mass: 4.0, hertz: 8.0, layout, ..SoftBody::default() }
}

/// It starts level, and swings its heavy end into the pyramid.
fn hang_chain(scene: &mut Scene) {
    let pivot = |i: u32| vec2(8.0 - i as f32, 36.0);
    let link = |i| body(format!("link {i}"), pivot(i), [capsule(Vec2::ZERO, Vec2::NEG_X, 0.1)]);
    scene.bodies.extend((0..12).map(link));
    scene.bodies.push(body("weight", pivot(13), [circle(0.8)]).density(20.0));
    scene.joints.push(hinge("bin", "link 0", pivot(0)));
    scene.joints.extend((1..12).map(|i| hinge(&format!("link {}", i - 1), &format!("link {i}"), pivot(i))));
    scene.joints.push(hinge("link 11", "weight", pivot(12)));
}

fn actions() -> Vec<Action> {
    let shatter = Shatter { name: "pane".into(), point: vec2(-29.0, 4.0), pieces: 14, seed: 5 };
    let crater = Shape::Circle(Circle { radius: 2.5, center: vec2(8.0, 4.0) });
    vec![
        Action { step: 20, kind: ActionKind::Shatter(shatter) },
        slice(40, &[vec2(-34.0, 23.0), vec2(-4.0, 20.5)]),
        slice(80, &[vec2(-13.5, 40.0), vec2(-15.0, -0.5)]),
        Action { step: 120, kind: ActionKind::Carve(Carve { shape: crater, ..Carve::default() }) },
        slice(160, &[vec2(-34.0, 1.3), vec2(0.0, 5.2), vec2(20.0, 40.0)]),
        slice(220, &[vec2(-30.0, 12.0), vec2(-5.0, -0.5)]),
    ]
}
