//! Plays the medley, which has strokes, soft bodies and cuts, and fails unless it ends in the golden
//! hash. `.ci/same_bits.sh` runs it on each target.

use std::process::ExitCode;

use kerf2d::Simd;
use kerf2d_scene::{Playback, Result, scenes};

/// Any change to the simulation changes this. Take the new value from one target, then check the others.
const GOLDEN: u64 = 0xce5d_1212_bf34_ccf5;

fn main() -> Result<ExitCode> {
    let (scene, mut is_golden) = (scenes::medley(), true);
    for simd in [Simd::Auto, Simd::Baseline] {
        let mut playback = Playback::new(&scene)?;
        playback.world_mut().set_simd(simd);
        (0..scene.steps).try_for_each(|_| playback.step())?;
        let hash = playback.world().state_hash();
        println!("{}: {hash:#018x}", playback.world().instruction_set());
        is_golden &= hash == GOLDEN;
    }
    Ok(if is_golden { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
