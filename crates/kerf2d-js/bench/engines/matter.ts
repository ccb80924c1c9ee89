import Matter from "matter-js";

import { DT, FRICTION, type Point, type Runner, type Scene, type Thing } from "../scenes.js";

/** It is tuned for pixels and milliseconds. */
const PIXELS = 40;

const vector = ([x, y]: Point) => Matter.Vector.create(PIXELS * x, PIXELS * y);

function body({ outline, position, velocity = [0, 0], isStatic = false, isGhost }: Thing): Matter.Body {
  const options = {
    isStatic,
    friction: FRICTION,
    frictionAir: 0,
    collisionFilter: { mask: isGhost ? 0 : -1, category: 1, group: 0 },
  };
  const { x, y } = vector(position);
  const made =
    outline.type === "circle"
      ? Matter.Bodies.circle(x, y, PIXELS * outline.radius, options)
      : outline.type === "box"
        ? Matter.Bodies.rectangle(x, y, PIXELS * outline.size[0], PIXELS * outline.size[1], options)
        : Matter.Body.create({ ...options, position: vector(position), vertices: outline.points.map(vector) });
  Matter.Body.setVelocity(made, Matter.Vector.mult(vector(velocity), DT));
  return made;
}

/** With its default iterations. It has no substeps. */
export function matter({ things, hinges }: Scene): Runner {
  const engine = Matter.Engine.create({ enableSleeping: false, gravity: { x: 0, y: -10, scale: PIXELS / 1e6 } });
  const bodies = things.map(body);
  const pins = hinges.map(({ a, b, anchor }) => {
    const [pointA, pointB] = [a, b].map((i) => Matter.Vector.sub(vector(anchor), bodies[i].position));
    return Matter.Constraint.create({ bodyA: bodies[a], bodyB: bodies[b], pointA, pointB, length: 0 });
  });
  Matter.Composite.add(engine.world, [...bodies, ...pins]);

  const moving = bodies.filter(({ isStatic }) => !isStatic);
  return {
    step: () => Matter.Engine.update(engine, 1000 * DT),
    readPoses() {
      let [heights, rest] = [0, 0];
      for (const { position, angle } of moving) {
        heights += position.y;
        rest += position.x + angle;
      }
      return { heights: heights / PIXELS, rest };
    },
    dispose: () => Matter.Engine.clear(engine),
  };
}
