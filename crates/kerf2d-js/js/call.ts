// The call into the engine that is under way. There is at most one, in all worlds together.

import { type ErrorCode, PhysicsError } from "./error.js";
import { Handles } from "./handles.js";
import type { PairFilter } from "./types/world.js";

export const call = {
  isUnderWay: false,
  /** Such as "body". */
  receiver: "",
  /** Such as "velocity". It is empty while a handle is checked. */
  member: "",
  handles: new Handles(0),
  pairFilter: null as PairFilter | null,
  /** The function among its arguments. No call takes two. */
  callback: null as ((argument: unknown) => unknown) | null,
  /** What a callback threw first. */
  failure: null as { thrown: unknown } | null,
};

/** An error that names the call. */
export function refuse(code: ErrorCode, cause: string, options?: { cause: unknown }): PhysicsError {
  const name = call.member ? `${call.receiver}.${call.member}` : `world.${call.receiver}`;
  return new PhysicsError(code, `${name}: ${cause}`, options);
}
