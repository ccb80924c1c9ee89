// Fills dist/ with all of the site but the page's own scripts, which tsc adds.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";

const TARGET = "wasm32-unknown-unknown";

/** @typedef {{ name: string, manifest_path: string }} Crate */

/**
 * Gives what cargo prints. If it fails, it has said why, and the build ends.
 * @param {string[]} words
 * @param {string} [advice]
 * @returns {string}
 */
function cargo(words, advice = "") {
  try {
    return execFileSync("cargo", words, { encoding: "utf8", stdio: [0, "pipe", 2], maxBuffer: 2 ** 28 });
  } catch {
    process.stderr.write(`error: \`cargo ${words.join(" ")}\` failed. ${advice}\n`);
    process.exit(1);
  }
}

process.chdir(import.meta.dirname);
cargo(
  ["build", "--release", "--package", "kerf2d-sandbox", "--target", TARGET],
  `It needs Rust and its wasm target: rustup target add ${TARGET}`,
);
/** @type {{ packages: Crate[], target_directory: string }} */
const workspace = JSON.parse(cargo(["metadata", "--format-version", "1", "--filter-platform", TARGET]));

for (const folder of ["dist", "generated"]) rmSync(folder, { recursive: true, force: true });
const wasm = join(workspace.target_directory, TARGET, "release/kerf2d-sandbox.wasm");
cargo(["run", "--locked", "--manifest-path", "bindgen/Cargo.toml", "--", wasm, "generated"]);

cpSync("static", "dist", { recursive: true });
for (const file of ["sandbox.js", "sandbox_bg.wasm"]) cpSync(join("generated", file), join("dist", file));
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join("../../..", file), join("dist/licenses", file));
for (const [crate, file, copy] of [
  ["miniquad", "js/gl.js", "gl.js"],
  ["miniquad", "LICENSE-MIT", "licenses/miniquad.txt"],
  ["notosans", "fonts/LICENSE_OFL.txt", "licenses/noto-sans.txt"],
]) {
  const manifest = workspace.packages.find(({ name }) => name === crate)?.manifest_path;
  if (manifest === undefined) throw new Error(`the sandbox no longer depends on ${crate}`);
  cpSync(join(dirname(manifest), file), join("dist", copy));
}

// wasm-bindgen's glue looks for miniquad's imports in a module, but miniquad's loader keeps them in a global.
const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync("dist/sandbox_bg.wasm")));
const names = new Set(imports.filter(({ module }) => module === "env").map(({ name }) => name));
writeFileSync("dist/env.js", `export const { ${[...names].join(", ")} } = importObject.env;\n`);
