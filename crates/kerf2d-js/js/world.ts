import { Engine } from "./engine.js";
import { PhysicsError } from "./error.js";
import type { BodyOptions } from "./types/bodies.js";
import type { BladeOptions, BlastOptions, CarveOptions, Cut, ShatterOptions, TargetOptions } from "./types/cuts.js";
import type { Contact, SensorOverlap, WorldEvent } from "./types/events.js";
import type { Meshes, MeshesOptions, Poses, PosesOptions } from "./types/frames.js";
import type { Vec2, Vec2Like } from "./types/geometry.js";
import type { AnyBodyId, BladeId, BodyId, JointId, NodeId, SoftBodyId } from "./types/handles.js";
import type { JointOptions } from "./types/joints.js";
import type { CharacterOptions, Hit, Party, QueryOptions, Stride } from "./types/queries.js";
import type { Shape } from "./types/shapes.js";
import type { SoftBodyOptions, SoftenOptions } from "./types/soft-bodies.js";
import type { LoadOptions, PairFilter, StepOptions, WorldOptions } from "./types/world.js";
import { Blade } from "./views/blade.js";
import { Body } from "./views/body.js";
import { Drawing } from "./views/drawing.js";
import { Joint } from "./views/joint.js";
import { SoftBody } from "./views/soft-body.js";
import { SoftNode } from "./views/soft-node.js";

/**
 * Owns every body and joint of a simulation, and is the only thing that needs disposing.
 *
 * Units are metres, kilograms, seconds and radians, and angles turn from x towards y. A call that is given bad
 * input throws a `PhysicsError`, and leaves the world as it was. Only a bad value from `editContact` is
 * found after the step has been taken.
 */
export class World {
  readonly #engine: Engine;
  readonly #poses = {};
  readonly #meshes = {};

  constructor(options: WorldOptions = {}) {
    this.#engine = options instanceof Engine ? options : new Engine("create", [], options);
  }

  /** The world that `save` wrote, here or in a native build. Give it the `id` that it had, to keep its handles. */
  static load(saved: Uint8Array | ArrayBuffer, options: LoadOptions = {}): World {
    return new World(new Engine("load", [saved], options));
  }

  /** All of it but its id, its pair filter and the pens of drawings. In one release, it goes on bit for bit. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#engine.save() as Uint8Array<ArrayBuffer>;
  }

  /** A snapshot with the same id, which goes on exactly as this world would. It needs disposing too. */
  clone(): World {
    return new World(this.#engine.clone());
  }

  /** Becomes a clone of `source` in the memory that it has: the way to roll back. */
  copyFrom(source: World): void {
    if (!(source instanceof World)) throw new PhysicsError("wrongType", "world.copyFrom: expected a World");
    this.#engine.copyFrom(source.#engine);
  }

  /** Frees its memory. After that, any other use of it throws. */
  dispose(): void {
    this.#engine.dispose();
  }

  /** The number that is part of each of its handles. */
  get id(): number {
    return this.#engine.id;
  }

  /** Setting it wakes every body. */
  get gravity(): Vec2 {
    return this.#read("gravity") as Vec2;
  }

  set gravity(gravity: Vec2Like) {
    this.#change("gravity", gravity);
  }

  /** Advances by `dt` seconds. Keep that the same from step to step: 1/60 suits most games. */
  step(dt: number, options: StepOptions = {}): void {
    this.#change("step", dt, options);
  }

  /** What happened in the latest step and in the edits before it. The world may be changed as it is gone through. */
  events(): WorldEvent[] {
    return this.#read("events") as WorldEvent[];
  }

  /** Where the rigid bodies are. The next call overwrites the arrays. */
  poses(options: PosesOptions = {}): Poses {
    this.#engine.fill("poses", this.#poses, options);
    return { ...this.#poses } as Poses;
  }

  /** The bodies as triangles and lines in the world. The next call overwrites the arrays. */
  meshes(options: MeshesOptions = {}): Meshes {
    this.#engine.fill("meshes", this.#meshes, options);
    return { ...this.#meshes } as Meshes;
  }

  /** Sixteen hexadecimal digits that cover every pose and velocity. They are the same on every platform. */
  hash(): string {
    return this.#read("hash") as string;
  }

  /** Takes `origin` from every position, to keep the player where 32-bit numbers are precise. */
  shiftOrigin(origin: Vec2Like): void {
    this.#change("shiftOrigin", origin);
  }

  // Adding and removing

  addBody(options: BodyOptions): BodyId {
    return this.#change("addBody", options) as BodyId;
  }

  addSoftBody(options: SoftBodyOptions): SoftBodyId {
    return this.#change("addSoftBody", options) as SoftBodyId;
  }

  addJoint(options: JointOptions): JointId {
    return this.#change("addJoint", options) as JointId;
  }

  /** Adds a point that cuts as it is moved, and as things move across it. It reports through events. */
  addBlade(options: BladeOptions): BladeId {
    return this.#change("addBlade", options) as BladeId;
  }

  /** Adds a body whose last shape is a stroke, which can be drawn on through `drawing` until it is released. */
  beginDrawing(options: BodyOptions): BodyId {
    return this.#change("beginDrawing", options) as BodyId;
  }

  /** A body takes its joints with it. */
  remove(id: AnyBodyId | JointId | BladeId): void {
    this.#change("remove", id);
  }

  /** Whether the handle still names something. */
  has(id: AnyBodyId | NodeId | JointId | BladeId): boolean {
    return this.#read("has", id) as boolean;
  }

  // Reading and changing one thing

  body(id: BodyId): Body {
    return new Body(this.#engine, "body", [id]);
  }

  softBody(id: SoftBodyId): SoftBody {
    return new SoftBody(this.#engine, "softBody", [id]);
  }

  node(id: NodeId): SoftNode {
    return new SoftNode(this.#engine, "node", [id]);
  }

  joint(id: JointId): Joint {
    return new Joint(this.#engine, "joint", [id]);
  }

  blade(id: BladeId): Blade {
    return new Blade(this.#engine, "blade", [id]);
  }

  drawing(id: BodyId): Drawing {
    return new Drawing(this.#engine, "drawing", [id]);
  }

  // Lists

  /** The rigid ones. */
  bodies(): BodyId[] {
    return this.#read("bodies") as BodyId[];
  }

  softBodies(): SoftBodyId[] {
    return this.#read("softBodies") as SoftBodyId[];
  }

  joints(): JointId[] {
    return this.#read("joints") as JointId[];
  }

  blades(): BladeId[] {
    return this.#read("blades") as BladeId[];
  }

  contacts(): Contact[] {
    return this.#read("contacts") as Contact[];
  }

  sensorOverlaps(): SensorOverlap[] {
    return this.#read("sensorOverlaps") as SensorOverlap[];
  }

  // Cutting and reshaping. Points and shapes are in the world frame.

  /** Cuts every cuttable body that the path passes right through. */
  slice(path: readonly Vec2Like[], options: TargetOptions = {}): Cut[] {
    return this.#change("slice", path, options) as Cut[];
  }

  /** Takes the shape out of every cuttable rigid body that it overlaps, and with `soft`, soft ones too. */
  carve(shape: Shape, options: CarveOptions = {}): Cut[] {
    return this.#change("carve", shape, options) as Cut[];
  }

  /** Breaks a body into shards, cuttable or not. */
  shatter(body: AnyBodyId, options: ShatterOptions): Cut {
    return this.#change("shatter", body, options) as Cut;
  }

  /** Throws the dynamic bodies in range away from a point. */
  blast(options: BlastOptions): void {
    this.#change("blast", options);
  }

  /** Makes `other` a part of `body`, as the two now stand. The handle of `other` goes stale. */
  glue(body: BodyId, other: BodyId): void {
    this.#change("glue", body, other);
  }

  /** Adds matter wherever the shape covers none of the body, and returns the area that was added. */
  fill(body: BodyId, shape: Shape): number {
    return this.#change("fill", body, shape) as number;
  }

  /** Stretches a body along the axes of its model frame. A negative factor mirrors it. */
  scale(body: BodyId, factor: Vec2Like): void {
    this.#change("scale", body, factor);
  }

  /** Replaces a rigid body by a lattice of the same outline, mass and momentum. */
  soften(body: BodyId, options: SoftenOptions): SoftBodyId {
    return this.#change("soften", body, options) as SoftBodyId;
  }

  /** Replaces a soft body by a rigid one of its present shape. */
  harden(softBody: SoftBodyId): BodyId {
    return this.#change("harden", softBody) as BodyId;
  }

  // Queries. They see every edit at once, without a step.

  /** The first thing on the line. A ray that starts inside a fixture hits it at a distance of 0. */
  rayCast(from: Vec2Like, to: Vec2Like, options: QueryOptions = {}): Hit | null {
    return this.#read("rayCast", from, to, options) as Hit | null;
  }

  /** The first hit on each fixture, nearest first. */
  rayCastAll(from: Vec2Like, to: Vec2Like, options: QueryOptions = {}): Hit[] {
    return this.#read("rayCastAll", from, to, options) as Hit[];
  }

  /** The first thing that the shape meets as the origin of its frame slides along the line. */
  shapeCast(shape: Shape, from: Vec2Like, to: Vec2Like, options: QueryOptions = {}): Hit | null {
    return this.#read("shapeCast", shape, from, to, options) as Hit | null;
  }

  /** The closest point of any fixture, if one is `within` that distance. */
  closestPoint(point: Vec2Like, options: QueryOptions & { within?: number } = {}): Hit | null {
    return this.#read("closestPoint", point, options) as Hit | null;
  }

  /** The fixtures that hold the point. */
  queryPoint(point: Vec2Like, options: QueryOptions = {}): Party[] {
    return this.#read("queryPoint", point, options) as Party[];
  }

  /** The fixtures whose true shapes overlap the box. */
  queryBox(box: { min: Vec2Like; max: Vec2Like }, options: QueryOptions = {}): Party[] {
    return this.#read("queryBox", box, options) as Party[];
  }

  /** The fixtures that a shape in the world frame overlaps. */
  queryShape(shape: Shape, options: QueryOptions = {}): Party[] {
    return this.#read("queryShape", shape, options) as Party[];
  }

  /** Gives a kinematic body the velocity that takes it as far as it can walk in `dt`. Call it before each step. */
  moveCharacter(body: BodyId, velocity: Vec2Like, dt: number, options: CharacterOptions = {}): Stride {
    return this.#change("moveCharacter", body, velocity, dt, options) as Stride;
  }

  // Filtering pairs

  /** Has two bodies neither collide nor sense each other, or undoes that. Pieces inherit it. */
  setPairIgnored(a: AnyBodyId, b: AnyBodyId, ignored: boolean): void {
    this.#change("setPairIgnored", a, b, ignored);
  }

  isPairIgnored(a: AnyBodyId, b: AnyBodyId): boolean {
    return this.#read("isPairIgnored", a, b) as boolean;
  }

  /** Lets bodies collide only if the filter holds for their user data. It cannot use any world, and is not saved. */
  setPairFilter(filter: PairFilter | null): void {
    this.#engine.setPairFilter(filter);
  }

  #read(member: string, ...values: unknown[]): unknown {
    return this.#engine.read("world", member, values);
  }

  #change(member: string, ...values: unknown[]): unknown {
    return this.#engine.change("world", member, values);
  }
}
