import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { EXAMPLES, makeProject, PRINTED } from "./support/project.js";

const project = makeProject({ "first.js": EXAMPLES[0], "all.js": EXAMPLES.join("\n") });

function node(...words: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd: project, encoding: "utf8" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" }, stdout + stderr);
  return stdout;
}

test("the README's example prints what it says in a new project", () => {
  assert.deepEqual(node("first.js").trim().split("\n"), PRINTED);
});

test("the README's other blocks run after it, and all agree with the packed types", () => {
  node("all.js");
  const strictly = ["--strict", "--checkJs", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  node(resolve("node_modules/typescript/bin/tsc"), ...strictly, "all.js");
});

test("the wasm file is at most 900 kB gzipped", (context) => {
  const size = gzipSync(readFileSync(join(project, "node_modules/kerf2d/dist/kerf2d.wasm"))).length;
  context.diagnostic(`${size} bytes`);
  assert.ok(size <= 900_000);
});
