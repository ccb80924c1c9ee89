//! Any bytes are refused by `World::load`, or make a world that is safe to use.
#![no_main]

#[path = "../../crates/kerf2d/tests/engine/saving/seal.rs"]
mod seal;

use std::sync::LazyLock;

use arbitrary::Arbitrary;
use kerf2d::World;
use kerf2d_fuzz::SCENE_FILE;
use kerf2d_scene::{Playback, Scene};

/// The committed worlds as they are and with this release's cache, and one that has all that a scene can make.
static PAYLOADS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let files: [&[u8]; 2] = [
        include_bytes!("../../crates/kerf2d/tests/engine/saving/version-2.world"),
        include_bytes!("../../crates/kerf2d/tests/engine/saving/version-2-sections.world"),
    ];
    let mut playback = Playback::new(&Scene::from_json(SCENE_FILE).unwrap()).unwrap();
    (0..7).for_each(|_| playback.step().unwrap());
    let mut world = World::load(files[1]).unwrap();
    world.step(1.0 / 60.0).unwrap();
    let saves = [world.save(), playback.world().save()];
    saves.iter().map(Vec::as_slice).chain(files).map(|file| file[seal::HEADER_LENGTH..].to_vec()).collect()
});

/// Bytes from nowhere seldom get far, so most inputs are edits of a true payload.
#[derive(Arbitrary, Debug)]
enum Edit<'a> {
    Byte(u32, u8),
    Number(u32, f32),
    Splice { place: u32, removed: u8, inserted: &'a [u8] },
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Edit>, &[u8])| {
    let (choice, edits, raw) = input;
    let mut payload = PAYLOADS[usize::from(choice) % PAYLOADS.len()].clone();
    for edit in edits.iter().take(8) {
        let (place, removed, inserted) = match *edit {
            Edit::Byte(place, byte) => (place, 1, vec![byte]),
            Edit::Number(place, number) => (place, 4, number.to_le_bytes().to_vec()),
            Edit::Splice { place, removed, inserted } => (place, removed.into(), inserted.to_vec()),
        };
        let start = place as usize % payload.len();
        payload.splice(start..payload.len().min(start + removed), inserted);
    }
    _ = (World::load(raw), seal::load_and_use(raw), seal::load_and_use(&payload));
});
