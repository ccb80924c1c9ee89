import type { Vec2 } from "./geometry.js";
import type { AnyBodyId, BladeId, JointId, SoftBodyId } from "./handles.js";
import type { JointEnd } from "./joints.js";
import type { Party } from "./queries.js";

export interface Contact {
  readonly a: Party;
  readonly b: Party;
  /** From A to B. */
  readonly normal: Vec2;
  readonly points: Vec2[];
  /** On B, friction included, over the latest step in which it was awake. */
  readonly impulse: Vec2;
}

/** A contact that is about to be solved. What is set on it lasts for this step. */
export interface ContactEdit {
  /** It has `editableContacts`. */
  readonly a: Party;
  readonly b: Party;
  readonly point: Vec2;
  /** From A to B. */
  readonly normal: Vec2;
  /** The gap, which is negative where they overlap. */
  readonly separation: number;
  /** The velocity of B less that of A. */
  readonly relativeVelocity: Vec2;
  enabled: boolean;
  friction: number;
  restitution: number;
  /** The speed at which friction drags the two past each other. */
  surfaceSpeed: number;
}

export interface SensorOverlap {
  readonly sensor: Party;
  readonly visitor: Party;
}

/** Every begin gets exactly one end, even if a handle in it is stale by then. Later releases may add types. */
export type WorldEvent = Readonly<
  | { type: "contactBegan" | "contactEnded"; a: Party; b: Party }
  /** A has `contactEvents`. */
  | { type: "fixtureContactBegan" | "fixtureContactEnded"; a: Party; b: Party }
  /** Two bodies met at 1 m/s or more. */
  | { type: "impact"; a: Party; b: Party; point: Vec2; normal: Vec2; speed: number; impulse: number }
  | { type: "sensorEntered" | "sensorExited"; sensor: Party; visitor: Party }
  /** One that ran away passed a limit on position or speed, and was disabled. */
  | { type: "fellAsleep" | "woke" | "ranAway"; body: AnyBodyId }
  | { type: "jointBroke"; joint: JointId; a: JointEnd; b: JointEnd; userData: number }
  | { type: "jointCut"; joint: JointId; a: JointEnd; b: JointEnd; point: Vec2; userData: number }
  /** A live blade cut a body. */
  | { type: "sliced"; blade: BladeId; parent: AnyBodyId; ends: [Vec2, Vec2]; userData: number }
  /** A blow broke a brittle body. */
  | { type: "shattered"; parent: AnyBodyId; point: Vec2; impulse: number; userData: number }
  /** Follows those two, for each piece. */
  | { type: "splitOff"; parent: AnyBodyId; piece: AnyBodyId; userData: number }
  | { type: "tore"; body: SoftBodyId; point: Vec2; userData: number }
  /** Follows a tear that parts a soft body, for each piece. */
  | { type: "cameLoose"; parent: SoftBodyId; piece: SoftBodyId; userData: number }
>;
