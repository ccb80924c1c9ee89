import assert from "node:assert/strict";
import { test } from "node:test";

import { type JointLayout, World } from "kerf2d";

import { assertHas, assertNear, assertSettable, box, circle, only, run, weightless } from "./support/worlds.js";

const SETTINGS = {
  rest: 0.25,
  spring: { hertz: 3, damping: 0.5 },
  limits: [-1, 2],
  motor: { speed: 4, max: 5 },
  breakingForce: 100,
  breakingTorque: 200,
  cuttable: true,
  userData: 12,
} as const;

test("each type of joint has the anchors that it was given", () => {
  const world = new World();
  const [a, b] = [0, 4].map((x) => world.addBody({ position: [x, 0], shapes: [circle(1)] }));
  const [anchorA, anchorB, groundA, groundB] = [
    { x: 1, y: 0 },
    { x: 3, y: 0 },
    { x: 1, y: 5 },
    { x: 3, y: 5 },
  ];
  const layouts: JointLayout[] = [
    { type: "distance", anchorA, anchorB },
    { type: "pulley", anchorA, anchorB, groundA, groundB, ratio: 2 },
    { type: "revolute", anchor: anchorB },
    { type: "weld", anchor: anchorB },
    { type: "prismatic", anchor: anchorB, axis: [1, 0] },
    { type: "wheel", anchor: anchorB, axis: [0, 1] },
    { type: "drive", anchor: anchorB, maxForce: 1, maxTorque: 1 },
  ];
  const joints = layouts.map((layout) => world.joint(world.addJoint({ ...layout, a, b })));
  joints.forEach((joint, i) => {
    assert.equal(joint.type, layouts[i].type);
    assertHas(joint, { a, b, anchors: [i < 2 ? anchorA : anchorB, anchorB] });
  });
  assertHas(joints[0], { coordinate: 2, ratio: null, groundPoints: null });
  assertHas(joints[1], { ratio: 2, groundPoints: [groundA, groundB] });
  assert.deepEqual(
    world.joints(),
    joints.map(({ id }) => id),
  );
  assert.deepEqual(new Set(world.body(a).joints()), new Set(world.joints()));
  world.remove(joints[0].id);
  assert.deepEqual(joints.map(({ id }) => world.has(id)).slice(0, 2), [false, true]);
});

test("a joint has the options that it was given, and each can be set and removed", () => {
  const world = new World();
  const hinge = { type: "revolute", anchor: [0, 0], b: world.addBody({ shapes: [circle(1)] }) } as const;
  assertHas(world.joint(world.addJoint({ ...hinge, ...SETTINGS })), { ...SETTINGS, a: null });
  const joint = world.joint(world.addJoint(hinge));
  assertSettable(joint, SETTINGS);
  assertSettable(joint, { spring: null, limits: null, motor: null, breakingForce: null, breakingTorque: null });
});

test("a motor turns a pinion, and a gear its wheel", () => {
  const world = weightless();
  const [a, b] = [0, 4].map((x) => world.addBody({ position: [x, 0], shapes: [circle(1)] }));
  const axle = world.addJoint({ type: "revolute", b: a, anchor: [0, 0], motor: { speed: 8, max: 1e5 } });
  world.addJoint({ type: "gear", a, b, ratio: 0.25 });
  run(world, 60);
  assertNear(world.joint(axle).unwrappedAngle, 8, 0.1);
  assertNear(world.body(b).spin, -2, 0.01);
});

test("a drag follows its target, and a drive holds its velocity", () => {
  const world = weightless();
  const [dragged, driven] = [0, 9].map((y) => world.addBody({ position: [0, y], shapes: [box(1, 1)] }));
  world.joint(world.addJoint({ type: "drag", b: dragged, anchor: [0, 0], maxForce: 1e3 })).setTarget([2, 1]);
  const drive = world.addJoint({ type: "drive", b: driven, anchor: [0, 9], velocity: [1, 0], maxForce: 1e3 });
  run(world, 90);
  assertNear(world.body(dragged).position, [2, 1], 0.01);
  assertNear(world.body(driven).velocity, [1, 0], 0.01);
  world.joint(drive).setVelocity([0, 2]);
  run(world, 10);
  assertNear(world.body(driven).velocity, [0, 2], 0.01);
});

test("joined bodies touch only if the joint lets them", () => {
  const contacts = [false, true].map((collide) => {
    const world = weightless();
    const [a, b] = [0, 1.9].map((x) => world.addBody({ position: [x, 0], shapes: [circle(1)] }));
    world.addJoint({ type: "revolute", a, b, anchor: [1, 0], collide });
    run(world, 1);
    return world.contacts().length;
  });
  assert.deepEqual(contacts, [0, 1]);
});

test("a weld reports its load, and breaks past its limit", () => {
  const world = new World();
  const b = world.addBody({ position: [1, 0], shapes: [box(1, 1)] });
  const joint = world.joint(world.addJoint({ type: "weld", b, anchor: [0, 0], userData: 3 }));
  run(world, 25);
  assertNear(joint.force, [0, 10], 0.1);
  assertNear(joint.torque, 10, 0.1);
  joint.breakingForce = 5;
  assert.deepEqual(only(run(world, 2), "jointBroke"), [
    { type: "jointBroke", joint: joint.id, a: null, b, userData: 3 },
  ]);
});

test("a slice severs a cuttable rope", () => {
  const world = new World();
  const b = world.addBody({ shapes: [circle(0.3)] });
  const joint = world.addJoint({ type: "distance", b, anchorA: [0, 4], anchorB: [0, 0], cuttable: true });
  world.slice([
    [-1, 2],
    [1, 2],
  ]);
  const [event] = only(run(world, 1), "jointCut");
  assertHas(event, { joint, a: null, b, userData: 0 });
  assertNear(event.point, [0, 2]);
});
