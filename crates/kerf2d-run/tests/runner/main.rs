//! Tests of the program, from outside.

mod bad_input;
mod files;
mod pictures;
mod reports;
mod saving;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const BALL: &str = r#"{
  "steps": 60,
  "view": {"left": 0, "right": 40, "bottom": -5, "top": 25},
  "bodies": [
    {"name": "ground", "kind": "static", "position": [20, -1], "shapes": [{"type": "box", "size": [38, 2]}]},
    {"name": "ball", "position": [3, 20], "shapes": [{"type": "circle", "radius": 1}]}
  ]
}"#;

/// A scratch folder that holds `scene.json`, and in which the program runs.
struct Folder(TempDir);

impl Folder {
    fn with_scene(scene: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("scene.json", scene);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn launch(&self, flags: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kerf2d-run"));
        command.current_dir(&self.0).arg("scene.json").args(flags.split_whitespace()).output().unwrap()
    }

    /// What a run that succeeds prints.
    fn run(&self, flags: &str) -> String {
        let output = self.launch(flags);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn report(&self, flags: &str) -> Value {
        serde_json::from_str(&self.run(&format!("--json {flags}"))).unwrap()
    }

    /// The message of a run that is refused.
    fn refusal(&self, flags: &str) -> String {
        let output = self.launch(flags);
        assert_eq!(output.status.code(), Some(2), "{flags}");
        String::from_utf8(output.stderr).unwrap()
    }
}
