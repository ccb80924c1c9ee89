import type { Vec2, Vec2Like } from "../types/geometry.js";
import type { NodeId, SoftBodyId } from "../types/handles.js";
import { View } from "./view.js";

/** One node of a soft body, from `World.node`. */
export class SoftNode extends View<NodeId> {
  /** The one that it now belongs to. */
  declare readonly softBody: SoftBodyId;
  /** Where its matter lay in the shape that was given. */
  declare readonly restPosition: Vec2;
  declare readonly mass: number;

  /** A pinned node holds against any load, and moves only at the velocity that it is given. */
  declare pinned: boolean;

  static {
    this.define("readonly", ["softBody", "restPosition", "mass"]);
    this.define("writable", ["pinned"]);
  }

  /** Setting it leaves its neighbours to follow. */
  get position(): Vec2 {
    return this.read("position") as Vec2;
  }

  set position(position: Vec2Like) {
    this.change("position", position);
  }

  /** In the world. */
  get velocity(): Vec2 {
    return this.read("velocity") as Vec2;
  }

  set velocity(velocity: Vec2Like) {
    this.change("velocity", velocity);
  }

  /** Pushes it through the next step. */
  applyForce(force: Vec2Like): void {
    this.change("applyForce", force);
  }

  applyImpulse(impulse: Vec2Like): void {
    this.change("applyImpulse", impulse);
  }
}
