//! Any bytes are refused with a message, or give a scene that writes back the same and is safe to play.

#![no_main]

use kerf2d_scene::{Playback, Scene};
use libfuzzer_sys::fuzz_target;

const STEPS: usize = 3;

fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = play(bytes) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
});

fn play(bytes: &[u8]) -> kerf2d_scene::Result<()> {
    let mut scene = Scene::from_json(bytes)?;
    assert_eq!(Scene::from_json(scene.to_json()).as_ref(), Ok(&scene));
    // Bring every action within the few steps that there is time for.
    scene.actions.iter_mut().for_each(|action| action.step %= STEPS as u32);
    let mut playback = Playback::new(&scene)?;
    (0..STEPS).try_for_each(|_| playback.step())?;
    assert!(playback.world().bodies().all(|body| body.center().is_finite() && body.velocity().is_finite()));
    assert!(playback.world().soft_bodies().all(|body| body.center().is_finite()));
    Ok(())
}
