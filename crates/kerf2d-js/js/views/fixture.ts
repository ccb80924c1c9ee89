import type { Fluid } from "../types/bodies.js";
import type { Vec2, Vec2Like } from "../types/geometry.js";
import type { FixtureId } from "../types/handles.js";
import type { Shape } from "../types/shapes.js";
import { View } from "./view.js";

/** A shape of a rigid body with its material, from `Body.fixture`. `Material` explains its settings. */
export class Fixture extends View<FixtureId> {
  /** Ink that is laid twice counts once. */
  declare readonly area: number;
  /** The user data of the body that it was first part of, if it has been glued on. */
  declare readonly originalUserData: number | null;

  declare density: number;
  declare friction: number;
  declare restitution: number;
  declare rollingResistance: number;
  declare conveyorSpeed: number;
  declare category: number;
  declare mask: number;
  declare sensor: boolean;
  declare swept: boolean;
  declare contactEvents: boolean;
  declare editableContacts: boolean;
  declare userData: number;

  static {
    this.define("readonly", ["area", "originalUserData"]);
    this.define("writable", ["density", "friction", "restitution", "rollingResistance", "conveyorSpeed"]);
    this.define("writable", ["category", "mask", "sensor", "swept", "contactEvents", "editableContacts"]);
    this.define("writable", ["userData"]);
  }

  /** The normal of the only side that blocks, or `null` if all do. */
  get oneWay(): Vec2 | null {
    return this.read("oneWay") as Vec2 | null;
  }

  set oneWay(direction: Vec2Like | null) {
    this.change("oneWay", direction);
  }

  /** The loops that bound it, in the model frame. Holes run clockwise, and a chain has no loops. */
  outline(): Vec2[][] {
    return this.read("outline") as Vec2[][];
  }

  /** The body's mass follows. */
  setShape(shape: Shape): void {
    this.change("setShape", shape);
  }

  /** `null` drains it, and a drained one is a plain sensor. */
  setFluid(fluid: Fluid | null): void {
    this.change("setFluid", fluid);
  }
}
