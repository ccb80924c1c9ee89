// Passes the pointer, the wheel and the keys on to the sandbox.

import { canvas } from "./elements.js";
import type { App } from "./sandbox.js";

/** One notch of a wheel, for each `deltaMode`: in pixels, lines and pages. */
const NOTCHES = [100, 3, 1];
/** A pinch on a trackpad comes as a wheel with Ctrl held, in far smaller steps. */
const PINCH_NOTCH = 14;
/** The keys that also work with Ctrl or Cmd held. The browser keeps its other shortcuts. */
const SHORTCUTS = ["s", "z"];

export function listenToInput(app: App, signal: AbortSignal): void {
  const onPointer = (event: PointerEvent): void => {
    // A gesture goes on outside the window, and its end is seen there.
    if (event.type === "pointerdown" && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    // A browser merges the moves of one frame, which would turn a quick curve into a few straight lines.
    const merged = "getCoalescedEvents" in event ? event.getCoalescedEvents() : [];
    for (const { clientX, clientY } of merged.length > 0 ? merged : [event]) {
      if (event.pointerType === "mouse") app.mouse(clientX, clientY, event.buttons);
      else app.touch(event.type, event.pointerId, clientX, clientY);
    }
  };

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const notches = -event.deltaY / (event.ctrlKey ? PINCH_NOTCH : NOTCHES[event.deltaMode]);
    app.scroll(event.ctrlKey ? Math.max(-1, Math.min(notches, 1)) : notches);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && !SHORTCUTS.includes(event.key));
    if (!isBrowsers && app.keyDown(event.key, event.repeat)) event.preventDefault();
  };

  const onKeyUp = (event: KeyboardEvent): void => {
    app.keyUp(event.key);
  };

  // A key that is let go in another window is never reported.
  const onBlur = (): void => {
    for (const way of ["Left", "Right", "Up", "Down"]) app.keyUp(`Arrow${way}`);
  };

  const onMenu = (event: Event): void => {
    event.preventDefault();
  };

  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, onPointer, { signal });
  }
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", onMenu, { signal });
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", onKeyUp, { signal });
  addEventListener("blur", onBlur, { signal });
}
