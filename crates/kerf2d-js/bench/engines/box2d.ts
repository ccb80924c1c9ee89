import load from "box2d3-wasm";

import { DT, FRICTION, type Point, type Runner, type Scene } from "../scenes.js";

// Under Node this is its SIMD build.
const b2 = await load({ pthreadCount: 0 });

const SUBSTEPS = 4;

/** The layout of `b2BodyMoveEvent` in this version, in words. */
const MOVE_EVENT = { size: 8, transform: 1 };

const vector = ([x, y]: Point) => new b2.b2Vec2(x, y);

/** The address of a wrapped C struct. */
const address = (wrapper: object) => (wrapper as { $$: { ptr: number } }).$$.ptr;

export function box2d({ things, hinges }: Scene): Runner {
  const settings = b2.b2DefaultWorldDef();
  settings.enableSleep = false;
  const world = b2.b2CreateWorld(settings);

  const bodies = things.map(({ outline, position, velocity, isStatic, isGhost }) => {
    const definition = b2.b2DefaultBodyDef();
    definition.type = isStatic ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    definition.position = vector(position);
    definition.linearVelocity = vector(velocity ?? [0, 0]);
    const body = b2.b2CreateBody(world, definition);
    const shape = b2.b2DefaultShapeDef();
    shape.material.friction = FRICTION;
    if (isGhost) shape.filter.maskBits = 0;
    if (outline.type === "circle") {
      b2.b2CreateCircleShape(body, shape, Object.assign(new b2.b2Circle(), { radius: outline.radius }));
    } else if (outline.type === "box") {
      b2.b2CreatePolygonShape(body, shape, b2.b2MakeBox(outline.size[0] / 2, outline.size[1] / 2));
    } else {
      b2.b2CreatePolygonShape(body, shape, b2.b2MakePolygon(b2.b2ComputeHull(outline.points.map(vector)), 0));
    }
    return body;
  });
  for (const { a, b, anchor } of hinges) {
    const hinge = b2.b2DefaultRevoluteJointDef();
    hinge.base.bodyIdA = bodies[a];
    hinge.base.bodyIdB = bodies[b];
    hinge.base.localFrameA.p = b2.b2Body_GetLocalPoint(bodies[a], vector(anchor));
    hinge.base.localFrameB.p = b2.b2Body_GetLocalPoint(bodies[b], vector(anchor));
    b2.b2CreateRevoluteJoint(world, hinge);
  }

  return {
    step: () => b2.b2World_Step(world, DT, SUBSTEPS),
    // Its getters make an object for each body. This is faster than any: it reads the move events in place.
    readPoses() {
      const events = b2.b2World_GetBodyEvents(world);
      const words = b2.HEAPU32 as Uint32Array;
      const floats = new Float32Array(words.buffer);
      const [first, count] = [words[address(events) / 4] / 4 + MOVE_EVENT.transform, events.moveCount];
      let [heights, rest] = [0, 0];
      for (let i = 0, at = first; i < count; i++, at += MOVE_EVENT.size) {
        heights += floats[at + 1];
        rest += floats[at] + floats[at + 2] + floats[at + 3];
      }
      events.delete();
      return { heights, rest };
    },
    dispose: () => b2.b2DestroyWorld(world),
  };
}
