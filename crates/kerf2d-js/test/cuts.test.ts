import assert from "node:assert/strict";
import { test } from "node:test";

import { type AnyBodyId, type BodyId, World } from "kerf2d";

import { assertHas, assertNear, box, circle, DT, only, run, weightless } from "./support/worlds.js";

const DOWN = [
  [1, 20],
  [1, -20],
] as const;

const masses = (world: World, pieces: AnyBodyId[]) => pieces.map((id) => world.body(id as BodyId).mass);

test("a slice gives the pieces and the new faces, and leaves the parent stale", () => {
  const world = new World();
  const plank = world.addBody({ userData: 6, shapes: [box(4, 1)] });
  const [cut] = world.slice(DOWN);
  assertHas(cut, { parent: plank, userData: 6 });
  assert.deepEqual(masses(world, cut.pieces).sort(), [1, 3]);
  assert.equal(cut.faces.length, 1);
  cut.faces[0].forEach((end, i) => assertNear(end, [1, 0.5 - i], 0.001));
  assert.equal(world.has(plank), false);
});

test("a cut or a blast can be narrowed to a target or by a mask", () => {
  const world = new World();
  const ids = [1, 2, 4, 8].map((category) =>
    world.addBody({ position: [0, 2 * category], category, shapes: [box(4, 1)] }),
  );
  world.blast({ center: [0, 0], radius: 30, strength: 10, mask: 2 });
  assert.deepEqual(
    ids.map((id) => world.body(id).velocity.y > 0),
    [false, true, false, false],
  );
  world.blast({ center: [0, 0], radius: 30, strength: 10 });
  assert.ok(world.body(ids[0]).velocity.y > 0);

  const cuts = [
    world.slice(DOWN, { mask: 4 }),
    world.slice(DOWN, { target: ids[0] }),
    world.carve(box(1, 50), { target: ids[3] }),
  ];
  assert.deepEqual(
    cuts.flat().map(({ parent }) => parent),
    [ids[2], ids[0], ids[3]],
  );
});

test("carving takes from soft bodies, and takes slivers, only if it is asked to", () => {
  const world = new World();
  world.addSoftBody({ type: "lattice", shape: box(4, 2), spacing: 0.5 });
  assert.deepEqual(world.carve(box(1, 9)), []);
  assert.equal(world.carve(box(1, 9), { soft: true })[0].pieces.length, 2);

  const left = (["keep", "drop"] as const).map((slivers) => {
    const target = world.addBody({ shapes: [box(1, 1)] });
    return world.carve({ ...box(2, 2), center: [0, 0.502] }, { target, slivers })[0].pieces.length;
  });
  assert.deepEqual(left, [1, 0]);
});

test("the shards of a body follow the seed, and have its mass", () => {
  const [first, again, other] = [7, 7, 8].map((seed) => {
    const world = new World();
    return masses(
      world,
      world.shatter(world.addBody({ shapes: [box(4, 3)] }), { point: [1, 0], pieces: 10, seed }).pieces,
    );
  });
  assert.equal(first.length, 10);
  assertNear(
    first.reduce((sum, mass) => sum + mass),
    12,
  );
  assert.deepEqual(first, again);
  assert.notDeepEqual(first, other);
});

test("glue, fill and scale change the matter of a body", () => {
  const world = new World();
  const wall = world.body(world.addBody({ shapes: [box(4, 2)] }));
  world.glue(wall.id, world.addBody({ position: [2, 0], userData: 2, shapes: [box(2, 1)] }));
  assert.equal(wall.mass, 9);
  assert.deepEqual(
    wall.fixtures().map((id) => wall.fixture(id).originalUserData),
    [null, 2],
  );
  world.carve(box(1, 1));
  assert.equal(wall.fixture(wall.fixtures()[0]).outline().length, 2);
  assert.equal(world.fill(wall.id, box(2, 2)), 1);
  world.scale(wall.id, [-2, 1]);
  assertNear(wall.bounds.min, [-6, -1]);
});

test("a live blade cuts as it comes out, and sends the halves apart", () => {
  const world = weightless();
  const parent = world.addBody({ userData: 1, shapes: [circle(0.5)] });
  const spared = world.addBody({ position: [2, 0], category: 2, shapes: [circle(0.5)] });
  const blade = world.blade(world.addBlade({ tip: [-1, 0], partingSpeed: 1, mask: 1, userData: 8 }));
  blade.moveTo([3, 0]);
  const events = run(world, 1);
  const [sliced] = only(events, "sliced");
  assertHas(sliced, { blade: blade.id, parent, userData: 1 });
  assertNear(sliced.ends[1], [0.5, 0], 0.01);
  const speeds = only(events, "splitOff").map(({ piece }) => world.body(piece as BodyId).velocity.y);
  assertNear(Math.max(...speeds) - Math.min(...speeds), 1, 0.01);
  assert.ok(world.has(spared));

  blade.moveTo([3, 2]);
  blade.catchUp();
  assertHas(blade, { tip: { x: 3, y: 2 }, cutCount: 1, userData: 8 });
  assert.deepEqual(world.blades(), [blade.id]);
  world.remove(blade.id);
  assert.equal(world.has(blade.id), false);
});

test("a rock breaks a window while that is brittle", () => {
  const world = weightless();
  const brittleness = { breakingImpulse: 50, shards: 5, generations: 1, shardSize: 0.01 };
  const [brittle, toughened] = [0, 9].map((y) => {
    world.addBody({ position: [-1, y], velocity: [20, 0], mass: 100, shapes: [circle(0.3)] });
    return world.addBody({ kind: "static", position: [0, y], brittleness, shapes: [box(0.1, 2)] });
  });
  world.body(toughened).setBrittleness(null);
  world.step(DT);
  const events = run(world, 10);
  const [shattered, ...others] = only(events, "shattered");
  assert.deepEqual([shattered.parent, shattered.impulse > 50, others], [brittle, true, []]);
  assertNear(shattered.point, [-0.05, 0], 0.05);
  assert.equal(only(events, "splitOff").length, 5);
});
