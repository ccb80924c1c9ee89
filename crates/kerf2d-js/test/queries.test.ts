import assert from "node:assert/strict";
import { test } from "node:test";

import { type CharacterOptions, type QueryOptions, type Stride, World } from "kerf2d";

import { addGround, assertHas, assertNear, box, circle, DT } from "./support/worlds.js";

/** A sensor at x = 2, and walls at 5 and 10. The user data is that x. */
function corridor() {
  const world = new World();
  const ids = [2, 5, 10].map((x) =>
    world.addBody({ kind: "static", position: [x, 0], sensor: x === 2, category: x, userData: x, shapes: [box(2, 9)] }),
  );
  return { world, ids };
}

test("casts and the closest point give the place, the normal and the distance", () => {
  const { world, ids } = corridor();
  const [fixture] = world.body(ids[1]).fixtures();
  const hit = world.rayCast([0, 0], [20, 0]);
  assert.ok(hit);
  assertHas(hit, { body: ids[1], fixture, userData: 5, distance: 4 });
  assertNear(hit.point, [4, 0]);
  assertNear(hit.normal, [-1, 0]);
  assert.equal(world.rayCast([0, 0], [-20, 0]), null);
  assertNear(world.shapeCast(circle(0.5), [1, 0], [20, 0])?.distance, 2.5, 0.01);
  assertNear(world.closestPoint([7, 1])?.point, [6, 1]);
  assert.equal(world.closestPoint([7, 1], { within: 0.5 }), null);
});

test("overlap queries find the true shapes", () => {
  const { world } = corridor();
  const found = [
    world.queryPoint([5, 4]),
    world.queryBox({ min: [0, 0], max: [9.5, 1] }),
    world.queryShape({ ...circle(1), center: [8.5, 0] }),
    world.queryShape({ ...circle(1), center: [8.2, 5.3] }),
  ];
  assert.deepEqual(
    found.map((parties) => parties.map(({ userData }) => userData)),
    [[5], [5, 10], [10], []],
  );
});

test("options narrow or widen what a query sees", () => {
  const { world, ids } = corridor();
  const seen = (options: QueryOptions) => world.rayCastAll([0, 0], [20, 0], options).map(({ userData }) => userData);
  assert.deepEqual(seen({}), [5, 10]);
  assert.deepEqual(seen({ sensors: true }), [2, 5, 10]);
  assert.deepEqual(seen({ mask: 8 }), [10]);
  assert.deepEqual(seen({ category: 0 }), []);
  assert.deepEqual(seen({ ignoring: ids[2] }), [5]);
  assert.deepEqual(seen({ only: ({ userData }) => userData > 5 }), [10]);
});

function walk(options: CharacterOptions): { x: number; stride: Stride; ids: string[] } {
  const world = new World();
  const ids = [
    addGround(world),
    ...[
      [2, 0.4],
      [6, 9],
    ].map(([x, height]) => world.addBody({ kind: "static", position: [x, 0], shapes: [box(2, height)] })),
  ];
  const hero = world.addBody({ kind: "kinematic", position: [0, 0.6], shapes: [box(0.5, 1)] });
  const move = () => world.moveCharacter(hero, [4, -2], DT, options);
  for (let step = 0; step < 120; step++) {
    move();
    world.step(DT);
  }
  return { x: world.body(hero).position.x, stride: move(), ids };
}

test("a character climbs what its step height allows, and stops at a wall", () => {
  const { x, stride, ids } = walk({ maxSlope: 0.5, snapDistance: 0.3, pushForce: 1, weight: 1, dropThrough: false });
  assertNear(x, 4.75, 0.02);
  assert.deepEqual([stride.ground?.body, stride.wall?.body, stride.crushedBy], [ids[0], ids[2], null]);
  assertNear(stride.velocity, [0, 0]);
  assertNear(stride.groundVelocity, [0, 0]);
  assert.ok(stride.hits.some(({ body }) => body === ids[2]));
  assertNear(walk({ stepHeight: 0.1 }).x, 0.75, 0.02);
});
