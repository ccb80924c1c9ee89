//! Any bytes are refused by `World::load`, or make a world that is safe to use.
#![no_main]

#[path = "../../crates/kerf2d/tests/engine/saving/seal.rs"]
mod seal;

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use kerf2d::World;

/// The committed world, with this release's cache.
static PAYLOAD: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut world =
        World::load(include_bytes!("../../crates/kerf2d/tests/engine/saving/version-2.world")).unwrap();
    world.step(1.0 / 60.0).unwrap();
    world.save().split_off(seal::HEADER_LENGTH)
});

/// Bytes from nowhere seldom get far, so most inputs are edits of a true payload.
#[derive(Arbitrary, Debug)]
enum Edit<'a> {
    Byte(u16, u8),
    Number(u16, f32),
    Splice { place: u16, removed: u8, inserted: &'a [u8] },
}

libfuzzer_sys::fuzz_target!(|input: (Vec<Edit>, &[u8])| {
    let (mut payload, (edits, raw)) = (PAYLOAD.clone(), input);
    for edit in edits.iter().take(8) {
        let (place, removed, inserted) = match *edit {
            Edit::Byte(place, byte) => (place, 1, vec![byte]),
            Edit::Number(place, number) => (place, 4, number.to_le_bytes().to_vec()),
            Edit::Splice { place, removed, inserted } => (place, removed.into(), inserted.to_vec()),
        };
        let start = usize::from(place) % payload.len();
        payload.splice(start..payload.len().min(start + removed), inserted);
    }
    _ = (World::load(raw), seal::load_and_use(raw), seal::load_and_use(&payload));
});
