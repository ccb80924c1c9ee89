import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock, type Mesh, World } from "kerf2d";

import { addGround, assertNear, assertRefused, box, circle, DT, weightless } from "./support/worlds.js";

function area({ positions, triangles }: Mesh, start = 0, end = triangles.length): number {
  let sum = 0;
  for (let i = start; i < end; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(2 * triangles[i + corner]));
    sum += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  return sum;
}

function length({ positions, lines }: Mesh, start = 0, end = lines.length): number {
  let sum = 0;
  for (let i = start; i < end; i += 2) {
    const [a, b] = [0, 1].map((side) => positions.subarray(2 * lines[i + side]));
    sum += Math.hypot(b[0] - a[0], b[1] - a[1]);
  }
  return sum;
}

test("poses list every body, or those that moved, at any share of the step", () => {
  const world = weightless();
  const ground = addGround(world, { userData: 2 ** 40 });
  const ball = world.addBody({ position: [0, 5], velocity: [60, 0], spin: 6, userData: 7, shapes: [circle(1)] });
  world.step(DT);
  const { position, angle } = world.body(ball);
  assert.deepEqual(world.poses(), {
    count: 2,
    bodies: [ground, ball],
    userData: Float64Array.of(2 ** 40, 7),
    positions: Float32Array.of(0, -1, position.x, position.y),
    angles: Float32Array.of(0, angle),
  });
  const halfway = world.poses({ moved: true, share: 0.5 });
  assert.deepEqual([halfway.count, halfway.bodies, halfway.positions.length], [1, [ball], 2]);
  assertNear(halfway.positions[0], 0.5);
  assertNear(halfway.angles[0], 0.05);
});

test("each frame uses the arrays of the last, and a slot's new body has a new handle", () => {
  const world = new World();
  const first = world.addBody({ shapes: [circle(1)] });
  for (const read of [() => world.poses(), () => world.meshes()]) {
    const before = read();
    world.step(DT);
    const after = new Map<string, unknown>(Object.entries(read()));
    for (const [key, array] of Object.entries(before)) assert.equal(after.get(key), array, key);
  }
  world.remove(first);
  const second = world.addBody({});
  assert.notEqual(second, first);
  assert.deepEqual(world.poses().bodies, [second]);
});

test("arrays stay whole when the memory grows, and are replaced when they have been transferred", () => {
  const world = new World();
  world.addBody({ position: [3, 4], shapes: [box(2, 2)] });
  const [poses, meshes] = [world.poses(), world.meshes()];
  // The bytes are copied in before they are refused, and no test has needed so much memory.
  assertRefused(() => World.load(new Uint8Array(2 ** 26)), "invalid", /saved world/);
  assert.deepEqual([...poses.positions], [3, 4]);
  assert.equal(area(meshes), 4);

  structuredClone(poses.positions, { transfer: [poses.positions.buffer as ArrayBuffer] });
  assert.deepEqual([...world.poses().positions], [3, 4]);
  assert.equal(new World().poses().positions.length, 0);
});

test("meshes cover each body, and their lines go round it", () => {
  const world = new World();
  const square = (half: number) =>
    [
      [-half, -half],
      [half, -half],
      [half, half],
      [-half, half],
    ] as const;
  world.addBody({ enabled: false, shapes: [box(1, 1)] });
  const cases = [
    [world.addBody({ angle: 1, shapes: [box(2, 3)] }), 6, 10],
    [world.addBody({ shapes: [circle(1)] }), Math.PI, 2 * Math.PI],
    [world.addBody({ shapes: [{ type: "polygon", points: square(2), holes: [square(1)] }] }), 12, 24],
    [
      world.addBody({
        shapes: [
          {
            type: "stroke",
            nib: "round",
            width: 2,
            points: [
              [0, 0],
              [3, 0],
            ],
            morePoints: [[[0, 5]]],
          },
        ],
      }),
      6 + 2 * Math.PI,
      6 + 4 * Math.PI,
    ],
    [world.addBody({ kind: "static", shapes: [{ type: "chain", points: square(1) }] }), 0, 6],
    [world.addSoftBody({ type: "lattice", shape: box(2, 1), spacing: 0.5, nodeRadius: 0.25 }), 2, 6],
    [
      world.addSoftBody({
        type: "rope",
        points: [
          [0, 0],
          [3, 0],
        ],
        spacing: 1,
        nodeRadius: 0.5,
      }),
      0,
      3,
    ],
  ] as const;

  const meshes = world.meshes();
  const { bodies, triangles, triangleStarts, lineStarts, vertexStarts } = meshes;
  assert.deepEqual(
    bodies,
    cases.map(([id]) => id),
  );
  assert.deepEqual([...meshes.radii], [0, 0, 0, 0, 0, 0.25, 0.5]);
  cases.forEach(([, trueArea, trueLength], i) => {
    assertNear(area(meshes, triangleStarts[i], triangleStarts[i + 1]), trueArea, 0.012 * trueArea);
    assertNear(length(meshes, lineStarts[i], lineStarts[i + 1]), trueLength, 0.012 * trueLength);
    const own = triangles.subarray(triangleStarts[i], triangleStarts[i + 1]);
    assert.ok(own.every((vertex) => vertexStarts[i] <= vertex && vertex < vertexStarts[i + 1]));
  });
  assert.deepEqual(world.meshes({ rigid: false }).bodies, world.softBodies());
});

test("texture coordinates stay on their matter as it moves and is scaled", () => {
  const world = weightless();
  const crate = world.addBody({ position: [10, 0], velocity: [0, 60], shapes: [box(2, 2)] });
  world.addSoftBody({ type: "ring", center: [0, 0], radius: 1, offset: [-10, 0], velocity: [0, 60] });
  world.scale(crate, [3, 3]);
  const model = world.body(crate).mesh();
  assert.equal(area(model), 36);
  model.uvs.forEach((uv, i) => assertNear(model.positions[i], 3 * uv));

  world.step(DT);
  const { positions, uvs, vertexStarts } = world.meshes({ share: 0.5 });
  uvs.forEach((uv, i) => {
    const [scale, x] = i < 2 * vertexStarts[1] ? [3, 10] : [1, -10];
    assertNear(positions[i], scale * uv + (i % 2 === 0 ? x : 0.5));
  });
});

test("a clock gives the same steps at any frame rate, and does not catch up without end", () => {
  for (const rate of [30, 60, 144]) {
    const clock = new Clock(DT);
    assert.equal(
      Array.from({ length: rate }, () => clock.advance(1 / rate)).reduce((a, b) => a + b),
      60,
    );
  }
  const clock = new Clock(0.1, { catchUpLimit: 3 });
  assert.equal(clock.advance(5.025), 3);
  assertNear(clock.share, 0.25);
  assertRefused(() => clock.advance(NaN), "outOfRange", /seconds/);
  assertRefused(() => new Clock(0), "outOfRange", /dt/);
});
