import { PhysicsError } from "./error.js";

export interface ClockOptions {
  /** The most steps that one frame may take. Past that the game slows down, and does not stall. Default: 8. */
  catchUpLimit?: number;
}

/** A frame that falls short of a step by rounding alone still gets it. */
const EARLY = 1e-3;

function check(name: string, value: number, least: number, most: number): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  throw new PhysicsError("outOfRange", `Clock: ${name} must be a number from ${least} to ${most}`);
}

/** The accumulator of a fixed timestep. It needs no disposing. */
export class Clock {
  /** The length of a step, in seconds. */
  readonly dt: number;
  readonly #catchUpLimit: number;
  /** The time that has passed and not been stepped, in steps. */
  #owed = 0;

  constructor(dt: number, { catchUpLimit = 8 }: ClockOptions = {}) {
    this.dt = check("dt", dt, 1e-6, 1);
    this.#catchUpLimit = Math.floor(check("catchUpLimit", catchUpLimit, 1, Infinity));
  }

  /** Lets so many seconds pass, and returns how many steps to take now. */
  advance(seconds: number): number {
    this.#owed += check("seconds", seconds, 0, Number.MAX_SAFE_INTEGER) / this.dt;
    const due = Math.floor(this.#owed + EARLY);
    this.#owed -= due;
    return Math.min(due, this.#catchUpLimit);
  }

  /** How much of a step is left over, from 0 to 1: the `share` for `poses` and `meshes`. */
  get share(): number {
    return Math.max(this.#owed, 0);
  }
}
