// Loads and starts the sandbox, and says so if it cannot run.

import { canvas, cover, message, progress, rescue } from "./elements.js";
import { listenToInput } from "./input.js";
import type { App } from "./sandbox.js";
import { linkedScene, listenForLevels } from "./opening.js";
import { missingFeature } from "./support.js";

const running = new AbortController();

function stop(why: string): void {
  running.abort();
  window.blocking_event_loop = true;
  message.textContent = why;
  progress.hidden = true;
  cover.hidden = false;
}

async function load(): Promise<App> {
  // miniquad would read the display's scale only once. The sandbox applies it instead, in each frame.
  window.importObject.env.dpi_scale = () => 1;
  const glue = await import("./sandbox.js");
  const exports = await glue.default({ module_or_path: new URL("sandbox_bg.wasm", import.meta.url) });
  window.wasm_exports = exports;
  window.wasm_memory = exports.memory;
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return new glue.App(linkedScene(), canvas.clientWidth, canvas.clientHeight, isTouch);
}

function watchForFailure(app: App): void {
  const onCrash = (error: unknown): void => {
    if (error instanceof WebAssembly.RuntimeError) stop("The sandbox has crashed. Reload the page to start again.");
  };
  addEventListener("error", (event) => {
    onCrash(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    onCrash(event.reason);
  });
  // miniquad cannot rebuild its textures, but the world is still whole.
  canvas.addEventListener("webglcontextlost", () => {
    stop("The browser has taken WebGL away. Save the world, reload the page, and load it again.");
    rescue.hidden = false;
  });
  rescue.addEventListener("click", () => app.keyDown("S", false));
}

async function start(): Promise<App | undefined> {
  const missing = missingFeature();
  if (missing !== undefined) {
    stop(missing);
    return undefined;
  }
  const app = await load();
  watchForFailure(app);
  listenToInput(app, running.signal);
  listenForLevels(app, running.signal);
  // The sandbox has already asked for its first frame, so that is drawn before this one.
  await new Promise(requestAnimationFrame);
  cover.hidden = !running.signal.aborted;
  return app;
}

/** The sandbox, once it has drawn a frame. Programs that drive the page import this. */
export const started: Promise<App | undefined> = start().catch((error: unknown) => {
  stop(`The sandbox could not be loaded. ${String(error)}`);
  return undefined;
});
