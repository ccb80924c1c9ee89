//! `rivals box2d|rapier THREADS` times the kit on its standard input, and prints the lap.

mod box2d;
mod rapier;

use std::error::Error;
use std::io::Read;

use kit::{Kit, Lap};

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
compile_error!("Rapier would run without AVX2: build in this folder, with RUSTFLAGS unset");

fn main() -> Result<(), Box<dyn Error>> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [engine, threads] = &words[..] else {
        return Err("it needs an engine and a number of threads".into());
    };
    let (threads, mut bytes) = (threads.parse()?, Vec::new());
    std::io::stdin().read_to_end(&mut bytes)?;
    let kit = Kit::from_bytes(&bytes).ok_or("its input is no kit")?;
    match engine.as_str() {
        "box2d" => Lap::measure(kit.steps, || box2d::stepper(&kit, threads)).print(),
        "rapier" => Lap::measure(kit.steps, || rapier::stepper(&kit, threads)).print(),
        _ => return Err("there is no such engine".into()),
    }
    Ok(())
}
