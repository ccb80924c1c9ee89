//! The native build, for the package's tests to compare with.

use std::error::Error;
use std::io::{Read, Write, stdin, stdout};

use kerf2d::World;
use kerf2d_scene::{Playback, scenes};

const USAGE: &str = "usage: kerf2d-js-native medley | save-medley STEPS | go-on STEPS";

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let output = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["medley"] => scenes::medley().to_json().into_bytes(),
        ["save-medley", steps] => {
            let mut playback = Playback::new(&scenes::medley())?;
            (0..steps.parse()?).try_for_each(|_: u32| playback.step())?;
            playback.world().save()
        }
        ["go-on", steps] => {
            let mut saved = Vec::new();
            stdin().read_to_end(&mut saved)?;
            let mut world = World::load(&saved)?;
            (0..steps.parse()?).try_for_each(|_: u32| world.step(1.0 / 60.0))?;
            world.save()
        }
        _ => return Err(USAGE.into()),
    };
    Ok(stdout().write_all(&output)?)
}
