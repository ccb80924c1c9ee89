// What the tests have in common. Importing it loads the engine.

import assert from "node:assert/strict";

import {
  type BodyId,
  type BodyOptions,
  type ErrorCode,
  init,
  type Shape,
  type Vec2,
  World,
  type WorldEvent,
} from "kerf2d";

await init();

export const DT = 1 / 60;

export const box = (width: number, height: number) => ({ type: "box", size: [width, height] }) satisfies Shape;
export const circle = (radius: number) => ({ type: "circle", radius }) satisfies Shape;

export function weightless(): World {
  return new World({ gravity: [0, 0] });
}

/** The top of the ground is at y = 0. */
export function addGround(world: World, options: BodyOptions = {}): BodyId {
  return world.addBody({ kind: "static", position: [0, -1], shapes: [box(100, 2)], ...options });
}

/** Returns the events of all the steps. */
export function run(world: World, steps: number): WorldEvent[] {
  return Array.from({ length: steps }, () => {
    world.step(DT);
    return world.events();
  }).flat();
}

export function only<Type extends WorldEvent["type"]>(events: WorldEvent[], type: Type) {
  return events.filter((event): event is WorldEvent & { type: Type } => event.type === type);
}

export function assertNear(
  actual: number | Vec2 | undefined,
  expected: number | [number, number],
  tolerance = 1e-4,
): void {
  const numbers = typeof actual === "object" ? [actual.x, actual.y] : [actual ?? NaN];
  const isNear = [expected].flat().every((number, i) => Math.abs(numbers[i] - number) <= tolerance);
  assert.ok(isNear, `${numbers.join()} is not within ${tolerance} of ${expected.toString()}`);
}

export function assertRefused(call: () => unknown, code: ErrorCode, message: RegExp): void {
  assert.throws(call, { name: "PhysicsError", code, message });
}

/** Sets each property, and checks that it then has that value and had another. */
export function assertSettable<View extends object>(view: View, values: Partial<View>): void {
  for (const key of Object.keys(values) as (keyof View)[]) {
    assert.notDeepEqual(view[key], values[key], `${String(key)} has that value already`);
    Object.assign(view, { [key]: values[key] });
    assert.deepEqual(view[key], values[key], String(key));
  }
}

export function assertHas<View extends object>(view: View, values: Partial<View>): void {
  const keys = Object.keys(values) as (keyof View)[];
  assert.deepEqual(Object.fromEntries(keys.map((key) => [key, view[key]])), values);
}
