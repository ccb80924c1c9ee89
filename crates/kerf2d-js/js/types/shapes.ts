import type { Vec2Like } from "./geometry.js";

interface Centered {
  center?: Vec2Like;
  /** About its centre. */
  angle?: number;
}

interface Placed {
  /** Where the origin of its own points lies. */
  offset?: Vec2Like;
  /** About that origin. */
  angle?: number;
}

export interface BoxShape extends Centered {
  type: "box";
  /** The full width and height. */
  size: Vec2Like;
  /** Grows it on every side, which rounds its corners. */
  rounding?: number;
}

export interface CircleShape extends Centered {
  type: "circle";
  radius: number;
}

/** All points within `radius` of the segment from `a` to `b`. */
export interface CapsuleShape extends Placed {
  type: "capsule";
  a: Vec2Like;
  b: Vec2Like;
  radius: number;
}

/** All that an outline winds around. It may run either way, be concave or cross itself. */
export interface PolygonShape extends Placed {
  type: "polygon";
  points: readonly Vec2Like[];
  holes?: readonly (readonly Vec2Like[])[];
  /** Grows a convex one on every side. */
  rounding?: number;
}

/** A line with no mass that collides on its left. So with y up, ground runs from left to right. */
export interface ChainShape extends Placed {
  type: "chain";
  points: readonly Vec2Like[];
  closed?: boolean;
}

/** Ink along raw pointer input, which may repeat, turn back and cross itself. */
export interface StrokeShape extends Placed {
  type: "stroke";
  points: readonly Vec2Like[];
  width: number;
  /** Default: "box". */
  nib?: "box" | "round";
  /** Further paths of the same shape. */
  morePoints?: readonly (readonly Vec2Like[])[];
  /** Closes each path, and fills what it winds around. */
  filled?: boolean;
}

/** Traced from either `rows` or an `image`, whose first row has the greatest y. The last begins at the origin. */
export interface BitmapShape extends Placed {
  type: "bitmap";
  /** The side of a pixel. */
  cell: number;
  /** Text, with `#` for matter. */
  rows?: readonly string[];
  /** RGBA, such as an `ImageData`. What is at least half opaque is matter. */
  image?: { readonly width: number; readonly height: number; readonly data: Uint8Array | Uint8ClampedArray };
}

export type Shape = BoxShape | CircleShape | CapsuleShape | PolygonShape | ChainShape | StrokeShape | BitmapShape;
