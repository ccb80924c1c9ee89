//! All that can be read of a world, as text. It uses only what the first release had.

use std::fmt::Write;

use kerf2d::World;

pub(crate) fn inventory(world: &World) -> String {
    let mut text = format!("gravity {}\n", world.gravity());
    let mut line = |words: std::fmt::Arguments| writeln!(text, "{words}").unwrap();
    for b in world.bodies() {
        let state =
            (b.center(), b.pose().rotation.cos(), b.velocity(), b.spin(), b.is_asleep(), b.is_enabled());
        let traits = (b.kind(), b.user_data(), b.mass(), b.inertia(), b.is_cuttable(), b.linear_damping());
        line(format_args!("{:?} {traits:?} {state:?}", b.id()));
        for f in b.fixtures() {
            line(format_args!(
                "  {:?}",
                (f.id(), f.area(), f.density(), f.friction(), f.filter(), f.is_sensor())
            ));
        }
    }
    for s in world.soft_bodies() {
        let material = (s.has_skin(), s.node_radius(), s.pressure(), s.tear_strain(), s.filter());
        line(format_args!("{:?} {material:?} {:?}", s.id(), (s.user_data(), s.is_asleep(), s.is_cuttable())));
        line(format_args!("  {:?} {:?}", s.triangles(), Vec::from_iter(s.springs())));
        for n in s.nodes() {
            let state = (n.rest_position(), n.position(), n.velocity(), n.mass(), n.is_pinned());
            line(format_args!("  {:?} {state:?}", n.id()));
        }
    }
    for j in world.joints() {
        let options = (j.rest(), j.spring(), j.limits(), j.motor(), j.breaking_force(), j.user_data());
        line(format_args!("{:?} {:?} {options:?}", j.id(), (j.kind(), j.entities(), j.anchors())));
    }
    world.events().iter().for_each(|event| line(format_args!("{event:?}")));
    text
}
