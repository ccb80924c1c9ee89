// Draws every body from the one mesh that `world.meshes` gives in each frame.

import { COLOURS, VIEW } from "./level.js";
import { canvas, play } from "./playground.js";

const context = canvas.getContext("2d");
if (!context) throw new Error("this browser has no 2D canvas");
const scale = canvas.width / VIEW.width;
context.setTransform(scale, 0, 0, -scale, 0, canvas.height);
context.lineCap = "round";

await play((world, share) => {
  const { count, userData, radii, positions, triangles, triangleStarts, lines, lineStarts } = world.meshes({ share });

  /** @type {(indices: Uint32Array, start: number, end: number, corners: number) => void} */
  const trace = (indices, start, end, corners) => {
    context.beginPath();
    for (let i = start; i < end; i++) {
      const at = 2 * indices[i];
      if ((i - start) % corners === 0) context.moveTo(positions[at], positions[at + 1]);
      else context.lineTo(positions[at], positions[at + 1]);
    }
  };

  context.clearRect(0, 0, VIEW.width, VIEW.height);
  for (let body = 0; body < count; body++) {
    const colour = COLOURS[userData[body] % COLOURS.length];
    trace(triangles, triangleStarts[body], triangleStarts[body + 1], 3);
    context.fillStyle = colour;
    context.fill();

    // The skin of a soft body stands out from its lines.
    trace(lines, lineStarts[body], lineStarts[body + 1], 2);
    context.strokeStyle = radii[body] > 0 ? colour : "#33302a";
    context.lineWidth = Math.max(2 * radii[body], 1 / scale);
    context.stroke();
  }
});
