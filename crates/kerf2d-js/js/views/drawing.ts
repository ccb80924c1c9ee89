import type { Vec2Like } from "../types/geometry.js";
import type { BodyId } from "../types/handles.js";
import { View } from "./view.js";

/** A stroke that is being drawn, from `World.drawing`. Its ink is a static body, which already collides. */
export class Drawing extends View<BodyId> {
  /** Draws on to a point in the world. */
  lineTo(point: Vec2Like): void {
    this.change("lineTo", point);
  }

  /** Lifts the pen. The next point begins another path of the same body. */
  lift(): void {
    this.change("lift");
  }

  /** Ends the drawing, and gives the body the kind and the motion that it was begun with. */
  release(options: { filled?: boolean } = {}): void {
    this.change("release", options);
  }
}
