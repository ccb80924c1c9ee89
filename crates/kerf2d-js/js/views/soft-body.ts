import type { Contact } from "../types/events.js";
import type { Aabb, Vec2, Vec2Like } from "../types/geometry.js";
import type { JointId, NodeId, SoftBodyId } from "../types/handles.js";
import { View } from "./view.js";

/** A mesh of nodes on springs, from `World.softBody`. `SoftBodyOptions` explains its settings. */
export class SoftBody extends View<SoftBodyId> {
  /** Its centre of mass in the world. */
  declare readonly center: Vec2;
  declare readonly mass: number;
  /** Within its boundary. A rope has none. */
  declare readonly area: number;
  declare readonly bounds: Aabb;
  declare readonly asleep: boolean;
  declare readonly skin: boolean;
  declare readonly nodeRadius: number;
  declare readonly category: number;
  declare readonly mask: number;

  declare pressure: number;
  declare tearStrain: number | null;
  declare yieldStrain: number | null;
  declare cuttable: boolean;
  declare userData: number;

  static {
    this.define("readonly", ["center", "mass", "area", "bounds", "asleep", "skin", "nodeRadius"]);
    this.define("readonly", ["category", "mask"]);
    this.define("writable", ["pressure", "tearStrain", "yieldStrain", "cuttable", "userData"]);
  }

  /** Of its centre of mass. Setting it leaves its spin and its wobble. */
  get velocity(): Vec2 {
    return this.read("velocity") as Vec2;
  }

  set velocity(velocity: Vec2Like) {
    this.change("velocity", velocity);
  }

  /** Moves every node, pinned or not. */
  translate(offset: Vec2Like): void {
    this.change("translate", offset);
  }

  /** Pushes all its nodes through the next step, each by its share of the mass. */
  applyForce(force: Vec2Like): void {
    this.change("applyForce", force);
  }

  /** Strikes all its nodes, each by its share of the mass. */
  applyImpulse(impulse: Vec2Like): void {
    this.change("applyImpulse", impulse);
  }

  wake(): void {
    this.change("wake");
  }

  /** In the order of its vertices in `World.meshes`. */
  nodes(): NodeId[] {
    return this.read("nodes") as NodeId[];
  }

  nearestNode(point: Vec2Like): NodeId {
    return this.read("nearestNode", point) as NodeId;
  }

  /** Those on its nodes. Its own springs are not among them. */
  joints(): JointId[] {
    return this.read("joints") as JointId[];
  }

  contacts(): Contact[] {
    return this.read("contacts") as Contact[];
  }
}
