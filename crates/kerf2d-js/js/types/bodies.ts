import type { Vec2Like } from "./geometry.js";
import type { Shape } from "./shapes.js";

export type BodyKind = "static" | "kinematic" | "dynamic";

/** Two things meet if each one's category shares one of its 32 bits with the other's mask. */
export interface Filter {
  /** Default: 1, but all bits for a query, a cut or a blast. */
  category?: number;
  /** Default: all bits. */
  mask?: number;
}

/** Water, wind or a field of gravity. It blocks nothing, but buoys and drags what is in it. */
export interface Fluid {
  density: number;
  /** The force is this, times the displaced mass, times the speed through the fluid. Default: 3. */
  drag?: number;
  /** Its velocity in the world, on top of its body's. */
  flow?: Vec2Like;
  /** Gravity towards a point of the model frame, which is `acceleration` at `radius` from there. */
  attraction?: { center?: Vec2Like; acceleration: number; radius: number };
}

export interface Material extends Filter {
  /** Mass for each unit of area. Default: 1. */
  density?: number;
  /** A pair uses the geometric mean. Default: 0.6. */
  friction?: number;
  /** From 0 to 1. A pair uses the larger. */
  restitution?: number;
  /** A torque against rolling, as a share of the load times the radius. */
  rollingResistance?: number;
  /** The speed at which the surface runs clockwise round the shape. */
  conveyorSpeed?: number;
  /** Only the side that faces this way in the model frame blocks. */
  oneWay?: Vec2Like;
  /** It reports overlaps, and pushes nothing. */
  sensor?: boolean;
  /** As a sensor, it also sees what crosses it within one step. */
  swept?: boolean;
  /** It has an event for each fixture that it begins or ceases to touch. */
  contactEvents?: boolean;
  /** Its contacts are given to `editContact` of `World.step`. */
  editableContacts?: boolean;
  /** Fills it, which makes it a sensor with no mass. */
  fluid?: Fluid;
}

/** A shape in the body's model frame, with its material. */
export type FixtureOptions = Shape & Material & { userData?: number };

/** A blow of more than `breakingImpulse` shatters the body. */
export interface Brittleness {
  breakingImpulse: number;
  /** About how many one break makes. Default: 12. */
  shards?: number;
  /** How many times over it can break. Default: 2. */
  generations?: number;
  /** The side of the least mean shard. Default: 5 cm. */
  shardSize?: number;
}

/** The keys of a material stand for each of `shapes` that does not have its own. */
export interface BodyOptions extends Material {
  /** Default: "dynamic". */
  kind?: BodyKind;
  shapes?: readonly FixtureOptions[];
  /** Where the origin of its model frame lies. */
  position?: Vec2Like;
  angle?: number;
  /** Of its centre of mass. */
  velocity?: Vec2Like;
  /** Its angular velocity. */
  spin?: number;
  /** The velocity decays as `exp(-linearDamping * seconds)`. */
  linearDamping?: number;
  angularDamping?: number;
  /** Default: 1. */
  gravityScale?: number;
  /** In place of the shapes' own. The inertia is scaled to match. */
  mass?: number;
  rotationLocked?: boolean;
  /** No body tunnels. A bullet is also stopped by much lighter bodies that it is knocked towards. */
  bullet?: boolean;
  asleep?: boolean;
  /** Default: true. */
  enabled?: boolean;
  /** Default: while it is dynamic. */
  cuttable?: boolean;
  brittleness?: Brittleness;
  /** A whole number of your own, from 0, which events carry and pieces inherit. */
  userData?: number;
}
