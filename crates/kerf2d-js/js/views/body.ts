import type { BodyKind, Brittleness, FixtureOptions } from "../types/bodies.js";
import type { Contact } from "../types/events.js";
import type { Mesh } from "../types/frames.js";
import type { Aabb, Vec2, Vec2Like } from "../types/geometry.js";
import type { BodyId, FixtureId, JointId } from "../types/handles.js";
import { Fixture } from "./fixture.js";
import { View } from "./view.js";

/** A rigid body, from `World.body`. `BodyOptions` explains its settings. */
export class Body extends View<BodyId> {
  /** Its centre of mass in the world. */
  declare readonly center: Vec2;
  /** About the centre of mass. It is 0 unless the body is dynamic. */
  declare readonly inertia: number;
  declare readonly bounds: Aabb;
  declare readonly asleep: boolean;

  declare kind: BodyKind;
  /** From -π to π. Setting it teleports the body. */
  declare angle: number;
  /** Its angular velocity. */
  declare spin: number;
  declare linearDamping: number;
  declare angularDamping: number;
  declare gravityScale: number;
  declare enabled: boolean;
  declare bullet: boolean;
  declare rotationLocked: boolean;
  declare cuttable: boolean;
  declare userData: number;

  static {
    this.define("readonly", ["center", "inertia", "bounds", "asleep"]);
    this.define("writable", ["kind", "angle", "spin", "linearDamping", "angularDamping", "gravityScale"]);
    this.define("writable", ["enabled", "bullet", "rotationLocked", "cuttable", "userData"]);
  }

  /** Where the origin of its model frame lies. Setting it teleports the body. */
  get position(): Vec2 {
    return this.read("position") as Vec2;
  }

  set position(position: Vec2Like) {
    this.change("position", position);
  }

  /** Of its centre of mass. */
  get velocity(): Vec2 {
    return this.read("velocity") as Vec2;
  }

  set velocity(velocity: Vec2Like) {
    this.change("velocity", velocity);
  }

  /** It is 0 unless the body is dynamic. Set it to `null` to have the shapes' own again. */
  get mass(): number {
    return this.read("mass") as number;
  }

  set mass(mass: number | null) {
    this.change("mass", mass);
  }

  /** The velocity of its matter at a point in the world. */
  velocityAt(point: Vec2Like): Vec2 {
    return this.read("velocityAt", point) as Vec2;
  }

  /** Takes a point from its model frame to the world. */
  toWorld(point: Vec2Like): Vec2 {
    return this.read("toWorld", point) as Vec2;
  }

  /** Takes a point from the world to its model frame. */
  toModel(point: Vec2Like): Vec2 {
    return this.read("toModel", point) as Vec2;
  }

  /** Sets the velocity and the spin that bring it there in `dt` seconds. So a platform carries its load. */
  moveTo(target: { position?: Vec2Like; angle?: number }, dt: number): void {
    this.change("moveTo", target, dt);
  }

  /** Pushes it through the next step, at a point in the world or else at its centre of mass. */
  applyForce(force: Vec2Like, point?: Vec2Like): void {
    this.change("applyForce", force, point ?? null);
  }

  /** Strikes it at once, at a point in the world or else at its centre of mass. */
  applyImpulse(impulse: Vec2Like, point?: Vec2Like): void {
    this.change("applyImpulse", impulse, point ?? null);
  }

  applyTorque(torque: number): void {
    this.change("applyTorque", torque);
  }

  applyAngularImpulse(impulse: number): void {
    this.change("applyAngularImpulse", impulse);
  }

  setBrittleness(brittleness: Brittleness | null): void {
    this.change("setBrittleness", brittleness);
  }

  wake(): void {
    this.change("wake");
  }

  /** In the order in which they were added. */
  fixtures(): FixtureId[] {
    return this.read("fixtures") as FixtureId[];
  }

  fixture(id: FixtureId): Fixture {
    return new Fixture(this.engine, "fixture", [this.id, id]);
  }

  addFixture(options: FixtureOptions): FixtureId {
    return this.change("addFixture", options) as FixtureId;
  }

  removeFixture(id: FixtureId): void {
    this.change("removeFixture", id);
  }

  joints(): JointId[] {
    return this.read("joints") as JointId[];
  }

  /** It may be either party. */
  contacts(): Contact[] {
    return this.read("contacts") as Contact[];
  }

  /** A new mesh of it in its model frame, to be placed by `World.poses`. */
  mesh(): Mesh {
    return this.read("mesh") as Mesh;
  }
}
