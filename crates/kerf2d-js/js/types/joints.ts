import type { Vec2Like } from "./geometry.js";
import type { AnyBodyId, NodeId } from "./handles.js";

/** A frequency and a damping ratio, which suit any mass. */
export interface Spring {
  readonly hertz: number;
  readonly damping: number;
}

/** Drives at `speed`, with a force or a torque of at most `max`. At zero speed it is friction. */
export interface Motor {
  readonly speed: number;
  readonly max: number;
}

/** What a joint holds: a body, a node, or with `null` the world itself. */
export type JointEnd = AnyBodyId | NodeId | null;

/** Anchors and axes are in the world, as the bodies lie when the joint is added. */
export type JointLayout =
  /** A rigid rod, until it has a spring, limits or a motor. With limits from 0 it is a rope. */
  | { type: "distance"; anchorA: Vec2Like; anchorB: Vec2Like }
  /** A hinge, or a fixed joint. */
  | { type: "revolute" | "weld"; anchor: Vec2Like }
  /** A slider, or a wheel on its suspension. */
  | { type: "prismatic" | "wheel"; anchor: Vec2Like; axis: Vec2Like }
  /** A motor joint. At zero velocity it is friction for a top-down game. */
  | { type: "drive"; anchor: Vec2Like; velocity?: Vec2Like; maxForce: number; maxTorque?: number }
  /** A mouse joint: a drive with a spring. Move it with `setTarget`. */
  | { type: "drag"; anchor: Vec2Like; maxForce: number }
  /** The angle of B plus `ratio` times that of A stays as it is. */
  | { type: "gear"; ratio: number }
  /** The length on A's side plus `ratio` times that on B's never grows. */
  | { type: "pulley"; anchorA: Vec2Like; anchorB: Vec2Like; groundA: Vec2Like; groundB: Vec2Like; ratio?: number };

/** `rest`, `spring`, `limits` and `motor` act on the length, angle or travel that the type leaves free. */
export type JointOptions = JointLayout & {
  /** Default: the world. */
  a?: JointEnd;
  /** A joint to a soft body holds the node that is nearest to its anchor. */
  b: AnyBodyId | NodeId;
  /** What the spring pulls towards, or the length of a rod. Default: the value when it is added. */
  rest?: number;
  spring?: Spring;
  limits?: readonly [lower: number, upper: number];
  motor?: Motor;
  breakingForce?: number;
  breakingTorque?: number;
  /** Lets the two bodies touch each other. */
  collide?: boolean;
  /** Blades sever it. */
  cuttable?: boolean;
  userData?: number;
};
