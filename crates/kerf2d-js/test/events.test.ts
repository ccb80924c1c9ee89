import assert from "node:assert/strict";
import { test } from "node:test";

import { type ContactEdit, type Party, World } from "kerf2d";

import { addGround, assertNear, assertRefused, box, circle, DT, only, run } from "./support/worlds.js";

const userData = (...parties: Party[]) => parties.map((party) => party.userData);

function drop() {
  const world = new World();
  const ground = addGround(world, { userData: 1, editableContacts: true });
  const ball = world.body(
    world.addBody({ position: [0, 5.5], userData: 2, contactEvents: true, shapes: [circle(0.5)] }),
  );
  return { world, ground, ball };
}

test("a landing is reported from its impact to the removal of the ball", () => {
  const { world, ball } = drop();
  const events = run(world, 200);
  const [impact] = only(events, "impact");
  assertNear(impact.speed, 10, 0.2);
  assertNear(impact.impulse, 10 * ball.mass, 0.5);
  // A contact is found up to a step before the two meet.
  assertNear(impact.point, [0, 0], impact.speed * DT);
  assertNear(impact.normal, [0, impact.a.userData === 1 ? 1 : -1]);
  assert.deepEqual(
    only(events, "contactBegan").map(({ a, b }) => userData(a, b).sort()),
    [[1, 2]],
  );
  assert.deepEqual(
    only(events, "fixtureContactBegan").map(({ a, b }) => userData(a, b)),
    [[2, 1]],
  );
  assert.deepEqual(only(events, "fellAsleep"), [{ type: "fellAsleep", body: ball.id }]);

  const [contact] = ball.contacts();
  assert.deepEqual(world.contacts(), [contact]);
  assertNear(contact.points[0], [0, 0], 0.01);
  assertNear(contact.impulse.y * contact.normal.y, 10 * ball.mass * DT, 0.01);

  ball.wake();
  assert.deepEqual(run(world, 1), [{ type: "woke", body: ball.id }]);
  world.remove(ball.id);
  assert.deepEqual(
    run(world, 1)
      .map(({ type }) => type)
      .sort(),
    ["contactEnded", "fixtureContactEnded"],
  );
});

test("a sensor reports what enters, stays and leaves", () => {
  const { world } = drop();
  world.addBody({ kind: "static", position: [0, 4], sensor: true, userData: 3, shapes: [box(2, 1)] });
  const [entered] = only(run(world, 30), "sensorEntered");
  const { sensor, visitor } = entered;
  assert.deepEqual(userData(sensor, visitor), [3, 2]);
  assert.deepEqual(world.sensorOverlaps(), [{ sensor, visitor }]);
  assert.deepEqual(only(run(world, 30), "sensorExited"), [{ type: "sensorExited", sensor, visitor }]);
});

test("a body that runs away is reported", () => {
  const world = new World();
  const body = world.addBody({ velocity: [9e5, 0], shapes: [circle(1)] });
  assert.deepEqual(only(run(world, 600), "ranAway"), [{ type: "ranAway", body }]);
});

test("a contact can be switched off, or given another material", () => {
  const after = (editContact: (contact: ContactEdit) => void) => {
    const { world, ball } = drop();
    for (let step = 0; step < 70; step++) world.step(DT, { editContact });
    return ball.velocity;
  };
  const seen: ContactEdit[] = [];
  assertNear(
    after((contact) => seen.push(contact)),
    [0, 0],
    0.01,
  );
  assert.deepEqual(userData(seen[0].a, seen[0].b), [1, 2]);
  assertNear(seen[0].normal, [0, 1]);
  assertNear(seen[0].relativeVelocity, [0, -10], 0.4);
  assertNear(seen[seen.length - 1].separation, 0, 0.01);
  assertNear(seen[seen.length - 1].point, [0, 0], 0.01);

  assert.ok(after((contact) => (contact.enabled = false)).y < -11);
  assert.ok(after((contact) => (contact.restitution = 1)).y > 7);
  assert.ok(after((contact) => (contact.surfaceSpeed = 3)).x > 0.5);
  assertNear(after((contact) => Object.assign(contact, { surfaceSpeed: 3, friction: 0 })).x, 0);
  assertRefused(() => after((contact) => (contact.friction = NaN)), "notFinite", /editContact: friction/);
});

test("an ignored or filtered pair passes through, in a clone too", () => {
  const ignoring = drop();
  ignoring.world.setPairIgnored(ignoring.ball.id, ignoring.ground, true);
  assert.ok(ignoring.world.isPairIgnored(ignoring.ground, ignoring.ball.id));

  const { world, ball } = drop();
  world.setPairFilter((a, b) => !(a === 1 && b === 2));
  const clone = world.clone();
  world.setPairFilter(null);
  const lands = (each: World) =>
    only(run(each, 90), "contactBegan").some(({ a, b }) => [a.body, b.body].includes(ball.id));
  assert.equal(lands(world), true);
  assert.deepEqual(
    [clone, ignoring.world].map((each) => only(run(each, 90), "contactBegan")),
    [[], []],
  );
});

test("what a callback throws comes out of the call, and the world goes on", () => {
  const { world, ball } = drop();
  const fail = () => {
    throw new RangeError("mine");
  };
  assert.throws(() => world.queryPoint([0, -1], { only: fail }), RangeError);
  run(world, 70);
  assert.throws(() => world.step(DT, { editContact: fail }), RangeError);
  assertRefused(() => world.step(DT, { editContact: () => world.dispose() }), "busy", /callback/);
  assertRefused(() => world.queryPoint([0, -1], { only: () => ball.asleep }), "busy", /callback/);
  assert.throws(() => world.setPairFilter(fail), RangeError);
  world.setPairFilter(null);
  run(world, 60);
  assertNear(ball.center, [0, 0.5], 0.01);
});
