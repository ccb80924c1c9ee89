import RAPIER from "@dimforge/rapier2d-simd-compat";

import { DT, FRICTION, type Outline, type Runner, type Scene } from "../scenes.js";

await RAPIER.init();

function collider(outline: Outline): RAPIER.ColliderDesc {
  if (outline.type === "circle") return RAPIER.ColliderDesc.ball(outline.radius);
  if (outline.type === "box") return RAPIER.ColliderDesc.cuboid(outline.size[0] / 2, outline.size[1] / 2);
  const hull = RAPIER.ColliderDesc.convexHull(new Float32Array(outline.points.flat()));
  if (!hull) throw new Error("a polygon has no area");
  return hull;
}

/** With its default of 4 solver iterations, which are substeps. */
export function rapier({ things, hinges }: Scene): Runner {
  const world = new RAPIER.World({ x: 0, y: -10 });
  world.timestep = DT;
  const bodies = things.map(({ outline, position, velocity = [0, 0], isStatic, isGhost }) => {
    const kind = isStatic ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    const body = world.createRigidBody(
      kind
        .setTranslation(...position)
        .setLinvel(...velocity)
        .setCanSleep(false),
    );
    const shape = collider(outline).setFriction(FRICTION);
    world.createCollider(isGhost ? shape.setCollisionGroups(0) : shape, body);
    return body;
  });
  for (const { a, b, anchor } of hinges) {
    const local = (i: number) => ({ x: anchor[0] - things[i].position[0], y: anchor[1] - things[i].position[1] });
    world.createImpulseJoint(RAPIER.JointData.revolute(local(a), local(b)), bodies[a], bodies[b], true);
  }

  const moving = bodies.filter((body) => body.isDynamic());
  return {
    step: () => world.step(),
    // It has no call that reads many.
    readPoses() {
      let [heights, rest] = [0, 0];
      for (const body of moving) {
        const { x, y } = body.translation();
        heights += y;
        rest += x + body.rotation();
      }
      return { heights, rest };
    },
    dispose: () => world.free(),
  };
}
