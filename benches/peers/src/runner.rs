//! Builds the peers' program, and runs each lap in a process of its own, so that its peak memory can be read.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use kerf2d_scene::scenes::Benchmark;
use kerf2d_scene::{Playback, Scene};
use kit::{Kit, Lap};

use crate::Result;

pub struct Runner {
    rivals: PathBuf,
    threads: usize,
}

impl Runner {
    pub fn build(threads: usize) -> Result<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("rivals");
        let (name, features) = if threads > 1 { ("threads", "threads") } else { ("one-thread", "") };
        let target = folder.join("target").join(name);
        // Flags in the environment would replace those of the folder's own configuration.
        let status = Command::new(env!("CARGO"))
            .args(["build", "--release", "--locked", "--features", features, "--target-dir"])
            .arg(&target)
            .current_dir(&folder)
            .env_remove("RUSTFLAGS")
            .status()?;
        if !status.success() {
            return Err("the peers could not be built".into());
        }
        Ok(Self { rivals: target.join("release/rivals"), threads })
    }

    pub fn kerf2d(&self, benchmark: &Benchmark, share: f32) -> Result<Lap> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["--lap", benchmark.name(), "--threads", &self.threads.to_string()]);
        lap_of(command.args(["--share", &share.to_string()]), &[])
    }

    /// It has no soft bodies, and gives no lap of a kit that has.
    pub fn box2d(&self, kit: &Kit) -> Result<Option<Lap>> {
        kit.blobs.is_empty().then(|| self.rival("box2d", kit)).transpose()
    }

    pub fn rapier(&self, kit: &Kit) -> Result<Lap> {
        self.rival("rapier", kit)
    }

    fn rival(&self, engine: &str, kit: &Kit) -> Result<Lap> {
        lap_of(Command::new(&self.rivals).args([engine, &self.threads.to_string()]), &kit.to_bytes())
    }
}

/// What the process that [`Runner::kerf2d`] starts does.
pub fn time_kerf2d(scene: &Scene, threads: usize) -> Result<Lap> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
    let build = || {
        let mut playback = Playback::new(scene).expect("a benchmark is a sound scene");
        move || playback.step().expect("the scene's dt was accepted")
    };
    Ok(pool.install(|| Lap::measure(scene.steps, build)))
}

fn lap_of(command: &mut Command, input: &[u8]) -> Result<Lap> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().expect("it is piped").write_all(input)?;
    let output = child.wait_with_output()?;
    let lap = Lap::find(&String::from_utf8_lossy(&output.stdout)).filter(|_| output.status.success());
    lap.ok_or_else(|| format!("{command:?} gave no lap: {}", output.status).into())
}
