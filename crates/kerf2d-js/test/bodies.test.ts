import assert from "node:assert/strict";
import { test } from "node:test";

import { type Shape, World } from "kerf2d";

import {
  addGround,
  assertHas,
  assertNear,
  assertRefused,
  assertSettable,
  box,
  circle,
  DT,
  run,
  weightless,
} from "./support/worlds.js";

const BODY_SETTINGS = {
  position: { x: 1, y: 2 },
  velocity: { x: 3, y: 4 },
  spin: 0.5,
  linearDamping: 0.25,
  angularDamping: 0.75,
  gravityScale: 2,
  mass: 8,
  bullet: true,
  cuttable: false,
  userData: Number.MAX_SAFE_INTEGER,
};

const MATERIAL = {
  density: 2,
  friction: 0.25,
  restitution: 0.5,
  rollingResistance: 0.125,
  conveyorSpeed: 3,
  oneWay: { x: 0, y: 1 },
  category: 2 ** 31,
  mask: 6,
  sensor: true,
  swept: true,
  contactEvents: true,
  editableContacts: true,
};

test("a ball comes to rest on the ground and sleeps until it is woken", () => {
  const world = new World();
  const ground = addGround(world);
  const ball = world.body(world.addBody({ position: { x: 0, y: 4 }, shapes: [circle(0.5)] }));
  run(world, 200);
  assertNear(ball.center, [0, 0.5], 0.01);
  assertNear(ball.bounds.max, [0.5, 1], 0.01);
  assert.deepEqual(world.bodies(), [ground, ball.id]);
  assertHas(ball, { asleep: true });
  ball.wake();
  assertHas(ball, { asleep: false });
});

test("a body has the options that it was given, and each can be set later", () => {
  const world = new World();
  assertHas(world.body(world.addBody({ ...BODY_SETTINGS, shapes: [circle(1)] })), BODY_SETTINGS);
  for (const flags of [{ rotationLocked: true, asleep: true }, { enabled: false }, { kind: "kinematic" }] as const) {
    assertHas(world.body(world.addBody(flags)), flags);
  }

  const body = world.body(world.addBody({ angle: 1, shapes: [box(2, 3)] }));
  assertNear(body.angle, 1);
  assertNear(body.inertia, 6.5);
  assertSettable(body, { angle: 0, ...BODY_SETTINGS, rotationLocked: true });
  body.mass = null;
  assert.equal(body.mass, 6);
  assertSettable(body, { kind: "static", enabled: false });
});

test("a fixture takes what its material lacks from its body, and each setting can be set later", () => {
  const world = new World();
  const shapes = [circle(1), { ...circle(1), friction: 1, mask: ~1, userData: 7 }];
  const body = world.body(world.addBody({ ...MATERIAL, shapes }));
  const [first, second] = body.fixtures().map((id) => body.fixture(id));
  assertHas(first, MATERIAL);
  assertHas(second, { ...MATERIAL, friction: 1, mask: 2 ** 32 - 2, userData: 7 });

  const added = body.fixture(body.addFixture(box(1, 1)));
  assertSettable(added, { ...MATERIAL, userData: 9 });
  assertSettable(added, { oneWay: null });
  added.setShape(box(2, 3));
  assert.equal(added.area, 6);
  body.removeFixture(first.id);
  assert.deepEqual(body.fixtures(), [second.id, added.id]);
  assertRefused(() => first.area, "staleHandle", /fixture/);
});

test("each type of shape has its true area and centre", () => {
  const square = (half: number) =>
    [
      [-half, -half],
      [half, -half],
      [half, half],
      [-half, half],
    ] as const;
  const data = new Uint8ClampedArray(4 * 4 * 8).fill(255, 0, 4 * 4 * 4);
  // An ImageData has its keys on its prototype.
  const image = Object.create({ width: 4, height: 8, data, colorSpace: "srgb" }) as ImageData;
  const cases: [Shape, number, [number, number]][] = [
    [{ type: "box", size: [2, 4], center: [1, 2], angle: 1 }, 8, [1, 2]],
    [{ type: "box", size: [2, 2], rounding: 1 }, 12 + Math.PI, [0, 0]],
    [{ type: "circle", radius: 1, center: { x: 3, y: 0 } }, Math.PI, [3, 0]],
    [{ type: "capsule", a: [0, 0], b: [2, 0], radius: 1, angle: Math.PI / 2 }, 4 + Math.PI, [0, 1]],
    [{ type: "polygon", points: square(2), holes: [square(1)], offset: [5, 0] }, 12, [5, 0]],
    [{ type: "polygon", points: square(1), rounding: 1 }, 12 + Math.PI, [0, 0]],
    [
      {
        type: "stroke",
        points: [
          [0, 0],
          [2, 0],
        ],
        morePoints: [
          [
            [0, 4],
            [2, 4],
          ],
        ],
        width: 1,
      },
      6,
      [1, 2],
    ],
    [
      {
        type: "stroke",
        points: [
          [0, 0],
          [2, 0],
        ],
        width: 2,
        nib: "round",
      },
      4 + Math.PI,
      [1, 0],
    ],
    [{ type: "stroke", points: square(2), width: 1, filled: true }, 25, [0, 0]],
    [{ type: "bitmap", rows: ["####é", "####.", "####.", "####."], cell: 0.5 }, 4, [1, 1]],
    [{ type: "bitmap", image, cell: 1 }, 16, [2, 6]],
  ];
  const world = new World();
  for (const [shape, area, center] of cases) {
    const body = world.body(world.addBody({ shapes: [shape] }));
    assertNear(body.mass, area, 0.01);
    assertNear(body.center, center, 0.01);
  }
});

test("only a closed chain has its last side", () => {
  const points = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ] as const;
  const hits = [false, true].map((closed) => {
    const world = new World();
    world.addBody({ kind: "static", shapes: [{ type: "chain", points, closed }] });
    return world.rayCast([0, 0], [-5, 0])?.distance;
  });
  assert.deepEqual(hits, [undefined, 1]);
});

test("forces act through a step and impulses at once, at a point or at the centre", () => {
  const world = weightless();
  const add = (x: number) => world.body(world.addBody({ position: [x, 0], shapes: [box(2, 3)] }));
  const [struck, pushed, levered] = [add(0), add(10), add(20)];
  struck.applyImpulse([6, 0]);
  struck.applyImpulse([0, 6.5], [1, 0]);
  struck.applyAngularImpulse(6.5);
  assertNear(struck.spin, 2);
  assertNear(struck.velocityAt([0, 1]), [-1, 6.5 / 6]);

  pushed.applyForce([360, 0]);
  pushed.applyTorque(390);
  levered.applyForce([0, 390], [19, 0]);
  world.step(DT);
  assertNear(pushed.velocity, [1, 0]);
  assertNear(pushed.spin, 1);
  assertNear(levered.spin, -1);
});

test("a platform arrives where it is sent, and its frame goes with it", () => {
  const world = new World();
  const platform = world.body(world.addBody({ kind: "kinematic", shapes: [box(2, 1)] }));
  platform.moveTo({ position: [1, 2], angle: 0.1 }, DT);
  world.step(DT);
  assertNear(platform.toWorld([1, 0]), [1 + Math.cos(0.1), 2 + Math.sin(0.1)]);
  assertNear(platform.toModel([1, 2]), [0, 0]);
});

test("a raft floats at its draught, drifts with the flow, and sinks when the water is gone", () => {
  const world = new World();
  const fluid = { density: 2, drag: 4, flow: [1, 0] } as const;
  const pond = world.body(world.addBody({ kind: "static", position: [0, -5], shapes: [{ ...box(90, 10), fluid }] }));
  const raft = world.body(world.addBody({ position: [0, 1], shapes: [box(2, 1)] }));
  run(world, 600);
  assertNear(raft.center.y, 0, 0.005);
  assertNear(raft.velocity.x, 1, 0.01);
  pond.fixture(pond.fixtures()[0]).setFluid(null);
  run(world, 60);
  assertNear(raft.velocity.y, -10, 0.1);
});

test("a field of gravity pulls towards its centre", () => {
  const world = weightless();
  const fluid = { density: 0, attraction: { center: [2, 0], acceleration: 6, radius: 3 } } as const;
  world.addBody({ kind: "static", fluid, shapes: [circle(20)] });
  const moon = world.body(world.addBody({ position: [2, 3], shapes: [circle(0.1)] }));
  world.step(DT);
  assertNear(moon.velocity, [0, -0.1], 0.001);
});

test("a drawing is static until it is released, and is cloned with its world", () => {
  const world = new World();
  const id = world.beginDrawing({ shapes: [{ type: "stroke", points: [[0, 0]], width: 1 }] });
  const drawing = world.drawing(id);
  drawing.lineTo([4, 0]);
  assert.equal(world.body(id).kind, "static");
  assert.equal(world.queryPoint([3, 0])[0].body, id);

  const clone = world.clone();
  drawing.lift();
  drawing.lineTo([0, 9]);
  drawing.release();
  assertNear(world.body(id).mass, 6);
  assertRefused(() => drawing.lineTo([1, 1]), "invalid", /not being drawn/);

  clone.drawing(id).lineTo([4, 4]);
  clone.drawing(id).lineTo([0, 4]);
  clone.drawing(id).release({ filled: true });
  assertNear(clone.body(id).mass, 25);
});
