import { init, World } from "kerf2d";
import { DT, FRICTION, type Runner, type Scene } from "../scenes.js";

await init();

export function kerf2d({ things, hinges }: Scene): Runner {
  const world = new World({ sleep: false });
  const bodies = things.map(({ outline, position, velocity, isStatic, isGhost }) =>
    world.addBody({
      kind: isStatic ? "static" : "dynamic",
      position,
      velocity,
      friction: FRICTION,
      mask: isGhost ? 0 : undefined,
      shapes: [outline],
    }),
  );
  for (const { a, b, anchor } of hinges) world.addJoint({ type: "revolute", a: bodies[a], b: bodies[b], anchor });

  return {
    step: () => world.step(DT),
    readPoses() {
      const { count, positions, angles } = world.poses({ moved: true });
      let [heights, rest] = [0, 0];
      for (let i = 0; i < count; i++) {
        heights += positions[2 * i + 1];
        rest += positions[2 * i] + angles[i];
      }
      return { heights, rest };
    },
    dispose: () => world.dispose(),
  };
}
