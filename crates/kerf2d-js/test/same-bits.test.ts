import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { World } from "kerf2d";

import { playScene } from "./support/scene.js";
import { run } from "./support/worlds.js";

function native(words: string[], input?: Uint8Array): Buffer {
  const cargo = ["run", "--quiet", "--locked", "--package", "kerf2d-js-native", "--", ...words];
  return execFileSync("cargo", cargo, { input, maxBuffer: 2 ** 28 });
}

const medley = native(["medley"]).toString();

/** Steps one side natively and the other here, and compares all that they then save. */
function assertBothGoOnAlike(saved: Uint8Array, world: World): void {
  const before = world.hash();
  run(world, 20);
  assert.notEqual(world.hash(), before);
  assert.ok(native(["go-on", "20"], saved).equals(world.save()));
}

test("the medley, built and cut through the package, ends in the golden hash", () => {
  const source = readFileSync("../kerf2d-scene/examples/golden.rs", "utf8");
  const golden = /GOLDEN: u64 = 0x([0-9a-f_]+);/.exec(source)?.[1].replaceAll("_", "");
  assert.equal(playScene(medley).hash(), golden);
});

test("a world that was saved natively goes on here", () => {
  const saved = native(["save-medley", "45"]);
  assertBothGoOnAlike(saved, World.load(saved));
});

test("a world that was saved here goes on natively", () => {
  const world = playScene(medley, 170);
  assertBothGoOnAlike(world.save(), world);
});
