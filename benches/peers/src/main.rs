//! Races kerf2d against Box2D and Rapier, and prints a Markdown table.
//!
//! ```text
//! cargo run --release [--features threads] -- [--threads N] [--runs N] [--share X] [--chart FILE] [SCENE...]
//! ```
//!
//! `--share` scales the number of bodies. Each run is a process of its own, so that its peak memory
//! can be read, and the engines take turns, so that a change in the machine's load hits them alike.

mod box2d;
mod chart;
mod kit;
mod lap;
mod rapier;

use std::error::Error;
use std::process::Command;

use kerf2d_scene::scenes::{BENCHMARKS, Benchmark};
use lap::{Engine, Lap};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Options {
    threads: usize,
    runs: usize,
    share: f32,
    chart: Option<String>,
    /// Set in the processes that this one starts.
    engine: Option<Engine>,
    scenes: Vec<Benchmark>,
}

fn main() -> Result<()> {
    let options = Options::parse(std::env::args().skip(1))?;
    if let Some(engine) = options.engine {
        let benchmark = options.scenes[0];
        let scene = benchmark.scene((benchmark.full_size() as f32 * options.share) as u32);
        if let Some(Lap { milliseconds, megabytes }) = engine.run(&scene, options.threads)? {
            println!("\nlap {milliseconds} {megabytes}");
        }
        return Ok(());
    }

    println!(
        "| scene | kerf2d | Box2D | Rapier | lead | kerf2d MB | Box2D MB |\n| --- |{}",
        " ---: |".repeat(6)
    );
    let mut leads = Vec::new();
    for benchmark in &options.scenes {
        let (laps, lead) = race(benchmark, &options)?;
        let cell = |engine: usize, read: fn(Lap) -> String| laps[engine].map_or("none".into(), read);
        let [ours, box2d, rapier] =
            [0, 1, 2].map(|engine| cell(engine, |lap| format!("{:.2}", lap.milliseconds)));
        let [our_memory, its_memory] =
            [0, 1].map(|engine| cell(engine, |lap| format!("{:.0}", lap.megabytes)));
        let name = benchmark.name();
        println!("| {name} | {ours} | {box2d} | {rapier} | {lead:.2} | {our_memory} | {its_memory} |");
        leads.push((name, lead));
    }
    let mean = leads.iter().map(|(_, lead)| lead).product::<f64>().powf(1.0 / leads.len() as f64);
    println!("| geometric mean | | | | {mean:.2} | | |");
    if let Some(path) = options.chart {
        std::fs::write(path, chart::svg(&leads, options.threads))?;
    }
    Ok(())
}

/// Each engine's median lap, and the median of the faster peer's time over kerf2d's in each round.
fn race(benchmark: &Benchmark, options: &Options) -> Result<([Option<Lap>; 3], f64)> {
    let mut laps: [Vec<Lap>; 3] = Default::default();
    for _ in 0..options.runs {
        for (engine, laps) in Engine::ALL.into_iter().zip(&mut laps) {
            laps.extend(run_apart(engine, benchmark, options)?);
        }
    }
    let medians = laps.each_ref().map(|laps| median(laps.clone(), |lap| lap.milliseconds));
    let time = |engine: usize| medians[engine].map_or(f64::INFINITY, |lap| lap.milliseconds);
    let rival = if time(1) < time(2) { &laps[1] } else { &laps[2] };
    let leads = rival.iter().zip(&laps[0]).map(|(theirs, ours)| theirs.milliseconds / ours.milliseconds);
    Ok((medians, median(leads.collect(), |&lead| lead).ok_or("no peer can run the scene")?))
}

fn median<T: Copy>(mut values: Vec<T>, key: impl Fn(&T) -> f64) -> Option<T> {
    values.sort_by(|a, b| key(a).total_cmp(&key(b)));
    values.get(values.len() / 2).copied()
}

fn run_apart(engine: Engine, benchmark: &Benchmark, options: &Options) -> Result<Option<Lap>> {
    let output = Command::new(std::env::current_exe()?)
        .args(["--engine", engine.name(), benchmark.name()])
        .args(["--threads", &options.threads.to_string(), "--share", &options.share.to_string()])
        .output()?;
    if !output.status.success() {
        return Err(format!("{} failed: {}", engine.name(), String::from_utf8_lossy(&output.stderr)).into());
    }
    let text = String::from_utf8(output.stdout)?;
    // Box2D logs to the same stream.
    let lap = text.lines().find_map(|line| line.strip_prefix("lap ")?.split_once(' '));
    let Some((time, memory)) = lap else { return Ok(None) };
    Ok(Some(Lap { milliseconds: time.parse()?, megabytes: memory.parse()? }))
}

impl Options {
    fn parse(mut words: impl Iterator<Item = String>) -> Result<Self> {
        let mut options =
            Self { threads: 1, runs: 3, share: 1.0, chart: None, engine: None, scenes: Vec::new() };
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(format!("{word} needs a value"));
            match word.as_str() {
                "--threads" => options.threads = value()?.parse()?,
                "--runs" => options.runs = value()?.parse()?,
                "--share" => options.share = value()?.parse()?,
                "--chart" => options.chart = Some(value()?),
                "--engine" => {
                    options.engine = Some(Engine::named(&value()?).ok_or("there is no such engine")?)
                }
                name => {
                    let found = BENCHMARKS.iter().find(|benchmark| benchmark.name() == name);
                    options.scenes.push(*found.ok_or(format!("{name} is neither a flag nor a scene"))?);
                }
            }
        }
        if options.threads > 1 && !cfg!(feature = "threads") {
            return Err("more than one thread needs `--features threads`".into());
        } else if options.scenes.is_empty() {
            options.scenes = BENCHMARKS.to_vec();
        }
        Ok(options)
    }
}
