import assert from "node:assert/strict";
import { test } from "node:test";

import { World, type WorldOptions } from "kerf2d";

import { addGround, assertNear, assertRefused, box, circle, run } from "./support/worlds.js";

function tumble(options?: WorldOptions) {
  const world = new World(options);
  addGround(world);
  const crate = world.addBody({ position: [0, 2], spin: 3, shapes: [box(1, 2)] });
  world.addSoftBody({ type: "ring", center: [0.3, 5], radius: 1 });
  run(world, 30);
  return { world, crate };
}

test("a world has its settings", () => {
  assert.deepEqual(new World({ lengthUnit: 32 }).gravity, { x: 0, y: -320 });
  assert.notEqual(tumble({ substeps: 8 }).world.hash(), tumble().world.hash());

  const world = new World({ sleep: false });
  addGround(world);
  const ball = world.body(world.addBody({ position: [0, 1], shapes: [circle(1)] }));
  run(world, 120);
  assert.equal(ball.asleep, false);
  world.shiftOrigin([10, 0]);
  world.gravity = [0, 6];
  run(world, 60);
  assertNear(ball.position, [-10, 4], 0.1);
});

test("a clone, a copy and a loaded world go on as the original does, with its handles", () => {
  const { world, crate } = tumble();
  const copy = new World();
  copy.addBody({});
  copy.copyFrom(world);
  world.copyFrom(world);
  const twins = [world.clone(), copy, World.load(world.save(), { id: world.id })];
  const events = run(world, 60);
  assert.ok(events.length > 0);
  for (const twin of twins) {
    assert.deepEqual(run(twin, 60), events);
    assert.equal(twin.hash(), world.hash());
    assert.deepEqual(twin.body(crate).position, world.body(crate).position);
  }
});

test("a view follows its world through a rollback", () => {
  const { world, crate } = tumble();
  const [view, confirmed] = [world.body(crate), world.clone()];
  world.remove(crate);
  assertRefused(() => view.spin, "staleHandle", /body\.spin: the body no longer exists/);
  world.copyFrom(confirmed);
  assert.equal(view.spin, confirmed.body(crate).spin);
});

test("worlds of one id give the same handles, and no later world gets that id", () => {
  const id = new World().id + 1;
  assert.equal(tumble({ id }).crate, tumble({ id }).crate);
  assert.notEqual(new World().id, id);
});

test("a saved world that is cut off, damaged or none is refused", () => {
  const saved = tumble().world.save();
  assert.equal(World.load(saved.buffer).bodies().length, 2);
  assertRefused(() => World.load(saved.subarray(0, 100)), "invalid", /cut off/);
  assertRefused(() => World.load(saved.with(100, ~saved[100])), "invalid", /damaged/);
  assertRefused(() => World.load("level.world" as never), "wrongType", /World\.load: expected bytes/);
});
