//! Any outline is refused or becomes a sound body.

#![no_main]

use kerf2d::Body;
use kerf2d_fuzz::{Outline, assert_sound, space};

libfuzzer_sys::fuzz_target!(|outline: Outline| {
    let mut world = space();
    let is_added = world.add_body(Body::dynamic().with(outline.shape())).is_ok();
    assert_eq!(world.bodies().count(), usize::from(is_added));
    assert_sound(&world);
});
