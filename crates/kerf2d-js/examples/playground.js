// The tools and the game loop of both pages. They differ only in how they draw.

import { Clock, init, PhysicsError, World } from "kerf2d";

import { INK, JELLY, makeLevel, VIEW } from "./level.js";

/** @import { Vec2 } from "kerf2d" */
/** @typedef {{ move?: (point: Vec2) => void, end?: () => void }} Gesture */

const UNDO_DEPTH = 20;

/** @type {Record<string, (world: World, start: Vec2) => Gesture>} */
const TOOLS = {
  draw(world, start) {
    const ink = world.beginDrawing({
      userData: INK,
      shapes: [{ type: "stroke", points: [start], width: 0.3, nib: "round" }],
    });
    const drawing = world.drawing(ink);
    return { move: (point) => drawing.lineTo(point), end: () => drawing.release() };
  },
  drop(world, center) {
    world.addSoftBody({ type: "ring", center, radius: 0.9, segments: 16, nodeRadius: 0.03, userData: JELLY });
    return {};
  },
  cut(world, tip) {
    const blade = world.blade(world.addBlade({ tip, partingSpeed: 1 }));
    return { move: (point) => blade.moveTo(point), end: () => world.remove(blade.id) };
  },
};

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} Type
 */
function find(selector, Type) {
  const element = document.querySelector(selector);
  if (element instanceof Type) return element;
  throw new Error(`the page has no ${selector}`);
}

export const canvas = find("canvas", HTMLCanvasElement);

/** @param {PointerEvent} event */
function pointOf({ offsetX, offsetY }) {
  return { x: (VIEW.width * offsetX) / canvas.clientWidth, y: VIEW.height * (1 - offsetY / canvas.clientHeight) };
}

/**
 * @param {(world: World, share: number, isEdited: boolean) => void} render Is called in each frame, and told
 *   whether a body may have another shape than when it was last drawn.
 */
export async function play(render) {
  await init();
  const [world, clock] = [makeLevel(), new Clock(1 / 60)];
  const [census, message] = [find("#census", HTMLOutputElement), find("#message", HTMLOutputElement)];
  /** @type {World[]} */
  const history = [];
  /** @type {Gesture | undefined} */
  let gesture;
  let isEdited = true;

  /** @param {() => void} change */
  function edit(change) {
    isEdited = true;
    try {
      change();
    } catch (error) {
      if (!(error instanceof PhysicsError)) throw error;
      message.value = error.message;
    }
  }

  function endGesture() {
    edit(() => gesture?.end?.());
    gesture = undefined;
  }

  function remember() {
    endGesture();
    message.value = "";
    if (history.push(world.clone()) > UNDO_DEPTH) history.shift()?.dispose();
  }

  /** @param {World | undefined} other */
  function become(other) {
    endGesture();
    if (other) world.copyFrom(other);
    other?.dispose();
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    remember();
    edit(() => (gesture = TOOLS[find("[name=tool]:checked", HTMLInputElement).value](world, pointOf(event))));
  };
  canvas.onpointermove = (event) => {
    if (gesture) edit(() => gesture?.move?.(pointOf(event)));
  };
  canvas.onlostpointercapture = endGesture;

  find("#undo", HTMLButtonElement).onclick = () => become(history.pop());
  find("#save", HTMLButtonElement).onclick = () => {
    const href = URL.createObjectURL(new Blob([world.save()]));
    Object.assign(document.createElement("a"), { href, download: "level.world" }).click();
    URL.revokeObjectURL(href);
  };
  const chooser = find("#load", HTMLInputElement);
  chooser.onchange = async () => {
    const saved = await chooser.files?.[0]?.arrayBuffer();
    chooser.value = "";
    if (!saved) return;
    edit(() => {
      const loaded = World.load(saved);
      remember();
      become(loaded);
    });
  };

  /** @type {number | undefined} */
  let before;
  requestAnimationFrame(function frame(now) {
    for (let steps = clock.advance((now - (before ?? now)) / 1000); steps > 0; steps--) world.step(clock.dt);
    before = now;
    render(world, clock.share, isEdited);
    isEdited = false;
    census.value = `${world.bodies().length} rigid bodies, ${world.softBodies().length} soft`;
    requestAnimationFrame(frame);
  });
}
