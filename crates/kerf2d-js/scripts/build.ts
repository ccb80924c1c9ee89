// Builds `dist/`: the wasm file, one ES module and its types.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";

/** The usual -O levels take five times as long, and what they inline compresses worse. */
const PASSES = [
  ...["--dce", "--vacuum", "--remove-unused-brs", "--remove-unused-names", "--merge-blocks", "--simplify-locals"],
  ...["--vacuum", "--coalesce-locals", "--optimize-instructions", "--code-folding", "--rse", "--vacuum"],
  ...["--reorder-locals", "--duplicate-function-elimination"],
  ...["--remove-unused-module-elements", "--reorder-functions-by-name", "--strip-debug", "--strip-producers"],
];

function run(command: string, words: string[]): void {
  // These would replace the flags in `.cargo/config.toml`.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  // Standard output is left to `npm pack`, which prints the name of its file there.
  execFileSync(command, words, { stdio: ["ignore", process.stderr, "inherit"], env });
}

function compile(): string {
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (!existsSync(library.trim())) {
    console.error(`This Rust has no ${TARGET} target. Run: rustup target add ${TARGET}`);
    process.exit(1);
  }
  // The file would otherwise hold the builder's folders.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const flags = JSON.stringify([resolve(".."), registry].map((folder) => `--remap-path-prefix=${folder}=`));
  const folder = process.env.CARGO_TARGET_DIR ?? "target";
  const places = ["--target", TARGET, "--target-dir", folder, "--config", `target.${TARGET}.rustflags=${flags}`];
  run("cargo", ["build", "--locked", "--release", ...places]);
  return join(folder, TARGET, "release", "kerf2d_js.wasm");
}

/** It is slow, so it is skipped if none of its inputs has changed. */
function bindAndOptimise(compiled: string): void {
  const tool = readdirSync("tools/bindgen/src").map((name) => join("tools/bindgen/src", name));
  const inputs = [compiled, "scripts/build.ts", "package-lock.json", ...tool].map((path) => readFileSync(path));
  const stamp = createHash("sha256").update(Buffer.concat(inputs)).digest("hex");
  if (existsSync(join("build", stamp))) return;
  rmSync("build", { recursive: true, force: true });
  run("cargo", ["run", "--locked", "--package", "kerf2d-js-bindgen", "--", compiled, "build"]);
  const optimiser = "node_modules/binaryen/bin/wasm-opt";
  run(process.execPath, [optimiser, ...PASSES, "build/kerf2d_bg.wasm", "-o", "build/kerf2d.wasm"]);
  writeFileSync(join("build", stamp), "");
}

bindAndOptimise(compile());
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync("build/kerf2d.wasm", "dist/kerf2d.wasm");
// npm packs no links.
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join("../..", licence), join("dist", licence));
buildSync({
  entryPoints: ["js/index.ts"],
  outfile: "dist/kerf2d.js",
  bundle: true,
  format: "esm",
  target: "es2022",
  // wasm-bindgen lists the host module once for each function.
  logOverride: { "duplicate-object-key": "silent" },
});
run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"]);
