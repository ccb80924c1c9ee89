import type { Filter } from "./bodies.js";
import type { Vec2, Vec2Like } from "./geometry.js";
import type { AnyBodyId } from "./handles.js";

/** Narrows a call to one body, or to those that meet the filter. */
export interface TargetOptions extends Filter {
  target?: AnyBodyId;
}

export interface CarveOptions extends TargetOptions {
  /** Takes from soft bodies too. */
  soft?: boolean;
  /** What becomes of pieces that are too thin to come loose. Default: "keep". */
  slivers?: "keep" | "drop";
}

export interface ShatterOptions {
  /** The shards are finer near it. */
  point: Vec2Like;
  /** About how many. */
  pieces: number;
  /** The same seed breaks the same body in the same way. */
  seed?: number;
}

export interface BlastOptions extends TargetOptions {
  center: Vec2Like;
  radius: number;
  /** The impulse for each unit of the width that a body shows to the blast. */
  strength: number;
}

export interface BladeOptions extends Filter {
  tip: Vec2Like;
  /** How fast the two sides of a cut are sent apart. */
  partingSpeed?: number;
  userData?: number;
}

/** What became of one body. */
export interface Cut {
  /** Its handle is stale, unless it stayed whole. */
  readonly parent: AnyBodyId;
  /** The new bodies; or the parent alone, if it stayed whole; or none, if it was all carved away. */
  readonly pieces: AnyBodyId[];
  /** The ends of each straight stretch of new surface, in the world. */
  readonly faces: [Vec2, Vec2][];
  /** The parent's, which every piece keeps. */
  readonly userData: number;
}
