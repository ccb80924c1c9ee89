import assert from "node:assert/strict";
import { test } from "node:test";

import { World } from "kerf2d";

import { addGround, assertHas, assertNear, assertSettable, box, DT, only, run, weightless } from "./support/worlds.js";

const SETTINGS = { pressure: 2, tearStrain: 0.5, yieldStrain: 0.25, cuttable: false, userData: 5 };
const RING = { type: "ring", center: [0, 0], radius: 1 } as const;

test("a wheel lands on its skin and sleeps until it is woken", () => {
  const world = new World();
  const ground = addGround(world);
  const wheel = world.softBody(world.addSoftBody({ ...RING, offset: [0, 3], friction: 1, restitution: 0 }));
  run(world, 600);
  assertNear(wheel.bounds.min.y, 0, 0.02);
  assert.ok(wheel.contacts().some(({ a, b }) => [a.body, b.body].includes(ground)));
  assertHas(wheel, { asleep: true });
  wheel.wake();
  assertHas(wheel, { asleep: false });
  assert.deepEqual(world.softBodies(), [wheel.id]);
  world.remove(wheel.id);
  assert.equal(world.has(wheel.id), false);
});

test("a soft body has the options that it was given, and some can be set later", () => {
  const world = new World();
  const fixed = { nodeRadius: 0.25, category: 2, mask: 3, mass: 13, velocity: { x: 1, y: 0 } };
  assertHas(world.softBody(world.addSoftBody({ ...RING, ...SETTINGS, ...fixed })), {
    ...SETTINGS,
    ...fixed,
    skin: true,
  });
  assertHas(world.softBody(world.addSoftBody({ ...RING, skin: false })), { skin: false });
  const soft = world.softBody(world.addSoftBody(RING));
  assertSettable(soft, { ...SETTINGS, velocity: { x: 0, y: 2 } });
  assertSettable(soft, { tearStrain: null, yieldStrain: null });
});

test("each layout has its nodes and its area", () => {
  const world = new World();
  const nodes = [
    [0, 0],
    [2, 0],
    [0, 2],
  ] as const;
  const [ring, lattice, rope, custom] = [
    world.addSoftBody({ ...RING, segments: 4 }),
    world.addSoftBody({ type: "lattice", shape: box(2, 3), spacing: 0.5, density: 2 }),
    world.addSoftBody({
      type: "rope",
      points: [
        [0, 0],
        [4, 0],
      ],
      spacing: 1,
    }),
    world.addSoftBody({
      type: "custom",
      nodes,
      springs: [
        [0, 1],
        [1, 2],
        [2, 0],
      ],
      outline: [0, 1, 2],
    }),
  ].map((id) => world.softBody(id));
  assert.deepEqual(
    [ring, rope, custom].map((soft) => soft.nodes().length),
    [5, 5, 3],
  );
  [ring, lattice, rope, custom].forEach((soft, i) => assertNear(soft.area, [2, 6, 0, 2][i]));
  assertNear(lattice.mass, 12);
});

test("spin, damping and gravity scale act on the nodes", () => {
  const world = new World();
  const soft = world.softBody(
    world.addSoftBody({ ...RING, spin: 2, velocity: [3, 0], linearDamping: 1, gravityScale: 0 }),
  );
  assertNear(world.node(soft.nodes()[0]).velocity, [3, 2]);
  run(world, 60);
  assertNear(soft.velocity, [3 / Math.E, 0], 0.01);
});

test("the whole and its nodes can be moved, pushed and joined", () => {
  const world = weightless();
  const soft = world.softBody(world.addSoftBody({ ...RING, mass: 13 }));
  const node = world.node(soft.nearestNode([9, 0]));
  soft.translate([0, 5]);
  assertNear(soft.center, [0, 5]);
  assertHas(node, { position: { x: 1, y: 5 }, restPosition: { x: 1, y: 0 }, mass: 1, softBody: soft.id });

  soft.applyImpulse([13, 0]);
  node.applyImpulse([13, 0]);
  soft.applyForce([0, 13 * 60]);
  node.applyForce([0, 13 * 60]);
  world.step(DT);
  assertNear(soft.velocity, [2, 2], 0.001);

  assertSettable(node, { pinned: true, position: { x: 1.5, y: 5 }, velocity: { x: 0, y: 1 } });
  const joint = world.addJoint({ type: "distance", b: node.id, anchorA: [9, 5], anchorB: node.position });
  assert.deepEqual([soft.joints(), world.joint(joint).b, world.has(node.id)], [[joint], node.id, true]);
});

test("a rope that is pulled apart tears into pieces", () => {
  const world = weightless();
  const rope = world.addSoftBody({
    type: "rope",
    points: [
      [0, 0],
      [4, 0],
    ],
    spacing: 1,
    tearStrain: 0.5,
    userData: 4,
  });
  for (const x of [-9, 9])
    Object.assign(world.node(world.softBody(rope).nearestNode([x, 0])), { pinned: true, velocity: [x, 0] });
  const events = run(world, 60);
  assertHas(only(events, "tore")[0], { body: rope, userData: 4 });
  assertHas(only(events, "cameLoose")[0], { parent: rope, userData: 4 });
  const pieces = only(events, "cameLoose").map(({ piece }) => piece);
  assert.ok(world.softBodies().length > 1 && world.softBodies().every((id) => pieces.includes(id)));
});

test("a body keeps its mass as it is softened and hardened", () => {
  const world = new World();
  const material = { nodeRadius: 0.125, yieldStrain: 0.5, tearStrain: 2 };
  const door = world.addBody({ shapes: [box(2, 1)] });
  const soft = world.soften(door, { spacing: 0.25, spring: { hertz: 30, damping: 0.5 }, ...material });
  assertHas(world.softBody(soft), material);
  assertNear(world.body(world.harden(soft)).mass, 2);
  assert.deepEqual([world.has(door), world.has(soft)], [false, false]);
});
