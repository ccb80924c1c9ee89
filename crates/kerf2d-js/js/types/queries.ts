import type { Filter } from "./bodies.js";
import type { Vec2 } from "./geometry.js";
import type { AnyBodyId, FixtureId } from "./handles.js";

/** What a query found, or one side of a contact. */
export interface Party {
  readonly body: AnyBodyId;
  readonly fixture: FixtureId;
  /** The body's. */
  readonly userData: number;
}

export interface Hit extends Party {
  readonly point: Vec2;
  readonly normal: Vec2;
  readonly distance: number;
}

/** By default a query sees every fixture but sensors. */
export interface QueryOptions extends Filter {
  sensors?: boolean;
  /** Such as the body that fires the ray. */
  ignoring?: AnyBodyId;
  /** Sees only what passes this test, which may be asked twice and cannot use any world. */
  only?: (party: Party) => boolean;
}

export interface CharacterOptions {
  /** The steepest ground, in radians. Default: π/4. */
  maxSlope?: number;
  /** The tallest ledge that it walks up. Default: 0.3 m. */
  stepHeight?: number;
  /** The deepest drop on which it keeps to the ground. Default: 0.3 m. */
  snapDistance?: number;
  /** The most force on a dynamic body that is in its way. */
  pushForce?: number;
  /** The force on dynamic ground. */
  weight?: number;
  /** It falls through one-way platforms. */
  dropThrough?: boolean;
}

/** How a character's move ends. */
export interface Stride {
  /** What is left of the one that was given. */
  readonly velocity: Vec2;
  readonly ground: Hit | null;
  /** That of the place where it stands, or that it has just left. */
  readonly groundVelocity: Vec2;
  /** The last wall, steep slope or ceiling that it met. */
  readonly wall: Hit | null;
  /** What presses into it where it has no room to give way. */
  readonly crushedBy: Hit | null;
  /** All that it touched. */
  readonly hits: Hit[];
}
