// Plays as much of the scene format as the medley uses, through the package's own calls.

import assert from "node:assert/strict";

import {
  type BodyId,
  type BodyOptions,
  type JointOptions,
  type Shape,
  type ShatterOptions,
  type SoftBodyOptions,
  type Vec2Like,
  World,
} from "kerf2d";

import { DT } from "./worlds.js";

type Named<T> = T & { name: string };

type Action = { step: number } & (
  { type: "slice"; path: Vec2Like[] } | { type: "carve"; shape: Shape } | Named<{ type: "shatter" } & ShatterOptions>
);

interface Scene {
  steps: number;
  bodies: Named<BodyOptions>[];
  softBodies: Named<{ type: string; points?: Vec2Like[]; hertz?: number; damping?: number }>[];
  joints: { a: string; b: string }[];
  actions: Action[];
}

export function playScene(json: string, steps?: number): World {
  const scene = JSON.parse(json.replace(/_([a-z])(?=\w*":)/g, (_, letter: string) => letter.toUpperCase())) as Scene;
  const world = new World();
  const ids = new Map(scene.bodies.map(({ name, ...options }) => [name, world.addBody(options)]));
  const named = (name: string): BodyId => ids.get(name) ?? assert.fail(`no body is named ${name}`);
  for (const { points, hertz = 4, damping = 0.5, ...rest } of scene.softBodies) {
    const shape = points && { type: "polygon", points };
    world.addSoftBody({ ...rest, name: undefined, shape, spring: { hertz, damping } } as unknown as SoftBodyOptions);
  }
  for (const { a, b, ...rest } of scene.joints) world.addJoint({ ...rest, a: named(a), b: named(b) } as JointOptions);

  for (let step = 0; step < (steps ?? scene.steps); step++) {
    for (const action of scene.actions.filter((action) => action.step === step)) {
      if (action.type === "slice") world.slice(action.path);
      else if (action.type === "carve") world.carve(action.shape);
      else world.shatter(named(action.name), { point: action.point, pieces: action.pieces, seed: action.seed });
    }
    world.step(DT);
  }
  return world;
}
