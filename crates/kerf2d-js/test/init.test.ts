import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { init, World } from "kerf2d";

test("a world needs the engine, whose loading can be tried again after it has failed", async () => {
  assert.throws(() => new World(), { code: "notLoaded", message: /await init\(\) first/ });
  await assert.rejects(init(new URL("absent.wasm", import.meta.url)), { code: "notLoaded", message: /absent\.wasm/ });
  await assert.rejects(init(new Uint8Array(8)), { code: "notLoaded", message: /SIMD/ });

  await Promise.all([init(readFileSync("dist/kerf2d.wasm")), init()]);
  const world = new World();
  await init();
  assert.deepEqual(world.gravity, { x: 0, y: -10 });
});
