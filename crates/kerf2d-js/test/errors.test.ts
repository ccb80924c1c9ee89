import assert from "node:assert/strict";
import { test } from "node:test";

import { type ErrorCode, PhysicsError, World } from "kerf2d";

import { addGround, assertRefused, box, circle, DT, run } from "./support/worlds.js";

/** One of everything, and the views of them. */
function furnished() {
  const world = new World();
  addGround(world);
  const body = world.body(world.addBody({ position: [0, 1], shapes: [box(2, 2)] }));
  const soft = world.softBody(world.addSoftBody({ type: "ring", center: [5, 1], radius: 1, segments: 4 }));
  const views = [
    body,
    soft,
    body.fixture(body.fixtures()[0]),
    world.node(soft.nodes()[0]),
    world.joint(world.addJoint({ type: "revolute", b: body.id, anchor: [0, 1] })),
    world.blade(world.addBlade({ tip: [9, 9] })),
    world.drawing(world.beginDrawing({ shapes: [{ type: "stroke", points: [[0, 9]], width: 1 }] })),
  ];
  run(world, 2);
  return { world, body, soft, views };
}

/** Each getter, setter and method of the object's class, as a function of its arguments. */
function members(object: object): [string, (...values: unknown[]) => unknown][] {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object) as object));
  return descriptors
    .filter(([name]) => !["constructor", "dispose", "id"].includes(name))
    .flatMap(([name, descriptor]) => Object.values(descriptor).map((part: unknown) => [name, part] as const))
    .flatMap(([name, part]) => (typeof part === "function" ? [[name, part.bind(object) as () => unknown]] : []));
}

test("an error names the call, the place and the cause", () => {
  const { world, body, soft } = furnished();
  const add = (options: unknown) => () => world.addBody(options as never);
  const shape = (second: unknown) => add({ shapes: [circle(1), second] });
  const cycle: unknown[] = [];
  cycle.push(cycle);
  const cases: [() => unknown, ErrorCode, RegExp][] = [
    [shape(circle(-1)), "outOfRange", /^world\.addBody: radius is -1\.0, but must be from/],
    [shape(circle(NaN)), "notFinite", /^world\.addBody: shapes\[1\]\.radius: it must be a finite number/],
    [shape({ type: "circle", radius: "1" }), "wrongType", /shapes\[1\]\.radius: expected a number, but found "1"$/],
    [shape({ type: "circle" }), "wrongType", /radius: expected a number, but found nothing$/],
    [shape({ type: "disc" }), "wrongType", /type: expected one of "box", "circle", .*, but found "disc"$/],
    [shape({ ...circle(1), raduis: 1 }), "unknownOption", /shapes\[1\]\.raduis: there is no such option/],
    [
      shape({
        type: "polygon",
        points: [
          [0, 0],
          [1, 1],
          [2, 2],
        ],
      }),
      "noArea",
      /has no area/,
    ],
    [
      shape({
        type: "polygon",
        points: [
          [0, 0],
          [1, 1, 1],
        ],
      }),
      "badCount",
      /points\[1\]: the array must have two/,
    ],
    [shape({ type: "bitmap", cell: 1 }), "invalid", /either rows or an image/],
    [add({ friction: true, shapes: [circle(1)] }), "wrongType", /^world\.addBody: friction: expected a number/],
    [add({ position: { x: 1 } }), "wrongType", /position: expected two numbers, as \{ x, y \} or \[x, y\]/],
    [add({ userData: 0.5 }), "outOfRange", /userData: it must be a whole number from 0 to/],
    [add({ shapes: cycle }), "invalid", /holds itself/],
    [add({ shapes: new Array(2 ** 31) }), "badCount", /over 4 million values/],
    [() => world.step(16.7), "outOfRange", /^world\.step: dt is 16\.7/],
    [() => world.body(soft.id as never), "wrongType", /^world\.body: expected the handle of a body, but .* soft body$/],
    [
      () =>
        world.slice(
          [
            [0, 9],
            [0, -9],
          ],
          { target: body.id, mask: 1 },
        ),
      "invalid",
      /both a target and/,
    ],
    [
      () => world.addSoftBody({ type: "ring", center: [0, 0], radius: 1, mass: 1, density: 1 }),
      "invalid",
      /both a mass/,
    ],
    [() => (body.velocity = [Infinity, 0]), "notFinite", /^body\.velocity: /],
    [() => new World({ substeps: 0 }), "badCount", /substeps/],
  ];
  const before = world.save();
  for (const [call, code, message] of cases) assertRefused(call, code, message);
  assert.throws(() => Object.assign(body, { velocty: [1, 0] }), TypeError);
  assert.deepEqual(world.save(), before);
});

test("no wrong argument to any member traps, and one that is refused changes nothing", () => {
  const { world, body, soft, views } = furnished();
  const stale = world.addBody({});
  world.remove(stale);
  const values = [
    ...[undefined, null, NaN, -1, 0.5, 2 ** 32, 1e30, true, "", 1n, Symbol(), () => 0, {}, [], [NaN, 0], [1, 1e5]],
    ...[new Uint8Array(3), circle(1), body.id, soft.id, stale, new World().addBody({})],
    `body:9999999999v0@${world.id}`,
  ];
  const [original, before] = [world.clone(), Buffer.from(world.save())];
  let [refused, accepted] = [0, 0];
  for (const [name, member] of [world, ...views].flatMap(members)) {
    const lists = member.length > 0 ? values.flatMap((a) => values.map((b) => [a, b, a, b])) : values.map((a) => [a]);
    for (const list of lists) {
      try {
        member(...list);
        accepted++;
        world.copyFrom(original);
      } catch (error) {
        assert.ok(error instanceof PhysicsError && error.code !== "crashed", `${name}: ${String(error)}`);
        assert.doesNotMatch(error.message, /wasm file lacks/);
        assert.ok(before.equals(world.save()), `${name} changed the world: ${error.message}`);
        refused++;
      }
    }
  }
  assert.ok(refused > 10_000 && accepted > 1000, `${refused} were refused, and ${accepted} accepted`);
});

test("every use of a disposed world or of its views throws", () => {
  const { world, views } = furnished();
  const other = new World();
  world.dispose();
  world.dispose();
  for (const [name, member] of [world, ...views].flatMap(members)) {
    assertRefused(() => member(other), "disposed", new RegExp(`${name}: the world has been disposed`));
  }
  assertRefused(() => other.copyFrom(world), "disposed", /disposed/);
  other.step(DT);
});

test("every use of a view of what is gone throws, even when its slot is in use again", () => {
  const { world, views } = furnished();
  for (const id of [...world.bodies(), ...world.softBodies(), ...world.blades()]) world.remove(id);
  for (let i = 0; i < 20; i++) world.addBody({});
  for (const [, member] of views.flatMap(members)) assertRefused(member, "staleHandle", /no longer exists/);
});

test("a handle of another world is refused, with the way to keep it across a save", () => {
  const [mine, other] = [furnished(), furnished()];
  assertRefused(() => mine.world.remove(other.body.id), "foreignHandle", /is a handle of another world/);
  const loaded = World.load(mine.world.save());
  assertRefused(() => loaded.body(mine.body.id), "foreignHandle", new RegExp(`load it with { id: ${mine.world.id} }`));
});

test("a getter in an argument can neither break a call nor start another", () => {
  const { world } = furnished();
  const options = {
    get spin() {
      world.dispose();
      return 1;
    },
  };
  assertRefused(() => world.addBody(options), "busy", /wait for its call to end/);
  assert.equal(world.bodies().length, 3);
});
