import type { Vec2, Vec2Like } from "../types/geometry.js";
import type { JointId } from "../types/handles.js";
import type { JointEnd, JointLayout, Motor, Spring } from "../types/joints.js";
import { View } from "./view.js";

/** A joint, from `World.joint`. `JointOptions` explains its settings. Set one to `null` to remove it. */
export class Joint extends View<JointId> {
  /** A drag is a drive. Later releases may add types. */
  declare readonly type: Exclude<JointLayout["type"], "drag">;
  /** After a cut, it may be a piece of what was given. */
  declare readonly a: JointEnd;
  declare readonly b: JointEnd;
  /** On A and on B, in the world. */
  declare readonly anchors: [Vec2, Vec2];
  /** The length, the travel, or the angle from -π to π, that its type leaves free. */
  declare readonly coordinate: number;
  /** How far B has turned against A since the joint was added, with whole turns counted. */
  declare readonly unwrappedAngle: number;
  /** Of a gear or a pulley. */
  declare readonly ratio: number | null;
  /** Of a pulley. */
  declare readonly groundPoints: [Vec2, Vec2] | null;
  /** On B, as a mean over the latest step in which it was awake. */
  declare readonly force: Vec2;
  declare readonly torque: number;

  declare rest: number;
  declare spring: Spring | null;
  declare limits: readonly [lower: number, upper: number] | null;
  declare motor: Motor | null;
  declare breakingForce: number | null;
  declare breakingTorque: number | null;
  declare cuttable: boolean;
  declare userData: number;

  static {
    this.define("readonly", ["type", "a", "b", "anchors", "coordinate", "unwrappedAngle", "ratio"]);
    this.define("readonly", ["groundPoints", "force", "torque"]);
    this.define("writable", ["rest", "spring", "limits", "motor", "breakingForce", "breakingTorque"]);
    this.define("writable", ["cuttable", "userData"]);
  }

  /** Moves its anchor on A to a point in the world. That is where a drag or a drive pulls B. */
  setTarget(target: Vec2Like): void {
    this.change("setTarget", target);
  }

  /** Changes the velocity that a drive holds. */
  setVelocity(velocity: Vec2Like): void {
    this.change("setVelocity", velocity);
  }
}
