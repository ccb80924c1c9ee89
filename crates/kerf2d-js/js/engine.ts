// The only way into the wasm file: it refuses what would trap there.

import { Simulation } from "../build/kerf2d.js";
import { call, refuse } from "./call.js";
import { PhysicsError } from "./error.js";
import { Handles } from "./handles.js";
import { isLoaded } from "./init.js";
import { Tape } from "./tape.js";
import type { PairFilter } from "./types/world.js";

type Run<T> = (simulation: Simulation, tape: Tape) => T;

const tape = /* @__PURE__ */ new Tape();
let latestId = 0;
/** The ids that callers chose, and that counting has yet to reach. */
const chosenIds = new Set<number>();

function nextId(): number {
  do latestId++;
  while (chosenIds.delete(latestId));
  return latestId;
}

const read: Run<unknown> = (simulation, { numbers, bytes }) => simulation.read(numbers, bytes);
const change: Run<unknown> = (simulation, { numbers, bytes }) => simulation.change(numbers, bytes);

function begin(receiver: string, member: string): void {
  if (call.isUnderWay) throw new PhysicsError("busy", "no world can be used from a callback: wait for its call to end");
  call.receiver = receiver;
  call.member = member;
  if (!isLoaded()) throw refuse("notLoaded", "the engine is not loaded yet: await init() first");
  call.isUnderWay = true;
}

function end(): void {
  call.isUnderWay = false;
  call.callback = call.pairFilter = call.failure = null;
  tape.clear();
}

function explain(thrown: unknown): PhysicsError {
  if (thrown instanceof PhysicsError) return thrown;
  return refuse("crashed", "the engine ran out of memory or has a bug, and the world is lost", { cause: thrown });
}

/** One world in the wasm memory. */
export class Engine {
  #pairFilter: PairFilter | null = null;
  #simulation: Simulation | "disposed" | "crashed";
  #handles: Handles;

  constructor(how: "create" | "load", saved: readonly unknown[], options: { id?: number | undefined }) {
    begin("World", how === "create" ? "constructor" : how);
    try {
      for (const value of [...saved, options]) tape.write(value);
      const id = (options as typeof options | null)?.id ?? nextId();
      try {
        this.#simulation = Simulation[how](tape.numbers, tape.bytes);
      } catch (thrown) {
        throw explain(thrown);
      }
      if (id > latestId) chosenIds.add(id);
      this.#handles = new Handles(id);
    } finally {
      end();
    }
  }

  get id(): number {
    return this.#handles.world;
  }

  read(receiver: string, member: string, values: readonly unknown[]): unknown {
    return this.#run(receiver, member, [receiver, member, ...values], read);
  }

  change(receiver: string, member: string, values: readonly unknown[]): unknown {
    return this.#run(receiver, member, [receiver, member, ...values], change);
  }

  fill(member: "poses" | "meshes", target: object, options: unknown): void {
    this.#run("world", member, [options], (simulation) => {
      simulation[member](tape.numbers, tape.bytes, target);
    });
  }

  setPairFilter(filter: PairFilter | null): void {
    this.#run("world", "setPairFilter", ["world", "setPairFilter", filter], (simulation) => {
      // The engine asks the new one at once about the pairs that it has.
      call.pairFilter = filter;
      change(simulation, tape);
      this.#pairFilter = filter;
    });
  }

  save(): Uint8Array {
    return this.#run("world", "save", [], (simulation) => simulation.save());
  }

  clone(): Engine {
    // A disposed world is refused before anything is made.
    this.#run("world", "clone", [], () => undefined);
    const clone = new Engine("create", [], { id: this.id });
    clone.copyFrom(this);
    return clone;
  }

  copyFrom(source: Engine): void {
    const original = source.#run("world", "copyFrom", [], (simulation) => simulation);
    if (source === this) return;
    this.#run("world", "copyFrom", [], (simulation) => {
      simulation.copyFrom(original);
    });
    this.#pairFilter = source.#pairFilter;
    if (this.id !== source.id) this.#handles = new Handles(source.id);
  }

  dispose(): void {
    if (typeof this.#simulation === "string") return;
    this.#run("world", "dispose", [], (simulation) => {
      simulation.free();
    });
    this.#simulation = "disposed";
    this.#handles = new Handles(this.id);
  }

  #run<T>(receiver: string, member: string, values: readonly unknown[], run: Run<T>): T {
    begin(receiver, member);
    try {
      const simulation = this.#simulation;
      if (simulation === "disposed") throw refuse("disposed", "the world has been disposed");
      if (simulation === "crashed") throw refuse("crashed", "the world was lost in an earlier crash");
      call.handles = this.#handles;
      for (const value of values) tape.write(value);
      call.pairFilter = this.#pairFilter;
      const answer = this.#enter(simulation, run);
      if (call.failure) throw call.failure.thrown;
      return answer;
    } finally {
      end();
    }
  }

  #enter<T>(simulation: Simulation, run: Run<T>): T {
    try {
      return run(simulation, tape);
    } catch (thrown) {
      if (!(thrown instanceof PhysicsError)) this.#simulation = "crashed";
      throw explain(thrown);
    }
  }
}
