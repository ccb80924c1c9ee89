//! Work is local and memory is linear. These count bytes, contacts and wakings, and never time.

mod editing;
mod shrinking;
mod spawning;

use kerf2d::{Body, Entity, Joint, Shape, SoftBody, Vec2, World, vec2};

use crate::support::*;

/// Something under a metre across, of which there will be many.
#[derive(Clone, Copy, Debug)]
enum Thing {
    Disc,
    Crate,
    Stick,
    Compound,
    Hinged,
    Soft,
}

impl Thing {
    const ALL: [Self; 6] = [Self::Disc, Self::Crate, Self::Stick, Self::Compound, Self::Hinged, Self::Soft];

    /// Returns the bodies that it is made of.
    fn add(self, world: &mut World, at: Vec2) -> Vec<Entity> {
        let bar = |x: f32| Shape::rect(0.4, 0.1).at(vec2(x, 0.0));
        match self {
            Self::Disc => vec![drop_in(world, at, Shape::circle(0.2)).into()],
            Self::Crate => vec![drop_in(world, at, Shape::rect(0.4, 0.4)).into()],
            Self::Stick => vec![drop_in(world, at, Shape::rect(0.9, 0.05)).into()],
            Self::Compound => {
                let cross = Body::dynamic().at(at).with(bar(0.0)).with(Shape::rect(0.1, 0.4));
                vec![world.add_body(cross).unwrap().into()]
            }
            Self::Hinged => {
                let [a, b] = [-0.2, 0.2].map(|x| drop_in(world, at, bar(x)));
                world.add_joint(a, b, Joint::revolute(at)).unwrap();
                vec![a.into(), b.into()]
            }
            Self::Soft => vec![world.add_soft_body(SoftBody::ring(at, 0.3)).unwrap().into()],
        }
    }
}

/// Checks that a clone and a loaded copy, whose trees and memory have another history, go on as `world` does.
#[track_caller]
fn assert_copies_agree(world: &mut World, mut play: impl FnMut(&mut World)) {
    let copies = [
        world.clone(),
        #[cfg(feature = "serde")]
        World::load(&world.save()).unwrap(),
    ];
    play(world);
    world.validate().unwrap();
    for mut copy in copies {
        play(&mut copy);
        assert_eq!((copy.state_hash(), copy.events()), (world.state_hash(), world.events()));
    }
}
