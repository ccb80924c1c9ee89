import type { Filter } from "./bodies.js";
import type { Vec2Like } from "./geometry.js";
import type { Spring } from "./joints.js";
import type { Shape } from "./shapes.js";

/** The points are its rest coordinates, by which a texture is mapped. */
export type SoftLayout =
  /** A wheel: 12 `segments` by default, and a hub as the last node. */
  | { type: "ring"; center: Vec2Like; radius: number; segments?: number }
  /** Any shape with an area, filled with triangles whose sides are about `spacing` long. */
  | { type: "lattice"; shape: Shape; spacing: number }
  | { type: "rope"; points: readonly Vec2Like[]; spacing: number }
  /** `springs` and `outline` have places in `nodes`. What an outline encloses is solid. */
  | {
      type: "custom";
      nodes: readonly Vec2Like[];
      springs: readonly (readonly [number, number])[];
      outline?: readonly number[];
    };

export interface SoftMaterial {
  /** Default: 4 Hz, with a damping ratio of 0.5. 2 Hz is a slack jelly, and 10 Hz is rubber. */
  spring?: Spring;
  /** How far the skin stands out. Default: 0.1 m, or for `soften` a tenth of the spacing if that is less. */
  nodeRadius?: number;
  /** It tears where a spring is stretched by more than this share of its length. */
  tearStrain?: number;
  /** Strain past this stays, as a dent. */
  yieldStrain?: number;
}

export type SoftBodyOptions = SoftLayout &
  SoftMaterial &
  Filter & {
    /** Moves it from its rest coordinates. */
    offset?: Vec2Like;
    velocity?: Vec2Like;
    spin?: number;
    /** Of all its nodes together. Default: 1. */
    mass?: number;
    /** In place of a mass. */
    density?: number;
    /** Without a skin, the nodes are discs that things slip between. Default: true. */
    skin?: boolean;
    /** The area that the skin seeks, as a multiple of its area at rest. Default: 1. */
    pressure?: number;
    /** Default: 0.6. */
    friction?: number;
    restitution?: number;
    linearDamping?: number;
    /** Default: 1. */
    gravityScale?: number;
    /** Default: true. */
    cuttable?: boolean;
    userData?: number;
  };

export interface SoftenOptions extends SoftMaterial {
  /** About how long the sides of the triangles are. */
  spacing: number;
}
