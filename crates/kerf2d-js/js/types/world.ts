import type { ContactEdit } from "./events.js";
import type { Vec2Like } from "./geometry.js";

export interface LoadOptions {
  /**
   * A whole number that is part of each handle, so that another world's are refused. Worlds with the same id take
   * the same handles. Default: one that no world has had since the module was loaded.
   */
  id?: number;
}

export interface WorldOptions extends LoadOptions {
  /** Default: 10 m/s² towards -y. */
  gravity?: Vec2Like;
  /** How many parts a step is solved in, at least. Default: 4. */
  substeps?: number;
  /** Whether bodies at rest stop costing time. Default: true. */
  sleep?: boolean;
  /** How many units, such as pixels, make a metre. It scales every tolerance and default. Default: 1. */
  lengthUnit?: number;
}

export interface StepOptions {
  /** Is given each contact of a fixture with `editableContacts`, before it is solved. It cannot use any world. */
  editContact?: (contact: ContactEdit) => void;
}

/** Whether two bodies of this user data collide, the smaller number first. It must always answer alike. */
export type PairFilter = (a: number, b: number) => boolean;
