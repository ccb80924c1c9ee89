import type { Vec2, Vec2Like } from "../types/geometry.js";
import type { BladeId } from "../types/handles.js";
import { View } from "./view.js";

/** A point that cuts what it passes through during steps, from `World.blade`. */
export class Blade extends View<BladeId> {
  /** Where it is, before the moves that wait for the next step. */
  declare readonly tip: Vec2;
  /** How many times it has cut a body or a joint. */
  declare readonly cutCount: number;
  declare readonly userData: number;

  static {
    this.define("readonly", ["tip", "cutCount", "userData"]);
  }

  /** Has the tip go there during the next step. Several moves share the step, so pass on every pointer event. */
  moveTo(tip: Vec2Like): void {
    this.change("moveTo", tip);
  }

  /** Makes the waiting moves at once, as in a game that is paused. The next step shows the events. */
  catchUp(): void {
    this.change("catchUp");
  }
}
