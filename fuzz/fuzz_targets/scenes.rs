//! Any bytes are refused with a message, or give a scene that writes back the same and is safe to play.

#![no_main]

use arbitrary::Arbitrary;
use kerf2d_fuzz::{Point, SCENE_FILE};
use kerf2d_scene::{Playback, Scene};
use libfuzzer_sys::fuzz_target;

const STEPS: usize = 3;

/// Bytes from nowhere seldom spell a key, so most inputs are edits of a true file.
#[derive(Arbitrary, Debug)]
enum Edit<'a> {
    /// Replaces the first number from a place on.
    Number(u16, Point),
    Splice {
        place: u16,
        removed: u8,
        inserted: &'a [u8],
    },
    Copy {
        from: u16,
        length: u8,
        to: u16,
    },
}

impl Edit<'_> {
    fn apply(&self, text: &mut Vec<u8>) {
        let span = |place: u16, length: u8| {
            let start = usize::from(place) % text.len();
            start..text.len().min(start + usize::from(length))
        };
        let (removed, inserted) = match *self {
            Self::Number(place, point) => {
                let is_numeric = |byte: &&u8| b"-.0123456789".contains(byte);
                let from = span(place, 0).start;
                let start = from + text[from..].iter().take_while(|byte| !is_numeric(byte)).count();
                let end = start + text[start..].iter().take_while(is_numeric).count();
                (start..end, kerf2d::Vec2::from(point).x.to_string().into_bytes())
            }
            Self::Splice { place, removed, inserted } => (span(place, removed), inserted.to_vec()),
            Self::Copy { from, length, to } => (span(to, 0), text[span(from, length)].to_vec()),
        };
        text.splice(removed, inserted);
    }
}

fuzz_target!(|input: (Vec<Edit>, &[u8])| {
    let (mut edited, (edits, raw)) = (Vec::from(SCENE_FILE), input);
    edits.iter().take(8).for_each(|edit| edit.apply(&mut edited));
    for error in [raw, &edited].into_iter().filter_map(|bytes| play(bytes).err()) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});

fn play(bytes: &[u8]) -> kerf2d_scene::Result<()> {
    let mut scene = Scene::from_json(bytes)?;
    assert_eq!(Scene::from_json(scene.to_json()).as_ref(), Ok(&scene));
    // Bring every action within the few steps that there is time for, in its order.
    scene.actions.iter_mut().for_each(|action| action.step = (action.step / 30).min(STEPS as u32 - 1));
    let mut playback = Playback::new(&scene)?;
    (0..STEPS).try_for_each(|_| playback.step())?;
    assert!(playback.world().bodies().all(|body| body.center().is_finite() && body.velocity().is_finite()));
    assert!(playback.world().soft_bodies().all(|body| body.center().is_finite()));
    Ok(())
}
