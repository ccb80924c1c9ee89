//! Races kerf2d against Box2D and Rapier, and prints the Markdown tables of `docs/performance.md`.
//!
//! ```text
//! cargo run --release -- [--threads N,...] [--runs N] [--share X] [--chart FILE] [SCENE...]
//! ```
//!
//! `--share` scales the number of bodies, and the chart is of the first number of threads. The engines take
//! turns, so that a change in the machine's load hits them alike.

mod chart;
mod reduce;
mod runner;

use std::error::Error;

use kerf2d_scene::Scene;
use kerf2d_scene::scenes::{BENCHMARKS, Benchmark};
use kit::Lap;
use runner::{Runner, time_kerf2d};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The peers lack what these scenes are made of, and get a stand-in. So they count in no mean.
const UNEQUAL_WORK: [&str; 2] = ["doodles", "blobs"];

struct Options {
    threads: Vec<usize>,
    runs: usize,
    share: f32,
    chart: Option<String>,
    /// Set in the processes that this one starts.
    is_lap: bool,
    scenes: Vec<Benchmark>,
}

fn main() -> Result<()> {
    let mut options = Options::parse(std::env::args().skip(1))?;
    if options.is_lap {
        return time_kerf2d(&options.scene(&options.scenes[0]), options.threads[0]).map(Lap::print);
    }
    let runners: Vec<_> =
        options.threads.iter().map(|&threads| Runner::build(threads)).collect::<Result<_>>()?;
    let mut chart = options.chart.take();
    for (runner, &threads) in runners.iter().zip(&options.threads) {
        match threads {
            1 => println!("## One thread\n"),
            2 => println!("## Two threads\n"),
            _ => println!("## {threads} threads\n"),
        }
        let leads = print_table(runner, &options)?;
        if let Some(path) = chart.take() {
            std::fs::write(path, chart::svg(&leads, threads))?;
        }
    }
    Ok(())
}

/// Returns the leads on equal work.
fn print_table(runner: &Runner, options: &Options) -> Result<Vec<(&'static str, f64)>> {
    println!("| scene | kerf2d | Box2D | Rapier | lead | kerf2d MB | Box2D MB |");
    println!("| --- |{}", " ---: |".repeat(6));
    let (unequal, equal): (Vec<&Benchmark>, Vec<&Benchmark>) =
        options.scenes.iter().partition(|benchmark| UNEQUAL_WORK.contains(&benchmark.name()));
    let mut leads = Vec::new();
    for benchmark in equal {
        leads.push((benchmark.name(), print_row(benchmark.name(), benchmark, runner, options)?));
    }
    if !leads.is_empty() {
        let mean = leads.iter().map(|(_, lead)| lead).product::<f64>().powf(1.0 / leads.len() as f64);
        println!("| **geometric mean** | | | | **{mean:.2}** | | |");
    }
    for benchmark in unequal {
        print_row(&format!("{} (unequal work)", benchmark.name()), benchmark, runner, options)?;
    }
    println!();
    Ok(leads)
}

/// Returns the lead.
fn print_row(label: &str, benchmark: &Benchmark, runner: &Runner, options: &Options) -> Result<f64> {
    let (laps, lead) = race(benchmark, runner, options)?;
    let cell = |engine: usize, read: fn(Lap) -> String| laps[engine].map_or("none".into(), read);
    let [ours, box2d, rapier] =
        [0, 1, 2].map(|engine| cell(engine, |lap| format!("{:.2}", lap.milliseconds)));
    let [our_memory, its_memory] = [0, 1].map(|engine| cell(engine, |lap| format!("{:.0}", lap.megabytes)));
    println!("| {label} | {ours} | {box2d} | {rapier} | {lead:.2} | {our_memory} | {its_memory} |");
    Ok(lead)
}

/// Each engine's median lap, and the median of the faster peer's time over kerf2d's in each round.
fn race(benchmark: &Benchmark, runner: &Runner, options: &Options) -> Result<([Option<Lap>; 3], f64)> {
    let kit = reduce::kit_of(&options.scene(benchmark))?;
    let mut laps: [Vec<Lap>; 3] = Default::default();
    for _ in 0..options.runs {
        laps[0].push(runner.kerf2d(benchmark, options.share)?);
        laps[1].extend(runner.box2d(&kit)?);
        laps[2].push(runner.rapier(&kit)?);
    }
    let medians = laps.each_ref().map(|laps| median(laps.clone(), |lap| lap.milliseconds));
    let time = |engine: usize| medians[engine].map_or(f64::INFINITY, |lap| lap.milliseconds);
    let rival = if time(1) < time(2) { &laps[1] } else { &laps[2] };
    let leads = rival.iter().zip(&laps[0]).map(|(theirs, ours)| theirs.milliseconds / ours.milliseconds);
    Ok((medians, median(leads.collect(), |&lead| lead).ok_or("it needs at least one run")?))
}

fn median<T: Copy>(mut values: Vec<T>, key: impl Fn(&T) -> f64) -> Option<T> {
    values.sort_by(|a, b| key(a).total_cmp(&key(b)));
    values.get(values.len() / 2).copied()
}

impl Options {
    fn parse(mut words: impl Iterator<Item = String>) -> Result<Self> {
        let mut options =
            Self { threads: vec![1, 2], runs: 3, share: 1.0, chart: None, is_lap: false, scenes: Vec::new() };
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(format!("{word} needs a value"));
            match word.as_str() {
                "--threads" => {
                    options.threads =
                        value()?.split(',').map(|count| Ok(count.parse()?)).collect::<Result<_>>()?
                }
                "--runs" => options.runs = value()?.parse()?,
                "--share" => options.share = value()?.parse()?,
                "--chart" => options.chart = Some(value()?),
                "--lap" => options.is_lap = true,
                name => {
                    let found = BENCHMARKS.iter().find(|benchmark| benchmark.name() == name);
                    options.scenes.push(*found.ok_or(format!("{name} is neither a flag nor a scene"))?);
                }
            }
        }
        if options.scenes.is_empty() {
            options.scenes = BENCHMARKS.to_vec();
        }
        Ok(options)
    }

    fn scene(&self, benchmark: &Benchmark) -> Scene {
        benchmark.scene((benchmark.full_size() as f32 * self.share) as u32)
    }
}
