import type { AnyBodyId, BodyId } from "./handles.js";

export interface PosesOptions {
  /** How far through the latest step, from 0 to 1, for drawing between steps. Default: 1. */
  share?: number;
  /** Only the bodies that the latest step moved. */
  moved?: boolean;
}

/** Body `i` is at `positions[2 * i]` and `positions[2 * i + 1]`, and is turned by `angles[i]`. */
export interface Poses {
  readonly count: number;
  readonly bodies: readonly BodyId[];
  readonly userData: Float64Array;
  /** Of the origin of each model frame. */
  readonly positions: Float32Array;
  /** From -π to π. */
  readonly angles: Float32Array;
}

export interface Mesh {
  /** x and y of each vertex. */
  readonly positions: Float32Array;
  /** Where the matter of each vertex lay in the shape that was given. They outlast cuts, so map a texture by them. */
  readonly uvs: Float32Array;
  /** Three vertices for each, counter-clockwise. Those of a stroke overlap. */
  readonly triangles: Uint32Array;
  /** Two vertices for each edge of an outline, a chain or a rope. */
  readonly lines: Uint32Array;
}

export interface MeshesOptions {
  /** How far through the latest step, from 0 to 1, for drawing between steps. Default: 1. */
  share?: number;
  /** Whether the enabled rigid bodies are there, before the soft ones. Default: true. */
  rigid?: boolean;
}

/** One mesh in the world frame. Body `i` has `triangles` from `triangleStarts[i]` up to `triangleStarts[i + 1]`. */
export interface Meshes extends Mesh {
  readonly count: number;
  readonly bodies: readonly AnyBodyId[];
  readonly userData: Float64Array;
  /** How far the skin of each body stands out from its lines. It is 0 for a rigid one. */
  readonly radii: Float32Array;
  /** These count vertices, of which each takes two places in `positions`. */
  readonly vertexStarts: Uint32Array;
  readonly triangleStarts: Uint32Array;
  readonly lineStarts: Uint32Array;
}
