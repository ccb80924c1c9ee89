// What both pages begin with. The user data of a body is its place in `COLOURS`.

import { World } from "kerf2d";

/** The metres that the canvas shows. The origin is at its lower left corner. */
export const VIEW = { width: 24, height: 15 };

export const COLOURS = ["#6b705c", "#7db7e099", "#d98e48", "#cf5c78", "#3d5a80"];
export const [GROUND, WATER, WOOD, JELLY, INK] = COLOURS.keys();

export function makeLevel() {
  const world = new World();
  /** @type {import("kerf2d").Vec2Like[]} */
  // prettier-ignore
  const shore = [[-1, -1], [25, -1], [25, 15], [23.6, 15], [23.6, 0.5], [17, 0.5], [15, 3], [0.4, 3], [0.4, 15], [-1, 15]];
  world.addBody({ kind: "static", userData: GROUND, shapes: [{ type: "polygon", points: shore }] });
  world.addBody({
    kind: "static",
    userData: WATER,
    shapes: [
      {
        type: "polygon",
        points: [
          [17, 0.5],
          [23.6, 0.5],
          [23.6, 2.5],
          [15.4, 2.5],
        ],
        fluid: { density: 2 },
      },
    ],
  });

  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3 - row; column++) {
      const position = { x: 2.5 + 1.3 * column + 0.65 * row, y: 3.6 + 1.2 * row };
      world.addBody({ position, userData: WOOD, shapes: [{ type: "box", size: [1.2, 1.2] }] });
    }
  }
  world.addBody({ position: [20, 4], userData: WOOD, shapes: [{ type: "box", size: [2.6, 0.6], rounding: 0.2 }] });
  world.addSoftBody({
    type: "lattice",
    shape: { type: "box", size: [3, 2.5] },
    offset: [11, 4.5],
    spacing: 0.5,
    nodeRadius: 0.03,
    mass: 4,
    userData: JELLY,
  });
  return world;
}
